// A checksum finds accidents. These checks are for bytes whose checksum was made to fit.
#include "runtime/net/sound_state.h"

#include "base/memory.h"
#include "runtime/gun/loadout.h"
#include "runtime/gun/modifiers.h"
#include "runtime/shooter/made/scripts.h"
#include "runtime/shooter/shooter.h"
#include "runtime/view/camera_checks.h"

#include <float.h>

/// Past any time that a state holds, and short of overflow in a sum of them.
static const double longest_s = 1e19;

/// False for a NaN.
static bool all_between(const double *values, size_t count, double low, double high) {
    for (size_t i = 0; i < count; i++) {
        if (!(values[i] >= low && values[i] <= high)) {
            return false;
        }
    }
    return true;
}

#define BETWEEN(low, high, ...) \
    all_between((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double), low, high)
#define FINITE(...) BETWEEN(-FLT_MAX, FLT_MAX, __VA_ARGS__)
#define TIMES(...) BETWEEN(-longest_s, longest_s, __VA_ARGS__)

bool bore_aim_state_is_sound(const bore_aim_state *state) {
    bool sound = true;
    for (size_t i = 0; i < BORE_COUNT_OF(state->values); i++) {
        sound = sound && FINITE(state->values[i]);
    }
    return sound;
}

static bool ads_is_sound(const bore_ads_state *ads) {
    return BETWEEN(0, 1, ads->alpha, ads->scope_alpha) &&
           BETWEEN(0, FLT_MAX, ads->fov_deg, ads->viewmodel_fov_deg, ads->out_s, ads->sensitivity);
}

static bool slot_is_sound(const bore_gun_state *state, int slot) {
    const double longest_cycle_s = 1e4; // Past the longest that a file may have, at the slowest rate.
    const bore_recoil_state *recoil = &state->recoils[slot];
    return TIMES(state->weapons[slot].ready_s, recoil->recovery_s) && BETWEEN(-1, MOST_FACTOR, recoil->spray_change) &&
           BETWEEN(0, FLT_MAX, recoil->burst_count) && BETWEEN(0, longest_cycle_s, state->owed_cycles_s[slot]);
}

bool bore_gun_state_is_sound(const bore_gun *gun, const bore_gun_state *state) {
    const double most_rounding_s = 1e-6;

    bool sound = BETWEEN(BORE_NO_WEAPON, gun->weapon_count - 1, state->weapon, state->breath_weapon) &&
                 is_action((int32_t)state->action) && BETWEEN(BORE_PHASE_WHOLE, BORE_PHASE_CLOSE, state->phase) &&
                 BETWEEN(0, BORE_MAX_FIRE_MODES - 1, state->fire_mode) &&
                 BETWEEN(0, FLT_MAX, state->burst_left, state->bloom) && BETWEEN(0, MOST_FACTOR, state->reload_scale) &&
                 BETWEEN(0, BORE_MAX_ZOOM_LEVELS, state->zoom_level) && BETWEEN(0, 1, state->breath_used) &&
                 BETWEEN(-1, FLT_MAX, state->sway_change) && FINITE(state->random_deg.yaw, state->random_deg.pitch) &&
                 BETWEEN(-most_rounding_s, most_rounding_s, state->clock_error_s) &&
                 TIMES(state->time_s, state->action_start_s, state->action_end_s, state->phase_start_s, state->commit_s,
                       state->press_until_s, state->reload_until_s, state->sprint_ended_s, state->exhaled_s,
                       state->run_start_s, state->last_shot_s, state->spray_jumped_s) &&
                 ads_is_sound(&state->ads) && modifiers_are_finite(&state->modifiers);
    for (int i = 0; i < BORE_MAX_WEAPONS; i++) {
        sound = sound && slot_is_sound(state, i);
    }
    return sound;
}

static bool animation_is_sound(const bore_states_state *state) {
    bool sound = BETWEEN(0, BORE_MAX_FADES + 1, state->clip_count) &&
                 TIMES(state->since_shot_s, state->reloaded_s, state->age_s, state->previous_s) &&
                 BETWEEN(0, BORE_SLOT_COUNT - 1, state->previous_slot);
    for (const bore_playback *clip = state->clips; clip <= state->clips + BORE_MAX_FADES; clip++) {
        sound = sound && BETWEEN(0, BORE_SLOT_COUNT - 1, clip->slot) && BETWEEN(0, 1, clip->weight) &&
                BETWEEN(0, FLT_MAX, clip->time_s, clip->length_s, clip->rate);
    }
    return sound;
}

static bool recent_events_are_sound(const bore_recent_events *recent) {
    const double widest_cone_deg = 90;
    bool sound = true;
    for (const bore_event_run *run = recent->runs; run < recent->runs + BORE_MAX_EVENT_RUNS; run++) {
        sound = sound && TIMES(run->time_s) && BETWEEN(0, widest_cone_deg * DEGREE_STEPS, run->cone) &&
                BETWEEN(0, FLT_MAX, run->burst_count) && is_event_type(run->type) &&
                BETWEEN(BORE_NO_WEAPON, BORE_MAX_WEAPONS - 1, run->weapon) &&
                BETWEEN(0, BORE_MAX_FIRE_MODES - 1, run->fire_mode) && BETWEEN(0, MAX_RUN_SHOTS, run->count);
    }
    return sound;
}

static bool feet_are_sound(const bore_feet_state *feet) {
    return FINITE(feet->facing.x, feet->facing.y, feet->facing.z) &&
           BETWEEN(-MOST_FOOT_LAG_DEG, MOST_FOOT_LAG_DEG, feet->lags_deg[0], feet->lags_deg[1]) &&
           BETWEEN(STEP_NONE, STEP_FOLLOWING, feet->phase) &&
           BETWEEN(0, 1, feet->leg, feet->progress, feet->still_s, feet->released);
}

static bool made_is_sound(const bore_made_state *made) {
    bool sound = BETWEEN(0, MADE_MOTION_COUNT - 1, made->motion) &&
                 BETWEEN(0, FLT_MAX, made->age_s, made->fade_s, made->length_s) &&
                 BETWEEN(0, 1, made->progress, made->clips_share);
    for (int i = 0; i < BORE_MADE_KEY_POSES; i++) {
        sound = sound && BETWEEN(0, 1, made->shown.weights[i], made->from.weights[i], made->outgoing.weights[i]);
    }
    return sound;
}

static bool clip_is_sound(const bore_gun *gun, const bore_fade *clip) {
    return BETWEEN(BORE_NO_WEAPON, gun->weapon_count - 1, clip->weapon) &&
           BETWEEN(0, BORE_SLOT_COUNT - 1, clip->slot) && BETWEEN(0, FLT_MAX, clip->time_s) &&
           BETWEEN(0, 1, clip->weight);
}

bool bore_shooter_state_is_sound(const bore_gun *gun, const bore_shooter_state *state) {
    return bore_gun_state_is_sound(gun, &state->gun) && bore_camera_state_is_sound(&state->camera) &&
           animation_is_sound(&state->animation) && recent_events_are_sound(&state->recent) &&
           feet_are_sound(&state->feet) && bore_aim_state_is_sound(&state->aim) && made_is_sound(&state->made) &&
           clip_is_sound(gun, &state->posed_clip) && clip_is_sound(gun, &state->outgoing_clip) &&
           BETWEEN(0, 1, state->outgoing_weight, state->sights_lowered, state->lock, state->recoil_reined,
                   state->distant_progress) &&
           BETWEEN(-180, 180, state->unspent_yaw_deg) &&
           FINITE(state->yaw_deg, state->pitch_deg, state->unspent_pitch_deg);
}
