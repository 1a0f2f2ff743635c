// Keeps a proxy's snapshots in order, and plays through them without a jump.
//
// The smooth values follow straight lines between snapshots. A snapshot that arrives late, or after the clock has run
// past the others, moves those lines. The difference goes into an offset, which a spring then takes back to 0.
#include "net/playback.h"

#include "base/memory.h"
#include "math/spring.h"

#include <math.h>

_Static_assert(BORE_COUNT_OF(((bore_proxy_state *)0)->offsets) == SNAP_SMOOTH_COUNT, "an offset for each smooth value");

/// Short enough to leave no visible trail, and long enough to spread a correction over several frames.
static const float offset_half_life_s = 0.06F;
static const float spent_offset = 1e-5F;
/// Past its newest snapshot, the look coasts to a stop over about this long.
static const double coast_s = 0.1;
/// The clock closes on its goal over about this long, which averages out the link's jitter...
static const double catch_up_s = 1;
/// ...at no more than this change of speed. From further than `resync_s` it jumps.
static const double most_dilation = 0.1;
static const double resync_s = 1;

/// Within half a period of 0.
static double wrapped(double value, double period) {
    return value - period * floor(value / period + 0.5);
}

static double difference(int field, double from, double to) {
    return field == SNAP_YAW_DEG ? wrapped(to - from, 360) : to - from;
}

bore_moment bore_playback_moment(const bore_proxy_state *state, int32_t index) {
    bore_moment moment = bore_snapshot_unpack(&state->snapshots[index]);
    moment.of[SNAP_TIME_S] = state->times_s[index];
    return moment;
}

/// How many snapshots are from `time_s` or earlier.
static int32_t count_until(const bore_proxy_state *state, double time_s) {
    int32_t count = 0;
    while (count < state->snapshot_count && state->times_s[count] <= time_s) {
        count++;
    }
    return count;
}

/// The span without the offsets.
static bore_span span_of_lines(const bore_proxy_state *state) {
    int32_t passed = count_until(state, state->time_s);
    bore_span span = {.starved = passed == state->snapshot_count};
    span.before = bore_playback_moment(state, passed > 0 ? passed - 1 : 0);
    span.after = span.starved ? span.before : bore_playback_moment(state, passed);

    // Coasting goes on along the line from the snapshot before the last.
    bore_moment other = span.starved && passed > 1 ? bore_playback_moment(state, passed - 2) : span.after;
    double gap_s = other.of[SNAP_TIME_S] - span.before.of[SNAP_TIME_S];
    double run_s = state->time_s - span.before.of[SNAP_TIME_S];
    if (span.starved) {
        run_s = coast_s * (1 - lane_exp((float)(-run_s / coast_s)));
    }
    for (int i = 0; i < SNAP_SMOOTH_COUNT; i++) {
        bool moves = gap_s != 0 && (!span.starved || i == SNAP_YAW_DEG || i == SNAP_PITCH_DEG);
        double moved = moves ? difference(i, span.before.of[i], other.of[i]) * run_s / gap_s : 0;
        span.smooth[i] = (float)(span.before.of[i] + moved);
    }
    return span;
}

bore_span bore_playback_span(const bore_proxy_state *state) {
    bore_span span = span_of_lines(state);
    for (int i = 0; i < SNAP_SMOOTH_COUNT; i++) {
        span.smooth[i] += state->offsets[i];
    }
    return span;
}

/// Sets the offsets so that the proxy still shows what it did before the lines or the clock moved.
static void keep_showing(bore_proxy_state *state, const bore_span *shown) {
    bore_span now = span_of_lines(state);
    for (int i = 0; i < SNAP_SMOOTH_COUNT; i++) {
        state->offsets[i] = (float)difference(i, now.smooth[i], shown->smooth[i]);
    }
}

