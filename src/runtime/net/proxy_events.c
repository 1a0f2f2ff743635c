// Raises a proxy's events. Each snapshot lists the source's latest, so most come several times, and the proxy raises
// those that follow the last one that it raised. It makes nothing up: an event that no snapshot brings is dropped.
#include "runtime/net/playback.h"

#include "math/target.h"
#include "runtime/gun/loadout.h"
#include "runtime/shooter/shooter.h"

/// An event that is learnt later than this is dropped. Its flash or sound would belong to nothing on the screen.
static const double stale_s = 0.5;

/// Times put events in order, except where rounding could swap them. There the ids do, which wrap too soon to serve
/// across a gap.
static bool follows_last_raised(const bore_proxy_state *state, const bore_gun_event *event) {
    const uint32_t period = 1 << EVENT_ID_BITS;
    return event->time_s > state->raised_until_s + SAME_TIME_S ||
           (event->time_s > state->raised_until_s - SAME_TIME_S && (event->id - state->next_id) % period < period / 2);
}

/// Of a run's shots, the one that has `later` more after it.
static bore_shot shot_of(const bore_proxy_job *job, const bore_event_run *run, int32_t later, uint32_t index) {
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, run->weapon);
    bore_shot shot = {.seed = job->input->seed,
                      .index = index % (UINT32_C(1) << SHOT_COUNT_BITS),
                      .weapon = run->weapon,
                      .fire_mode = run->fire_mode,
                      .burst_count = run->burst_count - later,
                      .pellets = weapon->fire_modes[run->fire_mode].pellets,
                      .cone_deg = run->cone_deg};
    shot.spray_deg = bore_spray_offset(&weapon->spray, bore_pellet_count(&weapon->spray, &shot, 0));
    return shot;
}

static void set_burst_count(bore_proxy_state *state, int32_t count, double time_s) {
    if (count != state->burst_count) {
        state->burst_count = count;
        state->spray_changed_s = time_s;
    }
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
        set_burst_count(state, event.shot.burst_count, event.time_s);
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
                event.shot = shot_of(job, run, later, shot_index - 1);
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
static void follow_burst(bore_proxy_state *state, const bore_moment *moment) {
    const double *of = moment->of;
    double shot_s = of[SNAP_TIME_S] - of[SNAP_SINCE_SHOT_S];
    double changed_s = of[SNAP_BURST_COUNT] > 0 ? shot_s : of[SNAP_TIME_S] - of[SNAP_SINCE_RESET_S];
    bool is_outdated = of[SNAP_TIME_S] < state->last_shot_s + SAME_TIME_S && shot_s < state->last_shot_s - SAME_TIME_S;
    if (is_outdated || changed_s >= state->time_s) {
        return;
    }
    set_burst_count(state, (int32_t)of[SNAP_BURST_COUNT], changed_s);
    if (of[SNAP_SINCE_SHOT_S] < OLDEST_SHOT_S && shot_s > state->last_shot_s + SAME_TIME_S) {
        state->last_shot_s = shot_s;
    }
}

void bore_proxy_skip_events(bore_proxy_state *state, const bore_moment *moment) {
    state->raised_until_s = moment->of[SNAP_TIME_S];
    state->next_id = (uint32_t)moment->of[SNAP_EVENT_COUNT];
    state->last_shot_s = moment->of[SNAP_TIME_S] - moment->of[SNAP_SINCE_SHOT_S];
    state->burst_count = (int32_t)moment->of[SNAP_BURST_COUNT];
    state->spray_changed_s =
        state->burst_count > 0 ? state->last_shot_s : moment->of[SNAP_TIME_S] - moment->of[SNAP_SINCE_RESET_S];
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
        follow_burst(state, &span->before);
        follow_burst(state, &span->after);
    }
}
