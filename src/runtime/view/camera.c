// Runs the camera through one update.
#include "runtime/view/camera_checks.h"
#include "runtime/view/camera_frames.h"
#include "runtime/view/kick.h"
#include "runtime/view/lean.h"
#include "runtime/view/recovery.h"
#include "runtime/view/turning.h"
#include "runtime/view/turns.h"

/// Runs a share of the update under the state's spray, and returns the look's turn. It moves evenly through an update.
static bore_angles advance(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                           double dt_s, double share) {
    look_step step = look_step_of(input);
    bore_kick_advance(state, input->kick_weight, def->kick_half_life_s, dt_s * share);
    return bore_turn_look(def, state, (look_step){step.yaw_deg * share, step.pitch_deg * share});
}

/// The springs follow only the spray's jump, at its own time. A smooth fall passes them by, so it doesn't matter to
/// them when that comes: it goes before the jump, unless there is nothing yet to fall.
static bore_angles run_look_and_recoil(const bore_camera_def *def, bore_camera_state *state,
                                       const bore_camera_input *input, double dt_s) {
    bool jumps_inside = input->spray_age_s >= 0 && input->spray_age_s < dt_s;
    double share_after = jumps_inside ? input->spray_age_s / dt_s : 1;
    bool rises_first = is_unturned(state->spray_deg);
    bore_angles turn_deg = advance(def, state, input, dt_s, 1 - share_after);
    if (rises_first) {
        bore_jump_spray(def, state, input, turn_plus(input->spray_deg, input->recovered_deg));
    }
    bore_recover_smoothly(def, state, input);
    if (!rises_first) {
        bore_jump_spray(def, state, input, input->spray_deg);
    }
    state->spray_deg = input->spray_deg; // Without the rounding of that sum.
    return turn_plus(turn_deg, advance(def, state, input, dt_s, share_after));
}

/// A smaller change is a correction from a server, or an aim assist's nudge.
static bool has_teleported(const bore_camera_state *state, const bore_camera_input *input) {
    const float teleport_from_deg = 10;
    float set_deg = (float)bore_wrapped_deg(state->yaw_deg - (double)state->last_yaw_deg);
    return input->teleported || lane_abs(set_deg) > teleport_from_deg;
}

/// Holds the camera where it was, as far as the input still says where that is.
static bore_camera_result refuse(const bore_camera_def *def, const bore_camera_state *given,
                                 const bore_camera_input *input) {
    const bore_camera_state ahead = {0};
    const bore_camera_state *state = bore_camera_state_is_sound(given) ? given : &ahead;
    bore_camera_input held = bore_default_camera_input();
    held.position = vec3_is_finite(input->position) ? input->position : held.position;
    held.ads_alpha = lane_is_finite(input->ads_alpha) ? input->ads_alpha : held.ads_alpha;
    held.boom_scale = lane_is_finite(input->boom_scale) ? input->boom_scale : held.boom_scale;
    camera_place place = bore_place_camera(def, state, &held);
    bore_camera_result result = bore_describe_camera(def, state, &held, &place);
    result.bad_input = true;
    return result;
}

bore_camera_result bore_camera_update(const bore_camera_def *def, bore_camera_state *state,
                                      const bore_camera_input *input, double dt_s) {
    if (!bore_camera_input_is_sound(input, dt_s) || !bore_camera_state_is_sound(state)) {
        return refuse(def, state, input);
    }
    bool teleported = has_teleported(state, input);
    bool settles = teleported || !state->has_run;
    if (teleported) {
        state->free_yaw_deg = state->free_pitch_deg = 0;
        state->burst_pitch_deg = (float)state->pitch_deg;
    }
    bore_follow_up(def, state, input->up);
    bore_angles turn_deg = run_look_and_recoil(def, state, input, dt_s);
    bore_follow_free_aim(def, state, input, turn_deg);
    bore_follow_flinch(def, state, input->flinch_deg, dt_s);
    follow_lean(state, input->lean, dt_s);
    bore_follow_boom(def, state, input, dt_s, settles);
    camera_place place = bore_place_camera(def, state, input);
    bore_follow_focus(def, state, &place, bore_target_distance_m(def, &place, input->trace_distance_m), dt_s, settles);
    state->last_yaw_deg = (float)state->yaw_deg;
    state->has_run = 1;

    bore_camera_result result = bore_describe_camera(def, state, input, &place);
    result.turn_deg = turn_deg;
    result.teleported = teleported;
    return result;
}

bore_camera_result bore_camera_preview(const bore_camera_def *def, const bore_camera_state *state,
                                       const bore_camera_input *input, double dt_s) {
    bore_camera_state trial = *state;
    return bore_camera_update(def, &trial, input, dt_s);
}
