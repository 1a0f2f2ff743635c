// A crowd of shooters. Bodies and viewmodels carry the three built-in weapons, and each fires, sights, walks or swaps.
#ifndef BENCH_PLATOON_H
#define BENCH_PLATOON_H

#include "contenders/outfit.h"

typedef enum role {
    FIRES,
    SIGHTS,
    WALKS,
    SWAPS,
    ROLE_COUNT
} role;

enum {
    OUTFIT_COUNT = 2 ///< The body, then the viewmodel. Characters alternate.
};

typedef struct soldier {
    bore_shooter_state state;
    bore_shooter_input input;
    bore_shooter_result result;
} soldier;

typedef struct platoon {
    crowd *people;
    outfit outfits[OUTFIT_COUNT];
    size_t shared_bytes;
    bore_transform *scratch;
    soldier soldiers[CROWD_SIZE];
    bore_shooter_job jobs[CROWD_SIZE];
    int frames[CROWD_SIZE];
    uint32_t shots[CROWD_SIZE];
} platoon;

static inline role role_of(int i) {
    return (role)(i / OUTFIT_COUNT % ROLE_COUNT);
}

/// Plays until everyone is in the midst of their role. With `has_poses`, updates finish the crowd's poses. Without,
/// they give the same clips, times and weights, and touch no pose.
platoon *platoon_create(crowd *people, outfit_style body_style, bool has_poses, bore_error *error);

/// A contender's `update` and `destroy`.
void platoon_update(void *context);
void platoon_destroy(void *context);

#endif
