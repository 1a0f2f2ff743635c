// The body's shapes as they are compiled: a capsule, of which a sphere is one with no length, or the inside of some
// planes.
#ifndef BORE_AIM_CLEARANCE_SHAPES_H
#define BORE_AIM_CLEARANCE_SHAPES_H

#include "boresight/rig.h"
#include "runtime/pose/plan.h"
#include "runtime/pose/rows.h"

enum {
    BORE_MAX_PLANES = 512
};

/// Inside is where dot(normal, point) < offset.
typedef struct bore_plane {
    bore_vec3 normal;
    float offset;
    float per_height; ///< 1 over its distance from the shape's `start`.
} bore_plane;

/// In the coordinates of the joint in `slot`.
typedef struct bore_shape {
    int16_t slot;
    int16_t first_plane, plane_count; ///< None for a capsule.
    bool is_on_leg;
    bore_vec3 start, axis; ///< With planes, `start` is a point well inside them.
    float length, radius;  ///< With planes, `radius` is that of a sphere about `start` which holds the shape.
    bore_vec3 per_reach;   ///< 1 over each half axis of an ellipsoid about `start` which holds a hull; otherwise 0.
} bore_shape;

typedef struct bore_shapes {
    int32_t count, plane_count;
    bore_shape at[BORE_MAX_SHAPES];
    bore_plane planes[BORE_MAX_PLANES];
} bore_shapes;

extern const bore_table bore_shape_table;

/// Checks a shape and adds it, with no slot yet. Returns its joint.
int32_t bore_add_shape(bore_planner *planner, bore_shapes *shapes, const bore_shape_def *def);

#endif
