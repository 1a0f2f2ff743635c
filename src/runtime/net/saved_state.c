// State as bytes: a header, the struct as it is, and a hash of both.
#include "boresight/rollback.h"

#include "base/error.h"
#include "boresight/referee.h"
#include "math/hash.h"
#include "runtime/net/sound_state.h"

enum {
    /// Raise it with any change to what a state's bytes mean.
    LAYOUT_VERSION = 7,
    /// "BORE" on a little-endian machine. The struct's bytes are the machine's own, so another kind must refuse them.
    MAGIC = 0x45524f42,
    CHECK_SIZE = sizeof(uint64_t),
};

_Static_assert(sizeof(bore_shooter_state) == 1960, "the layout has changed: raise LAYOUT_VERSION");
_Static_assert(sizeof(bore_shooter_state) == sizeof(bore_gun_state) + sizeof(bore_camera_state) +
                                                 sizeof(bore_states_state) + sizeof(bore_recent_events) +
                                                 sizeof(bore_aim_state) + sizeof(bore_made_state) +
                                                 sizeof(bore_feet_state) + 2 * sizeof(bore_fade) + 10 * sizeof(int32_t),
               "the state has no padding");

typedef enum state_kind {
    OF_AIM,
    OF_GUN,
    OF_SHOOTER,
} state_kind;

typedef struct header {
    uint32_t magic;
    uint16_t version, kind;
    uint64_t loadout;
} header;

_Static_assert(sizeof(header) + CHECK_SIZE == BORE_SAVED_OVERHEAD, "the header has no padding");

typedef union any_state {
    bore_aim_state aim;
    bore_gun_state gun;
    bore_shooter_state shooter;
} any_state;

static const struct {
    const char *name;
    size_t size;
} kinds[] = {
    [OF_AIM] = {"an aim solver", sizeof(bore_aim_state)},
    [OF_GUN] = {"a gun", sizeof(bore_gun_state)},
    [OF_SHOOTER] = {"a shooter", sizeof(bore_shooter_state)},
};

uint64_t bore_state_hash(const void *state, size_t size) {
    return hash_bytes(0, state, size);
}

static header header_for(state_kind kind, const bore_gun *gun) {
    return (header){MAGIC, LAYOUT_VERSION, (uint16_t)kind, gun ? bore_gun_hash(gun) : 0};
}

static size_t save(state_kind kind, const bore_gun *gun, const void *state, uint8_t *bytes, size_t capacity) {
    size_t checked_size = sizeof(header) + kinds[kind].size;
    if (bytes && capacity >= checked_size + CHECK_SIZE) {
        header front = header_for(kind, gun);
        memcpy(bytes, &front, sizeof front);
        memcpy(bytes + sizeof front, state, kinds[kind].size);
        word_to_bytes(bore_state_hash(bytes, checked_size), bytes + checked_size, CHECK_SIZE);
    }
    return checked_size + CHECK_SIZE;
}

static bool check_wrapping(state_kind kind, const bore_gun *gun, const uint8_t *bytes, size_t size, bore_error *error) {
    header wanted = header_for(kind, gun);
    header front = {0};
    if (bytes && size >= BORE_SAVED_OVERHEAD) {
        memcpy(&front, bytes, sizeof front);
    }
    if (front.magic != wanted.magic) {
        return bore_fail(error, BORE_DAMAGED, "These bytes aren't a saved state.");
    }
    if (word_from_bytes(bytes + size - CHECK_SIZE, CHECK_SIZE) != bore_state_hash(bytes, size - CHECK_SIZE)) {
        return bore_fail(error, BORE_DAMAGED, "The saved state is damaged or cut short: its checksum doesn't match.");
    }
    if (front.version != wanted.version) {
        return bore_fail(error, BORE_UNSUPPORTED,
                         "The saved state has layout %d, and this library has %d. Run one release on both sides.",
                         front.version, wanted.version);
    }
    if (front.kind != wanted.kind || size != kinds[kind].size + BORE_SAVED_OVERHEAD) {
        return bore_fail(error, BORE_INVALID, "The saved state isn't that of %s.", kinds[kind].name);
    }
    return front.loadout == wanted.loadout ||
           bore_fail(error, BORE_INVALID,
                     "The state was saved with other weapons. Compare bore_weapon_hash of each on both sides.");
}

static bool load(state_kind kind, const bore_gun *gun, void *state, const uint8_t *bytes, size_t size,
                 bore_error *error) {
    if (!check_wrapping(kind, gun, bytes, size, error)) {
        return false;
    }
    any_state read;
    memcpy(&read, bytes + sizeof(header), kinds[kind].size);
    bool sound = kind == OF_AIM   ? bore_aim_state_is_sound(&read.aim)
                 : kind == OF_GUN ? bore_gun_state_is_sound(gun, &read.gun)
                                  : bore_shooter_state_is_sound(gun, &read.shooter);
    if (!sound) {
        return bore_fail(error, BORE_DAMAGED, "The saved state holds a value that no update can give.");
    }
    memcpy(state, &read, kinds[kind].size);
    return true;
}

size_t bore_shooter_state_save(const bore_shooter *shooter, const bore_shooter_state *state, void *bytes,
                               size_t capacity) {
    return save(OF_SHOOTER, bore_shooter_gun(shooter), state, bytes, capacity);
}

size_t bore_gun_state_save(const bore_gun *gun, const bore_gun_state *state, void *bytes, size_t capacity) {
    return save(OF_GUN, gun, state, bytes, capacity);
}

size_t bore_aim_state_save(const bore_aim_state *state, void *bytes, size_t capacity) {
    return save(OF_AIM, NULL, state, bytes, capacity);
}

bool bore_shooter_state_load(const bore_shooter *shooter, bore_shooter_state *state, const void *bytes, size_t size,
                             bore_error *error) {
    return load(OF_SHOOTER, bore_shooter_gun(shooter), state, bytes, size, error);
}

bool bore_gun_state_load(const bore_gun *gun, bore_gun_state *state, const void *bytes, size_t size,
                         bore_error *error) {
    return load(OF_GUN, gun, state, bytes, size, error);
}

bool bore_aim_state_load(bore_aim_state *state, const void *bytes, size_t size, bore_error *error) {
    return load(OF_AIM, NULL, state, bytes, size, error);
}
