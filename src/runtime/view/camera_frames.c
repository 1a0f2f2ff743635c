// Each branch of the camera is a look, thrown by any flinch, and then turned about its own axes by the recoil that the
// branch takes.
#include "runtime/view/camera_frames.h"

#include "runtime/view/turning.h"
#include "runtime/view/turns.h"

/// Short of the vertical by more than rounding, so that a host's look-at never flips.
static const float steepest_deg = 89.9F;

/// A frame at the pitch P, turned by the yaw y and the pitch p, points ahead by cos P cos p cos y - sin P sin p. That
/// reaches 0 where P and this angle add up to 90 degrees.
static float rise_deg(bore_angles turn_deg) {
    if (turn_deg.pitch == 0) {
        return 0;
    }
    sine_cosine pitch = lane_sincos(turn_deg.pitch * RADIANS_PER_DEGREE);
    return lane_atan2(pitch.sine, lane_abs(pitch.cosine * lane_cos(turn_deg.yaw * RADIANS_PER_DEGREE))) *
           DEGREES_PER_RADIAN;
}

/// A look, with the frame that it has when nothing turns it.
typedef struct branch_root {
    const bore_camera_def *def;
    const bore_camera_state *state;
    bore_angles look_deg;
    bore_frame frame;
} branch_root;

static branch_root root_at(const bore_camera_def *def, const bore_camera_state *state, vec3 position,
                           bore_angles look_deg) {
    return (branch_root){def, state, look_deg, bore_look_frame(def, state, position, look_deg)};
}

/// The look and the flinch, dipped by as much as `recoil_deg` would then pass the vertical. Dipping the frame, in place
/// of cutting the recoil short, serves pellets too, which have the whole spray in them.
static bore_frame frame_under(const branch_root *root, bore_angles recoil_deg) {
    float top_deg = lane_max(steepest_deg, lane_abs(root->look_deg.pitch));
    float rise = rise_deg(recoil_deg);
    bore_angles look_deg = {root->look_deg.yaw + root->state->flinch_yaw_deg.value,
                            lane_clamp(root->look_deg.pitch + root->state->flinch_pitch_deg.value,
                                       -top_deg - lane_min(rise, 0), top_deg - lane_max(rise, 0)),
                            0};
    return is_unturned(turn_minus(look_deg, root->look_deg))
               ? root->frame
               : bore_look_frame(root->def, root->state, root->frame.position, look_deg);
}

static bore_frame recoiled(const branch_root *root, bore_angles recoil_deg) {
    return turned_frame(&root->def->space, frame_under(root, recoil_deg), recoil_deg);
}

/// The result already has both distances.
static void describe_aim(const branch_root *root, const bore_camera_input *input, float start_m,
                         bore_camera_result *result) {
    const bore_camera_def *def = root->def;
    vec3 camera = root->frame.position;
    bore_angles sway_deg = input->sway_deg;
    bore_angles recoil_deg = turn_plus(root->state->spray_deg, sway_deg);
    result->aim = frame_under(root, turn_minus(recoil_deg, input->after_shot_deg));
    result->direction = recoiled(root, recoil_deg).forward;
    result->target = vec3_along(camera, result->direction, result->distance_m * def->space.units_per_metre);
    result->aim_ray = (bore_camera_ray){camera, result->direction, start_m, lane_max(def->default_distance_m, start_m)};

    result->pose_direction = recoiled(root, turn_plus(root->state->pose_kick.deg, sway_deg)).forward;
    result->pose_target =
        vec3_along(camera, result->pose_direction, result->pose_distance_m * def->space.units_per_metre);
    result->look_direction = root->frame.forward;
    result->unsprayed_direction = recoiled(root, sway_deg).forward;
}

static bore_frame view_from(const branch_root *centre, const bore_camera_input *input) {
    const bore_space *space = &centre->def->space;
    bore_frame view = recoiled(centre, turn_plus(centre->state->kick.deg, input->sway_deg));
    float roll_deg = centre->state->lean.value * centre->def->lean_deg + input->roll_deg;
    return turned_frame(space, turned_frame(space, view, (bore_angles){0, 0, roll_deg}), input->shake_deg);
}

bore_camera_result bore_describe_camera(const bore_camera_def *def, const bore_camera_state *state,
                                        const bore_camera_input *input, const camera_place *place) {
    bore_camera_result result = {
        .look_deg = look_of(state),
        .kick_deg = state->kick.deg,
        .distance_m = bore_target_distance_m(def, place, input->trace_distance_m),
        .offset = place->camera,
        .free_aim_deg = {state->free_yaw_deg, state->free_pitch_deg, 0},
    };
    result.pose_distance_m = bore_pose_distance_m(state, place, result.distance_m);
    result.heading = bore_look_frame(def, state, input->position, (bore_angles){result.look_deg.yaw, 0, 0});
    vec3 boom_direction = place->boom_reach_m > 0 ? place->boom_direction : vec3_negate(result.heading.forward);
    result.boom_ray =
        (bore_camera_ray){vec3_add(input->position, place->start), boom_direction, 0, place->boom_reach_m};

    vec3 camera = vec3_add(input->position, place->camera);
    branch_root root = root_at(def, state, camera, result.look_deg);
    describe_aim(&root, input, place->character_m, &result);
    if (!is_unturned(result.free_aim_deg)) {
        root = root_at(def, state, camera, turn_minus(result.look_deg, result.free_aim_deg));
    }
    result.view = view_from(&root, input);
    return result;
}

void bore_describe_aim_along(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                             bore_vec3 eye, bore_vec3 line, bore_camera_result *result) {
    float length = vec3_length(line);
    if (!(length * length > TINY_SQUARED && lane_is_finite(length) && vec3_is_finite(eye))) {
        return;
    }
    vec3 lean = bore_leaning_eye(def, state, bore_look_along(def, state, vec3_normalize(line)).yaw);
    line = vec3_sub(line, lean);
    result->distance_m = result->pose_distance_m = lane_min(vec3_length(line) / def->space.units_per_metre, FARTHEST_M);
    branch_root root = root_at(def, state, vec3_add(eye, lean), bore_look_along(def, state, vec3_normalize(line)));
    describe_aim(&root, input, 0, result);
}
