// The events in a snapshot's bits.
#ifndef BORE_NET_SNAPSHOT_EVENTS_H
#define BORE_NET_SNAPSHOT_EVENTS_H

#include "runtime/net/bit_stream.h"
#include "runtime/net/snapshot.h"

/// The count is both in a snapshot's fields and in its events.
enum {
    BURST_COUNT_BITS = 20
};

/// Writes `runs`, or reads into zeroed ones, after the fields that `moment` holds as a reader gets them. Their times
/// are from the snapshot's. Returns how many the snapshot holds.
int32_t bore_code_events(bit_stream *stream, const bore_gun *gun, const bore_moment *moment,
                         bore_event_run runs[BORE_MAX_EVENT_RUNS]);

#endif
