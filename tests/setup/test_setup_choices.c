// Which thing, which parts and which clip set-up chooses, where a model offers several.
#include "authoring/setup/look.h"
#include "puppet.h"

#include <stdlib.h>

enum {
    MESHES = 48,
    BOXES = 4,
    CLIPS = 12,
};

typedef struct box {
    bore_offset low, high;
} box;

// From the middle of the grip: a receiver, a barrel, a stock and a handle.
static const box RIFLE[BOXES] = {{{-0.05F, -0.02F, 0.04F}, {0.3F, 0.02F, 0.1F}},
                                 {{0.3F, -0.01F, 0.07F}, {0.6F, 0.01F, 0.09F}},
                                 {{-0.3F, -0.02F, -0.03F}, {-0.05F, 0.02F, 0.09F}},
                                 {{-0.02F, -0.015F, -0.06F}, {0.02F, 0.015F, 0.04F}}};
static const box TUBE = {{0.6F, -0.01F, 0.07F}, {0.7F, 0.01F, 0.09F}},
                 BLADE = {{0.55F, -0.001F, 0.04F}, {0.85F, 0.001F, 0.07F}},
                 STUD = {{0.2F, -0.01F, 0.02F}, {0.24F, 0.01F, 0.04F}},
                 BALL = {{-0.05F, -0.05F, -0.05F}, {0.05F, 0.05F, 0.05F}};
static const bore_offset GRIP = {0.35F, 0.1F, 1.35F}, BELOW = {0.35F, 0.1F, 0.15F}, ORIGIN = {0, 0, 0};
static const bore_vec3 LIFT = {0, 1.2F, 0}, STILL = {0, 0, 0}; // The first leads from BELOW to GRIP.

typedef struct scene {
    puppet *body;
    int32_t root, hand, mesh_count, clip_count;
    bore_mesh meshes[MESHES];
    bore_vec3 positions[MESHES][8 * BOXES];
    uint32_t indices[MESHES][36 * BOXES];
    bore_clip *clips[CLIPS];
    const bore_clip *list[CLIPS];
    bore_setup_input input;
    bore_character_seen seen;
} scene;

static scene *scene_emptied(void) {
    static scene self;
    for (int32_t i = 0; i < self.clip_count; i++) {
        bore_clip_destroy(self.clips[i]);
    }
    memset(&self, 0, sizeof self);
    self.body = puppet_new(bore_space_gltf());
    return &self;
}

static scene *scene_new(bool is_viewmodel) {
    scene *self = scene_emptied();
    self->root = puppet_joint(self->body, BORE_NO_JOINT, "root", ORIGIN);
    for (int side = 0; is_viewmodel && side < 2; side++) {
        self->body->arms[side] = puppet_add_arm(self->body, &PLAIN, side, self->root, (bore_offset){0, 0, 1.45F});
    }
    if (!is_viewmodel) {
        puppet_add_body(self->body, &PLAIN, 2, 0);
    }
    puppet_bend_arm(self->body, 0, (bore_offset){0.05F, 0.25F, 1.2F}, (bore_offset){0.28F, 0.12F, 1.35F});
    puppet_bend_arm(self->body, 1, (bore_offset){0.25F, -0.12F, 1.3F}, (bore_offset){0.5F, 0.03F, 1.38F});
    self->hand = self->body->arms[0].hand;
    return self;
}

/// A rigid mesh on a new node, which stands at `at`.
static int32_t add(scene *self, int32_t parent, const char *name, bore_offset at, const box *boxes, int32_t count) {
    static const uint32_t corners[36] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    int32_t m = self->mesh_count++;
    for (int32_t i = 0; i < 36 * count; i++) {
        self->indices[m][i] = (uint32_t)(i / 36 * 8) + corners[i % 36];
    }
    for (int32_t i = 0; i < 8 * count; i++) {
        box shape = boxes[i / 8];
        bore_offset corner = {(i & 1 ? shape.high : shape.low).forward, (i & 2 ? shape.high : shape.low).right,
                              (i & 4 ? shape.high : shape.low).up};
        self->positions[m][i] = bore_space_to_model(&self->body->space, corner);
    }
    self->meshes[m] = (bore_mesh){.joint = puppet_joint(self->body, parent, name, at),
                                  .vertex_count = 8 * count,
                                  .positions = self->positions[m],
                                  .triangle_count = 12 * count,
                                  .indices = self->indices[m]};
    return self->meshes[m].joint;
}

