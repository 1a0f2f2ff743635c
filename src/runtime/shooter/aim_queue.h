// Animates characters one at a time, and aims them a group at a time. A group runs as soon as it is full, while its
// poses are still in the cache.
#ifndef BORE_SHOOTER_AIM_QUEUE_H
#define BORE_SHOOTER_AIM_QUEUE_H

#include "runtime/batch/dispatch.h"
#include "runtime/shooter/shooter.h"

enum {
    MOST_WAITING = 96, ///< Enough to fill the groups of a mix of weapons, in a modest stack frame.
    MOST_GROUPS = 32,
};

/// A character that waits to be aimed, and what is to follow that.
typedef struct bore_waiting_aim {
    bore_aim_input input;
    bore_aim_job job;
    bore_made_job made;
    bool fired;                 ///< Its pose follows the spray through a spring, and its shot doesn't,
    bore_vec3 shot_from_target; ///< so this is how far apart they go.
} bore_waiting_aim;

/// Those that wait for one solver.
typedef struct bore_aim_group {
    const bore_aim *solver;
    int32_t count;
    uint8_t places[BORE_MAX_WIDTH];
} bore_aim_group;

typedef struct bore_aim_queue {
    double dt_s;
    int32_t group_count, waiting_count;
    uint8_t free_places[MOST_WAITING]; ///< From `waiting_count` on.
    bore_aim_group groups[MOST_GROUPS];
    bore_waiting_aim waiting[MOST_WAITING];
} bore_aim_queue;

/// For at most `count` characters.
void bore_aim_queue_start(bore_aim_queue *queue, size_t count, double dt_s);

/// The job's result must have its gun, camera and animation. Its pose and the rest of its result are complete once the
/// queue has finished.
void bore_aim_queue_add(bore_aim_queue *queue, const bore_shooter_job *job, bore_transform *scratch);

void bore_aim_queue_finish(bore_aim_queue *queue);

#endif
