// Runs the camera through one update.
#include "runtime/view/camera_update.h"

#include "base/memory.h"
#include "runtime/view/camera_checks.h"
#include "runtime/view/kick.h"
#include "runtime/view/lean.h"
#include "runtime/view/recovery.h"
#include "runtime/view/turning.h"
#include "runtime/view/turns.h"

/// Runs a share of the update under the state's spray, and returns the look's turn. It moves evenly through an update.
LANE_INLINE bore_angles advance(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                                look_step step, double dt_s, double share) {
    if (share > 0 || def->kick_half_life_s == 0) {
        bore_kick_advance(state, input->kick_weight, def->kick_half_life_s, dt_s * share);
    }
    return turn_look(def, state, (look_step){step.yaw_deg * share, step.pitch_deg * share});
}

static bool is_free_of_recoil(const bore_camera_state *state, const bore_camera_input *input) {
    return is_unturned(input->spray_deg) && is_unturned(input->recovered_deg) && kicks_are_at_rest(state);
}

/// The spray changes at its own time, which splits the update in two.
LANE_INLINE bore_angles run_look_and_recoil(const bore_camera_def *def, bore_camera_state *state,
                                            const bore_camera_input *input, double dt_s) {
    look_step step = look_step_of(input);
    bool jumps_inside = input->spray_age_s >= 0 && input->spray_age_s < dt_s;
    if (!jumps_inside && is_free_of_recoil(state, input)) {
        state->burst_pitch_deg = (float)limited_pitch_deg(def, state->pitch_deg);
        return turn_look(def, state, step);
    }
    double share_after = jumps_inside ? input->spray_age_s / dt_s : 1;
    bore_angles turn_deg = advance(def, state, input, step, dt_s, 1 - share_after);
    bore_change_spray(def, state, input);
    return turn_plus(turn_deg, advance(def, state, input, step, dt_s, share_after));
}

/// A smaller change is a correction from a server, or an aim assist's nudge.
static bool has_teleported(const bore_camera_state *state, const bore_camera_input *input) {
    const float teleport_from_deg = 10;
    float set_deg = (float)wrapped_deg(state->yaw_deg - (double)state->last_yaw_deg);
    return input->teleported || lane_abs(set_deg) > teleport_from_deg;
}

void bore_move_camera(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input, double dt_s,
                      camera_place *place, bore_camera_result *result) {
    result->teleported = has_teleported(state, input);
    bool settles = result->teleported || !state->has_run;
    if (result->teleported) {
        state->free_yaw_deg = state->free_pitch_deg = 0;
        state->burst_pitch_deg = (float)state->pitch_deg;
    }
    bore_follow_up(def, state, &input->up);
    result->turn_deg = run_look_and_recoil(def, state, input, dt_s);
    bore_follow_free_aim(def, state, input, &result->turn_deg);
    bore_follow_flinch(def, state, &input->flinch_deg, dt_s);
    follow_lean(state, input->lean, dt_s);
    bore_follow_boom(def, state, input, dt_s, settles);
    bore_place_camera(def, state, input, place);
    bore_follow_focus(def, state, input, dt_s, settles, place);
    state->last_yaw_deg = (float)state->yaw_deg;
    state->has_run = 1;
    bore_describe_view(def, state, input, place, result);
}

/// Holds the camera where it was, as far as the input still says where that is.
static void refuse(const bore_camera_def *def, const bore_camera_state *given, const bore_camera_input *input,
                   bore_camera_result *result) {
    const bore_camera_state ahead = {0};
    const bore_camera_state *state = bore_camera_state_is_sound(given) ? given : &ahead;
    bore_camera_input held = bore_default_camera_input();
    held.position = vec3_is_finite(input->position) ? input->position : held.position;
    held.ads_alpha = lane_is_finite(input->ads_alpha) ? input->ads_alpha : held.ads_alpha;
    held.boom_scale = lane_is_finite(input->boom_scale) ? input->boom_scale : held.boom_scale;
    camera_place place;
    bore_place_camera(def, state, &held, &place);
    bore_hold_focus(def, state, &place);
    bore_describe_view(def, state, &held, &place, result);
    bore_describe_aim(def, state, &held, &place.look, result);
    result->bad_input = true;
}

bore_camera_result bore_camera_update(const bore_camera_def *def, bore_camera_state *state,
                                      const bore_camera_input *input, double dt_s) {
    bore_camera_result result;
    bore_zero(&result, sizeof result);
    if (bore_camera_input_is_sound(input, dt_s) && bore_camera_state_is_sound(state)) {
        camera_place place;
        bore_move_camera(def, state, input, dt_s, &place, &result);
        bore_describe_aim(def, state, input, &place.look, &result);
    } else {
        refuse(def, state, input, &result);
    }
    return result;
}

bore_camera_result bore_camera_preview(const bore_camera_def *def, const bore_camera_state *state,
                                       const bore_camera_input *input, double dt_s) {
    bore_camera_state trial = *state;
    return bore_camera_update(def, &trial, input, dt_s);
}
