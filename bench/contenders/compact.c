// Copies poses between the crowd and their compact form. None of this is timed.
#include "contenders/compact.h"

#include <stdlib.h>
#include <string.h>

static size_t pose_bytes(const compact_crowd *cut) {
    return (size_t)cut->people->size * (size_t)cut->body.joint_count * sizeof *cut->poses;
}

bool compact_make(compact_crowd *cut, crowd *people) {
    bool kept[JOINT_COUNT] = {false};
    humanoid_mark_aimed(&people->body, kept);
    cut->people = people;
    cut->body = humanoid_cut(&people->body, kept, cut->sources);
    cut->animated = malloc(pose_bytes(cut));
    cut->poses = malloc(pose_bytes(cut));
    if (!cut->animated || !cut->poses) {
        return false;
    }
    bore_transform *next = cut->animated;
    for (int i = 0; i < people->size; i++) {
        for (int32_t joint = 0; joint < cut->body.joint_count; joint++) {
            *next++ = people->animated[i][cut->sources[joint]];
        }
    }
    return true;
}

void compact_release(compact_crowd *cut) {
    free(cut->animated);
    free(cut->poses);
}

void compact_animate(void *context) {
    const compact_crowd *cut = context;
    memcpy(cut->poses, cut->animated, pose_bytes(cut));
}

void compact_hand_over_poses(void *context) {
    const compact_crowd *cut = context;
    for (int i = 0; i < cut->people->size; i++) {
        for (int32_t joint = 0; joint < cut->body.joint_count; joint++) {
            cut->people->poses[i][cut->sources[joint]] = compact_pose(cut, i)[joint];
        }
    }
}
