// Builds the benchmark's skeleton, with the joints that game characters commonly have.
#include "humanoid.h"

enum {
    FINGERS = 5,
    JOINTS_PER_FINGER = 4,
};

static const float right_side = -1, left_side = 1;

static int32_t add_joint(humanoid *body, int32_t parent, float x, float y, float z) {
    body->parents[body->joint_count] = parent;
    body->rest_pose[body->joint_count] = (bore_transform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
    return body->joint_count++;
}

static arm_joints add_arm(humanoid *body, int32_t chest, float side) {
    arm_joints arm;
    int32_t clavicle = add_joint(body, chest, side * 0.05F, 0.15F, 0);
    arm.upper = add_joint(body, clavicle, side * 0.13F, 0, 0);
    arm.lower = add_joint(body, arm.upper, side * 0.29F, 0, 0);
    arm.hand = add_joint(body, arm.lower, side * 0.27F, 0, 0);
    for (int finger = 0; finger < FINGERS; finger++) {
        int32_t joint = add_joint(body, arm.hand, side * 0.09F, 0, 0.04F - 0.02F * (float)finger);
        for (int i = 1; i < JOINTS_PER_FINGER; i++) {
            joint = add_joint(body, joint, side * 0.03F, 0, 0);
        }
    }
    return arm;
}

static leg_joints add_leg(humanoid *body, int32_t hips, float side) {
    int32_t thigh = add_joint(body, hips, side * 0.09F, -0.06F, 0);
    int32_t shin = add_joint(body, thigh, 0, -0.43F, 0);
    int32_t foot = add_joint(body, shin, 0, -0.42F, 0);
    int32_t toe = add_joint(body, foot, 0, -0.07F, 0.13F);
    add_joint(body, toe, 0, 0, 0.07F);
    return (leg_joints){thigh, shin, foot};
}

humanoid humanoid_make(void) {
    humanoid body = {0};
    int32_t hips = add_joint(&body, BORE_NO_JOINT, 0, 0.98F, 0);
    int32_t waist = add_joint(&body, hips, 0, 0.1F, 0);
    int32_t ribs = add_joint(&body, waist, 0, 0.11F, 0);
    int32_t chest = add_joint(&body, ribs, 0, 0.12F, 0);
    int32_t neck = add_joint(&body, chest, 0, 0.19F, 0);
    int32_t head = add_joint(&body, neck, 0, 0.1F, 0.02F);
    body.crown = add_joint(&body, head, 0, 0.19F, 0);
    body.spine[0] = waist;
    body.spine[1] = ribs;
    body.spine[2] = chest;
    body.hips = hips;
    body.neck = neck;
    body.head = head;
    body.arms[0] = add_arm(&body, chest, right_side);
    body.arms[1] = add_arm(&body, chest, left_side);
    body.legs[0] = add_leg(&body, hips, right_side);
    body.legs[1] = add_leg(&body, hips, left_side);
    body.gun = add_joint(&body, body.arms[0].hand, 0, 0.02F, 0.06F);
    body.muzzle = (bore_vec3){0, 0.07F, 0.55F};
    return body;
}

static int32_t place_of(const int32_t *places, int32_t joint) {
    return joint == BORE_NO_JOINT ? BORE_NO_JOINT : places[joint];
}

humanoid humanoid_cut(const humanoid *whole, const bool *kept, int32_t *sources) {
    humanoid part = {.muzzle = whole->muzzle};
    int32_t places[JOINT_COUNT];
    for (int32_t joint = 0; joint < JOINT_COUNT; joint++) {
        places[joint] = kept[joint] ? part.joint_count : BORE_NO_JOINT;
        if (kept[joint]) {
            part.parents[part.joint_count] = place_of(places, whole->parents[joint]);
            part.rest_pose[part.joint_count] = whole->rest_pose[joint];
            sources[part.joint_count++] = joint;
        }
    }
    for (int i = 0; i < SPINE_COUNT; i++) {
        part.spine[i] = places[whole->spine[i]];
    }
    for (int i = 0; i < ARM_COUNT; i++) {
        const arm_joints *arm = &whole->arms[i];
        part.arms[i] = (arm_joints){places[arm->upper], places[arm->lower], places[arm->hand]};
    }
    for (int i = 0; i < LEG_COUNT; i++) {
        const leg_joints *leg = &whole->legs[i];
        part.legs[i] = (leg_joints){places[leg->thigh], places[leg->shin], places[leg->foot]};
    }
    part.hips = places[whole->hips];
    part.neck = places[whole->neck];
    part.head = places[whole->head];
    part.crown = places[whole->crown];
    part.gun = places[whole->gun];
    return part;
}

static void mark_with_ancestors(const humanoid *body, int32_t joint, bool *marks) {
    for (; joint != BORE_NO_JOINT; joint = body->parents[joint]) {
        marks[joint] = true;
    }
}

void humanoid_mark_aimed(const humanoid *body, bool *marks) {
    mark_with_ancestors(body, body->gun, marks);
    for (int i = 0; i < ARM_COUNT; i++) {
        mark_with_ancestors(body, body->arms[i].hand, marks);
    }
}
