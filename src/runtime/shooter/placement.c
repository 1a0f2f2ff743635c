// Where a character's model space lies in the camera's. Positions in the world are subtracted before anything is added
// to them, so that a pose is as exact far from the origin as at it.
#include "runtime/shooter/shooter.h"

#include "runtime/pose/space.h"

bore_space bore_drawn_space(const bore_shooter *shooter, const bore_shooter_input *input) {
    bore_space space = shooter->space;
    if (input->mirrored) {
        space.right = (bore_axis)(space.right ^ 1); // Opposite axes are pairs.
    }
    return space;
}

static bore_frame with_direction(const bore_space *space, bore_frame body) {
    return vec3_dot(body.forward, body.forward) == 0 ? bore_frame_at(space, body.position, (bore_angles){0, 0, 0})
                                                     : body;
}

bore_frame bore_model_frame(const bore_shooter_job *job) {
    const bore_shooter *shooter = job->shooter;
    return shooter->is_viewmodel ? job->result->camera.view : with_direction(&shooter->camera.space, job->input->body);
}

bore_vec3 bore_eye_from_body(const bore_shooter *shooter, const bore_shooter_input *input) {
    const bore_space *world = &shooter->camera.space;
    bore_space drawn = bore_drawn_space(shooter, input);
    bore_offset eye = bore_space_from_model(&drawn, shooter->eye);
    return vec3_scale(bore_frame_to_model(world, with_direction(world, input->body), eye),
                      world->units_per_metre / drawn.units_per_metre);
}

bore_vec3 bore_vector_to_world(const bore_shooter_job *job, bore_vec3 vector) {
    const bore_space *world = &job->shooter->camera.space;
    bore_space drawn = bore_drawn_space(job->shooter, job->input);
    return vec3_scale(bore_frame_to_model(world, bore_model_frame(job), bore_space_from_model(&drawn, vector)),
                      world->units_per_metre / drawn.units_per_metre);
}

bore_vec3 bore_vector_to_model(const bore_shooter_job *job, bore_vec3 vector) {
    const bore_space *world = &job->shooter->camera.space;
    bore_space drawn = bore_drawn_space(job->shooter, job->input);
    return vec3_scale(bore_space_to_model(&drawn, bore_frame_from_model(world, bore_model_frame(job), vector)),
                      drawn.units_per_metre / world->units_per_metre);
}

/// The point of model space that is at the model frame's position.
static vec3 anchor_of(const bore_shooter *shooter) {
    return shooter->is_viewmodel ? shooter->eye : vec3_zero();
}

bore_vec3 bore_point_from_frame(const bore_shooter_job *job, bore_vec3 point) {
    return bore_vector_to_world(job, vec3_sub(point, anchor_of(job->shooter)));
}

bore_vec3 bore_shots_from_frame(const bore_shooter_job *job) {
    const bore_shooter_input *input = job->input;
    if (input->replace_target && input->replace_eye) {
        return bore_point_from_frame(job, input->eye);
    }
    if (job->shooter->is_viewmodel) {
        return vec3_zero();
    }
    vec3 to_position = vec3_sub(input->camera.position, input->body.position);
    if (!input->replace_target) {
        return vec3_add(to_position, job->result->camera.offset);
    }
    return largest_part(input->camera.position) > 0 ? to_position : bore_eye_from_body(job->shooter, input);
}

bore_vec3 bore_target_from_camera(const bore_shooter_job *job) {
    const bore_camera_result *camera = &job->result->camera;
    vec3 to_target = vec3_along(bore_shots_from_frame(job), camera->pose_direction,
                                camera->pose_distance_m * job->shooter->camera.space.units_per_metre);
    return vec3_add(anchor_of(job->shooter), bore_vector_to_model(job, to_target));
}

bore_vec3 bore_shot_from_target(const bore_shooter_job *job) {
    const bore_space *world = &job->shooter->camera.space;
    const bore_camera_result *camera = &job->result->camera;
    vec3 direction = bore_frame_turn(world, camera->aim, job->result->gun.shot_spray_deg).forward;
    vec3 apart_m =
        vec3_along(vec3_scale(direction, camera->distance_m), camera->pose_direction, -camera->pose_distance_m);
    return bore_vector_to_model(job, vec3_scale(apart_m, world->units_per_metre));
}
