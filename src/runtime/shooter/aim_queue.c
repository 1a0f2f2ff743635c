// Collects the characters that are ready to be aimed into batches.
#include "runtime/shooter/aim_queue.h"

#include "runtime/shooter/shot_frame.h"

static void zero_on_shot(bore_queued_shot fired) {
    if (fired.result->flags & BORE_AIM_BAD_INPUT) {
        return;
    }
    fired.result->zero_point = vec3_add(fired.result->zero_point, fired.from_target);
    zero_shot_from(fired.result, fired.result->shot.position);
}

void bore_aim_queue_start(bore_aim_queue *queue, double dt_s) {
    queue->dt_s = dt_s;
    queue->count = queue->made_count = queue->shot_count = 0;
}

void bore_aim_queue_add(bore_aim_queue *queue, const bore_shooter_job *job, bore_transform *scratch) {
    bore_aim_input *input = &queue->inputs[queue->count];
    bore_fill_aim_input(job, queue->dt_s, input);
    const bore_aim *solver = bore_prepare_pose(job, input, queue->dt_s, scratch);
    if (job->state->outgoing_weight != 0 && job->pose && job->shooter->joint_count > 0) {
        bore_finish_swap(job, solver, input, queue->dt_s, scratch);
    } else if (solver) {
        queue->jobs[queue->count++] = (bore_aim_job){solver, &job->state->aim, input, job->pose, &job->result->aim};
        if (job->state->made.showing) {
            queue->made[queue->made_count++] = bore_made_job_of(job, input);
        }
    }
    if (solver && job->result->gun.shot_count > 0) {
        queue->shots[queue->shot_count++] = (bore_queued_shot){&job->result->aim, bore_shot_from_target(job)};
    }
    if (queue->count == AIMED_AT_ONCE || queue->shot_count == AIMED_AT_ONCE) {
        bore_aim_queue_finish(queue);
    }
}

void bore_aim_queue_finish(bore_aim_queue *queue) {
    if (queue->count > 0) {
        bore_aim_update_batch(queue->jobs, queue->count, queue->dt_s);
    }
    for (size_t i = 0; i < queue->made_count; i++) {
        bore_made_layer_apply(&queue->made[i]);
    }
    for (size_t i = 0; i < queue->shot_count; i++) {
        zero_on_shot(queue->shots[i]);
    }
    queue->count = queue->made_count = queue->shot_count = 0;
}