static bore_setup_input *finish(scene *self) {
    self->input = puppet_input(self->body);
    self->input.meshes = self->meshes;
    self->input.mesh_count = self->mesh_count;
    return &self->input;
}

/// The best candidate of a finished scene. The others follow it.
static const bore_weapon *look(scene *self, int32_t muzzle) {
    bore_survey survey;
    assert_true(bore_survey_make(&survey, &self->input, NULL));
    assert_true(bore_look_at_character(&survey, muzzle, &self->seen, NULL));
    bore_survey_release(&survey);
    return self->seen.weapons.at;
}

static const bore_weapon *listed(const scene *self, int32_t joint) {
    for (int32_t i = 0; i < self->seen.weapons.count; i++) {
        if (self->seen.weapons.at[i].joint == joint) {
            return &self->seen.weapons.at[i];
        }
    }
    return NULL;
}

static int32_t parts_of(const scene *self, int32_t joint) {
    const bore_weapon *weapon = listed(self, joint);
    return weapon ? weapon->part_count : 0;
}

static const bore_clip *add_clip(scene *self, const char *name, const bore_track *tracks, int32_t count) {
    bore_clip_def def = {.name = name, .joint_count = self->body->count, .track_count = count, .tracks = tracks};
    bore_clip *clip = bore_clip_create(&def, NULL);
    assert_non_null(clip);
    self->clips[self->clip_count] = clip;
    return self->list[self->clip_count++] = clip;
}

/// A 9 s clip that has `joint` shifted by `during` from 1 s to `until_s`, and otherwise by `usual`.
static const bore_clip *add_shift(scene *self, const char *name, int32_t joint, bore_vec3 usual, bore_vec3 during,
                                  float until_s) {
    const float times_s[] = {0, 1, until_s, 9};
    bore_vec3 rest = bore_skeleton_rest_pose(self->input.skeleton)[joint].translation;
    const bore_vec3 keys[] = {vec3_add(rest, usual), vec3_add(rest, during), vec3_add(rest, usual),
                              vec3_add(rest, usual)};
    return add_clip(self, name,
                    &(bore_track){joint, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_STEP, 4, times_s, &keys[0].x}, 1);
}

static const bore_clip *add_steady(scene *self, const char *name, int32_t joint, bore_vec3 shift) {
    return add_shift(self, name, joint, shift, shift, 2);
}

static int32_t chosen_clip(const scene *self) {
    return bore_setup_choose_clip(&self->input, self->list, self->clip_count);
}

TEST(a_fit_check_refuses_what_is_missing_or_out_of_range) {
    scene *self = scene_new(false);
    add(self, self->hand, "Rifle", GRIP, RIFLE, BOXES);
    const bore_setup_input *input = finish(self), empty = bore_default_setup_input();
    bore_preset best = best_preset(input), bad = best;
    bad.rig.space.units_per_metre = NAN;
    bad.mount.distance.floor_m = NAN;
    const struct {
        const bore_rig_def *rig;
        const bore_mount_def *mount;
        const bore_setup_input *character, *gun;
        const char *named;
    } cases[] = {
        {NULL, &best.mount, input, NULL, "needs"},        {&best.rig, NULL, input, NULL, "needs"},
        {&best.rig, &best.mount, NULL, NULL, "needs"},    {&best.rig, &best.mount, &empty, NULL, "needs"},
        {&best.rig, &best.mount, input, &empty, "needs"}, {&bad.rig, &best.mount, input, NULL, "units_per_metre"},
        {&best.rig, &bad.mount, input, NULL, "floor_m"}};
    assert_true(bore_setup_check_fit(&best.rig, &best.mount, input, NULL, NULL));
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        bore_error error = {0};
        assert_false(bore_setup_check_fit(cases[i].rig, cases[i].mount, cases[i].character, cases[i].gun, &error));
        assert_contains(error.message, cases[i].named);
    }
}

