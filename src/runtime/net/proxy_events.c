// Raises a proxy's events. Each snapshot lists the source's latest, so most come several times, and the proxy raises
// those that follow the last one that it raised. It makes nothing up: an event that no snapshot brings is dropped.
#include "runtime/net/playback.h"

#include "math/target.h"
#include "runtime/gun/recoil.h"
#include "runtime/shooter/shooter.h"

#include <string.h>

/// An event that is learnt later than this is dropped. Its flash or sound would belong to nothing on the screen.
static const double stale_s = 0.5;

/// Times put events in order, except where rounding could swap them. There the ids do, which wrap too soon to serve
/// across a gap.
static bool follows_last_raised(const bore_proxy_state *state, const bore_gun_event *event) {
    const uint32_t period = 1 << EVENT_ID_BITS;
    return event->time_s > state->raised_until_s + SAME_TIME_S ||
           (event->time_s > state->raised_until_s - SAME_TIME_S && (event->id - state->next_id) % period < period / 2);
}

/// Makes the event that one of a run's shots which has `later` more after it.
static void describe_shot(const bore_proxy_job *job, const bore_event_run *run, int32_t later, uint32_t index,
                          bore_gun_event *event) {
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, run->weapon);
    event->shot = (bore_shot){.seed = job->input->seed,
                              .index = index % (UINT32_C(1) << SHOT_COUNT_BITS),
                              .weapon = run->weapon,
                              .fire_mode = run->fire_mode,
                              .burst_count = run->burst_count - later,
                              .pellets = weapon->fire_modes[run->fire_mode].pellets,
                              .cone_deg = (float)run->cone / DEGREE_STEPS,
                              .charge = (float)run->charge / CHARGE_STEPS};
    event->spray_change = (float)run->spray_scale / SPRAY_SCALE_STEPS - 1;
    event->shot.spray_deg = turn_along(bore_on_pattern_deg(&weapon->spray, event),
                                       (bore_angles){run->off_yaw, run->off_pitch, 0}, 1.0F / DEGREE_STEPS);
}

/// A spray that returns at once does so when a snapshot says, since a guess that was early would flicker between shots.
static double recovery_after_s(const bore_weapon_def *weapon, int32_t fire_mode, double shot_s) {
    const bore_fire_mode_def *mode = &weapon->fire_modes[held_to_modes(weapon, fire_mode)];
    return weapon->spray.recover_s > 0 ? shot_s + bore_recovery_wait_s(weapon, mode, 1) : -LONG_AGO_S;
}

/// The proxy keeps its recoil as a gun does. That also draws the random part of a shot that goes after its kick.
static void take_recoil(const bore_proxy_job *job, bore_gun_event *event, double step_s) {
    bore_gun_state *gun = &job->state->body.gun;

    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, event->weapon);
    gun->weapon = event->weapon;
    double from_s = job->state->time_s - step_s;
    if (event->time_s > from_s) {
        bore_add_recovery(job->shooter->gun, gun, from_s, event->time_s, &job->result->shown.gun.recovered_deg);
    }
    bore_angles spray_deg =
        bore_take_recoil(job->shooter->gun, gun, event, recovery_after_s(weapon, event->shot.fire_mode, event->time_s));
    event->shot.spray_deg = leaves_before_the_kick(&weapon->spray) ? event->shot.spray_deg : spray_deg;
}

/// Takes an event that has the source's id. Returns false where it has to wait, for the clock or for room in the
/// result.
static bool raise_event(const bore_proxy_job *job, bore_gun_event event, double step_s) {
    bore_proxy_state *state = job->state;
    bore_proxy_result *result = job->result;
    if (event.time_s >= state->time_s || result->event_count == BORE_PROXY_EVENTS) {
        return false;
    }
    state->raised_until_s = event.time_s;
    state->next_id = event.id + 1;
    if (event.type == BORE_GUN_SHOT) {
        state->last_shot_s = event.time_s;
        state->body.gun.shot_count = event.shot.index + 1;
        take_recoil(job, &event, step_s);
    }
    if (event.time_s >= state->time_s - step_s - stale_s) {
        event.id = state->event_count++;
        result->events[result->event_count++] = event;
    }
    return true;
}

