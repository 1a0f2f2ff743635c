// Asks for characters' records ahead of their use, since a crowd seldom fits in the nearer caches.
//
// A processor can wait for only so many lines at once, so a group asks for the next one's in parts, between its stages.
// Each part takes in every character, which lets the processor look their pages up together.
#ifndef BORE_AIM_PREFETCH_H
#define BORE_AIM_PREFETCH_H

#include "aim/dispatch.h"

/// Any address will do, even one past a record's end, where no pointer may go.
LANE_INLINE void prefetch(uintptr_t address) {
#if defined(__GNUC__) && !defined(__wasm__)
    __builtin_prefetch((const void *)address); // NOLINT(performance-no-int-to-ptr)
#else
    (void)address;
#endif
}

/// Asks for the line at `offset` in the record that `field` of each job points to.
LANE_INLINE void prefetch_line(const void *jobs, size_t field, size_t offset) {
#if defined(__GNUC__)
#pragma GCC unroll 16
#endif
    for (size_t i = 0; i < BORE_LANES; i++) {
        uintptr_t record;
        memcpy(&record, (const char *)jobs + i * sizeof(bore_job) + field, sizeof record);
        prefetch(record + offset);
    }
}

/// Every `step`th line of the first `size` bytes, starting with line `first`. A record may start anywhere in a line.
LANE_INLINE void prefetch_record(const void *jobs, size_t field, size_t size, size_t first, size_t step) {
    for (size_t at = first * BORE_CACHE_LINE; at < size + BORE_CACHE_LINE - 1; at += step * BORE_CACHE_LINE) {
        prefetch_line(jobs, field, at < size ? at : size - 1);
    }
}

// Below, `jobs` are BORE_LANES structs laid out as bore_job is, or NULL. They are taken to be like the present ones.

/// Every other line of the joints that the plan reads. `half` is 0 or 1.
LANE_INLINE void prefetch_poses(const void *jobs, const bore_plan *plan, int32_t half) {
    for (int32_t i = half; jobs && i < plan->line_count; i += 2) {
        prefetch_line(jobs, offsetof(bore_job, pose), plan->lines[i]);
    }
}

// Each of these takes the first `size` bytes. States come in halves, as poses do.

LANE_INLINE void prefetch_inputs(const void *jobs, size_t size) {
    if (jobs) {
        prefetch_record(jobs, offsetof(bore_job, input), size, 0, 1);
    }
}

LANE_INLINE void prefetch_states(const void *jobs, size_t size, size_t half) {
    if (jobs && bore_job_at(jobs, 0).state) {
        prefetch_record(jobs, offsetof(bore_job, state), size, half, 2);
    }
}

LANE_INLINE void prefetch_results(const void *jobs, size_t size) {
    if (jobs && bore_job_at(jobs, 0).result) {
        prefetch_record(jobs, offsetof(bore_job, result), size, 0, 1);
    }
}

#endif
