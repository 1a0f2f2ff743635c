// Blending poses, for hosts that have no animation system: cross-fades, and a weapon's clip layered over locomotion.
#ifndef BORESIGHT_BLEND_H
#define BORESIGHT_BLEND_H

#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Moves each of `pose`'s transforms toward `other`'s by `weight`. At 0 and 1 the result is that pose's own bits.
BORE_API void bore_pose_blend(bore_transform *pose, const bore_transform *other, float weight, int32_t joint_count);

/// A compiled bore_mask_def (rig.h). Immutable, so any number of threads may share it.
typedef struct bore_mask bore_mask;

/// One that takes every joint. Set-up proposes one for the upper body, in its rig.
BORE_API bore_mask_def bore_default_mask_def(void);

/// `allocator` may be NULL. The mask keeps no pointer to the skeleton. For `keep_tilt`, up is the axis nearest to the
/// line of the listed joints in the rest pose.
BORE_API bore_mask *bore_mask_create(const bore_skeleton *skeleton, const bore_mask_def *def,
                                     const bore_allocator *allocator, bore_error *error);
BORE_API void bore_mask_destroy(bore_mask *joint_mask);

/// Layers `layer` over `pose`, each joint by its weight in the mask times `weight`. Never allocates.
/// In model space it is the listed joints that turn there; those under them blend locally. Weight 0 keeps the bits.
/// With `keep_tilt`, sample `layer` over the rest pose: over `pose`, it would hold the tilt already.
BORE_API void bore_mask_layer(const bore_mask *joint_mask, bore_transform *pose, const bore_transform *layer,
                              float weight);

#ifdef __cplusplus
}
#endif

#endif
