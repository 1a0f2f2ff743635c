// Builds the benchmark's skeleton, with the joints that game characters commonly have.
#include "humanoid.h"

enum {
    FINGERS = 5,
    JOINTS_PER_FINGER = 4,
};

static const float right_side = -1, left_side = 1;

typedef struct builder {
    humanoid body;
    int32_t count;
} builder;

static int32_t add_joint(builder *build, int32_t parent, float x, float y, float z) {
    build->body.parents[build->count] = parent;
    build->body.rest_pose[build->count] = (bore_transform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
    return build->count++;
}

static arm_joints add_arm(builder *build, int32_t chest, float side) {
    arm_joints arm;
    int32_t clavicle = add_joint(build, chest, side * 0.05F, 0.15F, 0);
    arm.upper = add_joint(build, clavicle, side * 0.13F, 0, 0);
    arm.lower = add_joint(build, arm.upper, side * 0.29F, 0, 0);
    arm.hand = add_joint(build, arm.lower, side * 0.27F, 0, 0);
    for (int finger = 0; finger < FINGERS; finger++) {
        int32_t joint = add_joint(build, arm.hand, side * 0.09F, 0, 0.04F - 0.02F * (float)finger);
        for (int i = 1; i < JOINTS_PER_FINGER; i++) {
            joint = add_joint(build, joint, side * 0.03F, 0, 0);
        }
    }
    return arm;
}

static leg_joints add_leg(builder *build, int32_t hips, float side) {
    int32_t thigh = add_joint(build, hips, side * 0.09F, -0.06F, 0);
    int32_t shin = add_joint(build, thigh, 0, -0.43F, 0);
    int32_t foot = add_joint(build, shin, 0, -0.42F, 0);
    int32_t toe = add_joint(build, foot, 0, -0.07F, 0.13F);
    add_joint(build, toe, 0, 0, 0.07F);
    return (leg_joints){thigh, shin, foot};
}

humanoid humanoid_make(void) {
    builder build = {0};
    int32_t hips = add_joint(&build, BORE_NO_JOINT, 0, 0.98F, 0);
    int32_t waist = add_joint(&build, hips, 0, 0.1F, 0);
    int32_t ribs = add_joint(&build, waist, 0, 0.11F, 0);
    int32_t chest = add_joint(&build, ribs, 0, 0.12F, 0);
    int32_t neck = add_joint(&build, chest, 0, 0.19F, 0);
    int32_t head = add_joint(&build, neck, 0, 0.1F, 0.02F);
    build.body.crown = add_joint(&build, head, 0, 0.19F, 0);
    build.body.spine[0] = waist;
    build.body.spine[1] = ribs;
    build.body.spine[2] = chest;
    build.body.hips = hips;
    build.body.neck = neck;
    build.body.head = head;
    build.body.arms[0] = add_arm(&build, chest, right_side);
    build.body.arms[1] = add_arm(&build, chest, left_side);
    build.body.legs[0] = add_leg(&build, hips, right_side);
    build.body.legs[1] = add_leg(&build, hips, left_side);
    build.body.gun = add_joint(&build, build.body.arms[0].hand, 0, 0.02F, 0.06F);
    build.body.muzzle = (bore_vec3){0, 0.07F, 0.55F};
    return build.body;
}
