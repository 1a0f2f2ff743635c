// Between Godot's Transform3D and the library's transforms, matrices and frames.
#ifndef BORE_GODOT_TRANSFORMS_H
#define BORE_GODOT_TRANSFORMS_H

#include "engine/interface.h"

#include <boresight/base.h>

gd_transform gd_from_matrix(bore_matrix matrix);
bore_matrix gd_to_matrix(const gd_transform *transform);

/// A frame faces along -Z, as a camera does.
gd_transform gd_from_frame(bore_frame frame);
bore_frame gd_to_frame(const gd_transform *transform);

gd_transform gd_from_parts(bore_transform parts);

/// Shear is lost, and a mirror negates all three scales. A flattened basis has no rotation, so it gets `rotation`.
bore_transform gd_to_parts(const gd_transform *transform, bore_quat rotation);

#endif
