// How a check tells the gun from the body, on a figure of boxes whose one arm points along +Z.
#include "authoring/check/seen/scene.h"

#include "base/error.h"
#include "base/memory.h"
#include "support/test.h"

enum {
    MOST_NODES = 24
};

/// A joint with a box about it, 6 cm square.
typedef struct node {
    const char *name, *parent;
    bore_vec3 place; ///< In model space.
    float length_m;  ///< Of the box, along Z. 0 for none.
} node;

typedef struct dummy {
    int32_t count, parents[MOST_NODES];
    const char *names[MOST_NODES];
    bore_transform pose[MOST_NODES];
    bore_vec3 places[MOST_NODES], corners[MOST_NODES][8];
    bore_mesh meshes[MOST_NODES];
    bore_setup_input character;
    bore_rig_def rig;
    bore_mount_def mount;
    bore_gauge gauge;
    uint8_t parts[MOST_NODES]; ///< Of each joint's box.
    int32_t head;
} dummy;

static const bore_vec3 IN_HAND = {-0.3F, 1.4F, 0.55F}, AHEAD = {-0.3F, 1.4F, 0.8F}, FAR_OFF = {2, 0, 0};

static int32_t joint_named(const dummy *self, const char *name) {
    for (int32_t i = 0; i < self->count; i++) {
        if (strcmp(self->names[i], name) == 0) {
            return i;
        }
    }
    fail_msg("No joint is named %s.", name);
    return 0;
}

static void add(dummy *self, node one) {
    static const uint32_t faces[] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    int32_t parent = one.parent ? joint_named(self, one.parent) : BORE_NO_JOINT, joint = self->count++;
    bore_vec3 from = one.parent ? self->places[parent] : (bore_vec3){0};
    self->parents[joint] = parent;
    self->names[joint] = one.name;
    self->places[joint] = one.place;
    self->pose[joint] =
        (bore_transform){{one.place.x - from.x, one.place.y - from.y, one.place.z - from.z}, {0, 0, 0, 1}, {1, 1, 1}};
    for (int i = 0; i < 8; i++) {
        self->corners[joint][i] =
            (bore_vec3){i & 1 ? 0.03F : -0.03F, i & 2 ? 0.03F : -0.03F, one.length_m * (i & 4 ? 0.5F : -0.5F)};
    }
    if (one.length_m > 0) {
        self->meshes[self->character.mesh_count++] = (bore_mesh){.joint = joint,
                                                                 .vertex_count = 8,
                                                                 .positions = self->corners[joint],
                                                                 .triangle_count = 12,
                                                                 .indices = faces};
    }
}

static void refer(bore_joint *reference, const char *name) {
    bore_format(reference->name, sizeof reference->name, "%s", name);
}

static dummy *dummy_create(void) {
    const node body[] = {
        {"root", NULL, {0, 0, 0}, 0},
        {"hips", "root", {0, 1, 0}, 0},
        {"spine", "hips", {0, 1.3F, 0}, 0.2F},
        {"head", "spine", {0, 1.6F, 0}, 0.2F},
        {"upper_arm_r", "spine", {-0.3F, 1.4F, 0}, 0.1F},
        {"forearm_r", "upper_arm_r", {-0.3F, 1.4F, 0.3F}, 0.1F},
        {"hand_r", "forearm_r", IN_HAND, 0.1F},
    };
    dummy *self = test_calloc(1, sizeof *self);
    self->character = bore_default_setup_input();
    self->character.meshes = self->meshes;
    for (size_t i = 0; i < BORE_COUNT_OF(body); i++) {
        add(self, body[i]);
    }
    self->rig = bore_default_rig_def();
    self->rig.arm_count = 1;
    refer(&self->rig.arms[0].upper, "upper_arm_r");
    refer(&self->rig.arms[0].lower, "forearm_r");
    refer(&self->rig.arms[0].hand, "hand_r");
    self->gauge = (bore_gauge){.space = self->rig.space,
                               .eye_joint = joint_named(self, "head"),
                               .muzzle = {.forward = {0, 0, 1}, .up = {0, 1, 0}},
                               .arm_count = 1,
                               .arms = {{.last_joint = joint_named(self, "hand_r")}}};
    return self;
}

