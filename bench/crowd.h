// The job that every contender gets: a crowd of characters, each with its own pose and target.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "humanoid.h"

enum {
    CROWD_SIZE = 1024
};

typedef struct crowd {
    humanoid body;
    bore_vec3 targets[CROWD_SIZE];                    ///< In model space.
    bore_transform animated[CROWD_SIZE][JOINT_COUNT]; ///< Local poses, with both hands on the gun.
    bore_transform poses[CROWD_SIZE][JOINT_COUNT];    ///< What a contender aims, in place.
} crowd;

/// The same crowd every time, or NULL without memory. Release it with free.
crowd *crowd_create(void);

/// Puts the animated poses back, as a game's animation system does before each update.
void crowd_animate(crowd *people);

#endif
