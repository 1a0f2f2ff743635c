// A soldier who plays, and a proxy of him at the far end of a simulated link. Both run at 60 frames a second.
#ifndef TEST_NET_BROADCAST_H
#define TEST_NET_BROADCAST_H

#include "boresight/proxy.h"
#include "multiplayer/link.h"
#include "shooter/soldier.h"

#define FRAME_S (1.0 / 60)

enum {
    MOST_FRAMES = 8000,
    MOST_EVENTS = 4000,
};

/// One end, in one frame.
typedef struct sighting {
    double time_s; ///< Since the source started.
    point look, bore;
    double step_deg; ///< The furthest that a joint turned since the frame before.
    bore_slot slot;
    int32_t burst_count;
    bool settled; ///< No clip or swap is keeping the weapon off its target.
} sighting;

typedef struct history {
    int frame_count, event_count;
    sighting frames[MOST_FRAMES];
    bore_gun_event events[MOST_EVENTS];
    pose last;
} history;

typedef struct broadcast {
    soldier *source;
    double start_s;
    int frames_per_snapshot;
    net_link link;

    bore_proxy_state state;
    bore_proxy_input input;
    bore_proxy_result result;
    pose posed;
    history truth, seen;
} broadcast;

/// At 20 snapshots a second, over a perfect link. The source carries the built-in rifle and pistol.
broadcast *broadcast_new(double start_s);
void broadcast_free(broadcast *self);

/// Runs both ends, with the source's input as it stands.
void broadcast_frame(broadcast *self);
void broadcast_run(broadcast *self, double seconds);

/// The source at a time between its frames. `settled` is false if the spray or state changes between them.
sighting broadcast_truth_at(const broadcast *self, double time_s);

#endif
