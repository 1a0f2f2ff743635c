// A snapshot's contents, and how they are packed into its bytes.
#ifndef BORE_NET_SNAPSHOT_H
#define BORE_NET_SNAPSHOT_H

#include "boresight/proxy.h"

enum {
    SHOT_COUNT_BITS = 20,
    EVENT_ID_BITS = 5,
};

/// A snapshot's clock wraps after this long.
#define SNAPSHOT_PERIOD_S 4096.0

/// Two snapshots' accounts of one instant differ by less than this, from the rounding of their fields.
#define SAME_TIME_S 0.002

/// The most that SNAP_STATE_AGE_S, SNAP_PREVIOUS_S, SNAP_SINCE_RESET_S and SNAP_SINCE_SHOT_S are given.
#define OLDEST_STATE_S 60.0
#define LONGEST_PREVIOUS_S (255 / 1024.0)
#define OLDEST_RESET_S (255 / 512.0)
#define OLDEST_SHOT_S (2047 / 1024.0)

/// The values that a proxy interpolates come first, then those that step.
typedef enum bore_snapshot_field {
    SNAP_YAW_DEG,
    SNAP_PITCH_DEG,
    SNAP_LOG_DISTANCE, ///< The natural logarithm of the metres to the target.
    SNAP_ADS_ALPHA,
    SNAP_SPEED_MPS,
    SNAP_AIM_WEIGHT,
    SNAP_SMOOTH_COUNT,

    SNAP_TIME_S = SNAP_SMOOTH_COUNT,
    SNAP_WEAPON,
    SNAP_FIRE_MODE,
    SNAP_ACTION,
    SNAP_AIRBORNE,
    SNAP_SIGHT,
    SNAP_SLOT,
    SNAP_STATE_AGE_S,  ///< An old loop's is less some whole laps, which keeps its phase.
    SNAP_RELOAD_SHARE, ///< How much of the reload was left when its state started.
    /// The state before, which may have come and gone since the last snapshot. It counts on from SNAP_SLOT, so that one
    /// shot after another is 0.
    SNAP_PREVIOUS_SLOT,
    SNAP_PREVIOUS_S,    ///< How long that lasted. 0 where it was another weapon's, or too long for the field.
    SNAP_BURST_COUNT,   ///< As the last shot left it, until its spray has recovered.
    SNAP_SINCE_RESET_S, ///< Since the burst count returned to 0, while it is there.
    SNAP_SINCE_SHOT_S,
    SNAP_HAS_FIRED, ///< The last shot was from the weapon in hand.
    SNAP_CONE_DEG,
    SNAP_SHOT_COUNT, ///< This and the next wrap.
    SNAP_EVENT_COUNT,

    // These are 0 where the others leave them no room.
    SNAP_LEAN, ///< As asked for. The proxy's body and camera follow it through the springs that the source's did.
    SNAP_PHASE,
    SNAP_PHASE_PROGRESS,
    SNAP_PHASE_STRETCH, ///< The natural logarithm of the phase's length over the weapon's own for it.
    SNAP_ZOOM,          ///< That of the aimed angle of view over the weapon's `ads.fov_deg`.
    SNAP_AIMING,        ///< 1 while the alpha is on its way up.
    SNAP_FIELD_COUNT,
} bore_snapshot_field;

/// One character at one instant.
typedef struct bore_moment {
    double of[SNAP_FIELD_COUNT];
} bore_moment;

/// Rounds each value to its field, and wraps it or holds it within the field's range. Then adds what fits of the
/// events.
bore_snapshot bore_snapshot_pack(const bore_gun *gun, const bore_moment *moment, const bore_recent_events *recent);
bore_moment bore_snapshot_unpack(const bore_snapshot *snapshot);

/// The same, with the events: newest first, and with times from the snapshot's. Returns how many runs there are.
int32_t bore_snapshot_unpack_events(const bore_gun *gun, const bore_snapshot *snapshot, bore_moment *moment,
                                    bore_event_run runs[BORE_MAX_EVENT_RUNS]);

/// Gives it the checksum that fits its other bytes.
void bore_snapshot_seal(const bore_gun *gun, bore_snapshot *snapshot);

/// Copies bytes that are a sound snapshot for this loadout.
bool bore_snapshot_read(const bore_gun *gun, bore_snapshot *snapshot, const void *bytes, size_t size,
                        bore_error *error);

#endif
