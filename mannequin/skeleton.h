// The mannequin's joints, in metres. It rests in a T-pose, palms down, with +X to its left and no joint rotated.
#ifndef BORE_MANNEQUIN_SKELETON_H
#define BORE_MANNEQUIN_SKELETON_H

#include "frames.h"

typedef enum body_side {
    LEFT,
    RIGHT,
    SIDE_COUNT
} body_side;

typedef enum digit {
    THUMB,
    INDEX,
    MIDDLE,
    RING,
    LITTLE,
    DIGIT_COUNT
} digit;

enum {
    BONES_PER_DIGIT = 3,
    JOINT_NAME_SIZE = 32,
};

/// Parents come first. From EYE on these are the left side's joints; joint_on() gives the right side's.
enum {
    NO_PARENT = -1,
    ROOT,
    HIPS,
    SPINE_1,
    SPINE_2,
    SPINE_3,
    NECK,
    HEAD,
    EYE,
    CLAVICLE,
    UPPER_ARM,
    FOREARM,
    FOREARM_TWIST,
    HAND,
    THIGH,
    SHIN,
    FOOT,
    TOES,
    FIRST_DIGIT_BONE,
    JOINTS_PER_SIDE = FIRST_DIGIT_BONE + DIGIT_COUNT * BONES_PER_DIGIT - EYE,
    JOINT_COUNT = EYE + SIDE_COUNT * JOINTS_PER_SIDE,
};

LANE_FUNCTION int joint_on(body_side side, int left_joint) {
    return side == RIGHT && left_joint >= EYE ? left_joint + JOINTS_PER_SIDE : left_joint;
}

/// Bone 0 is at the knuckle.
LANE_FUNCTION int digit_joint(digit which, int bone) {
    return FIRST_DIGIT_BONE + (int)which * BONES_PER_DIGIT + bone;
}

/// Mirrors a vector that was given for the left side.
LANE_FUNCTION vec3 vec3_on(body_side side, vec3 left) {
    return (vec3){side == RIGHT ? -left.x : left.x, left.y, left.z};
}

void bore_figure_joint_name(int joint, char *name, size_t capacity);
int bore_figure_parent(int joint);
vec3 bore_figure_rest_position(int joint); ///< In model space.
vec3 bore_figure_rest_offset(int joint);   ///< From its parent.

/// From a bone's own joint to its far end, on the left hand at rest.
vec3 bore_figure_digit_bone(digit which, int bone);
float bore_figure_digit_radius(digit which, int bone);

#endif
