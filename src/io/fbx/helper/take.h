// A take, which FBX also calls an animation stack: layers of curves that drive objects' properties.
#ifndef BORE_IO_FBX_HELPER_TAKE_H
#define BORE_IO_FBX_HELPER_TAKE_H

#include "io/fbx/helper/curve.h"
#include "io/fbx/helper/euler.h"

/// The properties that a take can move. A node's come first.
typedef enum bore_fbx_channel {
    BORE_FBX_TRANSLATION,
    BORE_FBX_ROTATION,
    BORE_FBX_SCALING,
    BORE_FBX_ROTATION_OFFSET,
    BORE_FBX_ROTATION_PIVOT,
    BORE_FBX_PRE_ROTATION,
    BORE_FBX_POST_ROTATION,
    BORE_FBX_SCALING_OFFSET,
    BORE_FBX_SCALING_PIVOT,
    BORE_FBX_DEFORM_PERCENT, ///< Of a morph channel.
    BORE_FBX_CHANNEL_COUNT,
    BORE_FBX_ANY_CHANNEL = BORE_FBX_CHANNEL_COUNT,
} bore_fbx_channel;

/// An object's channels at one moment. A scalar is the first of its three.
typedef struct bore_fbx_values {
    double of[BORE_FBX_CHANNEL_COUNT][3];
} bore_fbx_values;

/// Zeroed, it moves nothing, and so gives the rest pose.
typedef struct bore_fbx_take {
    const bore_fbx_object *stack;
    bore_fbx_range range;
    double ticks_per_second;
    bore_bytes drivers; ///< take.c's own, sorted by object and then by layer.
    char *refusal;      ///< Why it can't be played, or NULL.
} bore_fbx_take;

bore_fbx_values bore_fbx_rest_values(const bore_fbx_object *object);

/// Fills in a take that has only its `stack`. Free `drivers` whether or not this succeeds.
bool bore_fbx_read_take(bore_gltf *gltf, const bore_fbx_file *file, bore_fbx_take *take, bore_error *error);

/// Changes an object's rest values to those at a time.
void bore_fbx_evaluate(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_order order, double ticks,
                       bore_fbx_values *values);

/// Whether a layer gives the channel a value, and whether it does so by keys.
bool bore_fbx_is_driven(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel);
bool bore_fbx_is_keyed(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel);

/// Whether it has keys about as often as frames, as when an exporter bakes it.
bool bore_fbx_is_baked(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel);

/// Adds, as doubles, the times within the take at which the channel may jump or turn a corner.
bool bore_fbx_key_times(const bore_fbx_take *take, const bore_fbx_object *object, bore_fbx_channel channel,
                        bore_bytes *times, bore_error *error);

// constraints.c
/// Fails where part of the take's motion is left for a constraint, or the like, to work out.
bool bore_fbx_check_constraints(const bore_fbx_file *file, const bore_fbx_take *take, bore_error *error);

#endif
