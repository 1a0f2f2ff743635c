// The visible kick. Each angle has a critically damped spring, which never leaves the range of the goals it was given.
#include "runtime/view/kick.h"

#include "math/angles.h"
#include "math/spring.h"

/// A hundredth of a pixel, on a 4K screen through a 30 degree scope.
static const float snap_deg = 1e-4F;

/// The slowest spring has arrived long before this, and a longer step could overflow.
static const double longest_step_s = 1e4;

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

/// That share of the arc from no rotation.
static bore_angles share_of(bore_angles spray_deg, float weight) {
    if (weight <= 0 || is_unturned(spray_deg)) {
        return (bore_angles){0};
    }
    return weight >= 1 ? spray_deg : degrees_of(quat_slerp(quat_identity(), turn_of(spray_deg), weight));
}

static void follow(float *angle_deg, float *deg_per_s, float goal_deg, spring_step step) {
    spring next = spring_advance((spring){*angle_deg, *deg_per_s}, goal_deg, step, snap_deg);
    *angle_deg = next.value;
    *deg_per_s = next.velocity;
}

void bore_kick_advance(bore_camera_state *state, float weight, float half_life_s, double dt_s) {
    bore_angles goal = share_of(state->spray_deg, weight);
    if (half_life_s == 0) {
        state->kick_deg = goal;
        state->kick_deg_per_s = (bore_angles){0};
        return;
    }
    spring_step step = spring_step_of(half_life_s, (float)(dt_s < longest_step_s ? dt_s : longest_step_s));
    follow(&state->kick_deg.yaw, &state->kick_deg_per_s.yaw, goal.yaw, step);
    follow(&state->kick_deg.pitch, &state->kick_deg_per_s.pitch, goal.pitch, step);
    follow(&state->kick_deg.roll, &state->kick_deg_per_s.roll, goal.roll, step);
}

// The kick's yaw comes between the look's pitch and its own, so subtracting one pitch from the other would roll the
// view.
void bore_kick_hand_over(bore_camera_state *state, float rise_deg) {
    state->kick_deg = degrees_of(quat_mul(turn_of((bore_angles){.pitch = -rise_deg}), turn_of(state->kick_deg)));
}
