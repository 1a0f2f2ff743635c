// Giving a gun to a character built in code: the stance, the attachment, and the support hand over a clip.
#include "boresight/holding.h"
#include "setup/puppet.h"
#include "support/judge.h"

/// Modelled along +X with +Z up, `size` times as large as life.
static bore_gun_model gun_of(bore_gun_style style, float size) {
    bool is_long = style == BORE_STYLE_LONG_GUN;
    float front = (is_long ? 0.55F : 0.16F) * size;
    float back = (is_long ? -0.3F : -0.03F) * size;
    bore_handle grip = {{0, 0, -0.07F * size}, {0.28F, 0, 0.96F}, 0.015F * size, 0.024F * size};
    bore_handle fore_end = {{0.3F * size, 0, -0.01F * size}, {1, 0, 0}, 0.02F * size, 0.024F * size};
    return (bore_gun_model){
        .style = style,
        .length = front - back,
        .muzzle = {{front, 0, 0}, {1, 0, 0}, {0, 0, 1}},
        .front_sight = {0.9F * front, 0, 0.05F * size},
        .rear_sight = {0, 0, 0.05F * size},
        .stock = {back, 0, -0.02F * size},
        .main_grip = grip,
        .support_grip = is_long ? fore_end : grip,
    };
}

typedef struct held {
    const bore_skeleton *skeleton;
    bore_preset preset;
    bore_transform pose[PUPPET_JOINTS];
} held;

static void apply(held *self, const bore_stance_def *stance) {
    bore_clip *clip = bore_stance_create_clip(self->skeleton, stance, NULL, NULL);
    assert_non_null(clip);
    bore_clip_sample(clip, 0, self->pose);
    bore_clip_destroy(clip);
}

static held *hold(const bore_setup_input *character, bore_gun_model gun, bore_attach_def attach) {
    static held self;
    bore_error error = {0};
    bore_preset_release(&self.preset);
    bore_setup_hold_gun(&self.preset, character, &gun, &attach, &error);
    assert_string_equal(error.message, "");
    self.skeleton = character->skeleton;
    memcpy(self.pose, bore_skeleton_rest_pose(self.skeleton),
           (size_t)bore_skeleton_joint_count(self.skeleton) * sizeof *self.pose);
    apply(&self, &self.preset.mount.stance);
    return &self;
}

static bore_setup_input person(bore_space space, int arm_count, bool mirrored) {
    puppet *body = puppet_new(space);
    body->mirrored = mirrored;
    puppet_add_body(body, &PLAIN, arm_count, 0);
    return puppet_input(body);
}

/// In metres along (forward, right, up).
static point where(const held *self, bore_joint joint) {
    return point_from_space(&self->preset.rig.space, judge_named(self->skeleton, self->pose, joint.name).origin);
}

/// A point of the gun as an engine would place it, from the attachment alone.
static point on_gun(const held *self, bore_vec3 own) {
    const bore_attachment_def *attachment = &self->preset.mount.attachment;
    point axis = {attachment->rotation.x, attachment->rotation.y, attachment->rotation.z};
    point scaled = {own.x * attachment->scale.x, own.y * attachment->scale.y, own.z * attachment->scale.z};
    point across = point_scale(point_cross(axis, scaled), 2);
    point turned = point_add(scaled, point_add(point_scale(across, attachment->rotation.w), point_cross(axis, across)));
    affine hand = judge_named(self->skeleton, self->pose, attachment->joint.name);
    return point_from_space(&self->preset.rig.space,
                            affine_point(&hand, point_add(turned, point_of(attachment->translation))));
}

static point gun_axis(const held *self, bore_vec3 own) {
    return point_sub(on_gun(self, own), on_gun(self, (bore_vec3){0, 0, 0}));
}

static const bore_arm_def *arm_of(const held *self, int grip) {
    const bore_rig_def *rig = &self->preset.rig;
    return &rig->arms[strcmp(rig->arms[0].name, self->preset.mount.grips[grip].arm) != 0];
}

static void check_arms(const held *self) {
    const bore_mount_def *mount = &self->preset.mount;
    for (int grip = 0; grip < mount->grip_count; grip++) {
        point shoulder = where(self, arm_of(self, grip)->upper);
        point elbow = where(self, arm_of(self, grip)->lower);
        point wrist = where(self, arm_of(self, grip)->hand);
        assert_at_most(elbow.z, shoulder.z);
        assert_in_range(point_angle_deg(point_sub(elbow, shoulder), point_sub(wrist, elbow)), 20, 140);
        assert_at_most(
            point_distance(wrist, on_gun(self, (grip == 0 ? mount->gun.main_grip : mount->gun.support_grip).position)),
            0.14);
    }
}

