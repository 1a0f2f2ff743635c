// One call from models to a shooter. Each gun is judged by the "muzzle" node that its own file marks.
#include "math/matrix.h"
#include "models.h"
#include "settings/rationed_memory.h"
#include "support/test.h"

#include <stdio.h>

static const bore_vec3 TARGET = {2, 2, 10};

/// Set-up finds a marked muzzle to float precision, and a tenth of a millimetre at 10 m is under 0.001 degrees.
static const double MAX_MISS_M = 1e-4;

typedef struct heard {
    int count;
    char last[1024];
} heard;

static void hear(void *user, const char *message) {
    heard *warnings = user;
    warnings->count++;
    (void)snprintf(warnings->last, sizeof warnings->last, "%s", message);
}

typedef struct player {
    const bore_skeleton *skeleton;
    const bore_shooter *shooter;
    bore_shooter_state state;
    bore_shooter_input input;
    bore_shooter_result result;
    bore_transform pose[MOST_JOINTS];
} player;

static player player_of(const bore_outfit_def *def, const bore_outfit *outfit) {
    player made = {.skeleton = def->character.skeleton, .shooter = bore_outfit_shooter(outfit)};
    made.state = bore_shooter_new_state(made.shooter);
    made.input = bore_default_shooter_input();
    made.input.replace_target = true;
    made.input.target = TARGET;
    made.input.comfort = (bore_comfort){0};
    return made;
}

static void play(player *self, int frames) {
    static bore_transform scratch[4 * MOST_JOINTS];
    assert_at_most((double)bore_shooter_scratch_count(self->shooter), 4 * MOST_JOINTS);
    for (int frame = 0; frame < frames; frame++) {
        pose_at_rest(self->skeleton, self->pose);
        self->result = bore_shooter_update(self->shooter, &self->state, &self->input, 0.05, self->pose, scratch, NULL);
    }
}

static void draw(player *self, int32_t weapon) {
    self->input.gun.weapon = weapon;
    play(self, 60);
}

/// The built-in guns point along +Z.
static void assert_aims(const bore_matrix *muzzle) {
    assert_near(vec3_length(muzzle->z), 1, 0.5); // Neither hidden, nor far from its own size.
    vec3 to_target = vec3_sub(TARGET, muzzle->origin);
    assert_at_most(vec3_length(vec3_cross(to_target, vec3_normalize(muzzle->z))), MAX_MISS_M);
    assert_true(vec3_dot(to_target, muzzle->z) > 0);
}

/// Places the gun as a host would.
static void assert_gun_aims(const player *self, const bore_outfit_hold *hold, const bore_setup_input *gun) {
    bore_matrix hand = joint_in_model(self->skeleton, self->pose, hold->attach_joint);
    bore_matrix local = matrix_from_transform(&hold->attach_local);
    bore_matrix root = matrix_mul(&hand, &local);
    bore_matrix mark = joint_in_model(gun->skeleton, bore_skeleton_rest_pose(gun->skeleton),
                                      bore_skeleton_find(gun->skeleton, "muzzle", NULL));
    bore_matrix muzzle = matrix_mul(&root, &mark);
    assert_aims(&muzzle);
    assert_at_most(vec3_distance(muzzle.origin, self->result.aim.muzzle.position), MAX_MISS_M);
}

static int32_t clip_index(const bore_outfit_def *def, const char *name) {
    for (int32_t i = 0; i < def->clip_count; i++) {
        if (strcmp(bore_clip_name(def->clips[i]), name) == 0) {
            return i;
        }
    }
    fail_msg("there is no clip %s", name);
    return -1;
}

static void assert_refused(const bore_outfit_def *def, const char *words) {
    bore_error error;
    assert_null(bore_outfit_create(def, &error));
    assert_contains(error.message, words);
}

