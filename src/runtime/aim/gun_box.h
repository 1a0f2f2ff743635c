// One of the gun's solids, as it is compiled.
#ifndef BORE_AIM_GUN_BOX_H
#define BORE_AIM_GUN_BOX_H

#include "math/vec3.h"

/// A part of the gun, in the muzzle's coordinates.
typedef struct bore_gun_box {
    bore_vec3 centre, half_size;
} bore_gun_box;

LANE_INLINE lane squared_distance_to_box(const bore_gun_box *box, vec3 point) {
    vec3 offset = vec3_sub(point, vec3_of(box->centre));
    vec3 beyond = {lane_at_least(lane_abs(offset.x) - box->half_size.x, 0),
                   lane_at_least(lane_abs(offset.y) - box->half_size.y, 0),
                   lane_at_least(lane_abs(offset.z) - box->half_size.z, 0)};
    return vec3_dot(beyond, beyond);
}

#endif
