// The visible kick. Each angle has a critically damped spring, which never leaves the range of the goals it was given.
#include "runtime/view/kick.h"

#include "runtime/view/eased.h"
#include "runtime/view/turns.h"

// Angles mean the same in every space, so either handedness serves for arithmetic on them.
static quat turn_of(bore_angles degrees) {
    return pointing_turn(1, (angles){degrees.yaw * RADIANS_PER_DEGREE, degrees.pitch * RADIANS_PER_DEGREE,
                                     degrees.roll * RADIANS_PER_DEGREE});
}

static bore_angles degrees_of(quat turn) {
    angles radians = pointing_angles(1, turn);
    return (bore_angles){radians.yaw * DEGREES_PER_RADIAN, radians.pitch * DEGREES_PER_RADIAN,
                         radians.roll * DEGREES_PER_RADIAN};
}

static bore_angles part_of_arc(bore_angles spray_deg, float weight) {
    return degrees_of(quat_slerp(quat_identity(), turn_of(spray_deg), weight));
}

/// That share of the arc from no rotation.
LANE_INLINE bore_angles share_of(bore_angles spray_deg, float weight) {
    if (weight <= 0 || is_unturned(spray_deg)) {
        return (bore_angles){0};
    }
    return weight >= 1 ? spray_deg : part_of_arc(spray_deg, weight);
}

/// No spray comes near the bounds. They keep a state that was loaded at its own limits within those.
LANE_INLINE void follow(float *angle_deg, float *deg_per_s, float goal_deg, spring_step step) {
    const float most_deg = 1e4F, most_deg_per_s = 1e11F;
    bore_eased next = eased_by((bore_eased){*angle_deg, *deg_per_s}, goal_deg, step, SNAP_DEG);
    *angle_deg = lane_clamp(next.value, -most_deg, most_deg);
    *deg_per_s = lane_clamp(next.per_s, -most_deg_per_s, most_deg_per_s);
}

LANE_INLINE void follow_turn(bore_eased_turn *kick, bore_angles goal_deg, spring_step step) {
    follow(&kick->deg.yaw, &kick->deg_per_s.yaw, goal_deg.yaw, step);
    follow(&kick->deg.pitch, &kick->deg_per_s.pitch, goal_deg.pitch, step);
    follow(&kick->deg.roll, &kick->deg_per_s.roll, goal_deg.roll, step);
}

void bore_kick_advance(bore_camera_state *state, float weight, float half_life_s, double dt_s) {
    if (kicks_are_at_rest(state)) {
        return;
    }
    bore_angles goal_deg = share_of(state->spray_deg, weight);
    if (half_life_s == 0) {
        state->kick = (bore_eased_turn){.deg = goal_deg};
        state->pose_kick = (bore_eased_turn){.deg = state->spray_deg};
        return;
    }
    spring_step step = spring_step_of(half_life_s, spring_span_s(dt_s));
    follow_turn(&state->kick, goal_deg, step);
    follow_turn(&state->pose_kick, state->spray_deg, step);
}

void bore_kick_carry(bore_camera_state *state, float weight, const bore_angles *fall_deg) {
    bore_angles spray_deg = turn_minus(state->spray_deg, *fall_deg);
    bore_angles behind_deg = turn_minus(state->kick.deg, share_of(state->spray_deg, weight));
    state->kick.deg = turn_plus(share_of(spray_deg, weight), behind_deg);
    state->pose_kick.deg = turn_plus(spray_deg, turn_minus(state->pose_kick.deg, state->spray_deg));
    state->spray_deg = spray_deg;
}

// The look yaws about up, and a kick about the look's own axes, so subtracting one's angles from the other's would move
// the view.
void bore_kick_hand_over(bore_camera_state *state, bore_angles gained_deg) {
    float pitch_deg = (float)state->pitch_deg;
    quat back = quat_mul(quat_inverse(turn_of((bore_angles){gained_deg.yaw, pitch_deg, 0})),
                         turn_of((bore_angles){.pitch = pitch_deg - gained_deg.pitch}));
    state->kick.deg = degrees_of(quat_mul(back, turn_of(state->kick.deg)));
    state->pose_kick.deg = degrees_of(quat_mul(back, turn_of(state->pose_kick.deg)));
}
