// A snapshot's bytes: a version, the fields from the least significant bit up, and a checksum that starts from the
// loadout's hash.
#include "net/snapshot.h"

#include "base/error.h"
#include "gun/loadout.h"
#include "math/hash.h"

#include <math.h>

enum {
    SNAPSHOT_VERSION = 2,
    VERSION_BITS = 4,
    CHECK_SIZE = 4,
    CHECKED_SIZE = BORE_SNAPSHOT_SIZE - CHECK_SIZE,
};

/// A field holds a whole number of steps above `least`.
typedef struct field {
    int bits;
    double least, steps_per_unit;
    bool wraps;
} field;

static const field fields[SNAP_FIELD_COUNT] = {
    [SNAP_YAW_DEG] = {16, -180, 65536 / 360.0, true},
    [SNAP_PITCH_DEG] = {15, -90, 180, false},
    [SNAP_LOG_DISTANCE] = {12, -4, 256, false}, // 2 cm to 160 km, within 0.2%.
    [SNAP_ADS_ALPHA] = {8, 0, 255, false},
    [SNAP_SPEED_MPS] = {8, 0, 10, false},
    [SNAP_AIM_WEIGHT] = {5, 0, 31, false},
    [SNAP_TIME_S] = {23, 0, (1 << 23) / SNAPSHOT_PERIOD_S, true},
    [SNAP_WEAPON] = {4, BORE_NO_WEAPON, 1, false},
    [SNAP_FIRE_MODE] = {2, 0, 1, false},
    [SNAP_ACTION] = {3, 0, 1, false},
    [SNAP_AIRBORNE] = {1, 0, 1, false},
    [SNAP_SLOT] = {4, 0, 1, false},
    [SNAP_STATE_AGE_S] = {16, 0, 1024, false},
    [SNAP_RELOAD_SHARE] = {8, 0, 255, false},
    [SNAP_PREVIOUS_SLOT] = {4, 0, 1, false},
    [SNAP_PREVIOUS_S] = {8, 0, 1024, false},
    [SNAP_BURST_COUNT] = {12, 0, 1, false},
    [SNAP_SINCE_SPRAY_S] = {9, 0, 512, false},
    [SNAP_SINCE_SHOT_S] = {11, 0, 1024, false},
    [SNAP_HAS_FIRED] = {1, 0, 1, false},
    [SNAP_ROOT_CONE] = {10, 0, 100, false},
    [SNAP_TALLIES + BORE_GUN_SHOT] = {SHOT_COUNT_BITS, 0, 1, true},
    [SNAP_TALLIES + BORE_GUN_DRY_FIRE] = {TALLY_BITS, 0, 1, true},
    [SNAP_TALLIES + BORE_GUN_RELOAD_START] = {TALLY_BITS, 0, 1, true},
    [SNAP_TALLIES + BORE_GUN_RELOAD_COMMIT] = {TALLY_BITS, 0, 1, true},
    [SNAP_TALLIES + BORE_GUN_RELOAD_CANCEL] = {TALLY_BITS, 0, 1, true},
    [SNAP_TALLIES + BORE_GUN_SWAP] = {TALLY_BITS, 0, 1, true},
};

static uint64_t mask_of(const field *kind) {
    return (UINT64_C(1) << kind->bits) - 1;
}

static uint64_t steps_of(const field *kind, double value) {
    const double most_steps = 1e15; // Converts exactly, and is past a clock's greatest.
    double steps = floor((value - kind->least) * kind->steps_per_unit + 0.5);
    double low = kind->wraps ? -most_steps : 0;
    double high = kind->wraps ? most_steps : (double)mask_of(kind);
    return (uint64_t)(int64_t)(steps > low ? (steps < high ? steps : high) : low) & mask_of(kind);
}

static uint32_t checksum(const bore_gun *gun, const uint8_t *bytes) {
    return (uint32_t)hash_bytes(gun->hash, bytes, CHECKED_SIZE);
}

// No field is over 24 bits, so the four bytes that start with its first hold all of it.
bore_snapshot bore_snapshot_pack(const bore_gun *gun, const bore_moment *moment) {
    bore_snapshot snapshot = {{SNAPSHOT_VERSION}};
    for (int i = 0, bit = VERSION_BITS; i < SNAP_FIELD_COUNT; bit += fields[i++].bits) {
        uint8_t *at = snapshot.bytes + bit / 8;
        word_to_bytes(word_from_bytes(at, 4) | steps_of(&fields[i], moment->of[i]) << bit % 8, at, 4);
    }
    word_to_bytes(checksum(gun, snapshot.bytes), snapshot.bytes + CHECKED_SIZE, CHECK_SIZE);
    return snapshot;
}

bore_moment bore_snapshot_unpack(const bore_snapshot *snapshot) {
    bore_moment moment;
    for (int i = 0, bit = VERSION_BITS; i < SNAP_FIELD_COUNT; bit += fields[i++].bits) {
        uint64_t steps = word_from_bytes(snapshot->bytes + bit / 8, 4) >> bit % 8 & mask_of(&fields[i]);
        moment.of[i] = fields[i].least + (double)(uint32_t)steps / fields[i].steps_per_unit;
    }
    return moment;
}

static bool is_sound(const bore_gun *gun, const bore_moment *moment) {
    const bore_weapon_def *weapon = weapon_at(gun, (int32_t)moment->of[SNAP_WEAPON]);
    return (weapon ? moment->of[SNAP_FIRE_MODE] < weapon->fire_mode_count
                   : moment->of[SNAP_WEAPON] == BORE_NO_WEAPON) &&
           moment->of[SNAP_ACTION] <= BORE_GUN_RELOADING_EMPTY && moment->of[SNAP_SLOT] < BORE_SLOT_COUNT &&
           moment->of[SNAP_PREVIOUS_SLOT] < BORE_SLOT_COUNT;
}

bool bore_snapshot_read(const bore_gun *gun, bore_snapshot *snapshot, const void *bytes, size_t size,
                        bore_error *error) {
    if (!bytes || size != BORE_SNAPSHOT_SIZE) {
        return bore_fail(error, BORE_DAMAGED, "A snapshot has %d bytes, not %zu.", BORE_SNAPSHOT_SIZE,
                         bytes ? size : 0);
    }
    memcpy(snapshot->bytes, bytes, size);
    if (word_from_bytes(snapshot->bytes + CHECKED_SIZE, CHECK_SIZE) != checksum(gun, snapshot->bytes)) {
        return bore_fail(error, BORE_DAMAGED,
                         "The snapshot's checksum doesn't match: it is damaged, or from a shooter with other weapons.");
    }
    int version = snapshot->bytes[0] % (1 << VERSION_BITS);
    if (version != SNAPSHOT_VERSION) {
        return bore_fail(error, BORE_UNSUPPORTED,
                         "The snapshot has version %d, and this library has %d. Run one release on both sides.",
                         version, SNAPSHOT_VERSION);
    }
    bore_moment moment = bore_snapshot_unpack(snapshot);
    return is_sound(gun, &moment) ||
           bore_fail(error, BORE_DAMAGED, "The snapshot holds a value that no update can give.");
}
