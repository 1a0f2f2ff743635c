// What the rest of the core may ask of a skeleton, beyond its public functions.
#ifndef BORE_POSE_SKELETON_H
#define BORE_POSE_SKELETON_H

#include "boresight/skeleton.h"

/// One for each joint.
const int32_t *bore_skeleton_parents(const bore_skeleton *skeleton);

/// Every joint, depth first: each is followed at once by its descendants. Siblings keep the order of their indices.
const int32_t *bore_skeleton_order(const bore_skeleton *skeleton);

/// In bytes, in constant time.
size_t bore_skeleton_name_length(const bore_skeleton *skeleton, int32_t joint);

/// Whether `joint` is `ancestor` or lies under it, in constant time. False where either is BORE_NO_JOINT.
bool bore_skeleton_is_within(const bore_skeleton *skeleton, int32_t joint, int32_t ancestor);

/// From one joint's coordinates to model space. BORE_NO_JOINT gives the identity.
bore_matrix bore_joint_to_model(const int32_t *parents, const bore_transform *pose, int32_t joint);

/// In model space. BORE_NO_JOINT gives the origin.
bore_vec3 bore_skeleton_rest_position(const bore_skeleton *skeleton, int32_t joint);

/// Looks up a joint that a setting names. An empty reference gives BORE_NO_JOINT and succeeds. The error starts with
/// the setting's `key`.
bool bore_skeleton_resolve(const bore_skeleton *skeleton, const bore_joint *reference, const char *key, int32_t *joint,
                           bore_error *error);

#endif