TEST(there_is_no_preset_without_input_or_outside_the_list) {
    bore_error error = {0};
    assert_null(bore_setup_create(NULL, &error));
    assert_int_equal(error.status, BORE_INVALID);
    bore_setup *setup = bore_setup_create(finish(scene_new(false)), NULL);
    assert_null(bore_setup_preset(setup, -1));
    assert_null(bore_setup_preset(setup, bore_setup_preset_count(setup)));
    bore_setup_destroy(setup);
}

TEST(without_arms_to_look_at_only_names_tell_of_clips) {
    scene *self = scene_emptied();
    self->root = add(self, BORE_NO_JOINT, "Crate", ORIGIN, &BALL, 1);
    finish(self);
    bore_setup_input empty = bore_default_setup_input();
    empty.clip = self->input.clip = add_steady(self, "Wave", self->root, STILL);
    assert_false(bore_setup_clip_aims(&empty));
    assert_false(bore_setup_clip_aims(&self->input));
    assert_int_equal(chosen_clip(self), -1);
    add_steady(self, "Aim", self->root, STILL);
    assert_int_equal(chosen_clip(self), 1);
    assert_int_equal(bore_setup_choose_clip(&empty, self->list, 2), 1);
    assert_int_equal(bore_setup_choose_clip(&self->input, NULL, 2), -1);
    assert_int_equal(bore_setup_choose_clip(NULL, self->list, 2), -1);
}

TEST(a_hidden_mesh_is_taken_when_asked_for_but_a_hat_is_no_gun) {
    for (int way = 0; way < 3; way++) {
        scene *self = scene_new(false);
        int32_t hidden = way < 2 ? add(self, self->hand, "Rifle", GRIP, RIFLE, BOXES)
                                 : add(self, self->body->trunk[4], "Hat", (bore_offset){0, 0, 1.8F}, &BALL, 1);
        bore_setup_input *input = finish(self);
        input->mesh_count = 0;
        input->hidden_joint_count = input->hidden_mesh_count = 1;
        input->hidden_joints = &hidden;
        input->hidden_meshes = self->meshes;
        input->shows_hidden = way == 0;
        input->muzzle = bore_joint_named(way == 1 ? "Rifle" : "");
        assert_int_equal(puppet_find(self->body, best_preset(input).mount.muzzle.joint), way < 2 ? hidden : self->hand);
    }
}

TEST(a_plain_idle_beats_one_that_fires_is_empty_or_looks_down_the_sights) {
    static const char *const names[] = {"Idle_Fire", "Idle_Empty", "Idle_ADS", "Reload", "Idle"};
    scene *self = scene_new(true);
    int32_t gun = add(self, self->root, "Rifle", BELOW, RIFLE, BOXES);
    finish(self);
    for (int i = 0; i < 5; i++) {
        add_steady(self, names[i], gun, LIFT);
    }
    assert_int_equal(chosen_clip(self), 4);
}

TEST(a_rest_pose_that_aims_level_beats_a_nameless_take) {
    scene *self = scene_new(true);
    int32_t gun = add(self, self->root, "Rifle", GRIP, RIFLE, BOXES);
    finish(self);
    add_steady(self, "Take 1", gun, STILL);
    assert_int_equal(chosen_clip(self), -1);
}

TEST(a_clip_that_holds_the_gun_throughout_beats_one_that_drops_it_and_that_one_beats_none) {
    scene *self = scene_new(true);
    int32_t gun = add(self, self->root, "Rifle", BELOW, RIFLE, BOXES);
    finish(self);
    add_steady(self, "Take 1", gun, STILL);
    add_shift(self, "Take 2", gun, LIFT, STILL, 2);
    assert_int_equal(chosen_clip(self), 1);
    assert_int_equal(bore_prefer_ready_clip(&self->input, self->list, 2, 0), 0); // The other isn't ready either.
    add_steady(self, "Take 3", gun, LIFT);
    assert_int_equal(chosen_clip(self), 2);
}

