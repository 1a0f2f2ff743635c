// Writes debug shapes to the caller's buffer.
#ifndef BORE_AIM_DEBUG_SKETCH_H
#define BORE_AIM_DEBUG_SKETCH_H

#include "boresight/debug.h"
#include "runtime/aim/clearance/shapes.h"
#include "runtime/pose/joints.h"

/// Positions are measured from `origin`.
typedef struct bore_sketch {
    bore_debug_shape *shapes;
    size_t capacity, count;
    vec3 origin;
    float size; ///< The scale, in the rig's units.
    bore_debug_role role;
} bore_sketch;

void bore_sketch_point(bore_sketch *self, vec3 position);
void bore_sketch_line(bore_sketch *self, vec3 start, vec3 end);

/// The path of `start` as it turns by `angle` about the unit `axis` through `centre`.
void bore_sketch_arc(bore_sketch *self, vec3 centre, vec3 axis, vec3 start, float angle);

/// Forward, right and up.
void bore_sketch_axes(bore_sketch *self, rigid pose, float handedness);

/// The edges of the directions from `pose` that lie within ranges of yaw and pitch.
void bore_sketch_window(bore_sketch *self, rigid pose, float handedness, bore_angles min, bore_angles max,
                        float radius_m);

/// The rim of the directions within `angle` of the unit `direction`.
void bore_sketch_cone(bore_sketch *self, vec3 apex, vec3 direction, float angle, float radius_m);

/// Its twelve edges. `centre` and `half_size` are in the coordinates of `pose`.
void bore_sketch_box(bore_sketch *self, rigid pose, vec3 centre, vec3 half_size);

void bore_sketch_body_shape(bore_sketch *self, const bore_shapes *shapes, const bore_shape *shape, const placed *joint);

#endif
