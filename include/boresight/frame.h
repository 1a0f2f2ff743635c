// Aim frames: a camera or a muzzle, turned and read in terms that mean the same in every space.
#ifndef BORESIGHT_FRAME_H
#define BORESIGHT_FRAME_H

#include "skeleton.h"

#ifdef __cplusplus
extern "C" {
#endif

/// At `position`, facing the space's forward axis and then turned.
BORE_API bore_frame bore_frame_at(const bore_space *space, bore_vec3 position, bore_angles turn_deg);

/// The frame turned about its own axes, at the same position. Its `forward` and `up` need only differ; the result's are
/// perpendicular unit vectors.
BORE_API bore_frame bore_frame_turn(const bore_space *space, bore_frame frame, bore_angles turn_deg);

/// A vector given along the frame's (forward, right, up), in the space's own axes; and back. Neither changes a length.
BORE_API bore_vec3 bore_frame_to_model(const bore_space *space, bore_frame frame, bore_offset offset);
BORE_API bore_offset bore_frame_from_model(const bore_space *space, bore_frame frame, bore_vec3 vector);

#ifdef __cplusplus
}
#endif

#endif