static bore_aim_result aim_at(held *self, double yaw_deg, double pitch_deg) {
    static bore_aim_def def;
    def = bore_default_aim_def();
    def.rig = self->preset.rig;
    def.mount = self->preset.mount;
    bore_aim *aim = bore_aim_create(self->skeleton, &def, NULL);
    assert_non_null(aim);
    bore_aim_input input = bore_default_aim_input();
    input.target = point_to_floats(
        point_toward(&def.rig.space, point_in_space(&def.rig.space, 0, 0, 1.5), yaw_deg, pitch_deg, 20));
    bore_aim_result result = bore_aim_update(aim, NULL, &input, 0, self->pose);
    bore_aim_destroy(aim);
    point to_target = point_sub(point_from_space(&def.rig.space, point_of(input.target)),
                                on_gun(self, def.mount.gun.muzzle.position));
    assert_at_most(point_angle_deg(gun_axis(self, def.mount.gun.muzzle.forward), to_target), AIM_TOLERANCE_DEG);
    assert_int_equal(result.flags & BORE_AIM_LIMITS, 0);
    return result;
}

TEST(a_stance_holds_the_gun_level_and_ahead_in_every_space_and_either_hand) {
    const bore_space spaces[] = {bore_space_gltf(), bore_space_godot(), bore_space_unity(), bore_space_unreal()};
    for (int variant = 0; variant < 32; variant++) {
        bool left_handed = variant & 4;
        bore_setup_input character = person(spaces[variant % 4], 2, variant & 16);
        held *self = hold(&character, gun_of(variant & 8 ? BORE_STYLE_PISTOL : BORE_STYLE_LONG_GUN, 1),
                          (bore_attach_def){.left_handed = left_handed});
        assert_string_equal(self->preset.mount.grips[0].arm, left_handed ? "left" : "right");
        assert_at_most(point_angle_deg(gun_axis(self, (bore_vec3){1, 0, 0}), (point){1, 0, 0}), 0.01);
        assert_at_most(point_angle_deg(gun_axis(self, (bore_vec3){0, 0, 1}), (point){0, 0, 1}), 0.01);
        check_arms(self);
        aim_at(self, -80, 50);
    }
}

TEST(the_two_hands_are_mirror_images) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    point elbows[2];
    for (int left = 0; left < 2; left++) {
        held *self = hold(&character, gun_of(BORE_STYLE_LONG_GUN, 1), (bore_attach_def){.left_handed = left});
        elbows[left] = where(self, arm_of(self, 1)->lower);
    }
    elbows[1].y = -elbows[1].y;
    assert_at_most(point_distance(elbows[0], elbows[1]), 1e-4);
}

TEST(a_gun_keeps_a_fitting_size_and_any_other_gets_one) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    const float sizes[] = {1, 0.01F, 100};
    for (int i = 0; i < 3; i++) {
        bore_gun_model gun = gun_of(BORE_STYLE_LONG_GUN, sizes[i]);
        double length_m =
            point_length(gun_axis(hold(&character, gun, (bore_attach_def){0}), (bore_vec3){gun.length, 0, 0}));
        assert_near(length_m, 0.85, i == 0 ? 1e-5 : 0.2);
        assert_near(point_length(gun_axis(hold(&character, gun, (bore_attach_def){.length_m = 0.6F}),
                                          (bore_vec3){gun.length, 0, 0})),
                    0.6, 1e-5);
    }
}

static double held_length_m(const bore_setup_input *character, bore_gun_model gun, const char *words) {
    const held *self = hold(character, gun, (bore_attach_def){0});
    const bore_evidence *evidence = &self->preset.evidence;
    assert_int_equal(evidence->conclusions[evidence->count - 1].topic, BORE_TOPIC_SIZE);
    assert_contains(evidence->conclusions[evidence->count - 1].text, words);
    return point_length(gun_axis(self, (bore_vec3){gun.length, 0, 0}));
}

static bore_gun_model with_length(bore_gun_model gun, float length) {
    gun.muzzle.position.x = gun.stock.x + length;
    gun.length = length;
    return gun;
}