static void drop(bore_proxy_state *state, int32_t index) {
    state->snapshot_count--;
    for (int32_t i = index; i < state->snapshot_count; i++) {
        state->snapshots[i] = state->snapshots[i + 1];
        state->times_s[i] = state->times_s[i + 1];
    }
    state->snapshots[state->snapshot_count] = (bore_snapshot){0};
    state->times_s[state->snapshot_count] = 0;
}

/// The snapshot whose loss leaves the shortest gap.
static int32_t least_needed(const bore_proxy_state *state) {
    const double *times_s = state->times_s;
    int32_t best = 1;
    for (int32_t i = 2; i < state->snapshot_count - 1; i++) {
        best = times_s[i + 1] - times_s[i - 1] <= times_s[best + 1] - times_s[best - 1] ? i : best;
    }
    return best;
}

static void insert(bore_proxy_state *state, const bore_snapshot *snapshot, double time_s) {
    if (state->snapshot_count == BORE_PROXY_SNAPSHOTS) {
        drop(state, least_needed(state));
    }
    int32_t place = count_until(state, time_s);
    if (place == state->snapshot_count) {
        state->since_newest_s = 0;
    }
    for (int32_t i = state->snapshot_count++; i > place; i--) {
        state->snapshots[i] = state->snapshots[i - 1];
        state->times_s[i] = state->times_s[i - 1];
    }
    state->snapshots[place] = *snapshot;
    state->times_s[place] = time_s;
}

bool bore_proxy_receive(const bore_shooter *shooter, bore_proxy_state *state, const void *bytes, size_t size,
                        bore_error *error) {
    bore_snapshot snapshot;
    if (!bore_snapshot_read(bore_shooter_gun(shooter), &snapshot, bytes, size, error)) {
        return false;
    }
    double time_s = bore_snapshot_unpack(&snapshot).of[SNAP_TIME_S];
    if (state->snapshot_count > 0) {
        double newest_s = state->times_s[state->snapshot_count - 1];
        double away_s = floor(state->since_newest_s); // Whole seconds, so that equal times unwrap to equal bits.
        time_s = newest_s + away_s + wrapped(time_s - newest_s - away_s, SNAPSHOT_PERIOD_S);
    }
    int32_t earlier = count_until(state, time_s);
    bool is_news = earlier > 0 ? state->times_s[earlier - 1] != time_s : !state->playing;
    if (is_news && state->playing) {
        bore_span shown = bore_playback_span(state);
        insert(state, &snapshot, time_s);
        keep_showing(state, &shown);
    } else if (is_news) {
        insert(state, &snapshot, time_s);
    }
    return true;
}

static void relax_offsets(bore_proxy_state *state, double dt_s) {
    const double settled_s = 1e3;
    spring_step step = spring_step_of(offset_half_life_s, (float)(dt_s < settled_s ? dt_s : settled_s));
    for (int i = 0; i < SNAP_SMOOTH_COUNT; i++) {
        spring next = spring_advance((spring){state->offsets[i], state->offset_rates[i]}, 0, step, spent_offset);
        state->offsets[i] = next.value;
        state->offset_rates[i] = next.velocity;
    }
}

double bore_playback_run(bore_proxy_state *state, float delay_s, double dt_s) {
    double behind_s = state->times_s[state->snapshot_count - 1] + state->since_newest_s - delay_s - state->time_s;
    state->since_newest_s += dt_s;
    if (!state->playing) {
        state->time_s += behind_s;
    } else if (fabs(behind_s) > resync_s) {
        bore_span shown = bore_playback_span(state);
        state->time_s += behind_s;
        keep_showing(state, &shown);
    } else {
        double dilation = behind_s / (dt_s > catch_up_s ? dt_s : catch_up_s);
        dt_s *= 1 + (fabs(dilation) < most_dilation ? dilation : copysign(most_dilation, dilation));
    }
    state->time_s += dt_s;
    relax_offsets(state, dt_s);
    return dt_s;
}

// Two are kept behind the clock, for coasting.
void bore_playback_forget(bore_proxy_state *state) {
    while (count_until(state, state->time_s) > 2) {
        drop(state, 0);
    }
}