static void sort(dummy *self, const char *muzzle) {
    bore_skeleton_def def = {self->count, self->parents, self->names, self->pose, {0}};
    bore_skeleton *skeleton = bore_skeleton_create(&def, NULL);
    assert_non_null(skeleton);
    bore_check_input input = bore_default_check_input();
    input.skeleton = self->gauge.skeleton = self->character.skeleton = skeleton;
    input.rig = &self->rig;
    input.mount = &self->mount;
    input.character = &self->character;
    refer(&self->mount.muzzle.joint, muzzle);
    self->gauge.muzzle_joint = joint_named(self, muzzle);
    bore_scene scene;
    assert_true(bore_scene_make(&scene, &input, &self->gauge, self->pose, NULL));
    memset(self->parts, PART_IGNORED, sizeof self->parts);
    for (int32_t v = 0; v < scene.vertex_count; v++) {
        self->parts[scene.owners[v]] = scene.parts[v];
    }
    self->head = scene.head;
    bore_scene_release(&scene);
    bore_skeleton_destroy(skeleton);
}

static int part_of(const dummy *self, const char *name) {
    return self->parts[joint_named(self, name)];
}

/// What one more thing is, on a figure that aims a gun of this name, 60 cm long.
static int part_beside(const char *gun, node thing) {
    dummy *self = dummy_create();
    add(self, (node){gun, "hand_r", AHEAD, 0.6F});
    add(self, thing);
    sort(self, gun);
    assert_int_equal(part_of(self, gun), PART_GUN);
    int part = part_of(self, thing.name);
    test_free(self);
    return part;
}

TEST(a_piece_against_the_gun_is_part_of_it_unless_it_is_worn_or_is_scenery) {
    assert_int_equal(part_beside("rifle", (node){"thing", "root", AHEAD, 0.1F}), PART_GUN);
    assert_int_equal(part_beside("rifle", (node){"thing", "spine", AHEAD, 0.1F}), PART_TRUNK);
    assert_int_equal(part_beside("rifle", (node){"thing", "hips", AHEAD, 0.1F}), PART_TRUNK);
    assert_int_not_equal(part_beside("rifle", (node){"thing", "root", AHEAD, 3}), PART_GUN);
}

TEST(a_second_weapon_in_the_same_place_is_left_out_if_both_are_named) {
    assert_int_equal(part_beside("rifle", (node){"shotgun", "root", AHEAD, 0.6F}), PART_IGNORED);
    assert_int_equal(part_beside("rifle", (node){"grenade", "root", AHEAD, 0.1F}), PART_GUN);
    assert_int_equal(part_beside("rifle", (node){"thing", "root", AHEAD, 0.6F}), PART_GUN);
    assert_int_equal(part_beside("rifle", (node){"gun_barrel", "root", AHEAD, 0.6F}), PART_GUN);
    assert_int_equal(part_beside("thing", (node){"shotgun", "root", AHEAD, 0.6F}), PART_GUN);
}

TEST(a_named_node_over_the_gun_is_the_same_weapon) {
    dummy *self = dummy_create();
    add(self, (node){"gun", "root", AHEAD, 0.6F});
    add(self, (node){"rifle", "gun", AHEAD, 0.6F});
    sort(self, "rifle");
    assert_int_equal(part_of(self, "gun"), PART_GUN);
    test_free(self);
}

TEST(a_gun_that_is_its_own_root_is_found) {
    dummy *self = dummy_create();
    add(self, (node){"thing", NULL, FAR_OFF, 0.6F});
    sort(self, "thing");
    assert_int_equal(part_of(self, "thing"), PART_GUN);
    test_free(self);
}

