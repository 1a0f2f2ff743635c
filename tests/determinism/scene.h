// One long scene with every feature on, reduced to a few hashes a frame. It takes nothing from the C library or from
// the compiler whose bits could vary, so any difference between two runs is Boresight's.
#ifndef TEST_DETERMINISM_SCENE_H
#define TEST_DETERMINISM_SCENE_H

#include "script.h"

typedef enum scene_part {
    PART_EVENTS, ///< With their ids, and every pellet.
    PART_CONTROLS,
    PART_AIM,
    PART_POSES,
    PART_SOLVERS, ///< The chain, the limb and the solver with a held lock.
    PART_WIRE,    ///< Snapshots, and the hash of the settings.
    PART_PROXIES,
    PART_STATE, ///< Every state's bytes, and as saved. It comes last, since its layout is private and isn't pinned.
    PART_COUNT,
} scene_part;

extern const char *const part_names[PART_COUNT];

/// Sums over the actors, so the hashes of parts of the crowd add up to the whole's.
typedef struct frame_hashes {
    uint64_t parts[PART_COUNT];
} frame_hashes;

/// All that an actor carries from frame to frame.
typedef struct actor {
    bore_shooter_state shooter;
    bore_aim_state held_lock;
    bore_chain_state chain;
    bore_limb_state leg;
    bore_proxy_state proxy; ///< The same character, as an onlooker sees it.
} actor;

/// What has happened so far, as sets of bits. Zeroed is nothing.
typedef struct sightings {
    uint32_t aim_flags, chain_flags, leg_flags, events, slots, weapons_fired, roles_aimed, bad_input, proxy_events;
    uint32_t veteran_flags, duellist_flags;
} sightings;

void scene_start(const cast *players, actor actors[ACTOR_COUNT]);

/// Plays one frame for the actors from `first` up to `end`, and touches no others.
frame_hashes scene_play(const cast *players, actor actors[ACTOR_COUNT], uint32_t first, uint32_t end, uint32_t frame,
                        sightings *seen);

/// Whether every feature has shown itself. Prints those that haven't.
bool scene_was_complete(const sightings *seen);

/// One hash of all that a game can see of the scene. pinned_hash.txt holds its value, for every platform.
uint64_t scene_hash(const frame_hashes frames[FRAME_COUNT]);

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
