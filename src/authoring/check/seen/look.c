// Aims in a few directions and judges each pose from the meshes. Of the solver it takes the pose and nothing else: no
// flag, result, shape or solid, since those are what a wrong rig gets wrong.
#include "authoring/check/seen/look.h"

#include "authoring/check/seen/measures.h"
#include "base/memory.h"
#include "boresight/frame.h"
#include "boresight/stance.h"

#include <string.h>

/// Straight ahead, and as far each way as a game aims all the time.
static const bore_check_view DIRECTIONS[] = {
    {.yaw_deg = 0}, {.yaw_deg = -60}, {.yaw_deg = 60}, {.pitch_deg = -40}, {.pitch_deg = 40},
};
_Static_assert(2 * BORE_COUNT_OF(DIRECTIONS) + BORE_MAX_OTHER_SIGHTS <= BORE_MAX_CHECK_VIEWS,
               "a report holds each view");

static const double TARGET_M = 50;
static const double RIGID_M = 0.0005; ///< A gun that keeps its shape this well needs its points scattered only once.

typedef struct viewer {
    bore_looking look;
    const bore_check_input *given;
    bore_aim_def def;
    bore_aim *solver;
    bore_gauge *gauge;
    size_t joint_count;
    bore_transform *as_played, *animated, *aimed; ///< The clip; then with the stance; then aimed.
    bool has_rigid_points; ///< The gun's points are from a view in which it had its shape as held.
} viewer;

static bool has_skin(const bore_scene *scene) {
    return triangles_of(scene, PART_HAND, PART_TRUNK).count > 0;
}

static void note_unseen(const bore_ledger *ledger, const bore_check_input *given, bool sees_skin, bool sees_gun) {
    if (!sees_skin) {
        bore_note_verdict(ledger, VERDICT_UNSEEN, 0, "Give the check the character's meshes, with their triangles.",
                          "%s couldn't be looked at, for want of meshes",
                          sees_gun ? "the body" : "the body and the gun");
    } else if (!sees_gun) {
        bore_note_verdict(ledger, VERDICT_UNSEEN, 0,
                          given->mount->attachment.joint.name[0]
                              ? "Give the check the model of the mount's separate gun."
                              : "Attach a gun; or if the character has one, put muzzle.joint on it.",
                          "the gun and its sights couldn't be looked at, since no mesh is at the muzzle");
    }
}

static bool animate(viewer *self, bore_error *error) {
    const bore_check_input *given = self->given;
    bore_stance *stance = bore_stance_create(given->skeleton, given->rig, given->mount, &given->allocator, error);
    if (!stance) {
        return false;
    }
    memcpy(self->as_played, bore_skeleton_rest_pose(given->skeleton), self->joint_count * sizeof *self->as_played);
    if (given->clip) {
        bore_clip_sample(given->clip, given->preview_time_s, self->as_played);
    }
    memcpy(self->animated, self->as_played, self->joint_count * sizeof *self->animated);
    bore_stance_update(stance, &(bore_stance_state){0}, false, 0, self->animated);
    bore_stance_destroy(stance);
    return true;
}

static bool prepare(viewer *self, bore_error *error) {
    const bore_check_input *given = self->given;
    self->def = bore_default_aim_def();
    self->def.rig = *given->rig;
    self->def.mount = *given->mount;
    self->def.allocator = given->allocator;
    self->solver = bore_aim_create(given->skeleton, &self->def, error);
    self->gauge = self->solver ? bore_gauge_create(given->skeleton, &self->def, self->solver, error) : NULL;
    self->joint_count = (size_t)bore_skeleton_joint_count(given->skeleton);
    self->as_played =
        self->gauge ? bore_allocate(&given->allocator, 3 * self->joint_count, sizeof *self->as_played, error) : NULL;
    if (!self->as_played) {
        return false;
    }
    self->animated = self->as_played + self->joint_count;
    self->aimed = self->animated + self->joint_count;
    return animate(self, error);
}

/// Converging tips the rear sight off the line by design, and the eye looks over the front one along the bore.
static bore_seen_sight sight_at(const bore_gauge *gauge, int32_t index) {
    bore_other_sight_def def = bore_gauge_sight(gauge, index);
    vector front = widen_offset(def.front_m), to_rear = widen_offset(def.rear_m);
    bore_seen_sight sight = {
        .kind = def.kind,
        .front = front,
        .rear = along(front, gauge->sights.converge ? (vector){to_rear.x, 0, 0} : to_rear, 1),
        .up = def.cant_deg == 0 ? (vector){0, 0, 1} : unit((vector){0, front.y, front.z}),
        .key = "sights",
    };
    if (index > 0) {
        bore_format(sight.key, sizeof sight.key, "sights.others[%d]", index - 1);
    }
    return sight;
}

static int32_t sight_count(const bore_check_input *given) {
    return given->mount->sights.enabled && !given->hip_only ? 1 + given->mount->sights.other_count : 0;
}

static void scatter_gun(bore_looking *look) {
    look->gun = bore_scatter(triangles_of(&look->scene, PART_GUN, PART_GUN), look->gun_points, GUN_POINTS);
}

