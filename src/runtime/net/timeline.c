// Sorts a proxy's snapshots by time, and tells a jump of the source's clock from a stray packet.
//
// A snapshot whose time is far from the expected one may be the first after a respawn or a rollback, or a late one from
// before. Nothing in it can say which. So it starts a rival timeline, which takes over only if it keeps growing while
// the proxy's own has stopped.
#include "runtime/net/timeline.h"

/// A snapshot fits a timeline if it is this near to the expected time. A jump that is smaller is waited out.
static const double most_jitter_s = 0.5;
/// A rival must grow for this long to replace a timeline that has run out, and for longer to replace one that hasn't.
static const double short_trial_s = 0.2;
static const double long_trial_s = 0.6;
/// When the link's delay falls by up to this much, the packets that were on their way keep the old timeline growing...
static const double longest_link_delay_s = 4;
/// ...so a rival that is ahead by no more stands while it grows too, with gaps no longer than this.
static const double longest_rival_gap_s = 0.16;

bore_moment bore_timeline_moment(const bore_timeline *line, int32_t index) {
    bore_moment moment = bore_snapshot_unpack(&line->snapshots[index]);
    moment.of[SNAP_TIME_S] = line->times_s[index];
    return moment;
}

int32_t bore_timeline_count_until(const bore_timeline *line, double time_s) {
    int32_t count = 0;
    while (count < line->count && line->times_s[count] <= time_s) {
        count++;
    }
    return count;
}

void bore_timeline_drop(bore_timeline *line, int32_t index) {
    line->count--;
    for (int32_t i = index; i < line->count; i++) {
        line->snapshots[i] = line->snapshots[i + 1];
        line->times_s[i] = line->times_s[i + 1];
    }
    line->snapshots[line->count] = (bore_snapshot){0};
    line->times_s[line->count] = 0;
}

/// The snapshot whose loss leaves the shortest gap.
static int32_t least_needed(const bore_timeline *line) {
    const double *times_s = line->times_s;
    int32_t best = 1;
    for (int32_t i = 2; i < line->count - 1; i++) {
        best = times_s[i + 1] - times_s[i - 1] <= times_s[best + 1] - times_s[best - 1] ? i : best;
    }
    return best;
}

/// Ignores a repeat.
static void insert(bore_timeline *line, const bore_snapshot *snapshot, double time_s) {
    int32_t earlier = bore_timeline_count_until(line, time_s);
    if (earlier > 0 && line->times_s[earlier - 1] == time_s) {
        return;
    }
    if (line->count == BORE_PROXY_SNAPSHOTS) {
        bore_timeline_drop(line, least_needed(line));
    }
    int32_t place = bore_timeline_count_until(line, time_s);
    if (place == line->count) {
        line->since_newest_s = 0;
        line->is_fresh = 1;
    }
    for (int32_t i = line->count++; i > place; i--) {
        line->snapshots[i] = line->snapshots[i - 1];
        line->times_s[i] = line->times_s[i - 1];
    }
    line->snapshots[place] = *snapshot;
    line->times_s[place] = time_s;
}

/// Of the times that the snapshot's can stand for, the nearest to the expected one.
static double unwrapped_time_s(const bore_timeline *line, const bore_snapshot *snapshot) {
    double time_s = bore_snapshot_unpack(snapshot).of[SNAP_TIME_S];
    if (line->count == 0) {
        return time_s;
    }
    // Whole seconds, so that equal times unwrap to equal bits.
    double expected_s = newest_time_s(line) + floor(line->since_newest_s);
    return expected_s + wrapped(time_s - expected_s, SNAPSHOT_PERIOD_S);
}

/// Since its newest snapshot, the source's clock may have stood still or run on.
static bool fits(const bore_timeline *line, double time_s) {
    double ahead_s = line->count > 0 ? time_s - newest_time_s(line) : 0;
    return ahead_s >= -most_jitter_s && ahead_s <= line->since_newest_s + most_jitter_s;
}

static bool rival_may_be_a_faster_link(const bore_proxy_state *state) {
    const bore_timeline *rival = &state->rival;
    double ahead_s = rival->count > 0 ? newest_time_s(rival) - newest_time_s(&state->timeline) : 0;
    return ahead_s > 0 && ahead_s <= longest_link_delay_s && rival->since_newest_s <= longest_rival_gap_s;
}

void bore_timelines_add(bore_proxy_state *state, const bore_snapshot *snapshot) {
    bore_timeline *own = &state->timeline;
    double time_s = unwrapped_time_s(own, snapshot);
    bool is_newest = own->count == 0 || time_s > newest_time_s(own);
    if (!fits(own, time_s)) {
        if (!fits(&state->rival, time_s)) {
            state->rival = (bore_timeline){0};
        }
        insert(&state->rival, snapshot, time_s);
    } else if (is_newest || time_s > own->times_s[0] || !state->playing) {
        insert(own, snapshot, time_s);
        if (is_newest && !rival_may_be_a_faster_link(state)) {
            state->rival = (bore_timeline){0};
        }
    }
}

static void age(bore_timeline *line, double dt_s) {
    if (line->count > 0) {
        line->since_newest_s += dt_s;
        line->age_s += dt_s;
        line->is_fresh = 0;
    }
}

void bore_timelines_wait(bore_proxy_state *state, double dt_s) {
    age(&state->timeline, dt_s);
    age(&state->rival, dt_s);
}

bool bore_rival_has_won(const bore_proxy_state *state) {
    bool has_run_out = state->time_s >= newest_time_s(&state->timeline);
    return state->rival.is_fresh && state->rival.age_s >= (has_run_out ? short_trial_s : long_trial_s);
}