TEST(each_weapon_aims_the_characters_own_gun_for_it) {
    static const char *const marks[] = {"pistol_muzzle", "muzzle", "shotgun_muzzle"};
    static const char *const idles[] = {"Pistol|WeaponIdle", "Rifle|WeaponIdle", "Shotgun|WeaponIdle"};
    heard warnings = {0};
    bore_outfit_def def = armed_def();
    def.character.warnings = (bore_warnings){hear, &warnings};
    carry(&def, PISTOL, NULL);
    carry(&def, RIFLE, NULL);
    carry(&def, SHOTGUN, NULL);
    bore_outfit *outfit = must_outfit(&def);
    player self = player_of(&def, outfit);
    for (int32_t i = 0; i < GUN_COUNT; i++) {
        const bore_outfit_hold *hold = bore_outfit_weapon_hold(outfit, i);
        assert_int_equal(hold->clip, clip_index(&def, idles[i]));
        assert_int_equal(hold->attach_joint, BORE_NO_JOINT);
        draw(&self, i);
        bore_matrix muzzle =
            joint_in_model(self.skeleton, self.pose, bore_skeleton_find(self.skeleton, marks[i], NULL));
        assert_aims(&muzzle);
        assert_int_equal(bore_outfit_gun_in_hand(outfit, &self.result), -1);
    }
    assert_int_equal(warnings.count, 0);
    assert_null(bore_outfit_weapon_hold(outfit, def.weapon_count));
    bore_outfit_destroy(outfit);
}

/// The made stance for a pistol as a clip, with the hand rolled a quarter turn.
static bore_clip *sideways_clip(const char *name) {
    static bore_track tracks[BORE_MAX_STANCE_JOINTS];
    static bore_quat rotations[BORE_MAX_STANCE_JOINTS];
    static const float start_s = 0;
    bore_outfit_def def = unarmed_def();
    carry(&def, PISTOL, &models.guns[PISTOL]);
    bore_outfit *outfit = must_outfit(&def);
    const bore_mount_def *mount = &bore_outfit_rig_file(outfit)->mounts[0];
    for (int32_t i = 0; i < mount->stance.joint_count; i++) {
        const bore_stance_joint *posed = &mount->stance.joints[i];
        bool is_hand = strcmp(posed->joint.name, mount->muzzle.joint.name) == 0;
        rotations[i] = quat_mul(posed->rotation, quat_about(mount->muzzle.forward, is_hand ? PI / 2 : 0));
        tracks[i] = (bore_track){.joint = bore_skeleton_find(def.character.skeleton, posed->joint.name, NULL),
                                 .channel = BORE_CHANNEL_ROTATION,
                                 .key_count = 1,
                                 .times_s = &start_s,
                                 .values = &rotations[i].x};
    }
    bore_clip_def clip = {.name = name,
                          .joint_count = bore_skeleton_joint_count(def.character.skeleton),
                          .track_count = mount->stance.joint_count,
                          .tracks = tracks};
    bore_outfit_destroy(outfit);
    return bore_clip_create(&clip, NULL);
}

TEST(a_clip_that_would_hold_a_gun_on_its_side_is_played_only_where_it_was_asked_for) {
    bore_clip *sideways[] = {sideways_clip("Aim"), sideways_clip("WeaponFire")};
    bore_outfit_def def = unarmed_def();
    def.clip_count = 2;
    def.clips = (const bore_clip *const *)sideways;
    carry(&def, PISTOL, &models.guns[PISTOL]);
    carry(&def, RIFLE, &models.guns[PISTOL]);
    carry(&def, SHOTGUN, &models.guns[PISTOL])->clip = 0;
    bore_outfit *outfit = must_outfit(&def);
    assert_string_equal(bore_outfit_rig_file(outfit)->mounts[0].clip, BORE_REST_POSE_NAME);
    player self = player_of(&def, outfit);
    for (int32_t i = 0; i < def.weapon_count; i++) {
        const bore_outfit_hold *hold = bore_outfit_weapon_hold(outfit, i);
        assert_true(hold->stance_has_arms);
        assert_int_equal(hold->clip, i == 2 ? 0 : BORE_REST_POSE);
        assert_ptr_equal(bore_shooter_clip(self.shooter, i, BORE_SLOT_FIRE), i == 2 ? sideways[1] : NULL);
        draw(&self, i);
        assert_gun_aims(&self, hold, def.weapons[i].gun);
    }
    bore_outfit_destroy(outfit);
    bore_clip_destroy(sideways[0]);
    bore_clip_destroy(sideways[1]);
}

