// An animation curve: one number through time, which is counted in the file's ticks.
#ifndef BORE_IO_FBX_HELPER_CURVE_H
#define BORE_IO_FBX_HELPER_CURVE_H

#include "io/fbx/helper/objects.h"

/// The most keys that one node or mesh may need in a take: nine hours at 30 a second.
#define BORE_FBX_MOST_KEYS 1000000

/// A tangent. Its weight is how far its Bézier handle reaches, as a fraction of the time to the neighbouring key.
typedef struct bore_fbx_tangent {
    double slope; ///< For each tick.
    double weight;
} bore_fbx_tangent;

typedef struct bore_fbx_key {
    double ticks;
    float value;
    uint32_t flags; ///< The file's. They say how the curve goes on to the next key.
    bore_fbx_tangent in, out;
} bore_fbx_key;

/// How a curve goes on before its first key or after its last.
typedef struct bore_fbx_extrapolation {
    double type;   ///< The code of the file's letter.
    double cycles; ///< How often it repeats before it holds. May be infinite.
} bore_fbx_extrapolation;

typedef struct bore_fbx_curve {
    bore_fbx_key *keys; ///< The document owns them.
    size_t count;
    bore_fbx_extrapolation before, after;
} bore_fbx_curve;

typedef struct bore_fbx_range {
    double start, stop;
} bore_fbx_range;

bool bore_fbx_read_curve(bore_gltf *gltf, const bore_fbx_file *file, const bore_fbx_object *object,
                         bore_fbx_curve *curve, bore_error *error);

/// The curve must have a key.
double bore_fbx_curve_value(const bore_fbx_curve *curve, double ticks);

/// Adds, as doubles, the times within the range at which the curve has a key or repeats one.
bool bore_fbx_curve_times(const bore_fbx_curve *curve, bore_fbx_range range, bore_bytes *times, bore_error *error);

/// Refuses a take that needs more than BORE_FBX_MOST_KEYS. Returns false.
bool bore_fbx_fail_key_count(bore_error *error);

#endif
