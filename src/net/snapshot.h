// A snapshot's contents, and how they are packed into its bytes.
#ifndef BORE_NET_SNAPSHOT_H
#define BORE_NET_SNAPSHOT_H

#include "boresight/proxy.h"

enum {
    SHOT_COUNT_BITS = 20,
    TALLY_BITS = 4,
    EVENT_TYPES = BORE_GUN_SWAP + 1,
};

/// A snapshot's clock wraps after this long.
#define SNAPSHOT_PERIOD_S 4096.0

/// The most that SNAP_STATE_AGE_S and SNAP_PREVIOUS_S are given.
#define OLDEST_STATE_S 60.0
#define LONGEST_PREVIOUS_S (255 / 1024.0)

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
    SNAP_SLOT,
    SNAP_STATE_AGE_S,   ///< An old loop's is less some whole laps, which keeps its phase.
    SNAP_RELOAD_SHARE,  ///< How much of the reload was left when its state started.
    SNAP_PREVIOUS_SLOT, ///< The state before, which may have come and gone since the last snapshot.
    SNAP_PREVIOUS_S,    ///< How long that lasted. 0 where it was another weapon's, or too long for the field.
    SNAP_BURST_COUNT,
    SNAP_SINCE_SPRAY_S,
    SNAP_SINCE_SHOT_S,
    SNAP_HAS_FIRED, ///< The last shot was from the weapon in hand.
    SNAP_ROOT_CONE, ///< The square root of the cone's degrees, which spends the bits on small cones.
    SNAP_TALLIES,   ///< How many events there have been of each bore_gun_event_type. They wrap.
    SNAP_FIELD_COUNT = SNAP_TALLIES + EVENT_TYPES,
} bore_snapshot_field;

/// One character at one instant.
typedef struct bore_moment {
    double of[SNAP_FIELD_COUNT];
} bore_moment;

/// Rounds each value to its field, and wraps it or holds it within the field's range.
bore_snapshot bore_snapshot_pack(const bore_gun *gun, const bore_moment *moment);
bore_moment bore_snapshot_unpack(const bore_snapshot *snapshot);

/// Copies bytes that are a sound snapshot for this loadout.
bool bore_snapshot_read(const bore_gun *gun, bore_snapshot *snapshot, const void *bytes, size_t size,
                        bore_error *error);

#endif