/// The same body, with every joint under the roots in centimetres.
static bore_skeleton *in_centimetres(const bore_skeleton *skeleton) {
    static bore_transform pose[MOST_JOINTS];
    static int32_t parents[MOST_JOINTS];
    static const char *names[MOST_JOINTS];
    pose_at_rest(skeleton, pose);
    int32_t count = bore_skeleton_joint_count(skeleton);
    for (int32_t i = 0; i < count; i++) {
        parents[i] = bore_skeleton_parent(skeleton, i);
        names[i] = bore_skeleton_name(skeleton, i);
        bool is_root = parents[i] == BORE_NO_JOINT;
        pose[i].translation = vec3_scale(pose[i].translation, is_root ? 1 : 100);
        pose[i].scale = vec3_scale(pose[i].scale, is_root ? 0.01F : 1);
    }
    return bore_skeleton_create(
        &(bore_skeleton_def){.joint_count = count, .parents = parents, .names = names, .rest_pose = pose}, NULL);
}

TEST(a_rig_poses_an_import_in_another_unit_as_it_does_its_own) {
    static player players[2];
    bore_outfit_def def = unarmed_def();
    carry(&def, RIFLE, &models.guns[RIFLE]);
    bore_outfit *own = must_outfit(&def);
    players[0] = player_of(&def, own);
    bore_skeleton *converted = in_centimetres(def.character.skeleton);
    def.character = bore_default_setup_input();
    def.character.skeleton = converted;
    def.rig_file = bore_outfit_rig_file(own);
    bore_outfit *other = must_outfit(&def);
    assert_null(bore_outfit_misfit(other));
    players[1] = player_of(&def, other);
    for (int i = 0; i < 2; i++) {
        draw(&players[i], 0);
        assert_gun_aims(&players[i], bore_outfit_weapon_hold(i == 0 ? own : other, 0), &models.guns[RIFLE]);
        players[i].input.gun.ads = true;
        draw(&players[i], 0);
    }
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(converted); joint++) {
        assert_at_most(vec3_distance(joint_in_model(players[0].skeleton, players[0].pose, joint).origin,
                                     joint_in_model(converted, players[1].pose, joint).origin),
                       MAX_MISS_M);
    }

    static bore_rig_file file;
    assert_true(bore_rig_file_copy(&file, def.rig_file, NULL, NULL));
    assert_false(bore_match_units(&file, players[0].skeleton) || bore_match_units(&file, NULL));
    assert_false(bore_match_units(NULL, converted) || bore_match_units(&file, models.guns[RIFLE].skeleton));
    file.rig.made_for[1].translation.x += 0.05F; // Another character's bone.
    assert_false(bore_match_units(&file, converted));
    bore_rig_file_release(&file);
    bore_outfit_destroy(other);
    bore_outfit_destroy(own);
    bore_skeleton_destroy(converted);
}

TEST(separate_guns_are_held_and_one_is_in_hand_at_a_time) {
    bore_outfit_def def = unarmed_def();
    carry(&def, RIFLE, &models.guns[RIFLE]);
    carry(&def, PISTOL, &models.guns[PISTOL]);
    carry(&def, SHOTGUN, &models.guns[RIFLE]);
    heard warnings = {0};
    def.character.warnings = (bore_warnings){hear, &warnings};
    bore_outfit *outfit = must_outfit(&def);
    assert_string_equal(warnings.last, ""); // Made stances and motions need no clip.
    assert_int_equal(bore_outfit_rig_file(outfit)->mount_count, 2);
    player self = player_of(&def, outfit);
    for (int32_t i = 0; i < def.weapon_count; i++) {
        draw(&self, i);
        assert_int_equal(bore_outfit_gun_in_hand(outfit, &self.result), i % 2);
        assert_true(bore_outfit_weapon_hold(outfit, i)->stance_has_arms);
        assert_gun_aims(&self, bore_outfit_weapon_hold(outfit, i), def.weapons[i].gun);
    }
    draw(&self, BORE_NO_WEAPON);
    assert_int_equal(bore_outfit_gun_in_hand(outfit, &self.result), -1);
    bore_outfit_destroy(outfit);
}

static const bore_rig_file *saved_and_read(const bore_outfit *outfit) {
    static bore_rig_file file;
    size_t size = bore_rig_file_write(bore_outfit_rig_file(outfit), NULL, 0);
    char *text = malloc(size + 1);
    bore_rig_file_write(bore_outfit_rig_file(outfit), text, size + 1);
    bore_rig_file_release(&file);
    assert_true(bore_rig_file_read(&file, text, size, NULL, NULL));
    free(text);
    return &file;
}