TEST(hair_and_what_hangs_from_it_are_left_out) {
    dummy *self = dummy_create();
    add(self, (node){"hair", "head", {0, 1.7F, 0}, 0.1F});
    add(self, (node){"bead", "hair", {0, 1.8F, 0}, 0.1F});
    sort(self, "hand_r");
    assert_int_equal(part_of(self, "head"), PART_HEAD);
    assert_int_equal(part_of(self, "hair"), PART_IGNORED);
    assert_int_equal(part_of(self, "bead"), PART_IGNORED);
    test_free(self);
}

TEST(with_a_bare_muzzle_the_gun_is_what_is_long_in_the_hand_and_no_blade) {
    dummy *self = dummy_create();
    add(self, (node){"gun", "hand_r", AHEAD, 0});
    add(self, (node){"thing", "hand_r", AHEAD, 0.6F});
    add(self, (node){"sword", "hand_r", AHEAD, 0.6F});
    add(self, (node){"charm", "hand_r", IN_HAND, 0.05F});
    add(self, (node){"stick", "root", AHEAD, 0.6F});
    sort(self, "gun");
    assert_int_equal(part_of(self, "thing"), PART_GUN);
    assert_int_equal(part_of(self, "stick"), PART_GUN);
    assert_int_equal(part_of(self, "sword"), PART_IGNORED);
    assert_int_equal(part_of(self, "charm"), PART_HAND);
    self->gauge.arm_count = 0;
    sort(self, "gun");
    assert_int_equal(part_of(self, "thing"), PART_ARM);
    test_free(self);
}

TEST(only_its_name_tells_a_gun_on_the_hands_joint_from_a_glove) {
    static const struct {
        const char *mesh;
        int part;
    } cases[] = {{"rifle", PART_GUN}, {"glove", PART_ARM}, {"gun_hand", PART_ARM}, {"weapon_sword", PART_ARM}};
    dummy *self = dummy_create();
    add(self, (node){"end", "forearm_r", AHEAD, 0.1F});
    refer(&self->rig.arms[0].hand, "end");
    self->gauge.arm_count = 0;
    for (size_t i = 0; i < BORE_COUNT_OF(cases); i++) {
        self->meshes[self->character.mesh_count - 1].name = cases[i].mesh;
        sort(self, "end");
        assert_int_equal(part_of(self, "end"), cases[i].part);
    }
    test_free(self);
}

TEST(a_mesh_named_as_a_gun_is_one_only_under_the_muzzles_joint_and_off_the_flesh) {
    dummy *self = dummy_create();
    add(self, (node){"pistol", "hand_r", IN_HAND, 0.2F});
    add(self, (node){"thumb_r", "hand_r", IN_HAND, 0.05F});
    self->meshes[self->character.mesh_count - 1].name = "gun";
    sort(self, "hand_r");
    assert_int_equal(part_of(self, "pistol"), PART_GUN);
    assert_int_equal(part_of(self, "thumb_r"), PART_HAND);
    test_free(self);
}

TEST(a_hand_on_a_control_belongs_to_the_arm_that_it_touches_or_is_named_for) {
    dummy *self = dummy_create();
    add(self, (node){"hand_ik", "root", IN_HAND, 0});
    add(self, (node){"wrist", "hand_ik", IN_HAND, 0.1F});
    add(self, (node){"wrist_r", "root", FAR_OFF, 0.1F});
    sort(self, "hand_r");
    assert_int_equal(part_of(self, "wrist"), PART_HAND);
    assert_int_equal(part_of(self, "wrist_r"), PART_TRUNK);
    refer(&self->rig.arms[0].lower, "");
    refer(&self->rig.arms[0].hand, "");
    self->gauge.arms[0].last_joint = joint_named(self, "upper_arm_r");
    self->gauge.arms[0].end = (bore_vec3){0, 0, 0.55F};
    sort(self, "upper_arm_r");
    assert_int_equal(part_of(self, "wrist_r"), PART_HAND);
    test_free(self);
}