TEST(a_clip_that_moves_the_hand_without_the_gun_is_not_ready_but_one_that_moves_both_is) {
    scene *self = scene_new(true);
    add(self, self->root, "Rifle", GRIP, RIFLE, BOXES);
    finish(self);
    add_shift(self, "Idle 1", self->hand, STILL, (bore_vec3){0, -0.2F, 0}, 2);
    add_shift(self, "Idle 2", self->root, STILL, (bore_vec3){0, 0.01F, 0}, 2);
    assert_int_equal(chosen_clip(self), 1);
}

TEST(a_matched_clip_stays_where_there_is_no_gun_or_another_clip_holds_another) {
    scene *self = scene_new(true);
    int32_t ball = add(self, self->root, "Rock", GRIP, &BALL, 1);
    finish(self);
    add_steady(self, "Take 1", ball, STILL);
    add_steady(self, "Idle", ball, STILL);
    assert_int_equal(bore_prefer_ready_clip(&self->input, self->list, 2, 0), 0);

    self = scene_new(true);
    int32_t first = add(self, self->root, "Rifle", GRIP, RIFLE, BOXES);
    int32_t second = add(self, self->root, "Shotgun", BELOW, RIFLE, BOXES);
    finish(self);
    const float time_s = 0;
    const bore_vec3 up = bore_space_to_model(&self->body->space, GRIP),
                    down = bore_space_to_model(&self->body->space, BELOW);
    const bore_track swap[] = {{first, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_STEP, 1, &time_s, &down.x},
                               {second, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_STEP, 1, &time_s, &up.x}};
    add_steady(self, "Take 1", first, STILL);
    add_clip(self, "Idle", swap, 2);
    assert_int_equal(bore_prefer_ready_clip(&self->input, self->list, 2, 0), 0);
}

TEST(a_clip_that_turns_the_gun_aside_or_cants_it_is_not_ready) {
    const float time_s = 0, sine = 0.342020F, cosine = 0.939693F;                  // Of half of 40 degrees.
    const float turns[][4] = {{0, sine, 0, cosine}, {0, 0, 0.573576F, 0.819152F}}; // The cant is 70 degrees.
    scene *self = scene_new(false);
    int32_t gun = add(self, self->hand, "Rifle", GRIP, RIFLE, BOXES);
    finish(self);
    for (int i = 0; i < 2; i++) {
        add_clip(self, "Idle", &(bore_track){gun, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_STEP, 1, &time_s, turns[i]},
                 1);
    }
    add_steady(self, "Idle", gun, STILL);
    assert_int_equal(bore_choose_ready_clip(&self->input, self->list, 3, -1), 2);
}

TEST(what_touches_a_gun_is_part_of_it_unless_it_is_an_effect_or_a_weapon_of_its_own) {
    static const struct {
        const char *gun, *other;
        const box *shape;
        int32_t part_count;
    } cases[] = {{"Rifle", "Flash_Hider", &TUBE, 2}, {"Rifle", "Flash", &TUBE, 1},   {"Rifle", "Muzzle", &TUBE, 1},
                 {"Rifle", "Knife", &BLADE, 1},      {"Object", "Knife", &BLADE, 1}, {"Rifle", "Hammer", &STUD, 2}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scene *self = scene_new(true);
        int32_t gun = add(self, self->root, cases[i].gun, GRIP, RIFLE, BOXES);
        add(self, self->root, cases[i].other, GRIP, cases[i].shape, 1);
        finish(self);
        look(self, BORE_NO_JOINT);
        assert_int_equal(parts_of(self, gun), cases[i].part_count);
    }
}

TEST(a_thing_that_a_clip_leaves_behind_is_no_part_of_the_gun) {
    scene *self = scene_new(true);
    int32_t gun = add(self, self->root, "Rifle", GRIP, RIFLE, BOXES);
    int32_t stud = add(self, self->root, "Cube", GRIP, &STUD, 1);
    finish(self);
    self->input.clip = add_shift(self, "Take 1", stud, STILL, LIFT, 8.9F);
    look(self, BORE_NO_JOINT);
    assert_int_equal(parts_of(self, gun), 1);
}

