// Collects the characters that are ready to be aimed into groups that share a solver.
#include "runtime/shooter/aim_queue.h"

#include "runtime/shooter/shot_frame.h"

static void zero_on_shot(const bore_waiting_aim *aimed) {
    bore_aim_result *result = aimed->job.result;
    if (aimed->fired && !(result->flags & BORE_AIM_BAD_INPUT)) {
        result->zero_point = vec3_add(result->zero_point, aimed->shot_from_target);
        zero_shot_from(result, result->shot.position);
    }
}

/// Finishes its characters, and takes it out of the queue.
static void run_group(bore_aim_queue *queue, bore_aim_group *group) {
    bore_aim_job jobs[BORE_MAX_WIDTH];
    for (int32_t i = 0; i < group->count; i++) {
        jobs[i] = queue->waiting[group->places[i]].job;
    }
    bore_aim_update_batch(jobs, (size_t)group->count, queue->dt_s);
    for (int32_t i = 0; i < group->count; i++) {
        const bore_waiting_aim *aimed = &queue->waiting[group->places[i]];
        if (aimed->made.layer) {
            bore_made_layer_apply(&aimed->made);
        }
        zero_on_shot(aimed);
        queue->free_places[--queue->waiting_count] = group->places[i];
    }
    *group = queue->groups[--queue->group_count];
}

static bore_aim_group *group_for(bore_aim_queue *queue, const bore_aim *solver) {
    bore_aim_group *group = queue->groups;
    while (group < queue->groups + queue->group_count && group->solver != solver) {
        group++;
    }
    if (group == queue->groups + queue->group_count) {
        queue->groups[queue->group_count++] = (bore_aim_group){.solver = solver};
    }
    return group;
}

static bore_aim_group *fullest_group(bore_aim_queue *queue) {
    bore_aim_group *fullest = queue->groups;
    for (bore_aim_group *group = queue->groups; group < queue->groups + queue->group_count; group++) {
        fullest = group->count > fullest->count ? group : fullest;
    }
    return fullest;
}

/// Puts the first free place in its solver's group, and leaves room for the next character.
static void wait_for(bore_aim_queue *queue, const bore_aim *solver) {
    bore_aim_group *group = group_for(queue, solver);
    group->places[group->count++] = queue->free_places[queue->waiting_count++];
    if (group->count == bore_aim_width(solver)) {
        run_group(queue, group);
    } else if (queue->waiting_count == MOST_WAITING || queue->group_count == MOST_GROUPS) {
        run_group(queue, fullest_group(queue));
    }
}

void bore_aim_queue_start(bore_aim_queue *queue, size_t count, double dt_s) {
    queue->dt_s = dt_s;
    queue->group_count = queue->waiting_count = 0;
    for (uint8_t place = 0; place < MOST_WAITING && place < count; place++) {
        queue->free_places[place] = place;
    }
}

void bore_aim_queue_add(bore_aim_queue *queue, const bore_shooter_job *job, bore_transform *scratch) {
    bore_waiting_aim *next = &queue->waiting[queue->free_places[queue->waiting_count]];
    bore_fill_aim_input(job, queue->dt_s, &next->input);
    const bore_aim *solver = bore_prepare_pose(job, &next->input, queue->dt_s, scratch);
    next->job = (bore_aim_job){solver, &job->state->aim, &next->input, job->pose, &job->result->aim};
    next->fired = solver && job->result->gun.shot_count > 0;
    if (next->fired) {
        next->shot_from_target = bore_shot_from_target(job);
    }
    if (job->state->outgoing_weight != 0 && job->pose && job->shooter->joint_count > 0) {
        bore_finish_swap(job, solver, &next->input, queue->dt_s, scratch);
        zero_on_shot(next);
    } else if (solver) {
        next->made = bore_made_job_of(job, &next->input);
        wait_for(queue, solver);
    }
}

void bore_aim_queue_finish(bore_aim_queue *queue) {
    while (queue->group_count > 0) {
        run_group(queue, queue->groups);
    }
}
