// Builds a chest, two arms and a rifle in code, and keeps the rifle on a target that flies past.
#include <boresight/boresight.h>

#include <stdio.h>
#include <string.h>

enum {
    CHEST,
    RIGHT_ARM,
    RIGHT_FOREARM,
    RIGHT_HAND,
    RIFLE,
    LEFT_ARM,
    LEFT_FOREARM,
    LEFT_HAND,
    JOINT_COUNT
};

static const int32_t parents[JOINT_COUNT] = {
    BORE_NO_JOINT, CHEST, RIGHT_ARM, RIGHT_FOREARM, RIGHT_HAND, CHEST, LEFT_ARM, LEFT_FOREARM,
};

// Translation, rotation and scale from each joint's parent. The default space is glTF's: +Z ahead, +Y up, in metres.
static const bore_transform holding_pose[JOINT_COUNT] = {
    [CHEST] = {{0, 1.3F, 0}, {0, 0, 0, 1}, {1, 1, 1}},
    [RIGHT_ARM] = {{-0.18F, 0.15F, 0}, {0, 0, 0, 1}, {1, 1, 1}},
    [RIGHT_FOREARM] = {{-0.08F, -0.27F, 0.06F}, {0, 0, 0, 1}, {1, 1, 1}},
    [RIGHT_HAND] = {{0.15F, 0.14F, 0.18F}, {0, 0, 0, 1}, {1, 1, 1}},
    [RIFLE] = {{0, 0.08F, 0.05F}, {0, 0, 0, 1}, {1, 1, 1}},
    [LEFT_ARM] = {{0.18F, 0.15F, 0}, {0, 0, 0, 1}, {1, 1, 1}},
    [LEFT_FOREARM] = {{-0.08F, -0.17F, 0.22F}, {0, 0, 0, 1}, {1, 1, 1}},
    [LEFT_HAND] = {{-0.17F, 0.06F, 0.2F}, {0, 0, 0, 1}, {1, 1, 1}},
};

static void add_arm(bore_rig_def *rig, int32_t upper, int32_t lower, int32_t hand) {
    bore_arm_def *arm = &rig->arms[rig->arm_count++];
    arm->upper = bore_joint_at(upper);
    arm->lower = bore_joint_at(lower);
    arm->hand = bore_joint_at(hand);
}

// Once, at load time. Every character with this skeleton can share the solver.
static bore_aim *create_solver(bore_error *error) {
    bore_skeleton_def bones = bore_default_skeleton_def();
    bones.joint_count = JOINT_COUNT;
    bones.parents = parents;
    bones.rest_pose = holding_pose;
    bore_skeleton *skeleton = bore_skeleton_create(&bones, error);
    if (!skeleton) {
        return NULL;
    }

    bore_aim_def def = bore_default_aim_def();
    add_arm(&def.rig, RIGHT_ARM, RIGHT_FOREARM, RIGHT_HAND);
    add_arm(&def.rig, LEFT_ARM, LEFT_FOREARM, LEFT_HAND);
    def.mount.muzzle.joint = bore_joint_at(RIFLE);
    def.mount.muzzle.position = (bore_vec3){0, 0, 0.55F};

    bore_aim *aim = bore_aim_create(skeleton, &def, error);
    bore_skeleton_destroy(skeleton);
    return aim;
}

int main(void) {
    bore_error error;
    bore_aim *aim = create_solver(&error);
    if (!aim) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = bore_default_aim_input();
    int misses = 0;
    for (int frame = 0; frame <= 8; frame++) {
        // A game would sample its animation here.
        bore_transform pose[JOINT_COUNT];
        memcpy(pose, holding_pose, sizeof pose);

        input.target = (bore_vec3){(float)(2 * frame - 8), 3, 5};
        bore_aim_result result = bore_aim_update(aim, &state, &input, 0.1, pose);

        // `pose` is now ready to draw, and `result.muzzle` is where a shot would start.
        printf("target at x = %+.0f m: the bore is off by %.5f degrees, the left hand by %.4f mm\n", input.target.x,
               result.error_deg, 1000 * result.hand_drift_m[1]);
        if (!(result.flags & BORE_AIM_ON_TARGET)) {
            misses++;
        }
    }

    bore_aim_destroy(aim);
    return misses > 0;
}