TEST(on_a_trunk_a_part_beside_the_gun_needs_a_name_that_says_so) {
    for (int is_named = 0; is_named < 2; is_named++) {
        scene *self = scene_new(false);
        int32_t gun = add(self, self->body->trunk[2], "Rifle", GRIP, RIFLE, BOXES);
        add(self, self->body->trunk[2], is_named ? "Magazine" : "Cube", GRIP, &STUD, 1);
        finish(self);
        look(self, BORE_NO_JOINT);
        assert_int_equal(parts_of(self, gun), 1 + is_named);
    }
}

TEST(a_loose_part_among_two_guns_goes_to_the_one_that_it_is_named_for) {
    for (int is_named = 0; is_named < 2; is_named++) {
        scene *self = scene_new(true);
        int32_t first = add(self, self->root, "Carbine", GRIP, RIFLE, BOXES);
        int32_t second = add(self, self->root, "Shotgun", GRIP, RIFLE, BOXES);
        add(self, self->root, is_named ? "Shotgun_ammo" : "Cube", GRIP, &STUD, 1);
        finish(self);
        look(self, BORE_NO_JOINT);
        assert_int_equal(parts_of(self, first), 1);
        assert_int_equal(parts_of(self, second), 1 + is_named);
    }
}

TEST(halves_that_hang_one_from_the_other_are_one_gun) {
    for (int is_swapped = 0; is_swapped < 2; is_swapped++) {
        scene *self = scene_new(true);
        int32_t frame = add(self, self->root, "Rifle", GRIP, RIFLE, BOXES);
        add(self, frame, "Carbine", GRIP, RIFLE, 2);
        bore_mesh first = self->meshes[0];
        self->meshes[0] = self->meshes[is_swapped];
        self->meshes[is_swapped] = first;
        finish(self);
        const bore_weapon *best = look(self, BORE_NO_JOINT);
        assert_int_equal(best->part_count, 2);
        assert_int_equal(best->joint, frame);
    }
}

TEST(a_group_moves_with_its_gun_unless_another_weapon_hangs_from_it) {
    static const struct {
        const char *name;
        const box *shape;
        bool is_weapon;
    } cases[] = {{"Cube", &STUD, false}, {"Grenade", &STUD, true}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scene *self = scene_new(true);
        int32_t group = puppet_joint(self->body, self->root, "Group", GRIP);
        int32_t gun = add(self, group, "Rifle", GRIP, RIFLE, BOXES);
        add(self, group, cases[i].name, BELOW, cases[i].shape, 1);
        finish(self);
        assert_int_equal(look(self, BORE_NO_JOINT)->body, cases[i].is_weapon ? gun : group);
    }
}

TEST(a_mesh_names_the_gun_where_its_node_does_not) {
    scene *self = scene_new(false);
    int32_t gun = add(self, self->hand, "Node", GRIP, RIFLE, BOXES);
    self->meshes[0].name = "Rifle";
    bore_preset best = best_preset(finish(self));
    assert_int_equal(puppet_find(self->body, best.mount.muzzle.joint), gun);
    assert_contains(conclusion_on(&best, BORE_TOPIC_GUN)->text, "named as a weapon");
}

TEST(a_nameless_mesh_is_aimed_by_the_group_that_names_it) {
    scene *self = scene_new(false);
    int32_t group = puppet_joint(self->body, self->hand, "Rifle", GRIP);
    add(self, group, "", GRIP, RIFLE, BOXES);
    finish(self);
    assert_int_equal(look(self, BORE_NO_JOINT)->joint, group);
}

TEST(a_bow_beats_an_arrow_and_that_a_mere_thing) {
    static const char *const names[] = {"Rock", "Arrow", "Bow"};
    for (int count = 1; count <= 3; count++) {
        scene *self = scene_new(false);
        int32_t last = add(self, self->hand, names[0], GRIP, &BALL, 1);
        for (int i = 1; i < count; i++) {
            last = add(self, self->hand, names[i], GRIP, RIFLE, BOXES);
        }
        bore_preset best = best_preset(finish(self));
        assert_int_equal(puppet_find(self->body, best.mount.muzzle.joint), last);
        assert_int_equal(conclusion_on(&best, BORE_TOPIC_GUN)->certainty,
                         count == 3 ? BORE_CERTAINTY_SURE : BORE_CERTAINTY_UNSURE);
    }
}

