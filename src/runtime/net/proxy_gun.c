// What a proxy shows of its source's gun: the action, the spray and the zoom.
#include "runtime/net/playback.h"

#include "math/exp.h"
#include "runtime/gun/recoil.h"
#include "runtime/shooter/shooter.h"

static float phase_length_s(const bore_weapon_def *weapon, const bore_moment *moment) {
    const double *of = moment->of;
    float usual_s = bore_phase_length_s(weapon, (int32_t)of[SNAP_FIRE_MODE], (bore_gun_action)(int)of[SNAP_ACTION],
                                        (bore_gun_phase)(int)of[SNAP_PHASE]);
    return usual_s * lane_exp((float)of[SNAP_PHASE_STRETCH]);
}

static double phase_start_s(const bore_weapon_def *weapon, const bore_moment *moment) {
    return moment->of[SNAP_TIME_S] - moment->of[SNAP_PHASE_PROGRESS] * phase_length_s(weapon, moment);
}

/// A phase may start with no change of animation state, as a round or a charge does. The later snapshot has it from
/// then.
static const bore_moment *acting_moment(const bore_weapon_def *weapon, const bore_span *span, const bore_moment *lead,
                                        double time_s) {
    const bore_moment *after = &span->after;
    if (after->of[SNAP_WEAPON] != span->before.of[SNAP_WEAPON]) {
        return lead;
    }
    if (after->of[SNAP_ACTION] == BORE_GUN_READY) {
        bool is_over = lead->of[SNAP_ACTION] != BORE_GUN_CHARGING &&
                       time_s >= phase_start_s(weapon, lead) + phase_length_s(weapon, lead);
        return is_over ? after : lead;
    }
    bool is_held_full = after->of[SNAP_PHASE_PROGRESS] == 1;
    return is_held_full ? lead : phase_start_s(weapon, after) <= time_s + SAME_TIME_S ? after : &span->before;
}

static void show_action(const bore_weapon_def *weapon, const bore_moment *moment, double time_s, bore_gun_result *gun) {
    gun->action = (bore_gun_action)(int)moment->of[SNAP_ACTION];
    gun->phase = (bore_gun_phase)(int)moment->of[SNAP_PHASE];
    gun->phase_s = phase_length_s(weapon, moment);
    if (gun->phase_s > 0) {
        gun->phase_progress = lane_saturate((float)((time_s - phase_start_s(weapon, moment)) / gun->phase_s));
    }
    gun->charge = gun->action == BORE_GUN_CHARGING ? gun->phase_progress : 0;
}

static void show_spray(const bore_gun *loadout, bore_proxy_state *state, double step_s, bore_gun_result *gun) {
    bore_gun_state *own = &state->body.gun;
    own->weapon = gun->weapon;
    bore_describe_recoil(loadout, own, state->time_s, gun);
    bore_add_recovery(loadout, own, state->time_s - step_s, state->time_s, &gun->recovered_deg);
}

/// As in a gun, the zoom is that of the weapon that began it. Another's only ever falls.
static void show_zoom(const bore_gun *loadout, const bore_span *span, bore_ads_state *ads, bore_gun_result *gun) {
    const bore_weapon_def *weapon = weapon_at(loadout, gun->weapon);
    const double *before = span->before.of;
    const double *after = span->after.of;
    gun->aiming = after[SNAP_ADS_ALPHA] > before[SNAP_ADS_ALPHA] || after[SNAP_ADS_ALPHA] == 1;
    bool has_own_zoom = before[SNAP_WEAPON] == gun->weapon && gun->aiming;
    if (weapon && (ads->alpha == 0 || (has_own_zoom && ads->weapon != gun->weapon))) {
        *ads = (bore_ads_state){0};
        bore_ads_update(&weapon->ads, ads, gun->weapon, true, weapon->ads.in_s);
    }
    ads->alpha = ads->fov_deg > 0 ? gun->ads_alpha : 0;
    const bore_weapon_def *zoomed = weapon_at(loadout, ads->weapon);
    if (zoomed && ads->alpha > 0) {
        ads->fov_deg = zoomed->ads.fov_deg * lane_exp(span->zoom);
    }
}

void bore_proxy_show_gun(const bore_proxy_job *job, const bore_span *span, const bore_moment *lead, int32_t in_hand,
                         double step_s) {
    bore_proxy_state *state = job->state;
    bore_gun_result *gun = &job->result->shown.gun;
    gun->weapon = in_hand;
    gun->action = (bore_gun_action)(int)lead->of[SNAP_ACTION];
    gun->cone_deg = (float)lead->of[SNAP_CONE_DEG];
    gun->ads_alpha = lane_saturate(span->smooth[SNAP_ADS_ALPHA]);
    gun->sprinting = job->result->shown.animation.state == BORE_SLOT_SPRINT;
    gun->event_count = (uint32_t)job->result->event_count;
    for (int32_t i = 0; i < job->result->event_count; i++) {
        const bore_gun_event *event = &job->result->events[i];
        gun->shot_count += event->type == BORE_GUN_SHOT;
        gun->shot_spray_deg = event->type == BORE_GUN_SHOT ? event->shot.spray_deg : gun->shot_spray_deg;
    }
    bool has_fired = gun->shot_count > 0 || lead->of[SNAP_HAS_FIRED] != 0;
    gun->since_shot_s = has_fired && state->time_s >= state->last_shot_s ? state->time_s - state->last_shot_s : -1;
    gun->since_spray_s = state->time_s - state->body.gun.spray_jumped_s;

    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, in_hand);
    if (weapon) {
        gun->fire_mode = held_to_modes(weapon, (int32_t)lead->of[SNAP_FIRE_MODE]);
        show_action(weapon, acting_moment(weapon, span, lead, state->time_s), state->time_s, gun);
        show_spray(job->shooter->gun, state, step_s, gun);
    }
    show_zoom(job->shooter->gun, span, &state->body.gun.ads, gun);
}
