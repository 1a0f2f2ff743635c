// Remote players. A shooter exports small snapshots, which may be lost, repeated or late. A proxy plays them back a
// little in the past: it poses the character from them alone, and raises the gun's events as they happened,
// none twice.
#ifndef BORESIGHT_PROXY_H
#define BORESIGHT_PROXY_H

#include "shooter.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_SNAPSHOT_SIZE = 32,
    BORE_PROXY_SNAPSHOTS = 16, ///< That a proxy holds. It thins out any more than fit its delay.
    BORE_PROXY_EVENTS = 16,    ///< In one update. The rest follow in the next.
};

/// Send the bytes as they are. They carry a checksum, and suit only a shooter with the same loadout and release.
typedef struct bore_snapshot {
    uint8_t bytes[BORE_SNAPSHOT_SIZE];
} bore_snapshot;

/// Private: snapshots from one run of a source's clock, oldest first.
typedef struct bore_timeline {
    bore_snapshot snapshots[BORE_PROXY_SNAPSHOTS];
    double times_s[BORE_PROXY_SNAPSHOTS];
    double since_newest_s, age_s; ///< On the proxy's machine, since the newest arrived, and since the first did.
    int32_t count;
    uint32_t is_fresh; ///< No time has passed since the newest arrived.
} bore_timeline;

/// What one remote character carries from update to update. Zeroed is new. It may outlive its source's state, as in a
/// respawn.
typedef struct bore_proxy_state {
    BORE_PRIVATE bore_shooter_state body;
    bore_timeline timeline, rival;
    double time_s, source_time_s, raised_until_s, last_shot_s;
    double cued_until_s, state_start_s, clip_start_s, reload_s;
    float offsets[6], offset_rates[6];
    uint32_t next_id, event_count;
    uint64_t playing;
} bore_proxy_state;

typedef struct bore_proxy_input {
    /// How far behind the snapshots it plays, up to 2 s; default 0.15. Allow three intervals between snapshots, so that
    /// two in a row may be lost.
    float delay_s;
    uint64_t seed; ///< Goes into each shot's event, so that bore_gun_pellet can draw its tracers.

    // As in bore_shooter_input. A game replicates these with the character's movement, or finds them itself.
    bore_frame body;
    bool mirrored, has_locomotion;
    float landing_speed_mps, lock, wall_distance_m;
    bore_vec3 up;
    float blend_in_s, animation_speed;
    bore_vec3 wall_normal;
    bool wall_contact, replace_look;
    bore_vec3 look_at;
    uint32_t gaze_seed; ///< Of the eyes' saccades. Give each character its own, and keep it.
    float layer_weight;
    bool plant_feet;
    bore_vec3 camera_up; ///< The `up` of the source's camera.
    bool distant;        ///< As in bore_shooter_input.
} bore_proxy_input;

typedef struct bore_proxy_result {
    bool waiting;  ///< No snapshot has arrived. The pose is untouched, and the rest is zeroed.
    bool starved;  ///< It has played past its newest snapshot, and coasts.
    double time_s; ///< The moment that it shows, on the source's clock, give or take a whole number of 4,096 s. It
                   ///< jumps when that clock does.
    /// As the source had it then, with `bad_input`, and with the camera at the character's eye for a spectator.
    /// Snapshots don't carry ammunition, `action_progress`, the breath or the reticle, so those are 0. The scope's sway
    /// is in the look.
    bore_shooter_result shown;
    int32_t event_count;
    /// The source's, in order, with times on the clock of `time_s` and within 1 ms. Their ids are the proxy's own. A
    /// shot's index is modulo 2^20, and its cone is rounded to 0.01 degrees. Those from a gap in the snapshots may be
    /// missing.
    bore_gun_event events[BORE_PROXY_EVENTS];
} bore_proxy_result;

/// One remote character's part in a batch.
typedef struct bore_proxy_job {
    const bore_shooter *shooter; ///< With the source's weapons. Its skeleton and clips may differ.
    bore_proxy_state *state;
    const bore_proxy_input *input;
    bore_transform *pose; ///< As in bore_shooter_job.
    bore_proxy_result *result;
} bore_proxy_job;

/// Describes a character just after an update. Skip one whose result has `bad_input`.
BORE_API bore_snapshot bore_shooter_snapshot(const bore_shooter *shooter, const bore_shooter_state *state,
                                             const bore_shooter_input *input, const bore_shooter_result *result);

BORE_API bore_proxy_state bore_default_proxy_state(void);
BORE_API bore_proxy_input bore_default_proxy_input(void);

/// Takes a snapshot's bytes, in any order. One that is repeated or too late is no error. Bytes that are damaged, or
/// from another version or loadout, are refused and change nothing.
BORE_API bool bore_proxy_receive(const bore_shooter *shooter, bore_proxy_state *state, const void *bytes, size_t size,
                                 bore_error *error);

/// These work as a shooter's do, with the same scratch. They never allocate.
BORE_API bore_proxy_result bore_proxy_update(const bore_shooter *shooter, bore_proxy_state *state,
                                             const bore_proxy_input *input, double dt_s, bore_transform *pose,
                                             bore_transform *scratch);
BORE_API void bore_proxy_update_batch(const bore_proxy_job *jobs, size_t count, double dt_s, bore_transform *scratch);

#ifdef __cplusplus
}
#endif

#endif
