// Animates characters one at a time, and aims them many at once.
#ifndef BORE_SHOOTER_AIM_QUEUE_H
#define BORE_SHOOTER_AIM_QUEUE_H

#include "runtime/shooter/shooter.h"

enum {
    AIMED_AT_ONCE = 128, ///< Enough to fill the solver's groups from a mix of weapons, in a modest stack frame.
};

/// A character that fired. Its pose follows the spray through a spring, and its shot doesn't.
typedef struct bore_queued_shot {
    bore_aim_result *result;
    bore_vec3 from_target;
} bore_queued_shot;

typedef struct bore_aim_queue {
    double dt_s;
    size_t count, made_count, shot_count;
    bore_aim_input inputs[AIMED_AT_ONCE];
    bore_aim_job jobs[AIMED_AT_ONCE];
    bore_made_job made[AIMED_AT_ONCE]; ///< For those of them that are in a made motion.
    bore_queued_shot shots[AIMED_AT_ONCE];
} bore_aim_queue;

void bore_aim_queue_start(bore_aim_queue *queue, double dt_s);

/// The job's result must have its gun, camera and animation. Its pose and the rest of its result are complete once the
/// queue has finished.
void bore_aim_queue_add(bore_aim_queue *queue, const bore_shooter_job *job, bore_transform *scratch);

void bore_aim_queue_finish(bore_aim_queue *queue);

#endif
