// A gun's update, and the replay that hands out its events.
#include "runtime/gun/gun_update.h"

#include "base/memory.h"
#include "runtime/gun/recoil.h"
#include "runtime/gun/transitions.h"

_Static_assert(sizeof(bore_gun_state) ==
                   16 * sizeof(double) + sizeof(bore_ads_state) + 15 * sizeof(int32_t) + sizeof(bore_modifiers) +
                       BORE_MAX_WEAPONS * (sizeof(bore_weapon_state) + sizeof(bore_recoil_state) + sizeof(float)),
               "the state has no padding");

bore_gun_input bore_default_gun_input(void) {
    return (bore_gun_input){0};
}

bore_gun_state bore_gun_new_state(const bore_gun *gun) {
    bore_gun_state state = {.press_until_s = LONG_AGO_S, .sprint_ended_s = LONG_AGO_S};
    for (int32_t i = 0; i < gun->weapon_count; i++) {
        state.weapons[i] = new_weapon_state(&gun->weapons[i]);
    }
    return state;
}

static float progress_at(double time_s, double start_s, double end_s) {
    return end_s > start_s ? lane_saturate((float)((time_s - start_s) / (end_s - start_s))) : 0;
}

static void describe_action(const bore_weapon_def *weapon, const bore_gun_state *state, bore_gun_result *result) {
    result->action = (bore_gun_action)state->action;
    if (state->action != BORE_GUN_READY) {
        double phase_end_s = bore_phase_end_s(weapon, state);
        result->action_progress = progress_at(state->time_s, state->action_start_s, state->action_end_s);
        result->phase = (bore_gun_phase)state->phase;
        result->phase_s = (float)(phase_end_s - state->phase_start_s);
        result->phase_progress = progress_at(state->time_s, state->phase_start_s, phase_end_s);
        result->charge = bore_charge_at(state, state->time_s);
    }
}

static void describe(const bore_gun *gun, const bore_gun_state *state, const bore_gun_input *input,
                     bore_gun_result *result) {
    const bore_weapon_def *weapon = weapon_at(gun, state->weapon);
    describe_action(weapon, state, result);
    result->weapon = weapon ? state->weapon : BORE_NO_WEAPON;
    result->ads_alpha = (float)state->ads.alpha;
    result->sprinting = (state->flags & GUN_SPRINTING) != 0;
    result->aiming = is_aiming(weapon, state, input);
    result->sway_deg = bore_sway_at_deg(gun, state, state->time_s);
    result->breath = (float)(1 - state->breath_used);
    result->winded = (state->flags & GUN_WINDED) != 0;
    result->since_spray_s = state->time_s - state->spray_jumped_s;
    result->since_shot_s = (state->flags & GUN_HAS_FIRED) != 0 ? state->time_s - state->last_shot_s : -1;
    if (!weapon) {
        return;
    }
    result->fire_mode = held_to_modes(weapon, state->fire_mode);
    result->ammo = state->weapons[state->weapon].ammo;
    result->reserve = state->weapons[state->weapon].reserve;
    bore_describe_recoil(gun, state, state->time_s, result);

    result->cone_deg = bore_cone_now_deg(weapon, state, input, result->burst_count);
    result->bloom = bore_reticle_bloom_after(&weapon->reticle, state->bloom, state->time_s - state->last_shot_s);
    result->reticle = bore_reticle_size(&weapon->reticle, input->speed_mps, result->bloom);
}

/// Carries what each addition rounds off into the next, so that after days of uptime the clock still keeps the sum of
/// its steps to well under a microsecond. Returns the new time.
static double advance_clock(bore_gun_state *state, double dt_s) {
    double step_s = dt_s + state->clock_error_s;
    double end_s = state->time_s + step_s;
    state->clock_error_s = step_s - (end_s - state->time_s);
    return end_s;
}

/// The referee replays from the start even where nothing happened, to say why.
static void start_events(const bore_firing *firing, bore_gun_events *events) {
    events->gun = firing->gun;
    events->input = *firing->input;
    events->now_s = firing->now_s;
    events->end_s = firing->end_s;
    events->left = 0;
    events->first_open_shot = firing->state->shot_count;
    bore_copy(&events->start, firing->state, sizeof events->start);
}

/// Most updates have no event, and leave these parts unwritten.
static void prepare_replay(bore_gun_events *events, uint32_t count) {
    events->left = count;
    bore_copy(&events->state, &events->start, sizeof events->state);
    bore_zero(events->claimed, sizeof events->claimed);
}

static void run_events(bore_firing *firing, const bore_gun_outputs *outputs) {
    bore_gun_result *result = outputs->result;
    for (bore_gun_event event; bore_firing_next(firing, &event); result->event_count++) {
        if (event.type == BORE_GUN_SHOT) {
            result->shot_count++;
            result->shot_spray_deg = event.shot.spray_deg;
        }
        if (outputs->listener) {
            outputs->listener(outputs->user, firing->gun, &event);
        }
    }
    if (outputs->events && result->event_count > 0) {
        prepare_replay(outputs->events, result->event_count);
    }
}

/// With `bad_input` in the result, it only describes the state.
void bore_run_gun(const bore_gun *gun, bore_gun_state *state, const bore_gun_input *input, double dt_s,
                  const bore_gun_outputs *outputs) {
    bore_gun_result *result = outputs->result;
    const bore_weapon_def *held = weapon_at(gun, state->weapon);
    const bore_weapon_def *recoiling = held && state->recoils[state->weapon].burst_count > 0 ? held : NULL;
    bool runs = !result->bad_input && dt_s > 0;
    bore_firing firing = {gun,      state, input, state->time_s, runs ? advance_clock(state, dt_s) : state->time_s,
                          {0, 0, 0}};
    if (!result->bad_input) {
        bore_firing_start(&firing);
    }
    if (outputs->events) {
        start_events(&firing, outputs->events);
    }
    if (runs) {
        run_events(&firing, outputs);
    }
    state->time_s = firing.end_s;
    describe(gun, state, input, result);
    result->recovered_deg = firing.recovered_deg;
    recoiling = recoiling ? recoiling : weapon_at(gun, state->weapon);
    result->view_keeps = recoiling ? recoiling->spray.view_keeps : 0;
}

bore_gun_result bore_gun_update(const bore_gun *gun, bore_gun_state *state, const bore_gun_input *input, double dt_s,
                                bore_gun_events *events) {
    bore_gun_result result;
    bore_zero(&result, sizeof result);
    result.bad_input = !gun_input_is_good(gun, state, &state->modifiers, input, dt_s);
    bore_run_gun(gun, state, input, dt_s, &(bore_gun_outputs){.result = &result, .events = events});
    return result;
}

/// Runs the update again on its copy of the state, which is how any number of events fits in a fixed struct.
bool bore_gun_next_event(bore_gun_events *events, bore_gun_event *event) {
    if (events->left == 0) {
        return false;
    }
    events->left--;
    bore_firing firing = {events->gun, &events->state, &events->input, events->now_s, events->end_s, {0, 0, 0}};
    bool found = bore_firing_next(&firing, event);
    events->now_s = firing.now_s;
    return found;
}
