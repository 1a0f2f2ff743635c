// Collects waiting characters into groups, and takes each group through its step.
#include "runtime/shooter/aim_queue.h"

/// Returns the group that the character has joined.
static bore_waiting_group *join(bore_aim_queue *queue, bore_waiting_step step, uint8_t place) {
    const bore_aim *solver = queue->waiting[place].solver;
    bore_waiting_group *group = queue->groups, *end = queue->groups + queue->group_count;
    while (group < end && (group->solver != solver || group->step != step)) {
        group++;
    }
    if (group == end) {
        queue->groups[queue->group_count++] = (bore_waiting_group){.solver = solver, .step = (uint8_t)step};
    }
    group->places[group->count++] = place;
    return group;
}

static bool is_full(const bore_aim_queue *queue, const bore_waiting_group *group) {
    static const int most[] = {
        [WAITS_TO_SWAP] = SWAPS_AT_ONCE, [WAITS_TO_AIM] = BORE_MAX_WIDTH, [WAITS_FOR_MADE_MOTION] = MADE_AT_ONCE};
    bool is_large = queue->waiting[group->places[0]].shooter->joint_count > MOST_SWAP_JOINTS;
    return !group->solver || group->count == most[group->step] || group->count == bore_aim_width(group->solver) ||
           (group->step == WAITS_TO_SWAP && is_large);
}

/// Takes a group out of the queue. Its characters keep their places.
static bore_waiting_group take(bore_aim_queue *queue, bore_waiting_group *group) {
    bore_waiting_group taken = *group;
    *group = queue->groups[--queue->group_count];
    return taken;
}

static void finish_character(bore_aim_queue *queue, uint8_t place) {
    bore_zero_on_shot(&queue->waiting[place]);
    queue->free_places[--queue->waiting_count] = place;
}

static void run_made_motions(bore_aim_queue *queue, bore_waiting_group group) {
    bore_made_job jobs[MADE_AT_ONCE] = {0};
    for (int i = 0; i < group.count; i++) {
        jobs[i] = bore_made_job_of(&queue->waiting[group.places[i]]);
    }
    bore_made_layers_apply(jobs, group.count);
    for (int i = 0; i < group.count; i++) {
        finish_character(queue, group.places[i]);
    }
}

static void run_aims(bore_aim_queue *queue, bore_waiting_group group) {
    bore_aim_job jobs[BORE_MAX_WIDTH] = {0};
    for (int i = 0; i < group.count; i++) {
        jobs[i] = aim_job_of(&queue->waiting[group.places[i]]);
    }
    bore_aim_update_batch(jobs, group.count, queue->dt_s);
    for (int i = 0; i < group.count; i++) {
        if (!queue->waiting[group.places[i]].state->made.showing) {
            finish_character(queue, group.places[i]);
            continue;
        }
        bore_waiting_group *next = join(queue, WAITS_FOR_MADE_MOTION, group.places[i]);
        if (is_full(queue, next)) {
            run_made_motions(queue, take(queue, next));
        }
    }
}

static void run_swaps(bore_aim_queue *queue, bore_waiting_group group) {
    bore_posing *posings[SWAPS_AT_ONCE] = {0};
    for (int i = 0; i < group.count; i++) {
        posings[i] = &queue->waiting[group.places[i]];
    }
    bore_pose_swaps(posings, group.count, queue->dt_s, queue->scratch);
    for (int i = 0; i < group.count; i++) {
        finish_character(queue, group.places[i]);
    }
}

static void run(bore_aim_queue *queue, bore_waiting_group *group) {
    static void (*const steps[])(bore_aim_queue *, bore_waiting_group) = {
        [WAITS_TO_SWAP] = run_swaps, [WAITS_TO_AIM] = run_aims, [WAITS_FOR_MADE_MOTION] = run_made_motions};
    bore_waiting_group taken = take(queue, group);
    steps[taken.step](queue, taken);
}

/// The fullest of those that wait to aim, since they add to the made motions' groups; or else the fullest of all.
static bore_waiting_group *readiest_group(bore_aim_queue *queue) {
    bore_waiting_group *best = queue->groups;
    for (bore_waiting_group *group = queue->groups; group < queue->groups + queue->group_count; group++) {
        bool aims = group->step == WAITS_TO_AIM, best_aims = best->step == WAITS_TO_AIM;
        best = aims > best_aims || (aims == best_aims && group->count > best->count) ? group : best;
    }
    return best;
}

void bore_aim_queue_start(bore_aim_queue *queue, size_t count, double dt_s, bore_transform *scratch) {
    queue->dt_s = dt_s;
    queue->scratch = scratch;
    queue->group_count = queue->waiting_count = 0;
    for (uint8_t place = 0; place < MOST_WAITING && place < count; place++) {
        queue->free_places[place] = place;
    }
}

void bore_aim_queue_add(bore_aim_queue *queue, const bore_shooter_job *job) {
    uint8_t place = queue->free_places[queue->waiting_count];
    bore_posing *posing = &queue->waiting[place];
    if (!bore_plan_posing(job, queue->dt_s, posing)) {
        return;
    }
    bool swaps = is_swapping(posing);
    if (!swaps) {
        bore_animate_posed_weapon(posing, queue->scratch);
    }
    if (!swaps && !posing->solver) {
        return;
    }
    queue->waiting_count++;
    bore_waiting_group *group = join(queue, swaps ? WAITS_TO_SWAP : WAITS_TO_AIM, place);
    if (is_full(queue, group)) {
        run(queue, group);
    }
    while (queue->waiting_count == MOST_WAITING) {
        run(queue, readiest_group(queue));
    }
}

void bore_aim_queue_finish(bore_aim_queue *queue) {
    while (queue->group_count > 0) {
        run(queue, readiest_group(queue));
    }
}