TEST(a_short_or_long_gun_keeps_a_real_size_but_a_rifle_for_a_giant_does_not) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    bore_gun_model rifle = gun_of(BORE_STYLE_LONG_GUN, 1), pistol = gun_of(BORE_STYLE_PISTOL, 0.8F);
    assert_near(held_length_m(&character, with_length(rifle, 0.71F), "keeps its length of 71 cm"), 0.71, 1e-5);
    assert_near(held_length_m(&character, with_length(rifle, 1.4F), "keeps"), 1.4, 1e-5);
    assert_near(held_length_m(&character, with_length(pistol, 0.14F), "keeps"), 0.14, 1e-5);
    assert_at_most(held_length_m(&character, gun_of(BORE_STYLE_LONG_GUN, 1.6F), "scaled from 136 cm to"), 1.05);
}

TEST(a_stock_reaches_the_shoulder_however_thick_the_grip_is_modelled) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    bore_gun_model gun = gun_of(BORE_STYLE_LONG_GUN, 10);
    gun.stock.z = -0.05F * gun.length;
    gun.main_grip.half_width *= 3, gun.main_grip.half_depth *= 3;
    double pull_m = held_length_m(&character, gun, "scaled") * -gun.stock.x / gun.length;
    assert_near(pull_m, 0.28, 0.06); // From a short stock to a full one, on an arm within a tenth of a usual one.
}

TEST(an_upright_foregrip_is_left_for_the_fore_end_only_where_it_is_out_of_reach) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    for (int is_far = 0; is_far < 2; is_far++) {
        bore_gun_model gun = gun_of(BORE_STYLE_LONG_GUN, 1);
        gun.support_grip = (bore_handle){{is_far ? 0.5F : 0.15F, 0, -0.07F}, {0, 0, 1}, 0.016F, 0.016F};
        held *self = hold(&character, gun, (bore_attach_def){0});
        const bore_handle *taken = &self->preset.mount.gun.support_grip;
        assert_near(taken->axis.x, is_far, 1e-6);
        assert_true(is_far ? taken->position.x < 0.45F && taken->position.z > -0.04F : taken->position.x == 0.15F);
        check_arms(self);
    }
}

/// With its whole body and then its hands enlarged by these factors.
static bore_setup_input person_of_size(float stature, float hands) {
    puppet *body = puppet_new(bore_space_gltf());
    puppet_add_body(body, &PLAIN, 2, 0);
    for (int32_t joint = 0; joint < body->count; joint++) {
        bore_offset *place = &body->places[joint];
        if (strcmp(body->names[joint], "finger") == 0) {
            float wrist = body->places[body->arms[place->right < 0].hand].right / stature;
            *place = (bore_offset){place->forward * hands, wrist + (place->right - wrist) * hands, place->up};
        }
        *place = (bore_offset){place->forward * stature, place->right * stature, place->up * stature};
    }
    return puppet_input(body);
}

TEST(a_real_gun_grows_with_a_giant_or_with_oversized_hands_and_a_giants_own_is_kept) {
    bore_gun_model rifle = gun_of(BORE_STYLE_LONG_GUN, 1), pistol = gun_of(BORE_STYLE_PISTOL, 1);
    bore_setup_input giant = person_of_size(2, 1);
    // The puppet's arm is within a tenth of a usual one, and its hand within a fifth.
    assert_near(held_length_m(&giant, rifle, "in proportion"), 2 * rifle.length, 0.2 * rifle.length);
    assert_near(held_length_m(&giant, gun_of(BORE_STYLE_LONG_GUN, 2), "keeps"), 2 * rifle.length, 1e-5);
    bore_setup_input cartoon = person_of_size(1, 2.5F);
    assert_near(held_length_m(&cartoon, pistol, "scaled"), 2.5 * pistol.length, 0.5 * pistol.length);
    assert_at_most(1.25 * rifle.length, held_length_m(&cartoon, rifle, "scaled"));
}

TEST(the_low_ready_lowers_the_gun_with_both_hands_where_they_were_on_it) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    for (int style = BORE_STYLE_PISTOL; style <= BORE_STYLE_LONG_GUN; style++) {
        held *self = hold(&character, gun_of((bore_gun_style)style, 1), (bore_attach_def){0});
        static held raised;
        raised = *self;
        apply(self, &self->preset.mount.low_ready);
        assert_in_range(point_angle_deg(gun_axis(self, (bore_vec3){1, 0, 0}), (point){0, 0, -1}), 40, 65);
        slip moved =
            judge_slip(self->skeleton, raised.pose, self->pose, &self->preset.mount.muzzle, arm_of(self, 1)->hand.name);
        assert_at_most(moved.distance, HAND_TOLERANCE);
        assert_at_most(moved.angle_deg, 0.01);
        check_arms(self);
    }
}

