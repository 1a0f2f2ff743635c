// BoresightPose: one character's pose, and the bones and nodes that its joints are copied from and to.
#ifndef BORE_GODOT_POSE_H
#define BORE_GODOT_POSE_H

#include "classes/model.h"

/// Where a joint is in the scene.
typedef struct joint_link {
    uint64_t object_id; ///< Of a skeleton or a node; 0 for a joint that stays at rest.
    int32_t bone;       ///< -1 for a node.
    /// A skeleton undoes its modifiers after each frame, and blends them by their influence. Other joints need both
    /// done.
    bool is_undone_by_godot;
    bool is_changed; ///< The scene holds `shown` in place of `animated`.
    bore_transform animated, shown;
    gd_transform own, seen; ///< A node's transform as it was animated, and when it was last read or written.
} joint_link;

typedef struct pose {
    gd_instance instance;
    model *model;
    int32_t joint_count;
    joint_link *links;
    bore_transform *joints;  ///< Each at its own index, for a solver to change.
    bore_transform *compact; ///< Room for as many, for a solver that takes them side by side.
    bore_matrix *matrices;
    int32_t *all_joints;
    int32_t changed_count;
} pose;

extern const gd_class pose_class;

bore_joint_list pose_all_joints(const pose *self);

/// Fills in those joints as they were animated.
void pose_read(pose *self, bore_joint_list joints);

/// Shows those of them that differ from what the scene holds. They must have been read in this frame.
void pose_write(pose *self, bore_joint_list joints, float influence);

/// The same two, for `compact`, which holds those joints in that order.
void pose_read_compact(pose *self, bore_joint_list joints);
void pose_write_compact(pose *self, bore_joint_list joints, float influence);

/// Puts back what was animated, wherever Godot doesn't do that itself.
void pose_restore(pose *self);

/// Whether the joint, as it was last read, is as the rest pose has it.
bool pose_is_at_rest(const pose *self, int32_t joint);

#endif
