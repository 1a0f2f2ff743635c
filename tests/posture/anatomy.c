// A joint's turn is its rotation from the rest pose in model space, so no angle depends on the joint's own axes.
#include "anatomy.h"

#include "support/test.h"

#define HUMAN_ARM_M 0.55

static affine at_rest(const anatomy *self, int32_t joint) {
    return judge_joint(self->skeleton, bore_skeleton_rest_pose(self->skeleton), joint);
}

static double height_of(const anatomy *self, int32_t joint) {
    return point_dot(at_rest(self, joint).origin, self->up);
}

bool anatomy_within(const anatomy *self, int32_t joint, int32_t top) {
    while (joint != BORE_NO_JOINT && joint != top) {
        joint = bore_skeleton_parent(self->skeleton, joint);
    }
    return joint == top;
}

bool anatomy_in_arm(const anatomy *self, int32_t joint) {
    return anatomy_within(self, joint, self->arms[0].upper) || anatomy_within(self, joint, self->arms[1].upper);
}

bool anatomy_in_foot(const anatomy *self, int32_t joint) {
    return anatomy_within(self, joint, self->hips) && height_of(self, joint) < self->ankle_height;
}

static int32_t must_find(const bore_skeleton *skeleton, const bore_joint *reference) {
    int32_t joint = bore_skeleton_find(skeleton, reference->name, NULL);
    assert_int_not_equal(joint, BORE_NO_JOINT);
    return joint;
}

/// The nearest joint at or above `top` that has `joint` within it.
static int32_t meeting_of(const anatomy *self, int32_t top, int32_t joint) {
    while (top != BORE_NO_JOINT && !anatomy_within(self, joint, top)) {
        top = bore_skeleton_parent(self->skeleton, top);
    }
    assert_int_not_equal(top, BORE_NO_JOINT);
    return top;
}

static int32_t lowest_with_skin(const anatomy *self, const bool *owns_skin) {
    int32_t lowest = self->head;
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(self->skeleton); joint++) {
        lowest = owns_skin[joint] && height_of(self, joint) < height_of(self, lowest) ? joint : lowest;
    }
    return lowest;
}

anatomy anatomy_of(const bore_skeleton *skeleton, const bore_rig_def *rig, const bool *owns_skin) {
    const double ankle_share = 0.25; // Of the way from the toes to the hips: over any ankle, and under any knee.
    assert_int_equal(rig->arm_count, 2);
    anatomy self = {.skeleton = skeleton,
                    .forward = point_unit(point_in_space(&rig->space, 1, 0, 0)),
                    .up = point_unit(point_in_space(&rig->space, 0, 0, 1)),
                    .head = must_find(skeleton, &rig->eye.joint)};
    for (int side = 0; side < 2; side++) {
        const bore_arm_def *arm = &rig->arms[side];
        self.arms[side] = (anatomy_arm){must_find(skeleton, &arm->upper), must_find(skeleton, &arm->lower),
                                        must_find(skeleton, &arm->hand)};
    }
    int32_t toe = lowest_with_skin(&self, owns_skin);
    self.chest = meeting_of(&self, self.arms[0].upper, self.head);
    self.hips = meeting_of(&self, self.chest, toe);
    self.ankle_height = (1 - ankle_share) * height_of(&self, toe) + ankle_share * height_of(&self, self.hips);
    point elbow = at_rest(&self, self.arms[0].lower).origin;
    self.metre = (point_distance(at_rest(&self, self.arms[0].upper).origin, elbow) +
                  point_distance(at_rest(&self, self.arms[0].hand).origin, elbow)) /
                 HUMAN_ARM_M;
    return self;
}

static affine unscaled(affine m) {
    return (affine){point_unit(m.x), point_unit(m.y), point_unit(m.z), {0, 0, 0}};
}

static affine undo(affine m) {
    return affine_inverse(&m);
}

static affine product(affine outer, affine inner) {
    return (affine){
        affine_vector(&outer, inner.x), affine_vector(&outer, inner.y), affine_vector(&outer, inner.z), {0, 0, 0}};
}

static affine turn_of(const anatomy *self, const bore_transform *pose, int32_t joint) {
    return product(unscaled(judge_joint(self->skeleton, pose, joint)), undo(unscaled(at_rest(self, joint))));
}

/// The turn that `child` has when the whole body is turned to put `parent` back at rest.
static affine turn_against(const anatomy *self, const bore_transform *pose, int32_t child, int32_t parent) {
    return product(undo(turn_of(self, pose, parent)), turn_of(self, pose, child));
}

/// What is left of a turn about `axis`, once the shortest swing has put that axis back. The turn's quaternion is in
/// proportion to (the matrix's skew part, 1 + its trace).
static double twist_deg(affine turn, point axis) {
    point skew = {turn.y.z - turn.z.y, turn.z.x - turn.x.z, turn.x.y - turn.y.x};
    return 2 * atan2(point_dot(skew, axis), 1 + turn.x.x + turn.y.y + turn.z.z) / DEGREE;
}

joint_angles anatomy_angles(const anatomy *self, const bore_transform *pose) {
    affine waist = turn_against(self, pose, self->chest, self->hips);
    joint_angles angles = {
        .waist_twist_deg = fabs(twist_deg(waist, self->up)),
        .back_bend_deg = fmax(90 - point_angle_deg(affine_vector(&waist, self->forward), self->up), 0),
        .neck_twist_deg = fabs(twist_deg(turn_against(self, pose, self->head, self->chest), self->up)),
    };
    for (int side = 0; side < 2; side++) {
        const anatomy_arm *arm = &self->arms[side];
        point along = point_unit(point_sub(at_rest(self, arm->hand).origin, at_rest(self, arm->lower).origin));
        affine wrist = turn_against(self, pose, arm->hand, arm->lower);
        double roll_deg = twist_deg(wrist, along) + twist_deg(turn_against(self, pose, arm->lower, arm->upper), along);
        angles.wrist_bend_deg = fmax(angles.wrist_bend_deg, point_angle_deg(along, affine_vector(&wrist, along)));
        angles.forearm_twist_deg = fmax(angles.forearm_twist_deg, fabs(remainder(roll_deg, 360)));
    }
    return angles;
}
