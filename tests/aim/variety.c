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
        grip->support =
            (bore_support_def){sometimes(source, 0, 0.5, 1), {-0.3F, 0, -0.08F}, turn_about((point){1, 1, 0}, 10)};
    }
}

static void vary_pose_stages(figure *body, dice *source) {
    bore_aim_def *def = &body->def;
    def->mount.sights.enabled = flip(source);
    def->mount.sights.converge = dice_below(source, 3) == 0;
    def->mount.sights.eye_relief_m = sometimes(source, 0, 0.1, 0.4);
    def->mount.sights.half_life_s = sometimes(source, 0, 0.02, 0.2);
    def->mount.pose_override.weight = sometimes(source, 0, 0, 1);
    def->mount.pose_override.position = figure_point(body, 0.7, 0.1, 1.5);
    def->mount.pose_override.forward = figure_point(body, 1, 0, 0);
    def->mount.pose_override.up = figure_point(body, 0, 0.3, 1);
    def->rig.straighten = sometimes(source, 0, 0, 1);
    def->rig.lock = (bore_lock_mode)dice_below(source, 3);
    def->rig.clearance.weight = sometimes(source, 0, 0.5, 1);
    def->rig.clearance.shape_count = BORE_SHAPE_HULL + 1;
    for (int type = 0; type <= BORE_SHAPE_HULL; type++) {
        def->rig.clearance.shapes[type] = random_shape(body, "chest", (bore_shape_type)type, source);
    }
    def->mount.contact_count = 2;
    def->mount.contacts_m[0] = (bore_offset){-0.8F, 0, -0.05F};
    def->mount.contacts_m[1] = (bore_offset){-0.7F, 0.02F, -0.1F};
}

static void vary_motion(bore_motion_def *motion, dice *source) {
    motion->kick.angles_deg.pitch = sometimes(source, 0, 1, 4);
    motion->kick.kick_s = 0.1F;
    motion->kick.recover_easing = (bore_easing)dice_below(source, BORE_EASE_BOUNCE_IN_OUT + 1);
    motion->bob.offset_m.right = sometimes(source, 0, 0, 0.02);
    motion->sway.drift_deg.yaw = sometimes(source, 0, 0, 1);
    motion->dip.depth_m_per_mps = sometimes(source, 0, 0, 0.01);
    motion->lag.trail_s = sometimes(source, 0, 0, 0.02);
}

bore_shape_def random_shape(const figure *body, const char *joint, bore_shape_type type, dice *source) {
    point away = random_direction(source); // Drawn first: compilers evaluate a call's arguments in different orders.
    point centre = point_add((point){0, 0.1, 1.4}, point_scale(away, dice_between(source, 0, 0.15)));
    affine model = judge_named(body->skeleton, body->animated.joints, joint);
    double metre = body->def.rig.space.units_per_metre / point_length(model.x);
    bore_shape_def shape = {.type = type,
                            .joint = bore_joint_named(joint),
                            .position = figure_local(body, joint, centre.x, centre.y, centre.z)};
    shape.end =
        point_to_floats(point_add(point_of(shape.position), point_scale(random_direction(source), 0.2 * metre)));
    shape.rotation = turn_about(random_direction(source), 70);
    float *const sizes[] = {&shape.radius, &shape.end_radius, &shape.half_size.x, &shape.half_size.y,
                            &shape.half_size.z};
    for (int i = 0; i < 5; i++) {
        *sizes[i] = (float)(metre * dice_between(source, 0.03, 0.12));
    }
    shape.point_count = 4 + dice_below(source, 5);
    for (int i = 0; i < shape.point_count; i++) {
        shape.points[i] =
            point_to_floats(point_add(point_of(shape.position), point_scale(random_direction(source), 0.18 * metre)));
    }
    return shape;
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
    vary_pose_stages(&body, &source);
    vary_motion(&def->motion, &source);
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
    input.sights = varied_weight(source);
    input.lock = sometimes(source, 0, 0, 1);
    input.pose_override = varied_weight(source);
    input.straighten = varied_weight(source);
    input.clearance = varied_weight(source);
    input.support = sometimes(source, -1, 0, 1);
    input.replace_eye = dice_below(source, 6) == 0;
    input.eye = figure_point(body, 0.1, 0, 1.6);
    input.motion.speed_mps = sometimes(source, 0, 0, 6);
    input.motion.landing_speed_mps = sometimes(source, 0, 0, 6);
    input.motion.yaw_deg_per_s = sometimes(source, 0, -200, 200);
    input.motion.shots = dice_below(source, 3);
    input.motion.since_shot_s = input.motion.shot_interval_s = 0.01F;
    input.motion.airborne = flip(source);
    input.motion.comfort.sway = varied_weight(source);
    return input;
}
