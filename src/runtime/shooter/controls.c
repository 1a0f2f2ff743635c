// The part of a shooter's update that needs no pose: gun, zoom, camera and animation states.
#include "runtime/shooter/shooter.h"

#include "base/memory.h"
#include "runtime/gun/gun_update.h"
#include "runtime/shooter/input_checks.h"
#include "runtime/view/camera_checks.h"
#include "runtime/view/zoom_update.h"

/// Every part's input is checked before any part runs, so there is never anything to undo.
static bool is_good(const bore_shooter_job *job, double dt_s) {
    const bore_shooter_state *state = job->state;
    const bore_shooter_input *input = job->input;
    return gun_input_is_good(job->shooter->gun, &state->gun, &input->modifiers, &input->gun, dt_s) &&
           bore_zoom_input_is_finite(&state->gun.ads, &input->zoom) && bore_camera_state_is_sound(&state->camera) &&
           bore_camera_controls_are_sound(&input->camera) && bore_shooter_input_is_finite(input);
}

/// Describes the gun as it is, and the view as far as the input allows.
static void refuse(const bore_shooter_job *job, double dt_s) {
    bore_gun_state gun = job->state->gun; // A copy, since even a step of 0 takes in the buttons.
    job->result->gun = bore_gun_update(job->shooter->gun, &gun, &job->input->gun, 0, job->events);
    bore_try_camera(job, dt_s);
    job->result->bad_input = true;
}

static void run_gun(const bore_shooter_job *job, double dt_s) {
    bore_gun_state *gun = &job->state->gun;
    bore_recent_events *recent = &job->state->recent;
    if (recent->event_count != gun->event_count || recent->shot_count != gun->shot_count) {
        // The game has replaced the gun's state, so the events were another's.
        *recent = (bore_recent_events){.event_count = gun->event_count, .shot_count = gun->shot_count};
    }
    gun->modifiers = job->input->modifiers;
    bore_run_gun(job->shooter->gun, gun, &job->input->gun, dt_s,
                 &(bore_gun_outputs){&job->result->gun, job->events, bore_remember_event, recent});
}

bool bore_run_controls(const bore_shooter_job *job, double dt_s) {
    bore_zero(job->result, sizeof *job->result);
    job->result->posed_weapon = BORE_NO_WEAPON;
    if (!is_good(job, dt_s)) {
        refuse(job, dt_s);
        return false;
    }
    uint32_t flags_before = job->state->gun.flags;
    run_gun(job, dt_s);
    bore_run_camera(job, dt_s);
    bore_run_states(job, (flags_before & ~job->state->gun.flags & GUN_PICKED_UP) != 0, dt_s);
    return true;
}

bore_camera_result bore_shooter_preview(const bore_shooter *shooter, const bore_shooter_state *state,
                                        const bore_shooter_input *input, double dt_s) {
    bore_shooter_state trial = *state;
    bore_shooter_result result;
    bore_run_controls(&(bore_shooter_job){shooter, &trial, input, NULL, &result, NULL}, dt_s);
    result.camera.bad_input = result.bad_input;
    return result.camera;
}
