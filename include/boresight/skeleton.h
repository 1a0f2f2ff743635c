// A hierarchy of joints, the space that it stands in, and how settings name its joints.
#ifndef BORESIGHT_SKELETON_H
#define BORESIGHT_SKELETON_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_NO_JOINT = -1,
    BORE_MAX_JOINTS = 65535,
};

typedef enum bore_axis {
    BORE_POSITIVE_X,
    BORE_NEGATIVE_X,
    BORE_POSITIVE_Y,
    BORE_NEGATIVE_Y,
    BORE_POSITIVE_Z,
    BORE_NEGATIVE_Z,
} bore_axis;

/// Which way the character faces in model space, the space of the skeleton's roots. The three axes must differ; either
/// handedness works.
typedef struct bore_space {
    bore_axis forward, right, up;
    float units_per_metre;
} bore_space;

BORE_API bore_space bore_space_gltf(void);   ///< Forward +Z, right -X, up +Y, metres.
BORE_API bore_space bore_space_godot(void);  ///< Forward -Z, right +X, up +Y, metres.
BORE_API bore_space bore_space_unity(void);  ///< Forward +Z, right +X, up +Y, metres.
BORE_API bore_space bore_space_unreal(void); ///< Forward +X, right +Y, up +Z, centimetres.

/// Turns (forward, right, up) into the space's own axes, and back. Neither changes a length.
BORE_API bore_vec3 bore_space_to_model(const bore_space *space, bore_offset offset);
BORE_API bore_offset bore_space_from_model(const bore_space *space, bore_vec3 vector);

/// A joint as settings name it: "hand.r", a path such as "forearm.r/hand" where names repeat, or "#12" for an index.
/// Empty means none. A name still matches in another letter case, or after an importer has dropped dots and colons.
typedef struct bore_joint {
    char name[128];
} bore_joint;

BORE_API bore_joint bore_joint_named(const char *name);
BORE_API bore_joint bore_joint_at(int32_t index);

typedef struct bore_skeleton_def {
    int32_t joint_count;
    const int32_t *parents;          ///< BORE_NO_JOINT for a root. Joints come in any order.
    const char *const *names;        ///< Optional, as is each name.
    const bore_transform *rest_pose; ///< Tells which way a straight elbow bends.
    bore_allocator allocator;
} bore_skeleton_def;

/// Immutable, so any number of threads may share it.
typedef struct bore_skeleton bore_skeleton;

BORE_API bore_skeleton_def bore_default_skeleton_def(void);

/// Copies the definition's arrays. Returns NULL for a cycle, a parent out of range or a non-finite rest pose.
BORE_API bore_skeleton *bore_skeleton_create(const bore_skeleton_def *def, bore_error *error);
BORE_API void bore_skeleton_destroy(bore_skeleton *skeleton);

BORE_API int32_t bore_skeleton_joint_count(const bore_skeleton *skeleton);
BORE_API int32_t bore_skeleton_parent(const bore_skeleton *skeleton, int32_t joint);
BORE_API const char *bore_skeleton_name(const bore_skeleton *skeleton, int32_t joint); ///< "" where it has none.
BORE_API const bore_transform *bore_skeleton_rest_pose(const bore_skeleton *skeleton);

/// The index of the joint that `name` stands for (see bore_joint). Where there is none, or several, returns
/// BORE_NO_JOINT with an error that lists the nearest names or the paths that tell them apart.
BORE_API int32_t bore_skeleton_find(const bore_skeleton *skeleton, const char *name, bore_error *error);

/// The shortest reference that finds `joint` again; empty for BORE_NO_JOINT.
BORE_API bore_joint bore_skeleton_reference(const bore_skeleton *skeleton, int32_t joint);

/// Fills `matrices`, one a joint, with each joint's transform to model space.
BORE_API void bore_skeleton_to_model(const bore_skeleton *skeleton, const bore_transform *pose, bore_matrix *matrices);

/// Indices of joints, in ascending order, owned by the solver that returned them.
typedef struct bore_joint_list {
    const int32_t *joints;
    int32_t count;
} bore_joint_list;

#ifdef __cplusplus
}
#endif

#endif
