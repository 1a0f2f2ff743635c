// A space's axes as vectors.
#ifndef BORE_POSE_SPACE_H
#define BORE_POSE_SPACE_H

#include "boresight/skeleton.h"
#include "math/angles.h"
#include "settings/table.h"

extern const bore_table bore_space_table;

bore_vec3 bore_axis_vector(bore_axis axis);

/// 1 where right is forward x up, as in glTF and Godot; -1 in Unity and Unreal.
float bore_space_handedness(const bore_space *space);

bore_axes bore_space_axes(const bore_space *space);

/// Checks that the three axes differ and the unit is in range.
bool bore_space_check(const bore_space *space, bore_error *error);

#endif
