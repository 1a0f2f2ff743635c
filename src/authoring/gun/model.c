// Reads a gun from its own file: turns it upright, measures it there, and gives the results in the file's coordinates.
#include "authoring/fit/fit.h"
#include "authoring/gun/attach_settings.h"
#include "authoring/gun/facing.h"
#include "authoring/gun/grips.h"
#include "authoring/gun/shape.h"
#include "authoring/gun/solids.h"
#include "base/error.h"
#include "base/text.h"
#include "boresight/holding.h"

#include <string.h>

static const vec3 FORWARD = {0, 0, 1}, UP = {0, 1, 0};

// Stand-ins for a gun whose mesh can't be seen: in metres, with the main grip at the origin.
static const bore_gun_model USUAL_PISTOL = {
    .style = BORE_STYLE_PISTOL,
    .length = 0.2F,
    .muzzle = {{0, 0.06F, 0.16F}, {0, 0, 1}, {0, 1, 0}},
    .front_sight = {0, 0.08F, 0.15F},
    .rear_sight = {0, 0.08F, -0.02F},
    .stock = {0, 0.04F, -0.04F},
    .main_grip = {{0, 0, 0}, {0, 0.96F, 0.28F}, 0.015F, 0.025F},
};
static const bore_gun_model USUAL_LONG_GUN = {
    .style = BORE_STYLE_LONG_GUN,
    .length = 0.85F,
    .muzzle = {{0, 0.08F, 0.59F}, {0, 0, 1}, {0, 1, 0}},
    .front_sight = {0, 0.14F, 0.45F},
    .rear_sight = {0, 0.14F, 0.03F},
    .stock = {0, 0.04F, -0.26F},
    .main_grip = {{0, 0, 0}, {0, 0.96F, 0.28F}, 0.015F, 0.022F},
    .support_grip = {{0, 0.07F, 0.3F}, {0, 0, 1}, 0.022F, 0.025F},
};

// Moves `point` to the middle of the face of a marked part that looks along `outward`.
static void take_mark(const bore_gun_mark *mark, vec3 outward, vec3 *point) {
    if (mark->box.filled) {
        *point = vec3_along(box_centre(&mark->box), vec3_mul(box_size(&mark->box), outward), 0.5F);
    }
}

static bore_gun_model assume_gun(const bore_gun_mark *marks, bore_gun_style style) {
    bore_gun_model gun = style == BORE_STYLE_PISTOL ? USUAL_PISTOL : USUAL_LONG_GUN;
    take_mark(&marks[BORE_PART_MUZZLE], FORWARD, &gun.muzzle.position);
    take_mark(&marks[BORE_PART_GRIP], UP, &gun.main_grip.position);
    take_mark(&marks[BORE_PART_FOREGRIP], UP, &gun.support_grip.position);
    if (style == BORE_STYLE_PISTOL) {
        gun.support_grip = gun.main_grip;
    }
    return gun;
}

static bore_gun_model measure_gun(const bore_gun_surface *surface, const bore_gun_mark *marks, bore_gun_style style,
                                  bore_gun_profile *profile) {
    bore_matrix upright = matrix_identity();
    bore_profile_draw(profile, surface, &upright);
    take_mark(&marks[BORE_PART_MUZZLE], FORWARD, &profile->tip);
    bore_gun_shape shape = {.muzzle = {profile->tip, FORWARD, UP}};
    bore_measure_gun(&(bore_gun_cloud){.points = surface->points, .point_count = surface->count}, &shape);
    bore_gun_model gun = {
        .style = style,
        .length = profile->length,
        .muzzle = shape.muzzle,
        .front_sight = shape.front_sight,
        .rear_sight = shape.rear_sight,
        .stock = vec3_lerp(shape.butt_top, shape.butt_bottom, 0.5F),
    };
    gun.solid_count = bore_fit_solids(surface->points, surface->count, &gun.muzzle, gun.solids);
    bore_find_gun_grips(profile, marks, &gun);
    return gun;
}

static bore_handle handle_in_scene(const bore_matrix *to_scene, const bore_handle *handle) {
    float scale = vec3_length(to_scene->z);
    return (bore_handle){matrix_point(to_scene, handle->position),
                         vec3_normalize(matrix_vector(to_scene, handle->axis)), scale * handle->half_width,
                         scale * handle->half_depth};
}

static bore_gun_model gun_in_scene(const bore_matrix *to_scene, const bore_gun_model *gun) {
    bore_gun_model placed = {
        .style = gun->style,
        .length = vec3_length(to_scene->z) * gun->length,
        .muzzle = {matrix_point(to_scene, gun->muzzle.position), vec3_normalize(to_scene->z),
                   vec3_normalize(to_scene->y)},
        .front_sight = matrix_point(to_scene, gun->front_sight),
        .rear_sight = matrix_point(to_scene, gun->rear_sight),
        .stock = matrix_point(to_scene, gun->stock),
        .main_grip = handle_in_scene(to_scene, &gun->main_grip),
        .support_grip = handle_in_scene(to_scene, &gun->support_grip),
        .solid_count = gun->solid_count,
    };
    memcpy(placed.solids, gun->solids, sizeof placed.solids);
    bore_scale_solids(placed.solids, placed.solid_count, vec3_length(to_scene->z), matrix_determinant(to_scene));
    return placed;
}

