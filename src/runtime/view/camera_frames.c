// Each branch of the camera is a look, thrown by any flinch, and then turned about its own axes by the recoil that the
// branch takes.
#include "runtime/view/camera_update.h"

#include "runtime/pose/four_angles.h"
#include "runtime/view/lean.h"
#include "runtime/view/turning.h"
#include "runtime/view/turns.h"

/// Short of the vertical by more than rounding, so that a host's look-at never flips.
static const float steepest_deg = 89.9F;

/// A look, and what the flinch has made of it.
typedef struct branch_root {
    const outlook *look;
    const bore_camera_state *state;
    basis axes;
    float clear_deg; ///< A recoil whose yaw and pitch add up to less can't reach the vertical.
} branch_root;

LANE_INLINE bool flinches(const bore_camera_state *state) {
    return !are_zero(state->flinch_yaw_deg.value, state->flinch_pitch_deg.value, 0);
}

LANE_INLINE basis flinched_level(const outlook *look, const bore_camera_state *state) {
    return basis_yawed(look->level, sincos_deg(state->flinch_yaw_deg.value));
}

// The angle that is left to the vertical is more than its own sine, which is the pitch's cosine.
LANE_INLINE branch_root root_of(const outlook *look, const bore_camera_state *state) {
    const float margin_deg = 2 * (90 - steepest_deg);
    outlook thrown = *look;
    if (flinches(state)) {
        sine_cosine rise = sincos_deg(state->flinch_pitch_deg.value);
        thrown = (outlook){flinched_level(look, state),
                           {look->pitch.sine * rise.cosine + look->pitch.cosine * rise.sine,
                            look->pitch.cosine * rise.cosine - look->pitch.sine * rise.sine}};
    }
    return (branch_root){look, state, outlook_axes(&thrown), thrown.pitch.cosine * DEGREES_PER_RADIAN - margin_deg};
}

/// A frame at the pitch P, turned by the yaw y and the pitch p, points ahead by cos P cos p cos y - sin P sin p. That
/// reaches 0 where P and this angle add up to 90 degrees.
static float rise_deg(float yaw_deg, float pitch_deg) {
    sine_cosine pitch = sincos_deg(pitch_deg);
    return lane_atan2(pitch.sine, lane_abs(pitch.cosine * sincos_deg(yaw_deg).cosine)) * DEGREES_PER_RADIAN;
}

/// The look and the flinch, dipped by as much as the recoil would then pass the vertical. Dipping the frame, in place
/// of cutting the recoil short, serves pellets too, which have the whole spray in them.
LANE_RARE basis dipped(const outlook *look, const bore_camera_state *state, float yaw_deg, float pitch_deg) {
    float look_deg = lane_atan2(look->pitch.sine, look->pitch.cosine) * DEGREES_PER_RADIAN;
    float top_deg = lane_max(steepest_deg, lane_abs(look_deg));
    float rise = rise_deg(yaw_deg, pitch_deg);
    float held_deg =
        lane_clamp(look_deg + state->flinch_pitch_deg.value, -top_deg - lane_min(rise, 0), top_deg - lane_max(rise, 0));
    return basis_pitched(flinched_level(look, state), held_deg == look_deg ? look->pitch : sincos_deg(held_deg));
}

LANE_INLINE basis axes_under(const branch_root *root, bore_angles recoil_deg) {
    if (lane_abs(recoil_deg.yaw) + lane_abs(recoil_deg.pitch) < root->clear_deg) {
        return root->axes;
    }
    return dipped(root->look, root->state, recoil_deg.yaw, recoil_deg.pitch);
}

LANE_INLINE basis recoiled(const branch_root *root, bore_angles recoil_deg) {
    return basis_turned(axes_under(root, recoil_deg), recoil_deg);
}

/// Whether anything turns the shots or the pose from the look.
static bool is_thrown(const bore_camera_state *state, const bore_camera_input *input) {
    return !is_unturned(state->spray_deg) || !is_unturned(state->pose_kick.deg) || !is_unturned(input->sway_deg) ||
           !is_unturned(input->after_shot_deg) || flinches(state);
}

LANE_INLINE void point_along(const bore_camera_def *def, vec3 direction, vec3 pose_direction,
                             bore_camera_result *result) {
    vec3 origin = result->aim_ray.origin;
    result->direction = direction;
    result->target = vec3_along(origin, direction, result->distance_m * def->space.units_per_metre);
    result->pose_direction = pose_direction;
    result->pose_target = vec3_along(origin, pose_direction, result->pose_distance_m * def->space.units_per_metre);
    result->aim_ray.direction = direction;
    result->aim_ray.end_m = lane_max(def->default_distance_m, result->aim_ray.start_m);
}