TEST(empty_nodes_rank_as_muzzle_barrel_and_slot_and_a_control_is_none) {
    static const char *const names[] = {"Gun_Socket", "Barrel", "Muzzle"};
    scene *self = scene_new(false);
    int32_t nodes[3];
    for (int i = 0; i < 3; i++) {
        nodes[i] = puppet_joint(self->body, self->hand, names[i], GRIP);
    }
    int32_t knife = puppet_joint(self->body, self->hand, "Knife", GRIP);
    int32_t control = puppet_joint(self->body, self->hand, "Muzzle_IK", GRIP);
    int32_t snout = puppet_joint(self->body, self->body->trunk[4], "Muzzle.001", (bore_offset){0.1F, 0, 1.6F});
    int32_t sight = puppet_joint(self->body, self->hand, "Gun_Sight", GRIP);
    finish(self);
    assert_int_equal(look(self, BORE_NO_JOINT)->joint, nodes[2]);
    assert_true(listed(self, nodes[1]) && listed(self, nodes[1]) < listed(self, nodes[0]));
    assert_true(listed(self, knife) > listed(self, self->hand));
    assert_null(listed(self, control));
    assert_null(listed(self, snout));
    assert_null(listed(self, sight));
}

TEST(a_chosen_node_means_the_longest_thing_under_it_or_else_itself) {
    scene *self = scene_new(false);
    int32_t group = puppet_joint(self->body, self->hand, "Group", GRIP);
    add(self, group, "Grenade", BELOW, &BALL, 1);
    int32_t gun = add(self, group, "Rifle", GRIP, RIFLE, BOXES);
    add(self, group, "Flash", GRIP, &TUBE, 1);
    int32_t left = self->body->arms[1].hand;
    int32_t plain = puppet_joint(self->body, left, "Point", GRIP),
            named = puppet_joint(self->body, left, "Pistol", GRIP);
    finish(self);
    assert_int_equal(look(self, group)->joint, gun);
    assert_true(look(self, plain)->is_bare_hand);
    assert_false(look(self, named)->is_bare_hand);
    assert_int_equal(
        conclusion_on(&(bore_preset){.evidence = self->seen.weapons.at[0].evidence}, BORE_TOPIC_GUN)->certainty,
        BORE_CERTAINTY_SURE);
}

TEST(a_crowd_of_weapons_leaves_room_for_the_bare_hands) {
    scene *self = scene_new(false);
    for (int i = 0; i < 2 * BORE_MAX_CANDIDATES; i++) {
        char name[16];
        snprintf(name, sizeof name, "Gun.%d", i);
        puppet_joint(self->body, self->hand, name, GRIP);
    }
    finish(self);
    look(self, BORE_NO_JOINT);
    assert_true(self->seen.weapons.count <= BORE_MAX_CANDIDATES);
    assert_non_null(listed(self, self->hand));
    assert_non_null(listed(self, self->body->arms[1].hand));
}

TEST(small_things_on_both_hands_are_worn_and_one_alone_is_held) {
    for (int is_paired = 0; is_paired < 2; is_paired++) {
        scene *self = scene_new(false);
        int32_t left = self->body->arms[1].hand, thing = add(self, self->hand, "Cube", GRIP, &STUD, 1);
        add(self, is_paired ? left : self->body->trunk[0], "Cube.001", self->body->places[left], &STUD, 1);
        finish(self);
        look(self, BORE_NO_JOINT);
        assert_int_equal(parts_of(self, thing), !is_paired);
    }
}

TEST(a_loose_finger_of_first_person_arms_is_no_weapon) {
    static const char *const names[] = {"finger.R", "finger", "Object"};
    for (int i = 0; i < 3; i++) {
        scene *self = scene_new(true);
        int32_t thing = add(self, self->root, names[i], GRIP, RIFLE, BOXES);
        finish(self);
        look(self, BORE_NO_JOINT);
        assert_int_equal(parts_of(self, thing), i > 0);
    }
}

typedef struct ration {
    int until_refusal, live;
} ration;

