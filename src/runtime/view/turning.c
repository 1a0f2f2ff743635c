// Turns the look, and the two things that move about it: the view's centre in free aim, and the aim in a flinch.
#include "runtime/view/turning.h"

#include "runtime/view/eased.h"
#include "runtime/view/turns.h"

static float within(float deg, float limit_deg) {
    return lane_clamp(deg, 0 - limit_deg, limit_deg);
}

// The zone is a box, since along the edge of a round one the view's path would depend on the frame rate.
void bore_follow_free_aim(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                          const bore_angles *turn_deg) {
    if (are_zero(def->free_yaw_deg, def->free_pitch_deg, 0)) {
        state->free_yaw_deg = state->free_pitch_deg = 0;
        return;
    }
    float scale = lane_saturate(input->free_aim) * (1 - lane_saturate(input->ads_alpha));
    float pitch_deg = (float)state->pitch_deg;
    state->free_yaw_deg = within(state->free_yaw_deg + turn_deg->yaw, def->free_yaw_deg * scale);
    state->free_pitch_deg = lane_clamp(within(state->free_pitch_deg + turn_deg->pitch, def->free_pitch_deg * scale),
                                       pitch_deg - def->max_pitch_up_deg, pitch_deg + def->max_pitch_down_deg);
}

/// A critically damped spring that is struck at the speed v is v t exp(-t / T) away at the time t. That is greatest at
/// T, where it is v T / e.
LANE_INLINE bore_eased struck(bore_eased flinch_deg, float hit_deg, float peak_s, double dt_s) {
    const float e = 2.7182818F, most_deg = 180; // However many hits land together.
    if (are_zero(hit_deg, flinch_deg.value, flinch_deg.per_s)) {
        return flinch_deg;
    }
    flinch_deg.per_s = within(flinch_deg.per_s + hit_deg * e / peak_s, most_deg * e / peak_s);
    return eased_within(eased_by(flinch_deg, 0, spring_step_at(1 / peak_s, spring_span_s(dt_s)), SNAP_DEG), -most_deg,
                        most_deg);
}

void bore_follow_flinch(const bore_camera_def *def, bore_camera_state *state, const bore_angles *hit_deg, double dt_s) {
    state->flinch_yaw_deg = struck(state->flinch_yaw_deg, hit_deg->yaw, def->flinch_s, dt_s);
    state->flinch_pitch_deg = struck(state->flinch_pitch_deg, hit_deg->pitch, def->flinch_s, dt_s);
}
