// Turns motion that can be evaluated at any time into linear keys, with as many as it takes to follow it.
#ifndef BORE_IO_FBX_HELPER_SAMPLER_H
#define BORE_IO_FBX_HELPER_SAMPLER_H

#include "io/fbx/helper/take.h"

/// Some floats that change through a take. Each function is given `subject`.
typedef struct bore_fbx_motion {
    const void *subject;
    size_t width;
    void (*evaluate)(const void *subject, double ticks, float *value);
    /// Whether `value` is near enough to the blend of the other two.
    bool (*is_between)(const void *subject, const float *from, const float *to, float fraction, const float *value);
    /// Optional. Whether to blend straight from one time to the other, whatever lies between.
    bool (*cuts_across)(const void *subject, double from_ticks, double to_ticks);
} bore_fbx_motion;

/// Both are of floats. Zeroed, it is empty.
typedef struct bore_fbx_samples {
    bore_bytes times_s;
    bore_bytes values;
} bore_fbx_samples;

/// Sorts doubles, and returns how many are left without repeats.
size_t bore_fbx_sort_times(bore_bytes *times);

/// `corners` holds, as doubles in any order, the times within the take at which the motion may not be smooth. The
/// samples run from 0, the take's start, to its length. Free them whether or not this succeeds.
bool bore_fbx_sample(bore_gltf *gltf, const bore_fbx_take *take, const bore_fbx_motion *motion, bore_bytes *corners,
                     bore_fbx_samples *samples, bore_error *error);

#endif
