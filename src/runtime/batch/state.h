// A group's states, as lanes.
//
// A solver describes its state as a struct of lanes, which the caller's state mirrors in floats. It is made of records,
// each a whole number of quads, or fours of floats. Only the records that an update opens are read and written, and
// they are written only once the update is known to be good.
#ifndef BORE_BATCH_STATE_H
#define BORE_BATCH_STATE_H

#include "runtime/batch/group.h"

/// Which of the state's quads a record starts at.
LANE_INLINE size_t state_quad_of(const group *self, const void *record) {
    return (size_t)((const char *)record - self->state) / sizeof(lane4);
}

LANE_INLINE void state_open_quads(group *self, void *record, int count) {
    size_t first = state_quad_of(self, record);
    prefetch_next(&self->wanted, self->next_jobs);
    self->open_quads |= (((uint64_t)1 << count) - 1) << first;
    for (size_t i = 0; i < (size_t)count; i++) {
        lane4 values = lane_gather(self->old_states, (first + i) * QUAD_SIZE);
        memcpy((char *)record + i * sizeof values, &values, sizeof values);
    }
}

enum {
    LANE4_SIZE = sizeof(lane4)
};

/// Doesn't compile for a record that isn't a whole number of quads. Pad such a one with `spare` lanes.
#define QUADS_OF(record) (int)sizeof(char[sizeof(record) % LANE4_SIZE == 0 ? (int)sizeof(record) / LANE4_SIZE : -1])

/// Fills one record of the state's lanes from the characters. What it holds at the end of the update is written back.
#define STATE_OPEN(self, record) state_open_quads(self, &(record), QUADS_OF(record))

LANE_INLINE lane4 state_quad(const group *self, int quad) {
    lane4 values;
    memcpy(&values, self->state + (size_t)quad * sizeof values, sizeof values);
    return values;
}

LANE_INLINE mask state_is_finite(const group *self) {
    lane everything = lane_of(0);
    for (uint64_t quads = self->open_quads; quads != 0; quads &= quads - 1) {
        lane4 values = state_quad(self, first_slot(quads));
        everything += (values.a + values.b) + (values.c + values.d);
    }
    return lane_is_finite(everything);
}

/// Writes back the open records of the characters in `chosen`.
LANE_INLINE void state_write(const group *self, uint32_t chosen) {
    for (uint64_t quads = self->open_quads; quads != 0; quads &= quads - 1) {
        int quad = first_slot(quads);
        size_t offset = (size_t)quad * QUAD_SIZE;
        lane_scatter(self->states, offset, state_quad(self, quad), chosen & self->with_state);
    }
}

/// How a record holds a vector, since a vec3 has padding at some widths.
LANE_INLINE lane4 vec3_quad(vec3 v, lane fourth) {
    return quat_quad(quat_from_parts(v, fourth));
}

#endif
