// Has characters wait for others that take the same step with the same solver. A group runs as soon as it is full,
// while its poses are still in the cache.
#ifndef BORE_SHOOTER_AIM_QUEUE_H
#define BORE_SHOOTER_AIM_QUEUE_H

#include "runtime/batch/dispatch.h"
#include "runtime/shooter/posing.h"

enum {
    MOST_WAITING = 96, ///< Enough to fill the groups of a mix of weapons, in a modest stack frame.
};

typedef enum bore_waiting_step {
    WAITS_TO_SWAP,
    WAITS_TO_AIM,
    WAITS_FOR_MADE_MOTION,
} bore_waiting_step;

typedef struct bore_waiting_group {
    const bore_aim *solver;
    uint8_t step, count;
    uint8_t places[BORE_MAX_WIDTH];
} bore_waiting_group;

typedef struct bore_aim_queue {
    double dt_s;
    bore_transform *scratch;
    int32_t group_count, waiting_count;
    uint8_t free_places[MOST_WAITING]; ///< From `waiting_count` on.
    bore_waiting_group groups[MOST_WAITING];
    bore_posing waiting[MOST_WAITING];
} bore_aim_queue;

/// For at most `count` characters.
void bore_aim_queue_start(bore_aim_queue *queue, size_t count, double dt_s, bore_transform *scratch);

/// The job's result must have its gun, camera and animation. Its pose and the rest of its result are complete once the
/// queue has finished. Its input needn't last.
void bore_aim_queue_add(bore_aim_queue *queue, const bore_shooter_job *job);

void bore_aim_queue_finish(bore_aim_queue *queue);

#endif
