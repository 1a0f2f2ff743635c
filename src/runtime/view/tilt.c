// A changing up direction. The state's tilt is the rotation from the space's axes to those that the look turns about,
// or all zeros while they are the same. Each change adds the shortest turn from the last up to the new one, so the look
// never spins, wherever on a planet the player walks.
#include "runtime/view/turning.h"

#include "runtime/view/outlook.h"

/// A squared distance between unit vectors. Within it they differ by rounding, and following that would drift the yaw.
static const float same_within = 1e-12F;

bore_vec3 bore_tilted(const bore_camera_state *state, bore_vec3 vector) {
    return is_tilted(state) ? quat_rotate(state->tilt, vector) : vector;
}

bore_vec3 bore_untilted(const bore_camera_state *state, bore_vec3 vector) {
    return is_tilted(state) ? quat_unrotate(state->tilt, vector) : vector;
}

/// The yaw and pitch of a unit vector, about the state's up.
static bore_angles look_along(const bore_camera_def *def, const bore_camera_state *state, vec3 direction) {
    bore_axes axes = bore_space_axes(&def->space);
    heading toward = heading_of(&axes, bore_untilted(state, direction));
    return (bore_angles){toward.yaw * DEGREES_PER_RADIAN, toward.pitch * DEGREES_PER_RADIAN, 0};
}

static bool are_within(vec3 a, vec3 b, float squared_distance) {
    vec3 apart = vec3_sub(a, b);
    return vec3_dot(apart, apart) < squared_distance;
}

static void tilt_toward(const bore_camera_def *def, bore_camera_state *state, vec3 up) {
    const float opposite_within = 1e-6F; // Nearer than this, rounding would choose the axis of the shortest turn.
    float size = largest_part(up);
    vec3 own = bore_axis_vector(def->space.up);
    vec3 to = size < FLT_MIN ? own : vec3_normalize((vec3){up.x / size, up.y / size, up.z / size});
    vec3 from = bore_tilted(state, own);
    bool is_upright = are_within(to, own, same_within);
    if (is_upright ? !is_tilted(state) : are_within(from, to, same_within)) {
        return;
    }
    vec3 ahead = basis_yawed(ground_of(def, state), sincos_deg((float)state->yaw_deg)).forward;
    quat tilt = is_tilted(state) ? state->tilt : quat_identity();
    if (are_within(vec3_negate(from), to, opposite_within)) { // Gravity has flipped: roll over, and face the same way.
        tilt = quat_mul(quat_from_parts(ahead, 0), tilt);
        from = vec3_negate(from);
    }
    quat change = quat_between(from, to);
    state->tilt = quat_normalize(quat_mul(change, tilt));
    if (is_upright) { // What is left of the tilt is a yaw. In the look, that counts from the space's forward again.
        state->tilt = (bore_quat){0};
        state->yaw_deg = (double)look_along(def, state, quat_rotate(change, ahead)).yaw;
    }
}

void bore_follow_up(const bore_camera_def *def, bore_camera_state *state, const bore_vec3 *up) {
    if (!point_is_zero(up) || is_tilted(state)) {
        tilt_toward(def, state, *up);
    }
}

bore_angles bore_steer_look(const bore_camera_def *def, bore_camera_state *state, bore_vec3 up,
                            bore_angles toward_deg) {
    bore_follow_up(def, state, &up);
    if (is_tilted(state)) {
        toward_deg = look_along(def, state, bore_frame_at(&def->space, vec3_zero(), toward_deg).forward);
    }
    look_step step = {wrapped_deg((double)toward_deg.yaw - state->yaw_deg),
                      (double)toward_deg.pitch - state->pitch_deg};
    bore_angles turn_deg = turn_look(def, state, step);
    state->last_yaw_deg = (float)state->yaw_deg;
    return turn_deg;
}
