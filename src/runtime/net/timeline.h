// The snapshots that a proxy holds, in order of time.
#ifndef BORE_NET_TIMELINE_H
#define BORE_NET_TIMELINE_H

#include "math/target.h"
#include "runtime/net/snapshot.h"

#include <math.h>

/// Within half a period of 0.
static inline double wrapped(double value, double period) {
    return value - period * floor(value / period + 0.5);
}

/// The timeline must hold a snapshot.
static inline double newest_time_s(const bore_timeline *line) {
    return line->times_s[line->count - 1];
}

/// One of the snapshots, oldest first, with its time unwrapped.
bore_moment bore_timeline_moment(const bore_timeline *line, int32_t index);

/// How many snapshots are from `time_s` or earlier.
int32_t bore_timeline_count_until(const bore_timeline *line, double time_s);

void bore_timeline_drop(bore_timeline *line, int32_t index);

/// Puts a snapshot on the proxy's own timeline, or on its rival where it doesn't fit there.
void bore_timelines_add(bore_proxy_state *state, const bore_snapshot *snapshot);

/// Lets more than no time pass on the proxy's machine.
void bore_timelines_wait(bore_proxy_state *state, double dt_s);

/// Whether the rival has proved to be the source's timeline.
bool bore_rival_has_won(const bore_proxy_state *state);

#endif
