// The callers' records for a group of characters, as lanes: input, state and results.
#ifndef BORE_BATCH_GROUP_H
#define BORE_BATCH_GROUP_H

#include "runtime/batch/dispatch.h"
#include "runtime/batch/prefetch.h"
#include "runtime/pose/joints.h"

enum {
    QUAD_SIZE = 4 * sizeof(float),
    MAX_STATE_QUADS = 48,
};

/// State is floats, handled four at a time. New values wait here until the update is known to be good.
typedef struct group {
    const char *inputs[BORE_LANES];
    const char *old_states[BORE_LANES];
    char *states[BORE_LANES];
    char *results[BORE_LANES];
    uint32_t present, with_state, with_result; ///< Sets of characters.
    const void *coming;                        ///< The jobs to prefetch, or NULL.
    uint32_t state_lines, asked_lines; ///< Sets of a state's lines: those in use, and those that need no prefetching.
    float dt_s;
    mask valid; ///< Whether the input is finite.
    uint64_t changed_quads;
    lane4 new_state[MAX_STATE_QUADS];
} group;

/// Spare lanes repeat the first character, and are never written.
LANE_INLINE void group_start(group *self, joints *body, const bore_job *jobs, int count, double dt_s,
                             const void *coming) {
    static const float no_state[4 * MAX_STATE_QUADS] = {0};
    const double longest_s = 1e6; // Everything has settled long before, and products with it stay finite.
    self->with_state = self->with_result = 0;
    for (int i = 0; i < BORE_LANES; i++) {
        const bore_job *job = &jobs[i < count ? i : 0];
        body->poses[i] = (char *)job->pose;
        self->inputs[i] = job->input;
        self->old_states[i] = job->state ? job->state : (const void *)no_state;
        self->states[i] = job->state;
        self->results[i] = job->result;
        self->with_state |= (uint32_t)(job->state != NULL) << i;
        self->with_result |= (uint32_t)(job->result != NULL) << i;
    }
    self->present = (1U << count) - 1;
    self->coming = body->coming = coming;
    self->state_lines = 0;
    self->asked_lines = coming && bore_job_at(coming, 0).state ? 0 : UINT32_MAX;
    self->changed_quads = 0;
    bool good_step = dt_s >= 0 && dt_s <= DBL_MAX;
    self->dt_s = good_step ? (float)(dt_s < longest_s ? dt_s : longest_s) : 0;
    self->valid = good_step ? mask_not(mask_none()) : mask_none();
}

/// Four floats of the input. A character with any that isn't finite is marked as not valid.
LANE_INLINE lane4 input_quad(group *self, size_t offset) {
    lane4 values = lane_gather(self->inputs, offset);
    self->valid = self->valid & lane_is_finite(quat_dot(quad_quat(values), quat_of((bore_quat){0})));
    return values;
}

LANE_INLINE lane input_float(group *self, size_t offset) {
    lane values = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        float value;
        memcpy(&value, self->inputs[i] + offset, sizeof value);
        lane_put(&values, i, value);
    }
    self->valid = self->valid & lane_is_finite(values);
    return values;
}

LANE_INLINE lane input_count(const group *self, size_t offset) {
    lane values = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        int32_t count;
        memcpy(&count, self->inputs[i] + offset, sizeof count);
        lane_put(&values, i, (float)count);
    }
    return values;
}

/// Whether any character's input has this bool set, and which.
LANE_INLINE bool input_flag(const group *self, size_t offset, mask *flag) {
    bool any = false;
    for (int i = 0; i < BORE_LANES; i++) {
        any |= self->inputs[i][offset] != 0;
    }
    lane values = lane_of(0);
    for (int i = 0; any && i < BORE_LANES; i++) {
        lane_put(&values, i, self->inputs[i][offset] != 0 ? 1.0F : 0.0F);
    }
    *flag = values > 0.0F;
    return any;
}

/// A vector that only the characters in `used` supply; the others get `otherwise`.
LANE_FUNCTION vec3 input_vec3_or(group *self, size_t offset, mask used, vec3 otherwise) {
    mask valid = self->valid;
    vec3 value = {input_float(self, offset), input_float(self, offset + sizeof(float)),
                  input_float(self, offset + 2 * sizeof(float))};
    self->valid = valid & (self->valid | mask_not(used));
    return vec3_select(used, value, otherwise);
}

LANE_INLINE lane4 state_quad(const group *self, int quad) {
    return lane_gather(self->old_states, (size_t)quad * QUAD_SIZE);
}

/// Asks for one more line of the coming states, if any is left.
LANE_INLINE void prefetch_state_line(group *self) {
    uint32_t left = BORE_LANES > 1 ? self->state_lines & ~self->asked_lines : 0; // Not worth it for one character.
    if (left != 0) {
        prefetch_line(self->coming, offsetof(bore_job, state), (size_t)first_slot(left) * BORE_CACHE_LINE);
        self->asked_lines |= left & ~(left - 1);
    }
}

LANE_INLINE void set_state_quad(group *self, int quad, lane4 values) {
    self->new_state[quad] = values;
    self->changed_quads |= (uint64_t)1 << quad;
    self->state_lines |= 3U << (quad * QUAD_SIZE / BORE_CACHE_LINE); // A state may start anywhere in a line.
    prefetch_state_line(self);
}

LANE_INLINE lane4 vec3_quad(vec3 v, lane fourth) {
    return quat_quad(quat_from_parts(v, fourth));
}

LANE_INLINE quat state_quat(const group *self, int quad) {
    return quad_quat(state_quad(self, quad));
}

LANE_INLINE void set_state_quat(group *self, int quad, quat q) {
    set_state_quad(self, quad, quat_quad(q));
}

/// A bore_vec3 in a result: three lanes and no padding, which a vec3 may have.
typedef struct vec3_field {
    lane x, y, z;
} vec3_field;

LANE_INLINE vec3_field field_of(vec3 v) {
    return (vec3_field){v.x, v.y, v.z};
}

LANE_INLINE mask state_is_finite(const group *self) {
    lane everything = lane_of(0);
    for (uint64_t quads = self->changed_quads; quads != 0; quads &= quads - 1) {
        const lane4 *values = &self->new_state[first_slot(quads)];
        everything += (values->a + values->b) + (values->c + values->d);
    }
    return lane_is_finite(everything);
}

LANE_INLINE void group_write_state(group *self, uint32_t chosen) {
    for (uint64_t quads = self->changed_quads; quads != 0; quads &= quads - 1) {
        int quad = first_slot(quads);
        lane_scatter(self->states, (size_t)quad * QUAD_SIZE, self->new_state[quad], chosen & self->with_state);
        prefetch_state_line(self);
    }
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
