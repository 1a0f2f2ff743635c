// The callers' records for a group of characters that are solved together, one to a lane.
#ifndef BORE_BATCH_GROUP_H
#define BORE_BATCH_GROUP_H

#include "runtime/batch/dispatch.h"
#include "runtime/batch/prefetch.h"
#include "runtime/pose/joints.h"

enum {
    QUAD_SIZE = 4 * sizeof(float),
    MAX_STATE_QUADS = 64,
    MAX_INPUT_QUADS = 16,
};

typedef struct group {
    const char *inputs[BORE_LANES];
    const char *old_states[BORE_LANES];
    char *states[BORE_LANES];
    char *results[BORE_LANES];
    uint32_t present, with_state, with_result; ///< Sets of characters.
    const void *next_jobs;                     ///< The next group's, to prefetch; or NULL.
    prefetch_list wanted;
    float dt_s;
    mask valid;          ///< Whether the input is finite.
    char *state;         ///< The solver's struct of lanes; see state.h.
    uint64_t open_quads; ///< Of that struct.
    uint32_t read_quads; ///< Those of `input` that are filled; see input.h.
    lane4 input[MAX_INPUT_QUADS];
} group;

/// One pointer of a struct that is laid out as bore_job is.
LANE_INLINE char *job_record(const char *job, size_t field) {
    char *record;
    memcpy(&record, job + field, sizeof record);
    return record;
}

/// Spare lanes repeat the first character, and are never written.
LANE_INLINE void group_start(group *self, joints *posed, void *state, const bore_job *jobs, int count, double dt_s,
                             const void *next_jobs) {
    static const float no_state[4 * MAX_STATE_QUADS] = {0};
    const double longest_s = 1e6; // Everything has settled long before, and products with it stay finite.
    uint32_t with_state = 0, with_result = 0;
    for (int i = BORE_LANES; i-- > 0;) {
        const char *job = (const char *)jobs + (size_t)(i < count ? i : 0) * sizeof *jobs;
        char *own_state = job_record(job, offsetof(bore_job, state)),
             *result = job_record(job, offsetof(bore_job, result));
        posed->poses[i] = job_record(job, offsetof(bore_job, pose));
        self->inputs[i] = job_record(job, offsetof(bore_job, input));
        self->old_states[i] = own_state ? own_state : (const char *)no_state;
        self->states[i] = own_state;
        self->results[i] = result;
        with_state += with_state + (own_state != NULL);
        with_result += with_result + (result != NULL);
    }
    self->with_state = with_state;
    self->with_result = with_result;
    self->read_quads = 0;
    self->present = (1U << count) - 1;
    self->next_jobs = posed->next_jobs = next_jobs;
    self->wanted.count = self->wanted.next = 0;
    if (BORE_LANES > 1 && next_jobs) { // Together, so that their pages are looked up together.
        prefetch_line(next_jobs, offsetof(bore_job, input), 0);
        if (with_state) {
            prefetch_line(next_jobs, offsetof(bore_job, state), 0);
        }
        if (with_result) {
            prefetch_line(next_jobs, offsetof(bore_job, result), 0);
        }
    }
    self->state = state;
    self->open_quads = 0;
    bool good_step = dt_s >= 0 && dt_s <= DBL_MAX;
    self->dt_s = good_step ? (float)(dt_s < longest_s ? dt_s : longest_s) : 0;
    self->valid = good_step ? mask_not(mask_none()) : mask_none();
}

/// Lists what the next group will use of its records, in bytes. A line is asked for as each record of state is opened,
/// and the rest by group_finish_prefetch.
LANE_INLINE void group_plan_prefetch(group *self, size_t input_size, size_t state_size, size_t result_size) {
    if (BORE_LANES > 1 && self->next_jobs) {
        prefetch_later(&self->wanted, offsetof(bore_job, input), input_size);
        prefetch_later(&self->wanted, offsetof(bore_job, state), self->with_state ? state_size : 0);
        prefetch_later(&self->wanted, offsetof(bore_job, result), self->with_result ? result_size : 0);
    }
}

LANE_INLINE void group_finish_prefetch(group *self) {
    prefetch_rest(&self->wanted, self->next_jobs);
}

/// A bore_vec3 in a result: three lanes and no padding, which a vec3 may have.
typedef struct vec3_field {
    lane x, y, z;
} vec3_field;

LANE_INLINE vec3_field field_of(vec3 v) {
    return (vec3_field){v.x, v.y, v.z};
}

/// `fields` is the result struct with a lane for each of its `size` / 4 fields. Characters that aren't `good` get
/// `bad`.
LANE_INLINE void group_write_results(const group *self, const void *fields, const void *bad, size_t size,
                                     uint32_t good) {
    uint32_t wanted = self->present & self->with_result;
    for (size_t quad = 0; quad < size / QUAD_SIZE; quad++) {
        lane4 values;
        memcpy(&values, (const char *)fields + quad * sizeof values, sizeof values);
        lane_scatter(self->results, quad * QUAD_SIZE, values, wanted & good);
    }
    for (uint32_t failed = wanted & ~good; failed != 0; failed &= failed - 1) {
        memcpy(self->results[first_slot(failed)], bad, size);
    }
}

#endif
