// The game's own motion survives the shooter: all of it at a layer weight of 0, and its tilt at any.
#include "shooter/soldier.h"

static const point UP = {0, 1, 0}, AHEAD = {0, 0, 1};

static double chest_turn_deg(const soldier *self, point axis) {
    affine chest = judge_named(self->body.skeleton, self->posed.joints, "chest");
    return point_angle_deg(affine_vector(&chest, axis), axis);
}

TEST(at_weight_0_the_pose_keeps_its_bits_through_shots_reloads_and_swaps) {
    for (int has_locomotion = 0; has_locomotion < 2; has_locomotion++) {
        soldier *self = soldier_new(IN_HAND);
        soldier_start(self);
        self->input.has_locomotion = has_locomotion;
        soldier_run(self, 1);
        self->input.layer_weight = 0;
        self->input.lean = 1;
        self->input.gun.ads = true;
        dice source = {1};
        for (int frame = 0; frame < 300; frame++) {
            pose still = self->body.animated;
            self->body.animated = figure_shaken(&self->body, &source, 20);
            self->input.gun.trigger = frame < 50;
            self->input.gun.reload = frame == 60;
            self->input.gun.weapon = frame < 200 ? RIFLE : PISTOL;
            self->input.camera.look_right = 1;
            soldier_step(self, 0.01);
            assert_memory_equal(&self->posed, &self->body.animated, sizeof self->posed);
            self->body.animated = still;
        }
        soldier_free(self);
    }
}

TEST(half_the_weight_shows_half_of_a_clip) {
    for (int has_locomotion = 0; has_locomotion < 2; has_locomotion++) {
        soldier *self = soldier_new(IN_HAND);
        soldier_start(self);
        self->input.has_locomotion = has_locomotion;
        self->input.gun.weapon = PISTOL; // Its idle tips the chest by 10 degrees.
        self->input.aim_weight = 0;
        self->input.layer_weight = 0.5F;
        soldier_run(self, 2);
        assert_near(chest_turn_deg(self, UP), 5, 1e-3);
        soldier_free(self);
    }
}

static soldier *keeping_tilt(bore_quat hips) {
    soldier *self = soldier_new(IN_HAND);
    self->body.def.rig.mask = (bore_mask_def){true, 2, {{{"spine"}, 0.5F}, {{"chest"}, 1}}, 1};
    self->body.animated.joints[figure_index(&self->body, "hips")].rotation = hips;
    soldier_start(self);
    self->input.has_locomotion = true;
    self->input.aim_weight = 0;
    soldier_run(self, 2);
    return self;
}

TEST(a_lean_shows_once_under_a_clip_that_leaves_the_hips_out_and_the_aim_is_exact) {
    soldier *self = keeping_tilt(turn_then(turn_about(UP, 25), turn_about(AHEAD, 20)));
    assert_near(chest_turn_deg(self, UP), 20, 1e-3);
    assert_near(chest_turn_deg(self, AHEAD), 0, 1e-3);
    self->input.aim_weight = 1;
    soldier_run(self, 1);
    assert_at_most(soldier_error_deg(self), AIM_TOLERANCE_DEG);
    soldier_free(self);
}

TEST(a_gun_that_hangs_from_the_root_stays_in_the_hands_over_locomotion) {
    soldier *self = soldier_new(ON_OWN_JOINT);
    figure loose = figure_rifleman((figure_options){.carry = ON_OWN_JOINT, .gun_parent = "root"});
    bore_skeleton_destroy(self->body.skeleton);
    self->def.skeleton = self->body.skeleton = loose.skeleton;
    self->body.animated = loose.animated;
    self->body.def.rig.mask = (bore_mask_def){true, 1, {{bore_joint_named("chest"), 1}}, 1};
    self->body.animated.joints[figure_index(&loose, "hips")].rotation = turn_about(AHEAD, 20);
    soldier_start(self);
    self->input.has_locomotion = true;
    for (int aims = 0; aims < 2; aims++) {
        self->input.aim_weight = (float)aims;
        soldier_run(self, 1);
        slip hand =
            judge_slip(loose.skeleton, loose.animated.joints, self->posed.joints, &loose.def.mount.muzzle, "hand.l");
        assert_at_most(hand.distance, HAND_TOLERANCE);
        assert_at_most(hand.angle_deg, AIM_TOLERANCE_DEG);
    }
    soldier_free(self);
}

/// The same skeleton, with one more joint at its end.
static bore_skeleton *with_joint(const bore_skeleton *skeleton, const char *name, int32_t parent,
                                 bore_transform local) {
    int32_t count = bore_skeleton_joint_count(skeleton), parents[FIGURE_MAX_JOINTS];
    const char *names[FIGURE_MAX_JOINTS];
    pose rest;
    for (int32_t i = 0; i <= count; i++) {
        parents[i] = i < count ? bore_skeleton_parent(skeleton, i) : parent;
        names[i] = i < count ? bore_skeleton_name(skeleton, i) : name;
        rest.joints[i] = i < count ? bore_skeleton_rest_pose(skeleton)[i] : local;
    }
    bore_skeleton_def def = {.joint_count = count + 1, .parents = parents, .names = names, .rest_pose = rest.joints};
    return bore_skeleton_create(&def, NULL);
}

TEST(a_holstered_gun_stays_on_the_hip_while_another_is_in_hand) {
    soldier *self = soldier_new(ON_OWN_JOINT);
    const bore_transform on_hip = {{-0.2F, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    int32_t hips = figure_index(&self->body, "hips"), pistol = self->body.joint_count;
    bore_skeleton *skeleton = with_joint(self->body.skeleton, "pistol", hips, on_hip);
    bore_skeleton_destroy(self->body.skeleton);
    self->def.skeleton = self->body.skeleton = skeleton;
    self->mounts[PISTOL].muzzle.joint = self->mounts[PISTOL].carrier = bore_joint_named("pistol");
    self->body.def.rig.mask = (bore_mask_def){true, 1, {{bore_joint_named("chest"), 1}}, 1};
    self->body.animated.joints[pistol] = on_hip;
    self->body.animated.joints[hips].rotation = turn_about(UP, 45);
    soldier_start(self);
    self->input.has_locomotion = true;
    soldier_run(self, 1);
    assert_memory_equal(&self->posed.joints[pistol], &on_hip, sizeof on_hip);
    soldier_free(self);
}

TEST(empty_hands_keep_all_of_the_locomotion) {
    soldier *self = keeping_tilt(turn_then(turn_about(UP, 25), turn_about(AHEAD, 20)));
    self->input.gun.weapon = BORE_NO_WEAPON;
    soldier_run(self, 2);
    assert_memory_equal(&self->posed, &self->body.animated, sizeof self->posed);
    soldier_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_weight_0_the_pose_keeps_its_bits_through_shots_reloads_and_swaps),
        cmocka_unit_test(half_the_weight_shows_half_of_a_clip),
        cmocka_unit_test(a_lean_shows_once_under_a_clip_that_leaves_the_hips_out_and_the_aim_is_exact),
        cmocka_unit_test(a_gun_that_hangs_from_the_root_stays_in_the_hands_over_locomotion),
        cmocka_unit_test(a_holstered_gun_stays_on_the_hip_while_another_is_in_hand),
        cmocka_unit_test(empty_hands_keep_all_of_the_locomotion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