static void assert_saved_file_poses_alike(bore_outfit_def *def) {
    bore_outfit *fresh = must_outfit(def);
    def->rig_file = saved_and_read(fresh);
    bore_outfit *saved = must_outfit(def);
    assert_null(bore_outfit_misfit(saved));
    player first = player_of(def, fresh), second = player_of(def, saved);
    for (int32_t i = 0; i < def->weapon_count; i++) {
        draw(&first, i);
        draw(&second, i);
        assert_memory_equal(first.pose, second.pose, sizeof first.pose);
    }
    bore_outfit_destroy(fresh);
    bore_outfit_destroy(saved);
}

TEST(a_saved_rig_file_gives_the_same_poses) {
    bore_outfit_def def = unarmed_def();
    carry(&def, RIFLE, &models.guns[SHOTGUN]); // Each gun's mount is named like the other weapon.
    carry(&def, SHOTGUN, &models.guns[RIFLE]);
    assert_saved_file_poses_alike(&def);

    bore_weapon_def sidearm = models.weapons[PISTOL]; // No gun of the mannequin has its name.
    assert_true(bore_weapon_set(&sidearm, "name", "sidearm", NULL));
    assert_true(bore_weapon_set(&sidearm, "animation.slots.idle.clip", "Pistol|WeaponIdle", NULL));
    def = armed_def();
    carry(&def, RIFLE, NULL);
    carry(&def, PISTOL, NULL)->weapon = &sidearm;
    assert_saved_file_poses_alike(&def);
}

TEST(a_gun_finds_its_own_mount_in_any_order_and_another_gun_is_a_misfit) {
    bore_outfit_def def = unarmed_def();
    carry(&def, RIFLE, &models.guns[RIFLE]);
    carry(&def, PISTOL, &models.guns[PISTOL]);
    bore_outfit *made = must_outfit(&def);

    def = unarmed_def();
    def.rig_file = bore_outfit_rig_file(made);
    carry(&def, RIFLE, &models.guns[PISTOL]);
    bore_outfit *outfit = must_outfit(&def);
    assert_int_equal(bore_outfit_weapon_hold(outfit, 0)->mount, 1);
    assert_null(bore_outfit_misfit(outfit));
    bore_outfit_destroy(outfit);

    def.weapons[0].gun = &models.guns[SHOTGUN];
    outfit = must_outfit(&def);
    assert_non_null(bore_outfit_shooter(outfit));
    assert_contains(bore_outfit_misfit(outfit), "made for another gun");
    bore_outfit_destroy(outfit);
    bore_outfit_destroy(made);
}

TEST(a_weapon_leaves_a_longer_name_its_own_mount) {
    static bore_rig_file file;
    file = bore_default_rig_file();
    file.mount_count = 3;
    strcpy(file.mounts[0].name, "Pistol, both arms");
    strcpy(file.mounts[1].name, "Sniper rifle, both arms");
    strcpy(file.mounts[2].name, "Rifle, both arms");
    const char *names[] = {"rifle", "sniper rifle", "shotgun", "pistol"};
    const int32_t expected[] = {2, 1, 0, 2};
    bore_mount_request requests[4];
    for (int i = 0; i < 4; i++) {
        requests[i] = bore_default_mount_request();
        requests[i].weapon_name = names[i];
    }
    const bore_skeleton *skeleton = armed_def().character.skeleton;
    assert_true(bore_match_mounts(&file, skeleton, requests, 3, NULL));
    requests[3].mount = 2; // A choice that was made stays.
    assert_true(bore_match_mounts(&file, skeleton, requests, 4, NULL));
    for (int i = 0; i < 4; i++) {
        assert_int_equal(requests[i].mount, expected[i]);
    }
    requests[3].mount = 3;
    assert_false(bore_match_mounts(&file, skeleton, requests, 4, NULL));
}