void bore_describe_aim(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                       const outlook *look, bore_camera_result *result) {
    basis axes = outlook_axes(look);
    result->look_direction = axes.forward;
    if (!is_thrown(state, input)) {
        result->aim = basis_frame(axes, result->aim_ray.origin);
        result->unsprayed_direction = axes.forward;
        point_along(def, axes.forward, axes.forward, result);
        return;
    }
    branch_root root = root_of(look, state);
    bore_angles recoil_deg = turn_plus(state->spray_deg, input->sway_deg);
    result->aim = basis_frame(axes_under(&root, turn_minus(recoil_deg, input->after_shot_deg)), result->aim_ray.origin);
    result->unsprayed_direction = recoiled(&root, input->sway_deg).forward;

    bore_angles pose_deg = turn_plus(state->pose_kick.deg, input->sway_deg);
    four_sines four;
    bore_sincos_of_four(recoil_deg.yaw * RADIANS_PER_DEGREE, recoil_deg.pitch * RADIANS_PER_DEGREE,
                        pose_deg.yaw * RADIANS_PER_DEGREE, pose_deg.pitch * RADIANS_PER_DEGREE, &four);
    basis shots = basis_yawed(axes_under(&root, recoil_deg), sincos_among(&four, 0));
    basis pose = basis_yawed(axes_under(&root, pose_deg), sincos_among(&four, 2));
    point_along(def, basis_pitched(shots, sincos_among(&four, 1)).forward,
                basis_pitched(pose, sincos_among(&four, 3)).forward, result);
}

static void turn_view(const bore_camera_state *state, const bore_camera_input *input, const outlook *centre,
                      float roll_deg, bore_frame *view) {
    branch_root root = root_of(centre, state);
    basis axes = recoiled(&root, turn_plus(state->kick.deg, input->sway_deg));
    axes = basis_turned(basis_turned(axes, (bore_angles){.roll = roll_deg}), input->shake_deg);
    *view = basis_frame(axes, view->position);
}

void bore_describe_view(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                        const camera_place *place, bore_camera_result *result) {
    result->look_deg = look_of(state);
    result->kick_deg = state->kick.deg;
    result->free_aim_deg = (bore_angles){state->free_yaw_deg, state->free_pitch_deg, 0};
    result->distance_m = place->distance_m;
    result->pose_distance_m = place->pose_distance_m;
    result->offset = place->camera;
    result->heading = basis_frame(place->look.level, input->position);
    result->boom_ray =
        (bore_camera_ray){vec3_add(input->position, place->start), place->boom_direction, 0, place->boom_reach_m};

    vec3 camera = vec3_add(input->position, place->camera);
    result->aim_ray.origin = camera;
    result->aim_ray.start_m = place->character_m;

    const outlook *centre = centre_of(place, state);
    float roll_deg = state->lean.value * def->lean_deg + input->roll_deg;
    result->view = basis_frame(outlook_axes(centre), camera);
    if (!is_unturned(state->kick.deg) || !is_unturned(input->sway_deg) || !is_unturned(input->shake_deg) ||
        flinches(state) || roll_deg != 0) {
        turn_view(state, input, centre, roll_deg, &result->view);
    }
}

void bore_aim_along(const bore_camera_def *def, const bore_camera_state *state, const bore_vec3 *eye,
                    const bore_vec3 *line, outlook *look, bore_camera_result *result) {
    float length = vec3_length(*line);
    if (!(length * length > TINY_SQUARED && lane_is_finite(length) && vec3_is_finite(*eye))) {
        return;
    }
    basis ground = ground_of(def, state);
    *look = outlook_along(ground, basis_parts(ground, *line), length);
    vec3 lean = leaning_eye(def, state, look);
    if (state->lean.value != 0) {
        vec3 leant = vec3_sub(*line, lean); // The lean is square to the line from above, so this is never zero.
        length = vec3_length(leant);
        *look = outlook_along(ground, basis_parts(ground, leant), length);
    }
    result->distance_m = result->pose_distance_m = lane_min(length / def->space.units_per_metre, FARTHEST_M);
    result->aim_ray.origin = vec3_add(*eye, lean);
    result->aim_ray.start_m = 0;
}
