// A shooter with no body, and a proxy of it at the far end of a simulated link. Each event that the proxy raises is
// looked up among the source's.
#ifndef TEST_NET_SPECTATOR_H
#define TEST_NET_SPECTATOR_H

#include "boresight/proxy.h"
#include "multiplayer/link.h"
#include "support/random.h"

enum {
    KEPT_EVENTS = 4096 ///< Of the source's past.
};

typedef struct fired_event {
    bore_gun_event event;
    bool is_raised;
} fired_event;

typedef struct spectator {
    bore_shooter *shooter;
    int32_t weapon_count;
    bore_shooter_state state;
    bore_shooter_input input;
    bore_shooter_result result;
    double time_scale; ///< Of the source. At 0 it goes on sending the same moment.
    int frames_per_snapshot;
    net_link link;

    bore_proxy_state proxy;
    bore_proxy_input proxy_input;
    bore_proxy_result seen;
    int frames_per_update; ///< Of the proxy.

    int frame;
    fired_event fired[KEPT_EVENTS];
    int fired_count, fired_shots, raised_count, raised_shots;
    int wrong_count;    ///< Raised events that the source didn't have.
    int repeated_count; ///< Those raised a second time.
    int starved_frames;
    double latest_event_s; ///< The most that an event was behind the moment shown.
} spectator;

/// With the built-in weapons, which `change` edits unless it is NULL. At 60 frames and 20 snapshots a second, over a
/// perfect link.
spectator *spectator_new(void (*change)(bore_weapon_def *weapon));
void spectator_free(spectator *self);

/// Adds 40 to 100 ms of delay, and loses and repeats 10% each.
void spectator_spoil_link(spectator *self, uint64_t seed);

/// Runs both ends, with the source's input as it stands.
void spectator_run(spectator *self, double seconds);

/// The same, while the source fires, aims, moves, reloads and swaps at random.
void spectator_play(spectator *self, dice *luck, double seconds);

bore_snapshot spectator_snapshot(const spectator *self);
void spectator_receive(spectator *self, bore_snapshot snapshot);

/// How far the moment shown is behind the source's clock.
double spectator_lag_s(const spectator *self);

#endif
