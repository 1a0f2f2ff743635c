// How far off the target is. The gun is beside the camera's line, so its angle to a point on that line goes as one over
// the point's depth beyond the character. The pose follows that through a spring: one on the distance itself would
// spend its time far away, and cover the whole angle in its last moment.
#include "runtime/view/boom.h"

#include "runtime/view/eased.h"

/// Added to each depth, so that a wall at the nose doesn't make the spring's goal, and so its speed, boundless.
static const float depth_bias_m = 1;

static float target_distance_m(const bore_camera_def *def, const camera_place *place, float trace_distance_m) {
    if (trace_distance_m > place->character_m) {
        return lane_min(trace_distance_m, FARTHEST_M);
    }
    return def->default_distance_m + (def->default_distance_m > place->character_m ? 0 : place->character_m);
}

/// A hit just beyond the character is off to its side, and it would swing round to face that.
static float posable_distance_m(const camera_place *place, float distance_m) {
    const float depth_per_side = 1.7320508F; // It then turns by 30 degrees.
    return lane_max(distance_m, place->character_m + depth_per_side * place->aside_m);
}

static float nearness_of(const camera_place *place, float posable_m) {
    return 1 / (posable_m - place->character_m + depth_bias_m);
}

static float pose_distance_m(const bore_camera_state *state, const camera_place *place, float posable_m) {
    if (state->nearness.value == nearness_of(place, posable_m)) {
        return posable_m;
    }
    return place->character_m + (1 / lane_at_least(state->nearness.value, 1 / FARTHEST_M) - depth_bias_m);
}

void bore_follow_focus(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                       double dt_s, bool settles, camera_place *place) {
    const float snap_per_m = 1e-5F; // Under 0.001 degrees, for a gun that is a metre to the side.
    place->distance_m = target_distance_m(def, place, input->trace_distance_m);
    float posable_m = posable_distance_m(place, place->distance_m);
    float goal = nearness_of(place, posable_m);
    if (!is_at_rest(state->nearness, goal)) {
        state->nearness =
            eased_within(eased_toward(state->nearness, goal, settles ? 0 : def->focus_half_life_s, dt_s, snap_per_m), 0,
                         1 / depth_bias_m);
    }
    place->pose_distance_m = pose_distance_m(state, place, posable_m);
}

void bore_hold_focus(const bore_camera_def *def, const bore_camera_state *state, camera_place *place) {
    place->distance_m = target_distance_m(def, place, 0);
    float posable_m = posable_distance_m(place, place->distance_m);
    place->pose_distance_m = state->has_run ? pose_distance_m(state, place, posable_m) : posable_m;
}