TEST(a_clip_that_is_asked_for_is_the_idle_unless_it_is_locomotion) {
    bore_outfit_def def = armed_def();
    carry(&def, RIFLE, NULL)->clip = clip_index(&def, "Aim");
    bore_outfit *outfit = must_outfit(&def);
    assert_false(bore_outfit_weapon_hold(outfit, 0)->is_locomotion);
    assert_string_equal(bore_clip_name(bore_shooter_clip(bore_outfit_shooter(outfit), 0, BORE_SLOT_IDLE)), "Aim");
    bore_outfit_destroy(outfit);

    def.weapons[0].clip = BORE_REST_POSE;
    outfit = must_outfit(&def);
    assert_null(bore_shooter_clip(bore_outfit_shooter(outfit), 0, BORE_SLOT_IDLE));
    bore_outfit_destroy(outfit);

    bore_clip_def keys = {.name = "Jog", .joint_count = bore_skeleton_joint_count(def.character.skeleton)};
    bore_clip *jog = bore_clip_create(&keys, NULL);
    const bore_clip *clips[] = {jog, def.clips[clip_index(&def, "Rifle|WeaponIdle")]};
    def.clips = clips;
    def.clip_count = 2;
    def.weapons[0].clip = 0;
    outfit = must_outfit(&def);
    assert_true(bore_outfit_weapon_hold(outfit, 0)->is_locomotion);
    assert_ptr_equal(bore_shooter_clip(bore_outfit_shooter(outfit), 0, BORE_SLOT_IDLE), clips[1]);
    bore_outfit_destroy(outfit);
    bore_clip_destroy(jog);
}

TEST(a_state_whose_clip_is_missing_still_counts_and_is_warned_of_once) {
    heard warnings = {0};
    bore_outfit_def def = armed_def();
    def.clips += clip_index(&def, "Rifle|WeaponIdle");
    def.clip_count = 1;
    def.character.warnings = (bore_warnings){hear, &warnings};
    carry(&def, RIFLE, NULL);
    carry(&def, RIFLE, NULL);
    bore_outfit *outfit = must_outfit(&def);
    assert_int_equal(warnings.count, 1);
    assert_contains(warnings.last, "WeaponFire");
    assert_null(strstr(warnings.last, "WeaponWalk"));
    player self = player_of(&def, outfit);
    draw(&self, 0);
    self.input.gun.ads = true;
    play(&self, 1);
    assert_int_equal(self.result.animation.state, BORE_SLOT_IDLE); // Raising the sights doesn't restart it.
    self.input.gun.trigger = true;
    play(&self, 1);
    assert_int_equal(self.result.animation.state, BORE_SLOT_FIRE);
    bore_outfit_destroy(outfit);
}

static void hear_of_rivals(void *user, const char *message) {
    *(int *)user += strstr(message, "several large things") != NULL;
}

TEST(a_doubt_is_warned_of_once_though_several_weapons_share_it) {
    enum {
        MOST_MESHES = 32
    };
    bore_setup_input pair = models.guns[RIFLE];
    int32_t count = pair.mesh_count;
    bore_mesh meshes[2 * MOST_MESHES];
    bore_vec3 *shifted[MOST_MESHES];
    assert_in_range(count, 1, MOST_MESHES);
    for (int32_t i = 0; i < count; i++) { // A second rifle, a metre to the side.
        meshes[i] = meshes[count + i] = pair.meshes[i];
        shifted[i] = test_calloc((size_t)meshes[i].vertex_count, sizeof(bore_vec3));
        for (int32_t vertex = 0; vertex < meshes[i].vertex_count; vertex++) {
            shifted[i][vertex] = vec3_add(meshes[i].positions[vertex], (bore_vec3){1, 0, 0});
        }
        meshes[count + i].positions = shifted[i];
    }
    pair.meshes = meshes;
    pair.mesh_count = 2 * count;

    int warning_count = 0;
    bore_outfit_def def = unarmed_def();
    def.character.warnings = (bore_warnings){hear_of_rivals, &warning_count};
    carry(&def, RIFLE, &pair);
    carry(&def, SHOTGUN, &pair);
    bore_outfit_destroy(must_outfit(&def));
    assert_int_equal(warning_count, 1);
    for (int32_t i = 0; i < count; i++) {
        test_free(shifted[i]);
    }
}

TEST(clips_that_hide_the_aimed_gun_are_left_out) {
    heard warnings = {0};
    bore_outfit_def def = armed_def();
    def.character.warnings = (bore_warnings){hear, &warnings};
    carry(&def, PISTOL, NULL)->clip = clip_index(&def, "Aim"); // It holds the rifle, which the pistol's clips hide.
    bore_outfit *outfit = must_outfit(&def);
    assert_int_equal(warnings.count, 1);
    assert_contains(warnings.last, "hide the gun");
    assert_null(bore_shooter_clip(bore_outfit_shooter(outfit), 0, BORE_SLOT_FIRE));
    bore_outfit_destroy(outfit);
}

