#include "aim/variety.h"

static bool flip(dice *source) {
    return dice_below(source, 2) == 0;
}

/// Half the time, `usual`.
static float sometimes(dice *source, float usual, double low, double high) {
    return flip(source) ? usual : (float)dice_between(source, low, high);
}

static void vary_arms(bore_aim_def *def, dice *source) {
    def->mount.grip_count = 2;
    for (int i = 0; i < 2; i++) {
        bore_arm_def *arm = &def->rig.arms[i];
        arm->weight = sometimes(source, 1, 0, 1);
        arm->twist_deg = sometimes(source, 0, -30, 30);
        arm->full_reach = (bore_full_reach)dice_below(source, 3);
        arm->twist_joint_count = flip(source);
        arm->twist_joints[0] = bore_joint_named(i == 0 ? "twist.r" : "twist.l");
        bore_grip_def *grip = &def->mount.grips[i];
        for (size_t letter = 0; letter < sizeof grip->arm; letter++) {
            grip->arm[letter] = arm->name[letter];
        }
        grip->lets_go = flip(source);
        grip->position_m = (bore_offset){-0.4F, 0, -0.1F};
    }
}

figure varied_figure(int seed) {
    dice source = {(uint64_t)seed};
    figure body = figure_rifleman((figure_options){.space = seed % 3 ? bore_space_gltf() : bore_space_unreal(),
                                                   .carry = (figure_carry)(seed % CARRY_COUNT),
                                                   .seed = (uint64_t)seed,
                                                   .scaled = seed % 5 == 0,
                                                   .scale_noise = seed % 7 == 0 ? 1e-5 : 0});
    bore_aim_def *def = &body.def;
    def->rig.tracking.enabled = flip(&source);
    def->rig.body.spine_count = dice_below(&source, 3);
    def->rig.body.spine[0].max_deg = sometimes(&source, 180, 0, 20);
    def->rig.body.measure_from = flip(&source) ? BORE_FROM_FACING : BORE_FROM_MUZZLE;
    def->rig.reach.enabled = dice_below(&source, 4) > 0;
    def->mount.distance.enabled = dice_below(&source, 4) > 0;
    def->mount.distance.half_life_s = sometimes(&source, 0, 0.02, 0.2);
    def->mount.pivot.enabled = dice_below(&source, 8) > 0;
    def->mount.pivot.clamp = (bore_clamp_shape)dice_below(&source, 3);
    def->mount.pivot.soft_margin_deg = sometimes(&source, 0, 0, 40);
    def->mount.pivot.half_life_s = sometimes(&source, 0, 0.02, 0.2);
    vary_arms(def, &source);
    return body;
}

static float varied_weight(dice *source) {
    return dice_below(source, 8) == 0 ? 0 : sometimes(source, 1, 0, 1);
}

bore_aim_input varied_input(const figure *body, dice *source) {
    bore_aim_input input = bore_default_aim_input();
    double yaw_deg = dice_between(source, -180, 180);
    double pitch_deg = dice_between(source, -90, 90);
    input.target = figure_target(body, yaw_deg, pitch_deg, dice_between(source, 0, 6));
    input.weight = varied_weight(source);
    input.arm_weights[1] = varied_weight(source);
    input.wall_distance_m = sometimes(source, 0, 0.1, 1.5);
    input.replace_muzzle = dice_below(source, 6) == 0;
    input.muzzle.position = body->def.mount.muzzle.position;
    return input;
}