TEST(a_viewmodel_has_no_head_and_wears_nothing) {
    dummy *self = dummy_create();
    add(self, (node){"thing", "spine", AHEAD, 0.6F});
    self->rig.viewmodel.enabled = true;
    sort(self, "hand_r");
    assert_int_equal(self->head, BORE_NO_JOINT);
    assert_int_equal(part_of(self, "thing"), PART_GUN);
    test_free(self);
}

TEST(the_head_holds_the_eye_and_carries_no_arm) {
    dummy *self = dummy_create();
    add(self, (node){"eye_r", "head", {0, 1.6F, 0.1F}, 0});
    self->gauge.eye_joint = joint_named(self, "eye_r");
    sort(self, "hand_r");
    assert_int_equal(self->head, joint_named(self, "head"));
    const int32_t headless[] = {joint_named(self, "spine"), BORE_NO_JOINT};
    for (size_t i = 0; i < BORE_COUNT_OF(headless); i++) {
        self->gauge.eye_joint = headless[i];
        sort(self, "hand_r");
        assert_int_equal(self->head, BORE_NO_JOINT);
    }
    test_free(self);
}

TEST(a_check_or_a_gauge_says_what_it_was_not_given) {
    dummy *self = dummy_create();
    bore_skeleton_def def = {self->count, self->parents, self->names, self->pose, {0}};
    bore_skeleton *skeleton = bore_skeleton_create(&def, NULL);
    bore_setup_input no_file = bore_default_setup_input();
    const bore_rig_def *rig = &self->rig;
    const bore_mount_def *mount = &self->mount;
    const struct {
        bore_check_input input;
        const char *words;
    } cases[] = {
        {{.rig = rig, .mount = mount}, "a skeleton"},
        {{.skeleton = skeleton, .mount = mount}, "a rig"},
        {{.skeleton = skeleton, .rig = rig}, "a mount"},
        {{.skeleton = skeleton, .rig = rig, .mount = mount, .gun_file = &no_file}, "gun_file"},
        {{.skeleton = skeleton, .rig = rig, .mount = mount, .gun_joint = -2}, "gun_joint"},
        {{.skeleton = skeleton, .rig = rig, .mount = mount, .preview_time_s = NAN}, "preview_time_s"},
    };
    bore_error error;
    for (size_t i = 0; i < BORE_COUNT_OF(cases); i++) {
        assert_null(bore_check_create(&cases[i].input, &error));
        assert_contains(error.message, cases[i].words);
    }
    bore_aim_def *aim_def = test_calloc(1, sizeof *aim_def);
    for (int given = 0; given < 3; given++) {
        assert_null(bore_gauge_create(given > 0 ? skeleton : NULL, given > 1 ? aim_def : NULL, NULL, &error));
        assert_contains(error.message, "A gauge needs");
    }
    test_free(aim_def);
    bore_skeleton_destroy(skeleton);
    test_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_against_the_gun_is_part_of_it_unless_it_is_worn_or_is_scenery),
        cmocka_unit_test(a_second_weapon_in_the_same_place_is_left_out_if_both_are_named),
        cmocka_unit_test(a_named_node_over_the_gun_is_the_same_weapon),
        cmocka_unit_test(a_gun_that_is_its_own_root_is_found),
        cmocka_unit_test(hair_and_what_hangs_from_it_are_left_out),
        cmocka_unit_test(with_a_bare_muzzle_the_gun_is_what_is_long_in_the_hand_and_no_blade),
        cmocka_unit_test(only_its_name_tells_a_gun_on_the_hands_joint_from_a_glove),
        cmocka_unit_test(a_mesh_named_as_a_gun_is_one_only_under_the_muzzles_joint_and_off_the_flesh),
        cmocka_unit_test(a_hand_on_a_control_belongs_to_the_arm_that_it_touches_or_is_named_for),
        cmocka_unit_test(a_viewmodel_has_no_head_and_wears_nothing),
        cmocka_unit_test(the_head_holds_the_eye_and_carries_no_arm),
        cmocka_unit_test(a_check_or_a_gauge_says_what_it_was_not_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
