// Takes a shooter's eye into the camera's space, and its shot into model space.
#include "runtime/shooter/placement.h"

void bore_compile_placement(bore_shooter *shooter) {
    shooter->world_axes = bore_space_axes(&shooter->camera.space);
    shooter->model_axes = bore_space_axes(&shooter->space);
    shooter->world_per_model_unit = shooter->camera.space.units_per_metre / shooter->space.units_per_metre;
    shooter->model_per_world_unit = shooter->space.units_per_metre / shooter->camera.space.units_per_metre;
}

bore_vec3 bore_eye_from_body(const bore_shooter *shooter, const bore_shooter_input *input) {
    placement place = body_placement(shooter, input);
    return vector_to_world(&place, shooter->eye);
}

bore_vec3 bore_shot_from_target(const bore_shooter_job *job) {
    const bore_axes *world = &job->shooter->world_axes;
    const bore_camera_result *camera = &job->result->camera;
    vec3 direction = basis_turned(basis_of_frame(world, &camera->aim), job->result->gun.shot_spray_deg).forward;
    vec3 apart_m =
        vec3_along(vec3_scale(direction, camera->distance_m), camera->pose_direction, -camera->pose_distance_m);
    placement place = placement_of(job);
    return vector_to_model(&place, vec3_scale(apart_m, world->units_per_metre));
}
