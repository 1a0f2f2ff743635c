// Where a line crosses a body shape. Every shape is convex, so that is one stretch of it.
#ifndef BORE_AIM_CLEARANCE_CROSSING_H
#define BORE_AIM_CLEARANCE_CROSSING_H

#include "runtime/aim/clearance/shapes.h"
#include "runtime/ik/turning.h"

/// Distances along the line. It is empty where `enter` isn't less than `leave`.
typedef struct crossing {
    lane enter, leave;
} crossing;

LANE_INLINE crossing whole_line(void) {
    return (crossing){lane_of(-FLT_MAX), lane_of(FLT_MAX)};
}

/// Where |offset + t direction| < radius. The direction may be short, or zero.
LANE_INLINE crossing cross_round(vec3 offset, vec3 direction, float radius) {
    const float parallel_below = 1e-12F;
    lane per_square = 1.0F / lane_at_least(vec3_dot(direction, direction), parallel_below);
    lane nearest = -vec3_dot(offset, direction) * per_square;
    vec3 aside = vec3_along(offset, direction, nearest);
    lane half_squared = (radius * radius - vec3_dot(aside, aside)) * per_square;
    lane half = lane_sqrt(lane_at_least(half_squared, 0));
    return (crossing){nearest - half, nearest + half};
}

/// The part of `within` where height + t rise < 0.
LANE_INLINE crossing cut_by_plane(crossing within, lane height, lane rise) {
    const float parallel_below = 1e-12F;
    mask leaving = rise >= 0.0F;
    lane falling = height / lane_at_least(lane_abs(rise), parallel_below); // Where it crosses, if it is on its way in.
    return (crossing){lane_select(leaving, within.enter, lane_max(within.enter, falling)),
                      lane_select(leaving, lane_min(within.leave, -falling), within.leave)};
}

/// For two parts of one convex shape.
LANE_INLINE crossing joined(crossing a, crossing b) {
    mask has_a = a.enter < a.leave;
    mask has_b = b.enter < b.leave;
    return (crossing){lane_select(has_a & (mask_not(has_b) | (a.enter < b.enter)), a.enter, b.enter),
                      lane_select(has_a & (mask_not(has_b) | (a.leave > b.leave)), a.leave, b.leave)};
}

LANE_INLINE crossing cross_capsule(const bore_shape *shape, ray line) {
    vec3 offset = vec3_sub(line.origin, vec3_of(shape->start));
    crossing first_end = cross_round(offset, line.direction, shape->radius);
    if (shape->length == 0) {
        return first_end;
    }
    vec3 axis = vec3_of(shape->axis);
    lane height = vec3_dot(offset, axis);
    lane rise = vec3_dot(line.direction, axis);
    crossing other_end = cross_round(vec3_along(offset, axis, lane_of(-shape->length)), line.direction, shape->radius);
    crossing barrel =
        cross_round(vec3_along(offset, axis, -height), vec3_along(line.direction, axis, -rise), shape->radius);
    barrel = cut_by_plane(cut_by_plane(barrel, -height, -rise), height - shape->length, rise);
    return joined(joined(first_end, other_end), barrel);
}

/// The line is in the shape's coordinates, with a unit direction.
LANE_INLINE crossing cross_shape(const bore_shapes *shapes, const bore_shape *shape, ray line) {
    if (shape->plane_count == 0) {
        return cross_capsule(shape, line);
    }
    crossing within = whole_line();
    for (int32_t i = 0; i < shape->plane_count; i++) {
        const bore_plane *plane = &shapes->planes[shape->first_plane + i];
        vec3 normal = vec3_of(plane->normal);
        within = cut_by_plane(within, vec3_dot(line.origin, normal) - plane->offset, vec3_dot(line.direction, normal));
    }
    return within;
}

#endif