TEST(a_pistol_pose_carries_a_rifle_with_the_other_hand_on_its_fore_end) {
    static bore_transform pistol_pose[PUPPET_JOINTS];
    bore_setup_input character = person(bore_space_unreal(), 2, false);
    memcpy(pistol_pose, hold(&character, gun_of(BORE_STYLE_PISTOL, 1), (bore_attach_def){0})->pose, sizeof pistol_pose);
    character.preview_pose = pistol_pose;

    held *self = hold(&character, gun_of(BORE_STYLE_LONG_GUN, 1), (bore_attach_def){0});
    assert_true(self->preset.mount.grips[1].lets_go);
    memcpy(self->pose, pistol_pose, sizeof pistol_pose);
    apply(self, &self->preset.mount.stance);
    assert_at_most(point_angle_deg(gun_axis(self, (bore_vec3){1, 0, 0}), (point){1, 0, 0}), 0.01);
    assert_at_most(point_distance(where(self, arm_of(self, 0)->hand), where(self, arm_of(self, 1)->hand)), 0.12);

    aim_at(self, 0, 0);
    check_arms(self);
    assert_true(where(self, arm_of(self, 1)->hand).x > where(self, arm_of(self, 0)->hand).x + 0.1);
    assert_at_most(point_distance(on_gun(self, self->preset.mount.gun.stock), where(self, arm_of(self, 0)->upper)),
                   0.15);
}

/// About an axis along (forward, right, up), in a right-handed space.
static void turn_joint(held *self, int32_t joint, point axis, double degrees) {
    affine model = judge_joint(self->skeleton, self->pose, joint), to_joint = affine_inverse(&model);
    point local = affine_vector(&to_joint, point_in_space(&self->preset.rig.space, axis.x, axis.y, axis.z));
    self->pose[joint].rotation = turn_then(turn_about(point_unit(local), degrees), self->pose[joint].rotation);
}

/// Sets the gun up over the pose that `self` has, and puts the new stance over that.
static held *hold_over(held *self, bore_setup_input character, bore_gun_style style) {
    static bore_transform animated[PUPPET_JOINTS];
    character.preview_pose = memcpy(animated, self->pose, sizeof animated);
    self = hold(&character, gun_of(style, 1), (bore_attach_def){0});
    memcpy(self->pose, animated, sizeof animated);
    apply(self, &self->preset.mount.stance);
    return self;
}

TEST(a_rifle_pose_keeps_its_own_shoulders_so_that_the_unaimed_gun_is_in_both_hands) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    held *self = hold(&character, gun_of(BORE_STYLE_LONG_GUN, 1), (bore_attach_def){0});
    point wrists[2];
    for (int grip = 0; grip < 2; grip++) {
        turn_joint(self, bore_skeleton_find(self->skeleton, arm_of(self, grip)->clavicle.name, NULL), (point){0, 1, 0},
                   20);
        wrists[grip] = where(self, arm_of(self, grip)->hand);
    }
    self = hold_over(self, character, BORE_STYLE_LONG_GUN);
    for (int grip = 0; grip < 2; grip++) {
        assert_at_most(point_distance(where(self, arm_of(self, grip)->hand), wrists[grip]), HAND_TOLERANCE);
    }
    assert_at_most(point_angle_deg(gun_axis(self, (bore_vec3){1, 0, 0}), (point){1, 0, 0}), 0.01);
    aim_at(self, 30, 10);
}

TEST(a_pose_may_lower_the_gun_but_one_that_rolls_it_over_or_points_it_outward_gets_a_stance) {
    static const struct {
        point axis;
        double degrees;
        bool gets_stance;
    } turns[] = {{{0, 1, 0}, -55, false}, {{1, 0, 0}, 90, true}, {{1, 0, 0}, -90, true}, {{0, 0, 1}, -75, true}};
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        held *self = hold(&character, gun_of(BORE_STYLE_PISTOL, 1), (bore_attach_def){0});
        turn_joint(self, bore_skeleton_find(self->skeleton, arm_of(self, 0)->hand.name, NULL), turns[i].axis,
                   turns[i].degrees);
        self = hold_over(self, character, BORE_STYLE_PISTOL);
        assert_int_equal(self->preset.mount.low_ready.joint_count > 0, turns[i].gets_stance);
        if (turns[i].gets_stance) {
            assert_contains(self->preset.reason, "another grip");
            assert_at_most(point_angle_deg(gun_axis(self, (bore_vec3){1, 0, 0}), (point){1, 0, 0}), 0.01);
            assert_at_most(point_angle_deg(gun_axis(self, (bore_vec3){0, 0, 1}), (point){0, 0, 1}), 0.01);
        } else {
            assert_at_most(point_unit(gun_axis(self, (bore_vec3){1, 0, 0})).z, -0.5);
        }
        aim_at(self, 30, 10);
    }
}

