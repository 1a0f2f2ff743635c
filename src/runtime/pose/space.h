// A space's axes as vectors.
#ifndef BORE_POSE_SPACE_H
#define BORE_POSE_SPACE_H

#include "boresight/skeleton.h"
#include "math/angles.h"
#include "settings/table.h"

extern const bore_table bore_space_table;

/// Zero for a number that is no axis.
LANE_INLINE bore_vec3 bore_axis_vector(bore_axis axis) {
    static const bore_vec3 vectors[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {0, 0, 0}};
    const unsigned none = BORE_NEGATIVE_Z + 1;
    return vectors[(unsigned)axis < none ? (unsigned)axis : none];
}

/// 1 where right is forward x up, as in glTF and Godot; -1 in Unity and Unreal.
float bore_space_handedness(const bore_space *space);

bore_axes bore_space_axes(const bore_space *space);

/// Checks that the three axes differ and the unit is in range.
bool bore_space_check(const bore_space *space, bore_error *error);

#endif