static void *allocate_rationed(void *user, size_t size) {
    ration *memory = user;
    if (memory->until_refusal-- == 0) {
        return NULL;
    }
    memory->live++;
    return malloc(size);
}

static void release_rationed(void *user, void *block) {
    ((ration *)user)->live--;
    free(block);
}

TEST(want_of_memory_in_a_clip_is_reported_or_leaves_the_named_clip_and_leaks_nothing) {
    scene *self = scene_new(true);
    int32_t gun = add(self, self->root, "Rifle", GRIP, RIFLE, BOXES);
    finish(self);
    self->input.clip = add_steady(self, "Aim", gun, STILL);
    for (int chooses = 0; chooses < 2; chooses++) {
        ration memory = {-1, 0};
        self->input.allocator = (bore_allocator){allocate_rationed, release_rationed, &memory};
        for (int refused = 0; memory.until_refusal < 0; refused++) {
            memory.until_refusal = refused;
            if (chooses) {
                assert_int_equal(chosen_clip(self), 0);
            } else {
                bore_aim_def def;
                bore_error error = {0};
                bool made = bore_setup_best(&self->input, &def, &error);
                assert_int_equal(made, memory.until_refusal >= 0);
                assert_int_equal(error.status, made ? BORE_OK : BORE_OUT_OF_MEMORY);
            }
            assert_int_equal(memory.live, 0);
        }
    }
}

static int release_scene(void **state) {
    (void)state;
    scene_emptied();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fit_check_refuses_what_is_missing_or_out_of_range),
        cmocka_unit_test(there_is_no_preset_without_input_or_outside_the_list),
        cmocka_unit_test(without_arms_to_look_at_only_names_tell_of_clips),
        cmocka_unit_test(a_hidden_mesh_is_taken_when_asked_for_but_a_hat_is_no_gun),
        cmocka_unit_test(a_plain_idle_beats_one_that_fires_is_empty_or_looks_down_the_sights),
        cmocka_unit_test(a_rest_pose_that_aims_level_beats_a_nameless_take),
        cmocka_unit_test(a_clip_that_holds_the_gun_throughout_beats_one_that_drops_it_and_that_one_beats_none),
        cmocka_unit_test(a_clip_that_moves_the_hand_without_the_gun_is_not_ready_but_one_that_moves_both_is),
        cmocka_unit_test(a_matched_clip_stays_where_there_is_no_gun_or_another_clip_holds_another),
        cmocka_unit_test(a_clip_that_turns_the_gun_aside_or_cants_it_is_not_ready),
        cmocka_unit_test(what_touches_a_gun_is_part_of_it_unless_it_is_an_effect_or_a_weapon_of_its_own),
        cmocka_unit_test(a_thing_that_a_clip_leaves_behind_is_no_part_of_the_gun),
        cmocka_unit_test(on_a_trunk_a_part_beside_the_gun_needs_a_name_that_says_so),
        cmocka_unit_test(a_loose_part_among_two_guns_goes_to_the_one_that_it_is_named_for),
        cmocka_unit_test(halves_that_hang_one_from_the_other_are_one_gun),
        cmocka_unit_test(a_group_moves_with_its_gun_unless_another_weapon_hangs_from_it),
        cmocka_unit_test(a_mesh_names_the_gun_where_its_node_does_not),
        cmocka_unit_test(a_nameless_mesh_is_aimed_by_the_group_that_names_it),
        cmocka_unit_test(a_bow_beats_an_arrow_and_that_a_mere_thing),
        cmocka_unit_test(empty_nodes_rank_as_muzzle_barrel_and_slot_and_a_control_is_none),
        cmocka_unit_test(a_chosen_node_means_the_longest_thing_under_it_or_else_itself),
        cmocka_unit_test(a_crowd_of_weapons_leaves_room_for_the_bare_hands),
        cmocka_unit_test(small_things_on_both_hands_are_worn_and_one_alone_is_held),
        cmocka_unit_test(a_loose_finger_of_first_person_arms_is_no_weapon),
        cmocka_unit_test(want_of_memory_in_a_clip_is_reported_or_leaves_the_named_clip_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, release_scene);
}
