// Steers a proxy's clock, and plays through its snapshots without a jump.
//
// The smooth values follow straight lines between snapshots, which for the ADS alpha may have a corner. A snapshot that
// arrives late, or after the clock has run past the others, moves those lines. The difference goes into an offset,
// which a spring then takes back to 0.
#include "runtime/net/playback.h"

#include "base/memory.h"
#include "math/spring.h"
#include "runtime/net/ads_path.h"

#include <math.h>

_Static_assert(BORE_COUNT_OF(((bore_proxy_state *)0)->offsets) == SNAP_SMOOTH_COUNT, "an offset for each smooth value");

/// Short enough to leave no visible trail, and long enough to spread a correction over several frames.
static const float offset_half_life_s = 0.06F;
static const float spent_offset = 1e-5F;
/// Past its newest snapshot, the look coasts to a stop over about this long.
static const double coast_s = 0.1;
/// The clock closes on its goal over about this long, which averages out the link's jitter...
static const double catch_up_s = 1;
/// ...at no more than this change of speed.
static const double most_dilation = 0.1;
/// A third of the delay is one interval between snapshots. Further off than that, or than this, is more than jitter...
static const double least_tolerance_s = 0.05;
/// ...so the clock makes up the excess over about this long, even if it has to stand still...
static const double hurry_s = 0.1;
/// ...and it jumps an excess of more than this.
static const double resync_s = 0.25;
/// A snapshot that waited out a hitch of the proxy's machine is taken to be no older than this at the hitch's end.
static const double longest_frame_s = 1.0 / 30;
/// After a rollback of up to this much, the events that come again aren't raised again.
static const double longest_replay_s = 1;

static double difference(int field, double from, double to) {
    return field == SNAP_YAW_DEG ? wrapped(to - from, 360) : to - from;
}

/// The span without the offsets.
static bore_span span_of_lines(const bore_gun *gun, const bore_proxy_state *state) {
    const bore_timeline *line = &state->timeline;
    int32_t passed = bore_timeline_count_until(line, state->time_s);
    bore_span span = {.starved = passed == line->count};
    span.before = bore_timeline_moment(line, passed > 0 ? passed - 1 : 0);
    span.after = span.starved ? span.before : bore_timeline_moment(line, passed);

    // Coasting goes on along the line from the snapshot before the last.
    bore_moment other = span.starved && passed > 1 ? bore_timeline_moment(line, passed - 2) : span.after;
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
    double from = (span.before.of[SNAP_ADS_ALPHA] > 0 ? span.before : span.after).of[SNAP_ZOOM];
    double to = (span.after.of[SNAP_ADS_ALPHA] > 0 ? span.after : span.before).of[SNAP_ZOOM];
    double share = !span.starved && gap_s > 0 ? run_s / gap_s : 0;
    span.zoom = (float)(from + (to - from) * share);
    span.lean = (float)(span.before.of[SNAP_LEAN] + (span.after.of[SNAP_LEAN] - span.before.of[SNAP_LEAN]) * share);
    if (!span.starved && gap_s > 0 && span.before.of[SNAP_ADS_ALPHA] != span.after.of[SNAP_ADS_ALPHA]) {
        bore_moment earlier = passed > 1 ? bore_timeline_moment(line, passed - 2) : span.before;
        span.smooth[SNAP_ADS_ALPHA] = bore_ads_alpha_between(gun, &earlier, &span.before, &span.after, run_s);
    }
    return span;
}

bore_span bore_playback_span(const bore_gun *gun, const bore_proxy_state *state) {
    bore_span span = span_of_lines(gun, state);
    for (int i = 0; i < SNAP_SMOOTH_COUNT; i++) {
        span.smooth[i] += state->offsets[i];
    }
    return span;
}

/// Sets the offsets so that the proxy still shows what it did before the lines or the clock moved.
static void keep_showing(const bore_gun *gun, bore_proxy_state *state, const bore_span *shown) {
    bore_span now = span_of_lines(gun, state);
    for (int i = 0; i < SNAP_SMOOTH_COUNT; i++) {
        state->offsets[i] = (float)difference(i, now.smooth[i], shown->smooth[i]);
    }
}

bool bore_proxy_receive(const bore_shooter *shooter, bore_proxy_state *state, const void *bytes, size_t size,
                        bore_error *error) {
    const bore_gun *gun = bore_shooter_gun(shooter);
    bore_snapshot snapshot;
    if (!bore_snapshot_read(gun, &snapshot, bytes, size, error)) {
        return false;
    }
    if (state->playing) {
        bore_span shown = bore_playback_span(gun, state);
        bore_timelines_add(state, &snapshot);
        keep_showing(gun, state, &shown);
    } else {
        bore_timelines_add(state, &snapshot);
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

/// Follows the source's clock, as the newest snapshot tells it, to the end of this update.
static void follow_source(bore_proxy_state *state, double dt_s) {
    if (state->timeline.is_fresh) {
        state->source_time_s = newest_time_s(&state->timeline) + fmin(dt_s, longest_frame_s);
    } else {
        state->source_time_s += dt_s;
    }
    if (dt_s > 0) {
        bore_timelines_wait(state, dt_s);
    }
}

/// How much of `behind_s` the clock makes up in one step. `excess_s` is its size beyond the tolerance.
static double correction_s(double behind_s, double excess_s, double dt_s) {
    double gentle_s = fmin(fabs(behind_s) * dt_s / catch_up_s, most_dilation * dt_s);
    double hurried_s = fmax(excess_s, 0) * dt_s / hurry_s;
    return copysign(fmin(gentle_s + hurried_s, fabs(behind_s)), behind_s);
}

/// Returns whether the rival is a replay: it starts among snapshots that the proxy had already.
static bool switch_to_rival(const bore_gun *gun, bore_proxy_state *state) {
    bore_span shown = bore_playback_span(gun, state);
    double rewind_s = newest_time_s(&state->timeline) - state->rival.times_s[0];
    state->timeline = state->rival;
    state->rival = (bore_timeline){0};
    keep_showing(gun, state, &shown);
    return rewind_s >= 0 && rewind_s <= longest_replay_s;
}

static void jump(const bore_gun *gun, bore_proxy_state *state, double by_s) {
    bore_span shown = bore_playback_span(gun, state);
    state->time_s += by_s;
    if (state->playing) {
        keep_showing(gun, state, &shown);
    }
}

bore_clock_step bore_playback_run(const bore_gun *gun, bore_proxy_state *state, float delay_s, double dt_s) {
    bore_clock_step step = {.dt_s = dt_s, .jumps = !state->playing, .joins = !state->playing};
    if (dt_s == 0 && state->playing) {
        return step;
    }
    if (bore_rival_has_won(state)) {
        step.jumps = true;
        step.joins = !switch_to_rival(gun, state);
    }
    follow_source(state, dt_s);
    double behind_s = state->source_time_s - delay_s - (state->time_s + dt_s);
    double excess_s = fabs(behind_s) - fmax(delay_s / 3.0, least_tolerance_s);
    step.jumps = step.jumps || excess_s > resync_s;
    if (step.jumps) {
        jump(gun, state, behind_s);
    } else {
        step.dt_s = fmax(dt_s + correction_s(behind_s, excess_s, dt_s), 0);
    }
    state->time_s += step.dt_s;
    relax_offsets(state, dt_s);
    return step;
}

// Two are kept behind the clock, for coasting.
void bore_playback_forget(bore_proxy_state *state) {
    while (bore_timeline_count_until(&state->timeline, state->time_s) > 2) {
        bore_timeline_drop(&state->timeline, 0);
    }
}
