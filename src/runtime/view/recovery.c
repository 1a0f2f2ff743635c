// As the spray falls back, the look gains the share that the view keeps, and what the player pulled down against the
// rest. Both are measured on the spray and not on the kick, so that a comfort setting never moves the aim.
#include "runtime/view/recovery.h"

#include "runtime/view/kick.h"
#include "runtime/view/turning.h"
#include "runtime/view/turns.h"

/// The look is owed what would leave it below the burst's start once it has kept its share of the whole spray. Moving
/// down by more than the spray rose was aiming at something else, and stays.
static float given_back_deg(const bore_camera_state *state, float keeps, float fall_deg) {
    float owed_deg = state->burst_pitch_deg - (float)state->pitch_deg - keeps * state->spray_deg.pitch;
    return lane_at_least(lane_min(owed_deg, (1 - keeps) * fall_deg), 0);
}

/// Call it before the state's spray falls. Returns what the look gained.
LANE_INLINE bore_angles gain_from_fall(const bore_camera_def *def, bore_camera_state *state,
                                       const bore_camera_input *input, bore_angles fall_deg) {
    float keeps = lane_saturate(input->view_keeps);
    float rise_deg =
        keeps * fall_deg.pitch + (def->absorb_pull_down ? given_back_deg(state, keeps, fall_deg.pitch) : 0);
    return turn_look(def, state, (look_step){(double)(keeps * fall_deg.yaw), (double)rise_deg});
}

static void recover_smoothly(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input) {
    if (!is_unturned(input->recovered_deg)) {
        gain_from_fall(def, state, input, input->recovered_deg);
        bore_kick_carry(state, input->kick_weight, &input->recovered_deg);
    }
}

/// Gives the kicks a new spray to follow. A jump to zero is a fall.
LANE_INLINE void jump_spray(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                            bore_angles spray_deg) {
    if (!is_unturned(state->spray_deg) && (is_unturned(spray_deg) || input->spray_restarted)) {
        bore_angles gained_deg = gain_from_fall(def, state, input, state->spray_deg);
        if (!is_unturned(gained_deg)) {
            bore_kick_hand_over(state, gained_deg);
        }
        state->spray_deg = (bore_angles){0};
    }
    if (is_unturned(state->spray_deg)) {
        state->burst_pitch_deg = (float)state->pitch_deg;
    }
    state->spray_deg = spray_deg;
}

// The springs follow only the spray's jump, at its own time. A smooth fall passes them by, so it doesn't matter to them
// when that comes: it goes before the jump, unless there is nothing yet to fall.
void bore_change_spray(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input) {
    if (is_unturned(state->spray_deg)) {
        jump_spray(def, state, input, turn_plus(input->spray_deg, input->recovered_deg));
        recover_smoothly(def, state, input);
    } else {
        recover_smoothly(def, state, input);
        jump_spray(def, state, input, input->spray_deg);
    }
    state->spray_deg = input->spray_deg; // Without the rounding of that sum.
}
