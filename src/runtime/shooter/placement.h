// Where a character's model space lies in the camera's. Positions in the world are subtracted before anything is added
// to them, so that a pose is as exact far from the origin as at it.
#ifndef BORE_SHOOTER_PLACEMENT_H
#define BORE_SHOOTER_PLACEMENT_H

#include "runtime/pose/basis.h"
#include "runtime/shooter/shooter.h"

/// The character's forward, right and up in both spaces. A viewmodel's are the view's.
typedef struct placement {
    const bore_shooter *shooter;
    basis in_world;
    basis in_model; ///< With `right` as the player sees it.
} placement;

void bore_compile_placement(bore_shooter *shooter);

LANE_INLINE basis drawn_axes(const bore_shooter *shooter, const bore_shooter_input *input) {
    const bore_axes *model = &shooter->model_axes;
    return (basis){model->forward, input->mirrored ? vec3_negate(model->right) : model->right, model->up};
}

LANE_INLINE placement body_placement(const bore_shooter *shooter, const bore_shooter_input *input) {
    const bore_axes *world = &shooter->world_axes;
    bool has_direction = vec3_dot(input->body.forward, input->body.forward) != 0;
    return (placement){shooter, has_direction ? basis_of_frame(world, &input->body) : basis_of_axes(world),
                       drawn_axes(shooter, input)};
}

/// A viewmodel's needs the result's view.
LANE_INLINE placement placement_of(const bore_shooter_job *job) {
    const bore_shooter *shooter = job->shooter;
    if (!shooter->is_viewmodel) {
        return body_placement(shooter, job->input);
    }
    const bore_frame *view = &job->result->camera.view;
    vec3 right = vec3_scale(vec3_cross(view->forward, view->up), shooter->world_axes.handedness);
    return (placement){shooter, {view->forward, right, view->up}, drawn_axes(shooter, job->input)};
}

/// Zero for a vector so long that it has overflowed.
LANE_INLINE vec3 carried_over(basis from, basis to, vec3 vector, float scale) {
    vec3 carried = vec3_scale(basis_vector(to, basis_parts(from, vector)), scale);
    return lane_is_finite(carried.x + carried.y + carried.z) ? carried : vec3_zero();
}

/// A vector of model space in the camera's space; and back. Both convert its units.
LANE_INLINE vec3 vector_to_world(const placement *place, vec3 vector) {
    return carried_over(place->in_model, place->in_world, vector, place->shooter->world_per_model_unit);
}

LANE_INLINE vec3 vector_to_model(const placement *place, vec3 vector) {
    return carried_over(place->in_world, place->in_model, vector, place->shooter->model_per_world_unit);
}

/// The point of model space that is at the body's position; or for a viewmodel, at the camera.
LANE_INLINE vec3 anchor_of(const bore_shooter *shooter) {
    return shooter->is_viewmodel ? shooter->eye : vec3_zero();
}

/// From there to a point of model space, in the camera's space.
LANE_INLINE vec3 point_from_anchor(const placement *place, vec3 point) {
    return vector_to_world(place, vec3_sub(point, anchor_of(place->shooter)));
}

/// From there to where shots start: the camera, or with `replace_target`, the upright eye.
LANE_INLINE vec3 shots_from_anchor(const bore_shooter_job *job, const placement *place) {
    const bore_shooter_input *input = job->input;
    if (input->replace_target && input->replace_eye) {
        return point_from_anchor(place, input->eye);
    }
    if (job->shooter->is_viewmodel) {
        return vec3_zero();
    }
    vec3 to_position = vec3_sub(input->camera.position, input->body.position);
    if (!input->replace_target) {
        return vec3_add(to_position, job->result->camera.offset);
    }
    return largest_part(input->camera.position) > 0 ? to_position : vector_to_world(place, job->shooter->eye);
}

#endif