static void judge_sights_and_eye(viewer *self) {
    bore_looking *look = &self->look;
    for (int32_t i = 0; i < sight_count(self->given); i++) {
        bore_seen_sight sight = sight_at(self->gauge, i);
        bore_judge_sight_line(look, &sight);
    }
    if (!self->given->mount->sights.enabled) {
        bore_note_verdict(&look->ledger, VERDICT_SIGHTS_UNREACHABLE, 0,
                          "Turn sights.enabled on, with a sights.eye_relief_m that the arms can reach. For a gun that "
                          "is only fired from the hip, check it with a weapon whose ads.fov_deg is 0.",
                          "the sights were switched off, so the gun never came to the eye");
    }
    if (has_part(&look->scene, PART_HEAD)) {
        const bore_transform *rest = bore_skeleton_rest_pose(self->given->skeleton);
        basis about_eye = bore_scene_facing(&look->scene, bore_gauge_eye(self->gauge, rest));
        bore_scene_pose(&look->scene, rest, &about_eye);
        bore_judge_eye(look);
    }
}

/// Each direction from the hip and down the mount's own sights, and straight ahead down each of its others.
static void plan_views(bore_check_report *report, int32_t sights) {
    for (int32_t sight = -1; sight < sights; sight++) {
        for (size_t i = 0; i < (sight > 0 ? 1 : BORE_COUNT_OF(DIRECTIONS)); i++) {
            bore_check_view *view = &report->views[report->view_count++];
            *view = DIRECTIONS[i];
            view->is_sighted = sight >= 0;
            view->sight = sight > 0 ? sight : 0;
        }
    }
}

static void aim(const viewer *self, bore_check_view *view) {
    const bore_space *space = &self->gauge->space;
    bore_vec3 eye = narrow(bore_gauge_eye(self->gauge, self->animated));
    bore_frame facing = bore_frame_at(space, eye, (bore_angles){(float)view->yaw_deg, (float)view->pitch_deg, 0});
    bore_aim_input input = bore_default_aim_input();
    input.target = narrow(along(widen(eye), widen(facing.forward), TARGET_M * space->units_per_metre));
    view->target = input.target;
    input.sights = view->is_sighted ? 1 : 0;
    input.sight = view->sight;
    memcpy(self->aimed, self->animated, self->joint_count * sizeof *self->aimed);
    bore_aim_update(self->solver, NULL, &input, 0, self->aimed);
}

static void judge_view(viewer *self, bore_check_view *view, bool sees_gun) {
    bore_looking *look = &self->look;
    aim(self, view);
    bore_judge_joints(look, self->aimed, self->as_played);
    if (!sees_gun) {
        return;
    }
    basis muzzle = bore_gauge_muzzle_space(self->gauge, self->aimed);
    bore_scene_pose(&look->scene, self->aimed, &muzzle);
    bool is_rigid = bore_judge_following(look) < RIGID_M;
    if (!is_rigid || !self->has_rigid_points) {
        scatter_gun(look);
    }
    self->has_rigid_points = is_rigid;
    bore_judge_hands(look);
    if (!self->given->rig->viewmodel.enabled && triangles_of(&look->scene, PART_HEAD, PART_TRUNK).count > 0) {
        bore_judge_depth(look);
        for (int32_t i = 0; i < self->gauge->arm_count; i++) {
            bore_judge_forearm_depth(look, i);
        }
    }
    if (view->is_sighted) {
        bore_seen_sight sight = sight_at(self->gauge, view->sight);
        bore_judge_sighting(look, &sight, self->aimed);
    }
}

static bool judge_scene(viewer *self, bore_error *error) {
    bore_looking *look = &self->look;
    bore_check_report *report = look->ledger.report;
    size_t vertex_count = (size_t)look->scene.vertex_count;
    look->as_held = bore_allocate(&self->given->allocator, vertex_count, sizeof *look->as_held, error);
    if (!look->as_held) {
        return false;
    }
    memcpy(look->as_held, look->scene.vertices, vertex_count * sizeof *look->as_held);
    scatter_gun(look);
    bool sees_skin = has_skin(&look->scene), sees_gun = look->gun.count > 0;
    note_unseen(&look->ledger, self->given, sees_skin, sees_gun);
    if (sees_skin || sees_gun) {
        plan_views(report, sees_gun ? sight_count(self->given) : 0);
    }
    if (sees_skin) {
        bore_judge_arms_skin(look);
    }
    if (sees_gun) {
        bore_judge_barrel(look);
    }
    if (sees_gun && !self->given->hip_only) {
        judge_sights_and_eye(self);
    }
    for (look->ledger.view = 0; look->ledger.view < report->view_count; look->ledger.view++) {
        judge_view(self, &report->views[look->ledger.view], sees_gun);
    }
    bore_release(&self->given->allocator, look->as_held);
    return true;
}

bool bore_check_look(bore_verdicts *verdicts, bore_check_report *report, const bore_check_input *input,
                     bore_error *error) {
    bore_ledger ledger = {verdicts, report, EVERY_VIEW};
    for (int i = 0; i < BORE_SEEN_FIGURE_COUNT; i++) {
        report->seen[i] = (bore_seen_peak){.view = -1, .joint = BORE_NO_JOINT};
    }
    if (!input->character && !input->gun_file) {
        note_unseen(&ledger, input, false, false);
        return true;
    }
    viewer *self = bore_allocate(&input->allocator, 1, sizeof *self, error);
    if (!self) {
        return false;
    }
    self->given = input;
    self->look.ledger = ledger;
    bool has_looked = prepare(self, error);
    if (has_looked) {
        has_looked =
            bore_scene_make(&self->look.scene, input, self->gauge, self->animated, error) && judge_scene(self, error);
        bore_scene_release(&self->look.scene);
    }
    bore_release(&input->allocator, self->as_played);
    bore_gauge_destroy(self->gauge);
    bore_aim_destroy(self->solver);
    bore_release(&input->allocator, self);
    return has_looked;
}
