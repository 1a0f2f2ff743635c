// Reads a gun from its own file.
#include "base/error.h"
#include "boresight/holding.h"
#include "setup/attach_settings.h"
#include "setup/gun_shape.h"
#include "setup/gun_surface.h"

static bore_handle handle_at(const bore_matrix *to_scene, vec3 position, vec3 axis, float radius) {
    return (bore_handle){matrix_point(to_scene, position), vec3_normalize(matrix_vector(to_scene, axis)), radius,
                         radius};
}

static bool read_surface(bore_gun_model *gun, const bore_gun_surface *surface, const bore_attach_def *attach,
                         bore_error *error) {
    bore_gun_cloud cloud = {.points = surface->points, .point_count = surface->count};
    bore_gun_shape shape;
    if (!bore_read_gun(&cloud, &shape))
        return bore_fail(error, BORE_INVALID, "The gun's file has no mesh to read.");
    const bore_matrix *to_scene = &surface->to_scene;
    vec3 forward = shape.muzzle.forward, up = shape.muzzle.up;
    float length = shape.length * vec3_length(to_scene->x);
    bool is_tall = lane_abs(vec3_dot(vec3_sub(surface->box.high, surface->box.low), up)) > 0.6F * shape.length;
    *gun = (bore_gun_model){
        .style = attach->style ? attach->style : (is_tall ? BORE_STYLE_PISTOL : BORE_STYLE_LONG_GUN),
        .length = length,
        .muzzle = {matrix_point(to_scene, shape.muzzle.position), vec3_normalize(matrix_vector(to_scene, forward)),
                   vec3_normalize(matrix_vector(to_scene, up))},
        .front_sight = matrix_point(to_scene, shape.front_sight),
        .rear_sight = matrix_point(to_scene, shape.rear_sight),
        .stock = matrix_point(to_scene, vec3_lerp(shape.butt_top, shape.butt_bottom, 0.5F)),
        .main_grip = handle_at(to_scene, shape.grip, vec3_along(up, forward, 0.3F), length * (is_tall ? 0.09F : 0.03F)),
        .support_grip = handle_at(to_scene, vec3_along(shape.muzzle.position, forward, -0.35F * shape.length), forward,
                                  0.04F * length),
    };
    if (gun->style == BORE_STYLE_PISTOL)
        gun->support_grip = gun->main_grip;
    return true;
}

bool bore_gun_model_read(bore_gun_model *gun, const bore_setup_input *file, const bore_attach_def *attach,
                         bore_error *error) {
    bore_attach_def hints = attach ? *attach : bore_default_attach_def();
    if (!gun || !file || !file->skeleton)
        return bore_fail(error, BORE_INVALID, "Reading a gun needs a bore_gun_model to fill, and its file's skeleton.");
    if (!bore_table_check(&bore_attach_table, &hints, "attach", error))
        return false;
    bore_survey survey;
    bore_gun_surface surface = {0};
    bool is_read = bore_survey_make(&survey, file, error) && bore_gun_surface_make(&surface, &survey, error) &&
                   read_surface(gun, &surface, &hints, error);
    bore_gun_surface_release(&surface, &survey);
    bore_survey_release(&survey);
    return is_read;
}
