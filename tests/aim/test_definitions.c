// Making a solver: what is refused and how, what it lists, and rig files.
#include "aim/aimed.h"
#include "boresight/chain.h"
#include "boresight/limb.h"

#include <stdlib.h>

#define assert_refused(change, part)                        \
    do {                                                    \
        figure body = figure_rifleman((figure_options){0}); \
        bore_aim_def *def = &body.def;                      \
        change;                                             \
        bore_error error = refusal_of(&body);               \
        assert_contains(error.message, part);               \
        figure_destroy(&body);                              \
    } while (0)

TEST(a_bad_joint_is_named_with_its_setting) {
    assert_refused(def->mount.muzzle.joint = bore_joint_named(""), "muzzle.joint is empty");
    assert_refused(def->rig.arms[1].hand = bore_joint_named("hnad.l"), "arms[1].hand");
    assert_refused(def->rig.arms[1].hand = bore_joint_named("hand.r"), "\"hand.r\" isn't under \"lower.l\"");
    assert_refused(def->rig.body.look[0].joint = bore_joint_named("chest"), "body.look[0].joint");
    assert_refused(def->rig.arms[1] = def->rig.arms[0], "arms[0] and arms[1]");
}

TEST(a_bad_value_is_named_with_its_setting) {
    assert_refused(def->rig.tracking.max_yaw_deg = 200, "tracking.max_yaw_deg");
    assert_refused(def->mount.pivot.half_life_s = NAN, "pivot.half_life_s");
    assert_refused(def->rig.arm_count = 5, "arms");
    assert_refused(def->mount.muzzle.up = def->mount.muzzle.forward, "two different directions");
    assert_refused(def->mount.grip_count = 1, "\"right\", \"left\"");
    assert_refused(def->max_width = 3, "max_width");
}

