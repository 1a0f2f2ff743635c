// Asks for characters' records ahead of their use, since a crowd seldom fits in the nearer caches.
//
// A processor can wait for only so many lines at once, and may drop a request past that. So a group asks for the next
// one's a line at a time, as it works through its own. Each time takes in every character, which lets the processor
// look their pages up together.
#ifndef BORE_BATCH_PREFETCH_H
#define BORE_BATCH_PREFETCH_H

#include "runtime/batch/dispatch.h"

/// Any address will do, even one past a record's end, where no pointer may go.
LANE_INLINE void prefetch(uintptr_t address) {
#if defined(BORE_HAS_GNU_EXTENSIONS) && !defined(__wasm__)
    __builtin_prefetch((const void *)address); // NOLINT(performance-no-int-to-ptr)
#else
    (void)address;
#endif
}

/// Every line of a record.
LANE_INLINE void prefetch_bytes(const void *record, size_t size) {
    uintptr_t start = (uintptr_t)record;
    for (uintptr_t line = start - start % BORE_CACHE_LINE; line < start + size; line += BORE_CACHE_LINE) {
        prefetch(line);
    }
}

// Below, `jobs` are BORE_LANES structs laid out as bore_job is. They are taken to be like the present ones.

/// Asks for the line at `offset` in the record that `field` of each job points to. It must be inlined: gcc takes a
/// function that only prefetches to have no effect, and drops the call.
LANE_INLINE void prefetch_line(const void *jobs, size_t field, size_t offset) {
#if defined(BORE_HAS_GNU_EXTENSIONS)
#pragma GCC unroll 16
#endif
    for (size_t i = 0; i < BORE_LANES; i++) {
        uintptr_t record;
        memcpy(&record, (const char *)jobs + i * sizeof(bore_job) + field, sizeof record);
        prefetch(record + offset);
    }
}

// These do nothing where `jobs` is NULL.

/// The plan's lines from `first`, up to but not including `end`.
LANE_INLINE void prefetch_poses(const void *jobs, const bore_plan *plan, int32_t first, int32_t end) {
    for (int32_t i = first; jobs && i < end && i < plan->line_count; i++) {
        prefetch_line(jobs, offsetof(bore_job, pose), plan->lines[i]);
    }
}

/// The first `size` bytes of a record, which may start anywhere in a line.
LANE_INLINE void prefetch_record(const void *jobs, size_t field, size_t size) {
    for (size_t at = 0; at < size + BORE_CACHE_LINE - 1; at += BORE_CACHE_LINE) {
        prefetch_line(jobs, field, at < size ? at : size - 1);
    }
}

enum {
    MOST_LINES_WANTED = 32
};

/// Lines of the next group's inputs, states and results, to ask for one at a time.
typedef struct prefetch_list {
    uint32_t count, next;
    struct {
        uint16_t field, offset;
    } lines[MOST_LINES_WANTED];
} prefetch_list;

/// Lists the first `size` bytes of a record, but for its first line.
LANE_INLINE void prefetch_later(prefetch_list *list, size_t field, size_t size) {
    for (size_t at = BORE_CACHE_LINE; at < size + BORE_CACHE_LINE - 1 && list->count < MOST_LINES_WANTED;
         at += BORE_CACHE_LINE) {
        list->lines[list->count].field = (uint16_t)field;
        list->lines[list->count++].offset = (uint16_t)(at < size ? at : size - 1);
    }
}

LANE_INLINE void prefetch_next(prefetch_list *list, const void *jobs) {
    if (BORE_LANES > 1 && list->next < list->count) {
        prefetch_line(jobs, list->lines[list->next].field, list->lines[list->next].offset);
        list->next++;
    }
}

LANE_INLINE void prefetch_rest(prefetch_list *list, const void *jobs) {
    while (BORE_LANES > 1 && list->next < list->count) {
        prefetch_next(list, jobs);
    }
}

#endif