static bool check_sights(const bore_gun_mark *marks, bore_error *error) {
    const bore_box *front = &marks[BORE_PART_FRONT_SIGHT].box, *rear = &marks[BORE_PART_REAR_SIGHT].box;
    return !front->filled || !rear->filled || box_centre(front).z > box_centre(rear).z ||
           bore_fail(
               error, BORE_INVALID,
               "The gun's marked rear sight is ahead of its front sight. Give attach.forward the opposite axis, or "
               "swap the names of those nodes.");
}

static bool read_surface(bore_gun_model *gun, const bore_survey *survey, bore_gun_surface *surface,
                         const bore_attach_def *attach, bore_error *error) {
    bore_gun_profile *profile = bore_allocate(&survey->input->allocator, 1, sizeof *profile, error);
    bore_matrix frame;
    bool is_known = profile && bore_find_gun_facing(&frame, survey, surface, attach, profile, error);
    if (is_known) {
        bore_gun_surface_reframe(surface, &frame);
        bore_gun_mark marks[BORE_PART_COUNT];
        bore_gun_marks_find(marks, survey, surface);
        bore_gun_model upright =
            surface->count > 0 ? measure_gun(surface, marks, attach->style, profile) : assume_gun(marks, attach->style);
        take_mark(&marks[BORE_PART_FRONT_SIGHT], UP, &upright.front_sight);
        take_mark(&marks[BORE_PART_REAR_SIGHT], UP, &upright.rear_sight);
        if (marks[BORE_PART_STOCK].is_point) { // A stock's mesh is the gun's rear end, which is measured already.
            upright.stock = marks[BORE_PART_STOCK].box.low;
        }
        is_known = check_sights(marks, error);
        if (is_known) {
            *gun = gun_in_scene(&surface->to_scene, &upright);
            gun->bounds = bore_separate_gun_bounds(survey);
        }
    }
    bore_release(&survey->input->allocator, profile);
    return is_known;
}

/// The lowest named joint that holds every mesh; or else the joint of the mesh with the most triangles.
static const char *name_of_gun(const bore_survey *survey) {
    const bore_setup_input *file = survey->input;
    if (file->mesh_count == 0) {
        return "";
    }
    const bore_mesh *largest = file->meshes;
    int32_t holder = largest->joint;
    for (const bore_mesh *mesh = file->meshes; mesh < file->meshes + file->mesh_count; mesh++) {
        largest = mesh->triangle_count > largest->triangle_count ? mesh : largest;
        holder = holder == BORE_NO_JOINT ? holder : bore_survey_common_ancestor(survey, holder, mesh->joint);
    }
    while (holder != BORE_NO_JOINT && !*bore_skeleton_name(survey->skeleton, holder)) {
        holder = bore_skeleton_parent(survey->skeleton, holder);
    }
    return bore_skeleton_name(survey->skeleton, holder != BORE_NO_JOINT ? holder : largest->joint);
}

static bool check_hints(const bore_attach_def *attach, bore_error *error) {
    if (!bore_table_check(&bore_attach_table, attach, "attach", error)) {
        return false;
    }
    if (attach->forward != BORE_HINT_AUTO && attach->up != BORE_HINT_AUTO &&
        (attach->forward - 1) / 2 == (attach->up - 1) / 2) {
        return bore_fail(error, BORE_INVALID, "attach.forward (%s) and attach.up (%s) must be along different axes.",
                         bore_axis_hint_words[attach->forward], bore_axis_hint_words[attach->up]);
    }
    return true;
}

bool bore_setup_find_gun(bore_gun_model *gun, const bore_setup_input *file, const bore_attach_def *attach,
                         bore_error *error) {
    bore_attach_def hints = attach ? *attach : bore_default_attach_def();
    if (!gun || !file || !file->skeleton) {
        return bore_fail(error, BORE_INVALID, "Reading a gun needs a bore_gun_model to fill, and its file's skeleton.");
    }
    if (!check_hints(&hints, error)) {
        return false;
    }
    bore_survey survey;
    bore_gun_surface surface = {0};
    bool is_read = bore_survey_make(&survey, file, error) && bore_gun_surface_make(&surface, &survey, error) &&
                   read_surface(gun, &survey, &surface, &hints, error);
    if (is_read) {
        bore_format(gun->name, sizeof gun->name, "%s", name_of_gun(&survey));
    }
    bore_gun_surface_release(&surface, &survey);
    bore_survey_release(&survey);
    return is_read;
}