TEST(a_solver_touches_only_the_joints_that_it_lists) {
    figure body = figure_rifleman((figure_options){.seed = 21});
    bore_aim *aim = solver_for(&body);
    bore_aim_input input = input_at(figure_target(&body, 40, 10, 5));
    aimed whole = aim_pose(&body, aim, NULL, &input, FRAME_S, &body.animated);

    pose sparse;
    memset(&sparse, 0xff, sizeof sparse);
    bore_joint_list reads = bore_aim_reads(aim);
    for (int32_t i = 0; i < reads.count; i++) {
        assert_int_not_equal(reads.joints[i], figure_index(&body, "thigh"));
        sparse.joints[reads.joints[i]] = body.animated.joints[reads.joints[i]];
    }
    bore_aim_update(aim, NULL, &input, FRAME_S, sparse.joints);
    bore_joint_list writes = bore_aim_writes(aim);
    assert_int_equal(writes.count, 4 + 2 * 3);
    for (int32_t i = 0; i < writes.count; i++) {
        assert_memory_equal(&sparse.joints[writes.joints[i]], &whole.posed.joints[writes.joints[i]],
                            sizeof(bore_transform));
    }
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

TEST(the_arm_that_holds_the_muzzle_is_the_owner) {
    figure body = figure_rifleman((figure_options){0});
    figure_set_muzzle(&body, "hand.l", 0.8, 0, 1.4);
    bore_aim *aim = solver_for(&body);
    int32_t arms[BORE_MAX_ARMS];
    assert_int_equal(bore_aim_arms(aim, arms), 2);
    assert_int_equal(arms[0], 1);
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

static void *allocate_until(void *user, size_t size) {
    return (*(int *)user)-- > 0 ? malloc(size) : NULL;
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

TEST(each_failed_allocation_is_an_error) {
    figure body = figure_rifleman((figure_options){0});
    bore_aim *aim = NULL;
    for (int allowed = 0; !aim; allowed++) {
        int left = allowed;
        bore_error error = {0};
        body.def.allocator = (bore_allocator){allocate_until, release, &left};
        aim = bore_aim_create(body.skeleton, &body.def, &error);
        assert_int_equal(error.status, aim ? BORE_OK : BORE_OUT_OF_MEMORY);
        assert_true(allowed > 0 || !aim);
        bore_aim_destroy(aim);
    }
    figure_destroy(&body);
}

TEST(a_rig_file_reads_back_to_the_same_bits) {
    static bore_rig_file file;
    static bore_rig_file read;
    static char text[1 << 16];
    figure body = figure_rifleman((figure_options){.seed = 22, .scaled = true});
    file = bore_default_rig_file();
    file.rig = body.def.rig;
    file.mounts[file.mount_count++] = body.def.mount;
    assert_true(bore_rig_file_set(&file, "mounts[0].pivot.clamp", "cone", NULL));
    size_t size = bore_rig_file_write(&file, text, sizeof text);
    assert_true(bore_rig_file_read(&read, text, size, NULL, NULL));
    assert_int_equal(read.mounts[0].pivot.clamp, BORE_CLAMP_CONE);
    assert_memory_equal(&read, &file, sizeof file);
    figure_destroy(&body);
}

// The rifleman's definition, changed by a rig file's settings.
static void assert_settings_refused(figure_carry carry, const char *key, const char *value, const char *part) {
    static bore_rig_file file;
    figure body = figure_rifleman((figure_options){.carry = carry});
    file = bore_default_rig_file();
    file.rig = body.def.rig;
    file.mounts[file.mount_count++] = body.def.mount;
    assert_true(bore_rig_file_set(&file, key, value, NULL));
    body.def.rig = file.rig;
    body.def.mount = file.mounts[0];
    bore_error error = refusal_of(&body);
    assert_contains(error.message, part);
    figure_destroy(&body);
}

TEST(settings_that_contradict_each_other_or_the_skeleton_are_named) {
    static const char *const cases[][3] = {
        {"arms[1].name", "Right", "both named \"Right\""},
        {"arms[0]", "{upper: lower.l, lower: hand.l, hand: null, twist_joints: []}", "share joints"},
        {"arms[0].lower", "upper.r", "\"upper.r\" isn't under \"upper.r\""},
        {"arms[1].twist_joints", "[twist.l, twist.l]", "twist_joints[1]: \"twist.l\" is listed twice"},
        {"arms[1].twist_joints", "[hand.l]", "already turns with the hand"},
        {"mounts[0].grips", "[{arm: right}, {arm: left, lets_go: true, free_radius_m: 0.1}]",
         "grips[1].free_radius_m is 0.1"},
        {"mounts[0].grips", "[{arm: left, support: {weight: 1, rotation: [0, 0, 0, 0]}}]",
         "support.rotation is all zeros"},
        {"mounts[0].grips", "[{arm: right, slide_m: 0.1}, {arm: left, slide_m: 0.1}]", "\"right\" has a slide_m"},
        {"mounts[0].grips", "[{arm: left}, {arm: right, slide_m: 0.1}]", "\"right\" has a slide_m"},
        {"mounts[0].sights", "{enabled: true, rear_m: [0.3, 0, 0]}", "sights.rear_m starts with 0.3"},
        {"clearance", "{weight: 1, shapes: [{type: box, joint: chest, half_size: [1, 0, 1]}]}",
         "three half_size values"},
        {"clearance", "{weight: 1, shapes: [{type: box, joint: chest, half_size: [1, 1, 0]}]}",
         "three half_size values"},
        {"clearance", "{weight: 1, shapes: [{type: box, joint: chest, half_size: [1, 1, 1], rotation: [0, 0, 0, 0]}]}",
         "isn't all zeros"},
        {"clearance",
         "{weight: 1, shapes: [{type: hull, joint: chest, points: [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0]]}]}",
         "enclose nothing"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_settings_refused(IN_HAND, cases[i][0], cases[i][1], cases[i][2]);
    }
    assert_settings_refused(ON_OWN_JOINT, "mounts[0].carrier", "thigh", "isn't under \"thigh\"");
    assert_settings_refused(AS_VIEWMODEL, "viewmodel.roots", "[chest, upper.r]", "roots[1] already moves with");
    assert_settings_refused(AS_VIEWMODEL, "viewmodel.roots", "[thigh]", "isn't under any of viewmodel.roots");
}

TEST(a_viewmodel_without_roots_moves_every_branch_but_the_eyes) {
    figure body = figure_rifleman((figure_options){.carry = AS_VIEWMODEL});
    body.def.rig.viewmodel.root_count = 0;
    body.def.rig.eye.joint = bore_joint_named("head");
    body.def.rig.body.spine_count = body.def.rig.body.look_count = 0;
    aimed outcome = aim_once(&body, input_at(figure_target(&body, 30, 10, 8)));
    assert_exact(outcome);
    assert_at_most(
        point_distance(figure_where(&body, &outcome.posed, "head"), figure_where(&body, &body.animated, "head")), 0);
    assert_at_most(0.05, point_distance(figure_where(&body, &outcome.posed, "upper.r"),
                                        figure_where(&body, &body.animated, "upper.r")));
    figure_destroy(&body);
}

TEST(a_chain_needs_links_and_an_effector_under_them) {
    figure body = figure_rifleman((figure_options){0});
    bore_chain_def def = bore_default_chain_def();
    bore_error error = {0};
    assert_null(bore_chain_create(NULL, &def, &error));
    assert_contains(error.message, "one is NULL");
    assert_null(bore_chain_create(body.skeleton, &def, &error));
    assert_contains(error.message, "links is empty");
    def.links[def.link_count++].joint = bore_joint_named("neck");
    def.effector = bore_joint_named("thigh");
    assert_null(bore_chain_create(body.skeleton, &def, &error));
    assert_contains(error.message, "\"thigh\" isn't under links[0]");
    def.half_life_s = -1;
    assert_null(bore_chain_create(body.skeleton, &def, &error));
    assert_contains(error.message, "half_life_s");
    figure_destroy(&body);
}

static bool lists(bore_joint_list list, const figure *body, const char *name) {
    int32_t at = 0;
    while (at < list.count && list.joints[at] != figure_index(body, name)) {
        at++;
    }
    return at < list.count;
}

TEST(a_chain_and_a_limb_write_their_own_joints_and_read_those_above) {
    figure body = figure_rifleman((figure_options){0});
    bore_chain_def chain_def = bore_default_chain_def();
    chain_def.links[chain_def.link_count++].joint = bore_joint_named("neck");
    bore_chain *chain = bore_chain_create(body.skeleton, &chain_def, NULL);
    assert_int_equal(bore_chain_writes(chain).count, 1);
    assert_true(lists(bore_chain_writes(chain), &body, "neck"));
    assert_true(lists(bore_chain_reads(chain), &body, "spine"));
    assert_false(lists(bore_chain_reads(chain), &body, "thigh"));
    bore_chain_destroy(chain);

    bore_limb_def limb_def = bore_default_limb_def();
    limb_def.arm = body.def.rig.arms[1];
    bore_limb *limb = bore_limb_create(body.skeleton, &limb_def, NULL);
    assert_int_equal(bore_limb_writes(limb).count, 3);
    assert_true(lists(bore_limb_writes(limb), &body, "lower.l"));
    assert_true(lists(bore_limb_reads(limb), &body, "clavicle.l"));
    assert_false(lists(bore_limb_reads(limb), &body, "upper.r"));
    bore_limb_destroy(limb);
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_joint_is_named_with_its_setting),
        cmocka_unit_test(a_bad_value_is_named_with_its_setting),
        cmocka_unit_test(a_solver_touches_only_the_joints_that_it_lists),
        cmocka_unit_test(the_arm_that_holds_the_muzzle_is_the_owner),
        cmocka_unit_test(each_failed_allocation_is_an_error),
        cmocka_unit_test(a_rig_file_reads_back_to_the_same_bits),
        cmocka_unit_test(settings_that_contradict_each_other_or_the_skeleton_are_named),
        cmocka_unit_test(a_viewmodel_without_roots_moves_every_branch_but_the_eyes),
        cmocka_unit_test(a_chain_needs_links_and_an_effector_under_them),
        cmocka_unit_test(a_chain_and_a_limb_write_their_own_joints_and_read_those_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
