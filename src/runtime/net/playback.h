// A proxy's clock among its snapshots, and what they say at that time.
#ifndef BORE_NET_PLAYBACK_H
#define BORE_NET_PLAYBACK_H

#include "runtime/net/timeline.h"

/// The snapshots on either side of the clock, with their times unwrapped.
typedef struct bore_span {
    bore_moment before, after; ///< The same one, where the clock is outside them all.
    float smooth[SNAP_SMOOTH_COUNT];
    float zoom; ///< SNAP_ZOOM, between those of the two that have one.
    float lean;
    bool starved;
} bore_span;

/// How the clock moved in one update.
typedef struct bore_clock_step {
    double dt_s; ///< How far the character is to move on.
    bool jumps;  ///< Before that, the clock was set.
    bool joins;  ///< To a timeline whose events don't follow on from those that the proxy has raised.
} bore_clock_step;

/// Starts the clock, or moves it on by about `dt_s`.
bore_clock_step bore_playback_run(const bore_gun *gun, bore_proxy_state *state, float delay_s, double dt_s);

bore_span bore_playback_span(const bore_gun *gun, const bore_proxy_state *state);

/// Drops the snapshots that the clock has left behind.
void bore_playback_forget(bore_proxy_state *state);

/// Counts every event up to a snapshot as raised already, for a proxy that joins there.
void bore_proxy_skip_events(const bore_gun *gun, bore_proxy_state *state, const bore_moment *moment);

/// Raises the events that the clock has passed, and follows the burst count.
void bore_proxy_raise_events(const bore_proxy_job *job, const bore_span *span, double step_s);

/// Plays the animation states through the `step_s` that led up to the clock, after the events have been raised. A proxy
/// that has just started, or whose clock has jumped, `enters` the state that the span begins in.
void bore_proxy_play_states(const bore_proxy_job *job, const bore_span *span, double step_s, bool enters);

/// Fills in the result's gun, after the events and the states. `lead` is the snapshot whose action is showing.
void bore_proxy_show_gun(const bore_proxy_job *job, const bore_span *span, const bore_moment *lead, int32_t in_hand,
                         double step_s);

#endif