/// Returns whether none of the snapshot's events is still to come.
static bool raise_events_of(const bore_proxy_job *job, int32_t index, double step_s) {
    const bore_timeline *line = &job->state->timeline;
    bore_event_run runs[BORE_MAX_EVENT_RUNS];
    bore_moment moment;
    int32_t run_count = bore_snapshot_unpack_events(job->shooter->gun, &line->snapshots[index], &moment, runs);
    uint32_t id = (uint32_t)moment.of[SNAP_EVENT_COUNT];
    uint32_t shot_index = (uint32_t)moment.of[SNAP_SHOT_COUNT];
    for (const bore_event_run *run = runs; run < runs + run_count; run++) {
        id -= run->count;
        shot_index -= run->type == BORE_GUN_SHOT ? run->count : 0;
    }
    while (run_count > 0) {
        const bore_event_run *run = &runs[--run_count];
        double interval_s = bore_run_interval_s(job->shooter->gun, run);
        for (int32_t later = run->count - 1; later >= 0; later--) {
            bore_gun_event event = {.type = (bore_gun_event_type)run->type,
                                    .id = id++,
                                    .time_s = line->times_s[index] + run->time_s - later * interval_s,
                                    .weapon = run->weapon};
            shot_index += event.type == BORE_GUN_SHOT;
            if (!follows_last_raised(job->state, &event)) {
                continue;
            }
            if (event.type == BORE_GUN_SHOT) {
                describe_shot(job, run, later, shot_index - 1, &event);
            }
            if (!raise_event(job, event, step_s)) {
                return false;
            }
        }
    }
    return true;
}

/// A burst ends with no event, and the shots that began one may have been dropped. So the fields have the last word,
/// unless the proxy has raised a later shot than they know of.
static void follow_burst(const bore_gun *gun, bore_proxy_state *state, const bore_moment *moment) {
    const double *of = moment->of;
    const bore_weapon_def *weapon = weapon_at(gun, (int32_t)of[SNAP_WEAPON]);
    int32_t count = (int32_t)of[SNAP_BURST_COUNT];
    double shot_s = of[SNAP_TIME_S] - of[SNAP_SINCE_SHOT_S];
    double changed_s = count > 0 ? shot_s : of[SNAP_TIME_S] - of[SNAP_SINCE_RESET_S];
    bool is_outdated = of[SNAP_TIME_S] < state->last_shot_s + SAME_TIME_S && shot_s < state->last_shot_s - SAME_TIME_S;
    if (!weapon || is_outdated || changed_s >= state->time_s) {
        return;
    }
    bool missed_shot = of[SNAP_SINCE_SHOT_S] < OLDEST_SHOT_S && shot_s > state->last_shot_s + SAME_TIME_S;
    state->last_shot_s = missed_shot ? shot_s : state->last_shot_s;
    bore_recoil_state *recoil = &state->body.gun.recoils[(int32_t)of[SNAP_WEAPON]];
    bool eases_back = count == 0 && weapon->spray.recover_s > 0;
    bool is_of_that_shot = count == 0 || of[SNAP_HAS_FIRED] != 0;
    if (!eases_back && is_of_that_shot && (count != recoil->burst_count || (missed_shot && count > 0))) {
        recoil->burst_count = count;
        recoil->recovery_s = recovery_after_s(weapon, (int32_t)of[SNAP_FIRE_MODE], shot_s);
        state->body.gun.spray_jumped_s = changed_s;
    }
}

void bore_proxy_skip_events(const bore_gun *gun, bore_proxy_state *state, const bore_moment *moment) {
    const double *of = moment->of;
    bore_gun_state *own = &state->body.gun;
    state->raised_until_s = of[SNAP_TIME_S];
    state->next_id = (uint32_t)of[SNAP_EVENT_COUNT];
    state->last_shot_s = of[SNAP_TIME_S] - of[SNAP_SINCE_SHOT_S];
    own->spray_jumped_s = of[SNAP_BURST_COUNT] > 0 ? state->last_shot_s : of[SNAP_TIME_S] - of[SNAP_SINCE_RESET_S];
    memset(own->recoils, 0, sizeof own->recoils);
    const bore_weapon_def *weapon = weapon_at(gun, (int32_t)of[SNAP_WEAPON]);
    if (weapon) {
        own->recoils[(int32_t)of[SNAP_WEAPON]] =
            (bore_recoil_state){recovery_after_s(weapon, (int32_t)of[SNAP_FIRE_MODE], state->last_shot_s),
                                (int32_t)of[SNAP_BURST_COUNT], 0};
    }
}

void bore_proxy_raise_events(const bore_proxy_job *job, const bore_span *span, double step_s) {
    bore_proxy_state *state = job->state;
    const bore_timeline *line = &state->timeline;
    for (int32_t i = 0; i < line->count && line->times_s[i] <= span->after.of[SNAP_TIME_S]; i++) {
        if (line->times_s[i] > state->raised_until_s - SAME_TIME_S && !raise_events_of(job, i, step_s)) {
            break;
        }
    }
    if (job->result->event_count < BORE_PROXY_EVENTS) {
        follow_burst(job->shooter->gun, state, &span->before);
        follow_burst(job->shooter->gun, state, &span->after);
    }
}
