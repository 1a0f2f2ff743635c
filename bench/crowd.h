// The job that every contender gets: a crowd of characters, each with its own pose and target.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "humanoid.h"

enum {
    CROWD_SIZE = 1024 ///< Unless the size is what is being compared.
};

typedef struct crowd {
    humanoid body;
    int size;
    bore_vec3 *targets;                      ///< In model space.
    bore_transform (*animated)[JOINT_COUNT]; ///< Local poses, with both hands on the gun.
    bore_transform (*poses)[JOINT_COUNT];    ///< What a contender aims, in place.
} crowd;

/// The same crowd every time, or NULL without memory. No two characters are alike.
crowd *crowd_create(int size);
void crowd_destroy(crowd *people);

/// Puts the animated poses back, as a game's animation system does before each update.
void crowd_animate(crowd *people);

#endif