TEST(a_mount_is_named_for_its_gun) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    bore_gun_model gun = gun_of(BORE_STYLE_LONG_GUN, 1);
    assert_string_equal(hold(&character, gun, bore_default_attach_def())->preset.mount.name, "attached long gun");
    memcpy(gun.name, "Shotgun_01", sizeof "Shotgun_01");
    const char *name = hold(&character, gun, bore_default_attach_def())->preset.mount.name;
    assert_true(bore_setup_mount_suits(name, "shotgun"));
    assert_false(bore_setup_mount_suits(name, "rifle"));
}

TEST(one_arm_holds_a_gun_alone) {
    bore_setup_input character = person(bore_space_gltf(), 1, false);
    held *self = hold(&character, gun_of(BORE_STYLE_PISTOL, 1), (bore_attach_def){.left_handed = true});
    assert_int_equal(self->preset.mount.grip_count, 1);
    check_arms(self);
    aim_at(self, 60, -30);
}

TEST(a_gun_that_was_never_read_and_a_stance_for_another_skeleton_are_refused) {
    static bore_preset preset;
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    bore_error error = {0};
    assert_false(bore_setup_hold_gun(&preset, &character, &(bore_gun_model){0}, NULL, &error));
    assert_contains(error.message, "bore_setup_find_gun");

    bore_stance_joint tentacle = {bore_joint_named("tentacle"), {0, 0, 0, 1}};
    bore_stance_def stance = {.joint_count = 1, .joints = &tentacle};
    assert_null(bore_stance_create_clip(character.skeleton, &stance, NULL, &error));
    assert_contains(error.message, "stance.joints[0].joint");
}

/// Arms without a body, as in first person, with the wrists side by side or the left one far off.
static bore_setup_input viewmodel(bool hands_together) {
    puppet *body = puppet_new(bore_space_gltf());
    int32_t root = puppet_joint(body, BORE_NO_JOINT, "root", (bore_offset){0, 0, 1.4F});
    for (int side = 0; side < 2; side++) {
        body->arms[side] = puppet_add_arm(body, &PLAIN, side, root, (bore_offset){0, 0, 1.45F});
    }
    puppet_bend_arm(body, 0, (bore_offset){0.2F, 0.2F, 1.3F}, (bore_offset){0.42F, 0.03F, 1.4F});
    puppet_bend_arm(body, 1, (bore_offset){0.2F, -0.2F, 1.3F},
                    (bore_offset){0.42F, hands_together ? -0.03F : -0.3F, 1.4F});
    bore_setup_input input = puppet_input(body);
    input.preview_pose = bore_skeleton_rest_pose(input.skeleton);
    return input;
}

TEST(a_viewmodel_keeps_its_main_hand_and_the_other_too_where_both_hold_a_pistol) {
    for (int together = 0; together < 2; together++) {
        bore_setup_input character = viewmodel(together);
        const held *self = hold(&character, gun_of(BORE_STYLE_PISTOL, 1), (bore_attach_def){0});
        const bore_mount_def *mount = &self->preset.mount;
        assert_true(self->preset.rig.viewmodel.enabled);
        assert_near(mount->pose_override.weight, 0, 0);
        assert_near(mount->grips[1].support.weight, together ? 0 : 1, 0);
        assert_false(mount->grips[1].lets_go);
        assert_int_equal(mount->stance.joint_count == 0, together);
        assert_at_most(point_distance(where(self, arm_of(self, 0)->hand), (point){0.42, 0.03, 1.4}), 1e-6);
        assert_at_most(point_distance(where(self, arm_of(self, 0)->hand), on_gun(self, mount->gun.main_grip.position)),
                       0.14);
    }
}

