// A snapshot's bytes: the fields, the latest events, and a checksum that starts from the version and the loadout's
// hash.
#include "runtime/net/snapshot.h"

#include "base/error.h"
#include "runtime/gun/loadout.h"
#include "runtime/net/snapshot_events.h"
#include "runtime/shooter/shooter.h"

#include <math.h>
#include <string.h>

enum {
    SNAPSHOT_VERSION = 6,
};

/// A field holds a whole number of steps from `origin`. Its usual values take `short_bits`, which leaves room for
/// events.
typedef struct field {
    int short_bits, bits;
    double origin, steps_per_unit;
    bool wraps;
    int middle_bits;               ///< A third length, or 0.
    bool is_signed;                ///< Steps to either side of the origin take turns.
    bore_snapshot_field only_with; ///< It takes no bits while that field is 0. For none, the first field.
    bool only_part_way;            ///< Nor while that field is 1.
} field;

/// Those up to the count of events always fit the 232 bits, since the time since a reset goes with a burst count of 0.
static const field fields[SNAP_FIELD_COUNT] = {
    [SNAP_YAW_DEG] = {16, 16, -180, 65536 / 360.0, .wraps = true},
    [SNAP_PITCH_DEG] = {15, 15, -90, 180, .wraps = false},
    [SNAP_LOG_DISTANCE] = {12, 12, -4, 256, .wraps = false}, // 2 cm to 160 km, within 0.2%.
    [SNAP_ADS_ALPHA] = {0, 8, 0, 255, .wraps = false},
    [SNAP_SPEED_MPS] = {0, 8, 0, 10, .wraps = false},
    [SNAP_AIM_WEIGHT] = {0, 5, 1, -31, .wraps = false},
    [SNAP_TIME_S] = {23, 23, 0, (1 << 23) / SNAPSHOT_PERIOD_S, .wraps = true},
    [SNAP_WEAPON] = {4, 4, BORE_NO_WEAPON, 1, .wraps = false},
    [SNAP_FIRE_MODE] = {0, 2, 0, 1, .wraps = false},
    [SNAP_ACTION] = {3, 3, 0, 1, .wraps = false},
    [SNAP_AIRBORNE] = {1, 1, 0, 1, .wraps = false},
    [SNAP_SIGHT] = {0, 2, 0, 1, .wraps = false},
    [SNAP_SLOT] = {4, 4, 0, 1, .wraps = false},
    [SNAP_STATE_AGE_S] = {8, 16, 0, 1024, .middle_bits = 11},
    [SNAP_RELOAD_SHARE] = {0, 8, 1, -255, .wraps = false},
    [SNAP_PREVIOUS_SLOT] = {0, 4, 0, 1, .wraps = false},
    [SNAP_PREVIOUS_S] = {0, 8, 0, 1024, .wraps = false},
    [SNAP_BURST_COUNT] = {2, BURST_COUNT_BITS, 0, 1, .middle_bits = 7},
    [SNAP_SINCE_RESET_S] = {0, 8, OLDEST_RESET_S, -512, .wraps = false},
    [SNAP_SINCE_SHOT_S] = {7, 11, 0, 1024, .wraps = false},
    [SNAP_HAS_FIRED] = {1, 1, 0, 1, .wraps = false},
    [SNAP_CONE_DEG] = {8, 14, 0, DEGREE_STEPS, .middle_bits = 10},
    [SNAP_SHOT_COUNT] = {10, SHOT_COUNT_BITS, 0, 1, .wraps = true, .middle_bits = 14},
    [SNAP_EVENT_COUNT] = {EVENT_ID_BITS, EVENT_ID_BITS, 0, 1, .wraps = true},
    [SNAP_LEAN] = {0, 6, 0, 31, .is_signed = true},
    [SNAP_PHASE] = {0, 2, 0, 1, .only_with = SNAP_ACTION},
    [SNAP_PHASE_PROGRESS] = {10, 10, 0, 1023, .only_with = SNAP_ACTION},
    [SNAP_PHASE_STRETCH] = {0, 9, 0, 64, .is_signed = true, .only_with = SNAP_ACTION},
    [SNAP_ZOOM] = {0, 10, 0, 128, .is_signed = true, .only_with = SNAP_ADS_ALPHA},
    [SNAP_AIMING] = {1, 1, 0, 1, .only_with = SNAP_ADS_ALPHA, .only_part_way = true},
};