TEST(a_character_that_only_aims_gets_presets_and_no_shooter) {
    bore_outfit_def def = armed_def();
    def.weapon_count = 1;
    assert_refused(&def, "without_shooter");
    def.without_shooter = true;
    def.weapons[0].preset = 1;
    bore_outfit *outfit = must_outfit(&def);
    const bore_outfit_hold *hold = bore_outfit_weapon_hold(outfit, 0);
    assert_null(bore_outfit_shooter(outfit));
    assert_int_equal(hold->clip, clip_index(&def, "Aim"));
    assert_string_equal(bore_outfit_rig_file(outfit)->mounts[0].name, bore_outfit_preset(outfit, 0, 1)->mount.name);
    assert_null(bore_outfit_preset(outfit, 0, hold->preset_count));
    bore_outfit_destroy(outfit);
}

TEST(a_wrong_definition_is_refused_by_name) {
    assert_refused(NULL, "skeleton");
    bore_outfit_def def = armed_def();
    assert_refused(&def, "1 to 8 weapons");
    bore_outfit_weapon *first = carry(&def, RIFLE, NULL);
    const bore_outfit_weapon sound = *first;
    first->clip = def.clip_count;
    assert_refused(&def, "weapons[0].clip");
    *first = sound;
    first->muzzle = MOST_JOINTS;
    assert_refused(&def, "weapons[0].muzzle");
    *first = sound;
    first->preset = 98;
    assert_refused(&def, "no preset 99");
    *first = sound;
    first->gun = &def.character;
    first->gun_name = "hero.glb";
    assert_refused(&def, "hero.glb: ");

    *first = sound;
    bore_outfit *own = must_outfit(&def);
    def.rig_file = bore_outfit_rig_file(own);
    first->gun = &models.guns[RIFLE];
    assert_refused(&def, "no attachment.joint");
    bore_outfit_destroy(own);
}

static void assert_survives_each_refusal(bore_outfit_def *def) {
    for (int refused = 0;; refused++) {
        ration memory = {.refused = refused};
        def->character.allocator = ration_allocator(&memory);
        bore_error error;
        bore_outfit *outfit = bore_outfit_create(def, &error);
        assert_true(outfit || error.status == BORE_OUT_OF_MEMORY);
        bore_outfit_destroy(outfit);
        assert_int_equal(memory.live, 0);
        if (memory.requests <= refused) {
            assert_non_null(outfit);
            return;
        }
    }
}

TEST(no_failed_allocation_leaks) {
    bore_outfit_def def = unarmed_def();
    carry(&def, PISTOL, &models.guns[PISTOL]);
    bore_outfit *made = must_outfit(&def);
    assert_survives_each_refusal(&def);
    def.rig_file = bore_outfit_rig_file(made);
    assert_survives_each_refusal(&def);
    bore_outfit_destroy(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_weapon_aims_the_characters_own_gun_for_it),
        cmocka_unit_test(a_clip_that_would_hold_a_gun_on_its_side_is_played_only_where_it_was_asked_for),
        cmocka_unit_test(a_rig_poses_an_import_in_another_unit_as_it_does_its_own),
        cmocka_unit_test(separate_guns_are_held_and_one_is_in_hand_at_a_time),
        cmocka_unit_test(a_saved_rig_file_gives_the_same_poses),
        cmocka_unit_test(a_gun_finds_its_own_mount_in_any_order_and_another_gun_is_a_misfit),
        cmocka_unit_test(a_weapon_leaves_a_longer_name_its_own_mount),
        cmocka_unit_test(a_clip_that_is_asked_for_is_the_idle_unless_it_is_locomotion),
        cmocka_unit_test(a_state_whose_clip_is_missing_still_counts_and_is_warned_of_once),
        cmocka_unit_test(a_doubt_is_warned_of_once_though_several_weapons_share_it),
        cmocka_unit_test(clips_that_hide_the_aimed_gun_are_left_out),
        cmocka_unit_test(a_character_that_only_aims_gets_presets_and_no_shooter),
        cmocka_unit_test(a_wrong_definition_is_refused_by_name),
        cmocka_unit_test(no_failed_allocation_leaks),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
