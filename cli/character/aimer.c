// Compiles a preset for its skeleton.
#include "cli/character/aimer.h"

int32_t aimer_joint(const aimer *made, const bore_joint *reference) {
    return reference->name[0] ? bore_skeleton_find(made->skeleton, reference->name, NULL) : BORE_NO_JOINT;
}

bool aimer_compile(aimer *made, const bore_skeleton *skeleton, const bore_preset *preset, bore_error *error) {
    return aimer_compile_moving(made, skeleton, preset, NULL, error);
}

bool aimer_compile_moving(aimer *made, const bore_skeleton *skeleton, const bore_preset *preset,
                          const bore_motion_def *motion, bore_error *error) {
    bore_aim_def def = bore_default_aim_def();
    if (motion) {
        def.motion = *motion;
    }
    def.rig = preset->rig;
    def.mount = preset->mount;
    made->skeleton = skeleton;
    made->preset = *preset;
    made->solver = bore_aim_create(skeleton, &def, error);
    made->gauge = made->solver ? bore_gauge_create(skeleton, &def, made->solver, error) : NULL;
    if (!made->gauge) {
        return false;
    }
    made->muzzle_joint = aimer_joint(made, &def.mount.muzzle.joint);
    made->eye_joint = aimer_joint(made, &def.rig.eye.joint);
    int32_t indices[BORE_MAX_ARMS];
    made->arm_count = bore_aim_arms(made->solver, indices);
    for (int32_t i = 0; i < made->arm_count; i++) {
        const bore_arm_def *arm = &def.rig.arms[indices[i]];
        made->arms[i] = (held_arm){indices[i], aimer_joint(made, &arm->upper), aimer_joint(made, &arm->lower),
                                   aimer_joint(made, &arm->hand)};
    }
    return true;
}

void aimer_free(aimer *made) {
    bore_aim_destroy(made->solver);
    bore_gauge_destroy(made->gauge);
    made->solver = NULL;
    made->gauge = NULL;
}

int32_t arm_last_joint(const held_arm *arm) {
    if (arm->hand != BORE_NO_JOINT) {
        return arm->hand;
    }
    return arm->lower != BORE_NO_JOINT ? arm->lower : arm->upper;
}