static uint32_t steps_of(const field *kind, double value) {
    const double most_steps = 1e15; // Converts exactly, and is past a clock's greatest.
    uint32_t ones = (UINT32_C(1) << kind->bits) - 1;
    double steps = floor((value - kind->origin) * kind->steps_per_unit + 0.5);
    steps = !kind->is_signed ? steps : steps < 0 ? fmin(-2 * steps - 1, ones) : fmin(2 * steps, ones - 1);
    double low = kind->wraps ? -most_steps : 0;
    double high = kind->wraps ? most_steps : (double)ones;
    return (uint32_t)(int64_t)(steps > low ? (steps < high ? steps : high) : low) & ones;
}

static double value_of(const field *kind, uint32_t steps) {
    uint32_t half = steps / 2;
    double from_origin = !kind->is_signed ? steps : steps % 2 == 1 ? -1.0 - half : half;
    return kind->origin + from_origin / kind->steps_per_unit;
}

static uint32_t code_steps(bit_stream *stream, const field *kind, uint32_t steps) {
    if (kind->middle_bits == 0) {
        return code_number(stream, steps, kind->short_bits, kind->bits);
    }
    return code_flag(stream, steps >> kind->short_bits != 0) ? code_number(stream, steps, kind->middle_bits, kind->bits)
                                                             : code_bits(stream, steps, kind->short_bits);
}

/// Writes the fields of `written`, or reads where that is NULL. Returns them as a reader gets them.
static bore_moment code_fields(bit_stream *stream, const bore_moment *written) {
    bore_moment moment = {0};
    for (int i = 0; i < SNAP_FIELD_COUNT; i++) {
        const field *kind = &fields[i];
        bool is_sent = kind->only_with == 0 || moment.of[kind->only_with] != 0;
        is_sent = is_sent && !(kind->only_part_way && moment.of[kind->only_with] == 1);
        uint32_t steps = written ? steps_of(kind, written->of[i]) : 0;
        moment.of[i] = value_of(kind, is_sent ? code_steps(stream, kind, steps) : 0);
    }
    return moment;
}

static uint64_t checksum(const bore_gun *gun, const uint8_t *bytes) {
    return hash_bytes(hash_word(gun->hash, SNAPSHOT_VERSION), bytes, CHECKED_SIZE) % (UINT64_C(1) << 8 * CHECK_SIZE);
}

void bore_snapshot_seal(const bore_gun *gun, bore_snapshot *snapshot) {
    word_to_bytes(checksum(gun, snapshot->bytes), snapshot->bytes + CHECKED_SIZE, CHECK_SIZE);
}

bore_snapshot bore_snapshot_pack(const bore_gun *gun, const bore_moment *moment, const bore_recent_events *recent) {
    bit_stream stream = {.writes = true};
    bore_moment rounded = code_fields(&stream, moment);
    bore_event_run runs[BORE_MAX_EVENT_RUNS];
    for (int i = 0; i < BORE_MAX_EVENT_RUNS; i++) {
        runs[i] = recent->runs[i];
        runs[i].time_s -= moment->of[SNAP_TIME_S];
    }
    bore_code_events(&stream, gun, &rounded, runs);
    bore_snapshot_seal(gun, &stream.snapshot);
    return stream.snapshot;
}

bore_moment bore_snapshot_unpack(const bore_snapshot *snapshot) {
    return code_fields(&(bit_stream){.snapshot = *snapshot}, NULL);
}

int32_t bore_snapshot_unpack_events(const bore_gun *gun, const bore_snapshot *snapshot, bore_moment *moment,
                                    bore_event_run runs[BORE_MAX_EVENT_RUNS]) {
    bit_stream stream = {.snapshot = *snapshot};
    *moment = code_fields(&stream, NULL);
    memset(runs, 0, BORE_MAX_EVENT_RUNS * sizeof *runs);
    return bore_code_events(&stream, gun, moment, runs);
}

static bool is_sound(const bore_gun *gun, const bore_moment *moment) {
    const bore_weapon_def *weapon = weapon_at(gun, (int32_t)moment->of[SNAP_WEAPON]);
    return (weapon ? moment->of[SNAP_FIRE_MODE] < weapon->fire_mode_count
                   : moment->of[SNAP_WEAPON] == BORE_NO_WEAPON) &&
           is_action((int32_t)moment->of[SNAP_ACTION]) && moment->of[SNAP_SLOT] < BORE_SLOT_COUNT &&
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
        return bore_fail(
            error, BORE_DAMAGED,
            "The snapshot's checksum doesn't match: it is damaged, or from a shooter with other weapons, or "
            "from another release of the library.");
    }
    bore_moment moment = bore_snapshot_unpack(snapshot);
    return is_sound(gun, &moment) ||
           bore_fail(error, BORE_DAMAGED, "The snapshot holds a value that no update can give.");
}
