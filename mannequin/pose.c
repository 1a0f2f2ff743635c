// Forward kinematics, and two-bone inverse kinematics.
#include "pose.h"

void bore_figure_rest(figure_pose *pose) {
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        pose->joints[joint] = rigid_at(bore_figure_rest_offset(joint));
    }
}

rigid bore_figure_locate(const figure_pose *pose, int joint) {
    rigid placed = rigid_at(vec3_zero());
    for (; joint != NO_PARENT; joint = bore_figure_parent(joint)) {
        placed = rigid_after(pose->joints[joint], placed);
    }
    return placed;
}

void bore_figure_orient(figure_pose *pose, int joint, quat rotation) {
    quat parent = bore_figure_locate(pose, bore_figure_parent(joint)).rotation;
    pose->joints[joint].rotation = quat_normalize(quat_mul(quat_inverse(parent), rotation));
}

static quat carry_bone(vec3 rest_bone, vec3 rest_hinge, vec3 bone, vec3 hinge) {
    return quat_mul(quat_along(bone, hinge), quat_inverse(quat_along(rest_bone, rest_hinge)));
}

// The bones and the line from the limb's root to the goal make a triangle. The law of cosines gives how far along that
// line the middle joint is, and Pythagoras how far off it.
void bore_figure_reach(figure_pose *pose, int end, rigid goal, vec3 bend_towards) {
    int lower = bore_figure_parent(end);
    int upper = bore_figure_parent(lower);
    vec3 rest_upper = bore_figure_rest_offset(lower);
    vec3 rest_lower = bore_figure_rest_offset(end);
    float upper_squared = vec3_dot(rest_upper, rest_upper);

    vec3 span = vec3_sub(goal.position, bore_figure_locate(pose, upper).position);
    vec3 direction = vec3_normalize(span);
    float along = (upper_squared - vec3_dot(rest_lower, rest_lower) + vec3_dot(span, span)) / (2 * vec3_length(span));
    float off = lane_sqrt(lane_at_least(upper_squared - along * along, 0));
    vec3 outwards = vec3_normalize(vec3_reject(bend_towards, direction));
    vec3 upper_bone = vec3_along(vec3_scale(direction, along), outwards, off);

    vec3 rest_hinge = vec3_cross(rest_upper, rest_lower);
    vec3 hinge = vec3_cross(outwards, direction);
    bore_figure_orient(pose, upper, carry_bone(rest_upper, rest_hinge, upper_bone, hinge));
    bore_figure_orient(pose, lower, carry_bone(rest_lower, rest_hinge, vec3_sub(span, upper_bone), hinge));
    bore_figure_orient(pose, end, goal.rotation);
}
