// Raises a proxy's events. A snapshot counts the source's events of each type, and the proxy counts those that it has
// raised. It raises the difference, so each comes once however many snapshots are lost or repeated.
#include "net/playback.h"

#include "gun/loadout.h"
#include "math/target.h"
#include "shooter/shooter.h"

/// How many events of a type the snapshot has that the proxy hasn't raised.
static uint32_t owed(const bore_proxy_state *state, const bore_moment *moment, bore_gun_event_type type) {
    uint32_t period = UINT32_C(1) << (type == BORE_GUN_SHOT ? SHOT_COUNT_BITS : TALLY_BITS);
    return ((uint32_t)moment->of[SNAP_TALLIES + type] - state->tallies[type]) % period;
}

/// NULL where the result is full.
static bore_gun_event *add_event(const bore_proxy_job *job, bore_gun_event_type type, double time_s, int32_t weapon) {
    if (job->result->event_count == BORE_PROXY_EVENTS) {
        return NULL;
    }
    bore_gun_event *event = &job->result->events[job->result->event_count++];
    *event = (bore_gun_event){.type = type, .id = job->state->event_count++, .time_s = time_s, .weapon = weapon};
    job->state->tallies[type]++;
    return event;
}

static void set_burst_count(bore_proxy_state *state, int32_t count, double time_s) {
    if (count != state->burst_count) {
        state->burst_count = count;
        state->spray_changed_s = time_s;
    }
}

/// The shots between two snapshots are taken to run at the weapon's rate up to the last, whose time the second gives.
/// Returns false where one has to wait.
static bool raise_shots(const bore_proxy_job *job, const bore_moment *from, const bore_moment *to) {
    bore_proxy_state *state = job->state;
    const bore_moment *armed = to->of[SNAP_HAS_FIRED] != 0 ? to : from;
    bore_shot shot = {.seed = job->input->seed,
                      .weapon = (int32_t)armed->of[SNAP_WEAPON],
                      .fire_mode = (int32_t)armed->of[SNAP_FIRE_MODE],
                      .cone_deg = (float)(armed->of[SNAP_ROOT_CONE] * armed->of[SNAP_ROOT_CONE])};
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, shot.weapon);
    const bore_fire_mode_def *mode = weapon ? &weapon->fire_modes[held_to_modes(weapon, shot.fire_mode)] : NULL;
    double interval_s = mode ? 60.0 / mode->rounds_per_minute : 0;
    for (uint32_t left = owed(state, to, BORE_GUN_SHOT); left > 0; left--) {
        double time_s = to->of[SNAP_TIME_S] - to->of[SNAP_SINCE_SHOT_S] - (left - 1) * interval_s;
        time_s = time_s > from->of[SNAP_TIME_S] ? time_s : from->of[SNAP_TIME_S];
        shot.index = state->tallies[BORE_GUN_SHOT] % (UINT32_C(1) << SHOT_COUNT_BITS);
        bore_gun_event *event = time_s < state->time_s ? add_event(job, BORE_GUN_SHOT, time_s, shot.weapon) : NULL;
        if (!event) {
            return false;
        }
        // A shot from before the snapshot's own burst goes on with the one that the proxy was showing.
        int32_t count = (int32_t)to->of[SNAP_BURST_COUNT] - (int32_t)(left - 1);
        shot.burst_count = count > 0 ? count : state->burst_count + 1;
        if (mode) {
            shot.pellets = mode->pellets;
            shot.spray_deg = bore_spray_offset(&weapon->spray, bore_pellet_count(&weapon->spray, &shot, 0));
        }
        event->shot = shot;
        state->last_shot_s = time_s;
        set_burst_count(state, shot.burst_count, time_s);
    }
    return true;
}

/// The other events take the snapshot's time. A reload that was under way ends before another starts.
static bool raise_others(const bore_proxy_job *job, const bore_moment *from, const bore_moment *to) {
    static const bore_gun_event_type orders[2][EVENT_TYPES - 1] = {
        {BORE_GUN_DRY_FIRE, BORE_GUN_RELOAD_START, BORE_GUN_RELOAD_COMMIT, BORE_GUN_RELOAD_CANCEL, BORE_GUN_SWAP},
        {BORE_GUN_RELOAD_COMMIT, BORE_GUN_RELOAD_CANCEL, BORE_GUN_SWAP, BORE_GUN_DRY_FIRE, BORE_GUN_RELOAD_START},
    };
    int32_t weapon = (int32_t)from->of[SNAP_WEAPON];
    for (int i = 0; i < EVENT_TYPES - 1; i++) {
        bore_gun_event_type type = orders[from->of[SNAP_ACTION] >= BORE_GUN_RELOADING][i];
        weapon = type == BORE_GUN_SWAP ? (int32_t)to->of[SNAP_WEAPON] : weapon;
        while (owed(job->state, to, type) > 0) {
            if (!add_event(job, type, to->of[SNAP_TIME_S], weapon)) {
                return false;
            }
        }
    }
    return true;
}

void bore_proxy_skip_events(bore_proxy_state *state, const bore_span *span) {
    const double *start = span->before.of;
    for (int type = 0; type < EVENT_TYPES; type++) {
        state->tallies[type] = (uint32_t)start[SNAP_TALLIES + type];
    }
    state->raised_until_s = start[SNAP_TIME_S];
    state->last_shot_s = start[SNAP_TIME_S] - start[SNAP_SINCE_SHOT_S];
    state->spray_changed_s = start[SNAP_TIME_S] - start[SNAP_SINCE_SPRAY_S];
    state->burst_count = (int32_t)start[SNAP_BURST_COUNT];
}

/// Whether the proxy has already raised shots that came after this snapshot, which was late.
static bool is_overtaken(const bore_proxy_state *state, const bore_moment *moment) {
    return owed(state, moment, BORE_GUN_SHOT) >= UINT32_C(1) << (SHOT_COUNT_BITS - 1);
}

/// Returns whether all that happened between the two has now been raised.
static bool raise_between(const bore_proxy_job *job, const bore_moment *from, const bore_moment *to) {
    bore_proxy_state *state = job->state;
    if (is_overtaken(state, to)) {
        return to->of[SNAP_TIME_S] <= state->time_s;
    }
    if (!raise_shots(job, from, to)) {
        return false;
    }
    double changed_s = to->of[SNAP_TIME_S] - to->of[SNAP_SINCE_SPRAY_S];
    if (changed_s < state->time_s) {
        set_burst_count(state, (int32_t)to->of[SNAP_BURST_COUNT], changed_s);
    }
    return to->of[SNAP_TIME_S] <= state->time_s && raise_others(job, from, to);
}

void bore_proxy_raise_events(const bore_proxy_job *job) {
    bore_proxy_state *state = job->state;
    for (int32_t i = 0; i < state->snapshot_count; i++) {
        if (state->times_s[i] > state->raised_until_s) {
            bore_moment from = bore_playback_moment(state, i > 0 ? i - 1 : 0);
            bore_moment to = bore_playback_moment(state, i);
            if (!raise_between(job, &from, &to)) {
                return;
            }
            state->raised_until_s = state->times_s[i];
        }
    }
}