TEST(a_missing_gun_or_a_length_that_is_no_size_is_refused) {
    static bore_preset preset;
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    bore_gun_model gun = gun_of(BORE_STYLE_PISTOL, 1);
    bore_error error = {0};
    assert_false(bore_setup_hold_gun(&preset, &character, NULL, NULL, &error));
    assert_contains(error.message, "and a gun");
    assert_false(bore_setup_hold_gun(&preset, &character, &gun, &(bore_attach_def){.length_m = -1}, &error));
    assert_contains(error.message, "attach.length_m is -1");
    gun.stock.x = NAN;
    assert_false(bore_setup_hold_gun(&preset, &character, &gun, NULL, &error));
    assert_contains(error.message, "gun.stock");
}

TEST(a_gun_goes_under_the_chin_of_a_large_head) {
    const float chin_m = 1.39F;
    static bore_offset offsets[GUN_POINTS];
    puppet *body = puppet_new(bore_space_gltf());
    puppet_add_body(body, &PLAIN, 2, 0);
    int32_t head = body->trunk[4];
    float below = chin_m - body->places[head].up;
    int32_t count = box_points(offsets, 0, (bore_offset){-0.3F, -0.3F, below}, (bore_offset){0.3F, 0.3F, 0.4F});
    for (int32_t i = 0; i < count; i++) {
        body->points[0][i] = bore_space_to_model(&body->space, offsets[i]);
    }
    body->meshes[body->mesh_count++] = (bore_mesh){.joint = head, .vertex_count = count, .positions = body->points[0]};
    bore_setup_input character = puppet_input(body);
    bore_gun_model gun = gun_of(BORE_STYLE_LONG_GUN, 1);
    assert_at_most(on_gun(hold(&character, gun, (bore_attach_def){0}), gun.rear_sight).z, chin_m);
    character.mesh_count = 0;
    assert_at_most(chin_m + 0.05, on_gun(hold(&character, gun, (bore_attach_def){0}), gun.rear_sight).z);
}

TEST(a_long_gun_without_a_stock_is_held_out_before_the_chest) {
    bore_setup_input character = person(bore_space_gltf(), 2, false);
    bore_gun_model gun = gun_of(BORE_STYLE_LONG_GUN, 1);
    gun.stock.x = -0.04F;
    gun.length = gun.muzzle.position.x - gun.stock.x;
    held *self = hold(&character, gun, (bore_attach_def){0});
    point shoulder = where(self, arm_of(self, 0)->upper);
    assert_at_most(shoulder.x + 0.2, on_gun(self, gun.stock).x);
    assert_at_most(on_gun(self, gun.main_grip.position).z, shoulder.z);
    check_arms(self);
    aim_at(self, 20, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stance_holds_the_gun_level_and_ahead_in_every_space_and_either_hand),
        cmocka_unit_test(the_two_hands_are_mirror_images),
        cmocka_unit_test(a_gun_keeps_a_fitting_size_and_any_other_gets_one),
        cmocka_unit_test(a_short_or_long_gun_keeps_a_real_size_but_a_rifle_for_a_giant_does_not),
        cmocka_unit_test(a_stock_reaches_the_shoulder_however_thick_the_grip_is_modelled),
        cmocka_unit_test(an_upright_foregrip_is_left_for_the_fore_end_only_where_it_is_out_of_reach),
        cmocka_unit_test(a_real_gun_grows_with_a_giant_or_with_oversized_hands_and_a_giants_own_is_kept),
        cmocka_unit_test(the_low_ready_lowers_the_gun_with_both_hands_where_they_were_on_it),
        cmocka_unit_test(a_pistol_pose_carries_a_rifle_with_the_other_hand_on_its_fore_end),
        cmocka_unit_test(a_rifle_pose_keeps_its_own_shoulders_so_that_the_unaimed_gun_is_in_both_hands),
        cmocka_unit_test(a_pose_may_lower_the_gun_but_one_that_rolls_it_over_or_points_it_outward_gets_a_stance),
        cmocka_unit_test(a_mount_is_named_for_its_gun),
        cmocka_unit_test(one_arm_holds_a_gun_alone),
        cmocka_unit_test(a_gun_that_was_never_read_and_a_stance_for_another_skeleton_are_refused),
        cmocka_unit_test(a_viewmodel_keeps_its_main_hand_and_the_other_too_where_both_hold_a_pistol),
        cmocka_unit_test(a_missing_gun_or_a_length_that_is_no_size_is_refused),
        cmocka_unit_test(a_gun_goes_under_the_chin_of_a_large_head),
        cmocka_unit_test(a_long_gun_without_a_stock_is_held_out_before_the_chest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
