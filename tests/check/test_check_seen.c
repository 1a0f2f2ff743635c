// What a check sees in the meshes: nothing amiss where the mannequin holds a built-in gun, and each way of spoiling
// that. Most cases run the look alone, since the sweeps take far longer and have tests of their own.
#include "authoring/check/seen/look.h"
#include "boresight/holding.h"
#include "boresight/io.h"
#include "mannequin/mannequin.h"
#include "settings/rationed_memory.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    MOST_MESHES = 64
};

enum {
    RIFLE,
    SHOTGUN,
    PISTOL,
    GUN_COUNT,
};
static const char *const GUNS[GUN_COUNT] = {"rifle", "shotgun", "pistol"};

/// A model that has room for more meshes.
typedef struct model {
    bore_model *file;
    bore_setup_input input;
    bore_mesh meshes[MOST_MESHES];
    bore_vec3 box[8];
} model;

typedef struct rifleman {
    model body, gun;
    bore_gun_model shape;
    bore_preset preset;
    bore_check_input input;
    bore_verdicts verdicts;
    bore_check_report report;
} rifleman;

static void open_model(model *self, void *bytes, const size_t *size) {
    self->file = bore_model_read(bytes, *size, "generated", NULL, NULL);
    free(bytes);
    assert_non_null(self->file);
    self->input = bore_model_setup_input(self->file);
    assert_at_most(self->input.mesh_count, MOST_MESHES - 1);
    self->input.meshes = memcpy(self->meshes, self->input.meshes, (size_t)self->input.mesh_count * sizeof(bore_mesh));
}

static void add_box(model *self, int32_t joint, bore_vec3 middle, bore_vec3 half) {
    static const uint32_t faces[] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    for (int i = 0; i < 8; i++) {
        self->box[i] = (bore_vec3){middle.x + (i & 1 ? half.x : -half.x), middle.y + (i & 2 ? half.y : -half.y),
                                   middle.z + (i & 4 ? half.z : -half.z)};
    }
    self->meshes[self->input.mesh_count++] =
        (bore_mesh){.joint = joint, .vertex_count = 8, .positions = self->box, .triangle_count = 12, .indices = faces};
}

static rifleman *with_input(rifleman *self) {
    self->input = bore_default_check_input();
    self->input.skeleton = self->body.input.skeleton;
    self->input.rig = &self->preset.rig;
    self->input.mount = &self->preset.mount;
    self->input.character = &self->body.input;
    self->input.gun_file = self->gun.file ? &self->gun.input : NULL;
    return self;
}

/// Set-up takes longer than a look, so each gun's is done once and copied.
static rifleman set_up[GUN_COUNT];

static int set_up_each_gun(void **state) {
    (void)state;
    for (int32_t i = 0; i < GUN_COUNT; i++) {
        rifleman *self = &set_up[i];
        size_t size = 0;
        open_model(&self->body, bore_mannequin_unarmed_glb(&size, NULL), &size);
        open_model(&self->gun, bore_mannequin_gun_glb(GUNS[i], &size, NULL), &size);
        assert_true(bore_setup_find_gun(&self->shape, &self->gun.input, NULL, NULL));
        assert_true(bore_setup_hold_gun(&self->preset, &self->body.input, &self->shape, NULL, NULL));
    }
    return 0;
}

static int release_each_gun(void **state) {
    (void)state;
    for (rifleman *self = set_up; self < set_up + GUN_COUNT; self++) {
        bore_preset_release(&self->preset);
        bore_model_destroy(self->body.file);
        bore_model_destroy(self->gun.file);
    }
    return 0;
}

static rifleman *holding(int gun) {
    rifleman *self = memcpy(test_malloc(sizeof *self), &set_up[gun], sizeof *self);
    self->body.input.meshes = self->body.meshes;
    self->gun.input.meshes = self->gun.meshes;
    return with_input(self);
}

/// The mannequin whose rifle is part of its model, which the caller destroys.
static rifleman *armed(void) {
    rifleman *self = test_calloc(1, sizeof *self);
    size_t size = 0;
    open_model(&self->body, bore_mannequin_built_glb(&size, NULL), &size);
    bore_aim_def *def = test_malloc(sizeof *def);
    assert_true(bore_setup_best(&self->body.input, def, NULL));
    self->preset.rig = def->rig;
    self->preset.mount = def->mount;
    test_free(def);
    return with_input(self);
}

/// The keys of all that a fresh look finds, each with a space after it.
static const char *look(rifleman *self) {
    static char keys[512];
    self->verdicts = (bore_verdicts){0};
    self->report = (bore_check_report){0};
    assert_true(bore_check_look(&self->verdicts, &self->report, &self->input, NULL));
    bore_text text = bore_text_in(keys, sizeof keys);
    for (bore_verdict_kind kind = 0; kind < VERDICT_COUNT; kind++) {
        if (self->verdicts.of[kind].remedy) {
            bore_text_add(&text, "%s ", bore_verdict_key(kind));
        }
    }
    return keys;
}

static void assert_verdict(rifleman *self, bore_verdict_kind kind, const char *cause, const char *setting) {
    assert_contains(look(self), bore_verdict_key(kind));
    assert_contains(self->verdicts.of[kind].cause, cause);
    assert_contains(self->verdicts.of[kind].remedy, setting);
}

static int32_t joint_named(const rifleman *self, const char *name) {
    int32_t joint = bore_skeleton_find(self->input.skeleton, name, NULL);
    assert_int_not_equal(joint, BORE_NO_JOINT);
    return joint;
}

static bore_vec3 moved(bore_vec3 from, bore_vec3 direction, float by) {
    return (bore_vec3){from.x + direction.x * by, from.y + direction.y * by, from.z + direction.z * by};
}

/// Turns the gun over in the hand, by signs along its file's axes, and doesn't tell the rest of the rig.
static void turn_gun(rifleman *self, bore_vec3 scale) {
    bore_vec3 *own = &self->preset.mount.attachment.scale;
    *own = (bore_vec3){own->x * scale.x, own->y * scale.y, own->z * scale.z};
}

TEST(each_built_in_gun_is_held_without_fault) {
    for (int32_t i = 0; i < GUN_COUNT; i++) {
        rifleman *self = holding(i);
        assert_string_equal(look(self), "");
        for (int figure = 0; figure < BORE_SEEN_FIGURE_COUNT; figure++) {
            assert_int_not_equal(self->report.seen[figure].view, -1);
        }
        test_free(self);
    }
}

TEST(a_muzzle_is_measured_from_the_barrels_tip) {
    const float shifts_m[] = {0.1F, -0.06F};
    rifleman *self = holding(RIFLE);
    bore_muzzle_def *muzzle = &self->preset.mount.muzzle, right = *muzzle;
    for (int i = 0; i < 2; i++) {
        muzzle->position = moved(right.position, right.forward, shifts_m[i]);
        assert_verdict(self, VERDICT_MUZZLE_OFF_BARREL, "from the tip", "muzzle.position");
        assert_near(self->report.seen[BORE_SEEN_MUZZLE_GAP_M].value, fabsf(shifts_m[i]), 0.005); // A station or two.
    }
    *muzzle = right;
    muzzle->forward = moved(right.forward, right.up, 0.5F);
    assert_verdict(self, VERDICT_MUZZLE_OFF_BARREL, "along the barrel", "muzzle.forward");
    test_free(self);
}

TEST(a_bullet_in_the_air_is_no_tip) {
    rifleman *self = holding(RIFLE);
    bore_muzzle_def *muzzle = &self->preset.mount.muzzle;
    add_box(&self->gun, 0, moved(self->shape.muzzle.position, (bore_vec3){0, 0, 1}, 0.08F),
            (bore_vec3){0.004F, 0.004F, 0.02F});
    assert_string_equal(look(self), "");
    muzzle->position = moved(muzzle->position, muzzle->forward, 0.1F);
    assert_verdict(self, VERDICT_MUZZLE_OFF_BARREL, "from the tip", "muzzle.position");
    test_free(self);
}

TEST(a_gun_that_points_at_its_holder_is_backward) {
    for (int32_t i = 0; i < GUN_COUNT; i++) {
        rifleman *self = holding(i);
        turn_gun(self, (bore_vec3){-1, 1, -1});
        assert_verdict(self, VERDICT_GUN_BACKWARD, "toward its holder", "attach.forward");
        test_free(self);
    }
}

TEST(a_gun_whose_grip_is_not_under_it_is_rolled) {
    rifleman *self = holding(RIFLE);
    bore_muzzle_def *muzzle = &self->preset.mount.muzzle;
    bore_vec3 up = muzzle->up, ahead = muzzle->forward;
    muzzle->up = moved((bore_vec3){0}, up, -1);
    assert_verdict(self, VERDICT_GUN_ROLLED, "upside down", "attach.up");
    assert_contains(self->verdicts.of[VERDICT_HAND_OFF_GUN].cause, "on top of the gun");
    muzzle->up =
        (bore_vec3){up.y * ahead.z - up.z * ahead.y, up.z * ahead.x - up.x * ahead.z, up.x * ahead.y - up.y * ahead.x};
    assert_verdict(self, VERDICT_GUN_ROLLED, "on its side", "attach.up");
    test_free(self);
}

TEST(a_gun_out_of_the_hand_is_seen_whatever_the_solver_says) {
    rifleman *self = holding(PISTOL);
    bore_mount_def *mount = &self->preset.mount;
    mount->attachment.translation = moved(mount->attachment.translation, mount->muzzle.forward, 0.3F);
    mount->muzzle.position = moved(mount->muzzle.position, mount->muzzle.forward, 0.3F);
    assert_verdict(self, VERDICT_HAND_OFF_GUN, "hand_r", "attachment.translation");
    // The hand is under 20 cm long, so that much of the move is left at least.
    assert_in_range(1000 * self->report.seen[BORE_SEEN_HAND_GAP_M].value, 100, 300);
    test_free(self);
}

TEST(a_piece_that_the_rig_does_not_move_is_left_behind) {
    rifleman *self = armed();
    assert_string_equal(look(self), "");
    const bore_skeleton *skeleton = self->input.skeleton;
    bore_matrix *at_rest = test_calloc((size_t)bore_skeleton_joint_count(skeleton), sizeof *at_rest);
    bore_skeleton_to_model(skeleton, bore_skeleton_rest_pose(skeleton), at_rest);
    // The node that holds the body's skin is outside the skeleton, so nothing that hangs from it is ever aimed.
    int32_t outside = joint_named(self, "body");
    bore_vec3 on_gun = at_rest[joint_named(self, "rifle")].origin;
    test_free(at_rest);
    add_box(&self->body, outside, on_gun, (bore_vec3){0.03F, 0.03F, 0.03F});
    assert_verdict(self, VERDICT_GUN_LEFT_BEHIND, "didn't follow", "carrier");
    assert_int_equal(self->report.seen[BORE_SEEN_LEFT_BEHIND_M].joint, outside);
    bore_model_destroy(self->body.file);
    test_free(self);
}

TEST(an_arm_that_moves_no_skin_is_no_arm) {
    rifleman *self = holding(RIFLE);
    self->body.input.mesh_count = 0;
    add_box(&self->body, joint_named(self, "spine_01"), (bore_vec3){0}, (bore_vec3){0.05F, 0.05F, 0.05F});
    assert_verdict(self, VERDICT_ARM_WITHOUT_SKIN, "upper_arm_r", "arms[N].upper");
    test_free(self);
}

TEST(depth_is_the_way_out_and_overlap_makes_it_a_stated_limit) {
    const float half_m = 0.07F;
    rifleman *self = holding(RIFLE);
    assert_string_equal(look(self), "");
    // A pack that the rig's shapes don't know of, round the whole upper body: nothing in it is deeper than its middle.
    add_box(&self->body, joint_named(self, "spine_03"), (bore_vec3){0}, (bore_vec3){2, half_m, 2});
    assert_verdict(self, VERDICT_GUN_IN_BODY, "spine_03", "clearance.shapes");
    assert_near(self->report.seen[BORE_SEEN_GUN_DEPTH_M].value, half_m, 0.02);
    self->preset.mount.overlap_m = 0.2F;
    assert_verdict(self, VERDICT_OVERLAP, "as overlap_m allows", "overlap_m");
    assert_null(self->verdicts.of[VERDICT_GUN_IN_BODY].remedy);
    test_free(self);
}

TEST(a_waist_that_takes_the_whole_turn_is_past_its_range) {
    rifleman *self = holding(PISTOL);
    bore_rig_def *rig = &self->preset.rig;
    rig->ranges.enabled = false;
    rig->hips = bore_default_rig_def().hips;
    rig->body.spine_share = 1;
    for (int32_t i = 0; i < rig->body.spine_count; i++) {
        rig->body.spine[i].max_deg = 180;
    }
    assert_verdict(self, VERDICT_JOINT_RANGE, "twisted", "ranges.waist_deg");
    // The widest view is 60 degrees round, and a pistol's stance is bladed by under 20.
    assert_in_range(self->report.seen[BORE_SEEN_WAIST_DEG].value, 58, 80);
    test_free(self);
}

TEST(sights_that_are_off_are_a_fault_unless_the_game_never_sights) {
    rifleman *self = holding(RIFLE);
    self->preset.mount.sights.enabled = false;
    assert_verdict(self, VERDICT_SIGHTS_UNREACHABLE, "switched off", "sights.enabled");
    self->input.hip_only = true;
    assert_string_equal(look(self), "");
    test_free(self);
}

TEST(sights_must_be_level_on_the_gun_and_near_enough) {
    rifleman *self = holding(RIFLE);
    bore_sights_def *sights = &self->preset.mount.sights, right = *sights;
    sights->rear_m.up = 0.1F * -sights->rear_m.forward;
    assert_verdict(self, VERDICT_SIGHTS_ASKEW, "6° off", "rear_m");
    sights->converge = true;
    look(self);
    assert_null(self->verdicts.of[VERDICT_SIGHTS_ASKEW].remedy);
    *sights = right;
    sights->front_m.up += 0.2F;
    assert_verdict(self, VERDICT_SIGHTS_ASKEW, "in the air", "front_m");
    *sights = right;
    sights->kind = BORE_SIGHT_SCOPE;
    sights->rear_m.forward = -0.05F;
    assert_verdict(self, VERDICT_SIGHTS_UNREACHABLE, "too far to see through", "eye_relief_m");
    test_free(self);
}

TEST(an_eye_must_be_in_the_face) {
    static const struct {
        bore_vec3 shift_m; ///< The mannequin's head has the model's axes.
        const char *where;
    } cases[] = {{{0, 0, 0.1F}, "in the air"}, {{0, -0.1F, -0.02F}, "chin"}, {{0, 0, -0.13F}, "back of the head"}};
    rifleman *self = holding(PISTOL);
    bore_vec3 right = self->preset.rig.eye.position;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        self->preset.rig.eye.position = moved(right, cases[i].shift_m, 1);
        assert_verdict(self, VERDICT_EYE_OFF_FACE, cases[i].where, "eye.position");
    }
    test_free(self);
}

TEST(a_plate_across_the_sights_blocks_them_unless_it_is_an_optics_lens) {
    const bore_vec3 plate = {0.02F, 0.02F, 0.001F}, ahead = {0, 0, 1};
    rifleman *self = holding(RIFLE);
    add_box(&self->gun, 0, moved(self->shape.front_sight, ahead, -0.05F), plate);
    assert_verdict(self, VERDICT_VIEW_BLOCKED, "by the gun", "front_m");
    self->preset.mount.sights.kind = BORE_SIGHT_REFLEX;
    assert_string_equal(look(self), "");
    self->gun.input.mesh_count--;
    add_box(&self->gun, 0, moved(self->shape.front_sight, ahead, 0.05F), plate);
    assert_verdict(self, VERDICT_VIEW_BLOCKED, "by the gun", "front_m");
    test_free(self);
}

TEST(each_further_sight_is_judged_down_its_own_line) {
    rifleman *self = holding(RIFLE);
    bore_sights_def *sights = &self->preset.mount.sights;
    sights->other_count = 1;
    sights->others[0] = (bore_other_sight_def){.front_m = sights->front_m, .rear_m = sights->rear_m};
    sights->others[0].front_m.up += 0.03F;
    assert_string_equal(look(self), "");
    assert_int_equal(self->report.views[self->report.view_count - 1].sight, 1);
    add_box(&self->gun, 0, moved(self->shape.front_sight, (bore_vec3){0, 1, 0}, 0.03F),
            (bore_vec3){0.01F, 0.01F, 0.001F});
    assert_verdict(self, VERDICT_VIEW_BLOCKED, "sights.others[0]", "front_m");
    assert_int_equal(self->verdicts.of[VERDICT_VIEW_BLOCKED].views, 1U << (self->report.view_count - 1));
    test_free(self);
}

TEST(a_hand_or_a_hat_can_block_the_view) {
    rifleman *self = holding(RIFLE);
    add_box(&self->body, joint_named(self, "hand_l"), (bore_vec3){0}, (bore_vec3){0.2F, 0.2F, 0.2F});
    assert_verdict(self, VERDICT_VIEW_BLOCKED, "hand_l", "grips[N].support");
    self->body.input.mesh_count--;
    bore_vec3 eye = bore_skeleton_rest_pose(self->input.skeleton)[joint_named(self, "eye_r")].translation;
    // A brim just over the eye, which the head tips down into the line.
    add_box(&self->body, joint_named(self, "head"), moved(eye, (bore_vec3){0, 1, 0}, 0.02F),
            (bore_vec3){0.3F, 0.002F, 0.3F});
    assert_verdict(self, VERDICT_VIEW_BLOCKED, "head", "cheek.head_deg");
    test_free(self);
}

TEST(what_has_no_mesh_is_said_to_be_unseen) {
    rifleman *self = holding(RIFLE);
    self->input.gun_file = NULL;
    assert_string_equal(look(self), "unseen ");
    assert_int_equal(self->report.seen[BORE_SEEN_HAND_GAP_M].view, -1);
    assert_int_not_equal(self->report.seen[BORE_SEEN_WRIST_DEG].view, -1);
    self->input.character = NULL;
    assert_string_equal(look(self), "unseen ");
    assert_int_equal(self->report.view_count, 0);
    test_free(self);
}

TEST(a_report_lists_what_was_seen_among_its_faults) {
    rifleman *self = holding(RIFLE);
    add_box(&self->gun, 0, self->shape.front_sight, (bore_vec3){0.02F, 0.02F, 0.001F});
    bore_check *check = bore_check_create(&self->input, NULL);
    test_free(self);
    const bore_check_report *report = bore_check_summary(check);
    assert_int_equal(report->fault_count, 1);
    assert_string_equal(report->findings[0].key, "view_blocked");
    assert_int_equal(report->findings[0].direction_count, 5);
    assert_int_equal(report->findings[0].range.min_yaw_deg, -60);
    for (int32_t i = 0; i < report->view_count; i++) {
        assert_int_equal(report->views[i].has_fault, report->views[i].is_sighted);
    }
    bore_check_destroy(check);
}

TEST(bad_models_are_refused_with_their_cause) {
    rifleman *self = holding(PISTOL);
    bore_error error;
    self->input.gun_joint = bore_skeleton_joint_count(self->input.skeleton);
    assert_null(bore_check_create(&self->input, &error));
    assert_contains(error.message, "gun_joint");
    with_input(self)->input.character = &self->gun.input;
    assert_null(bore_check_create(&self->input, &error));
    assert_contains(error.message, "character must have the skeleton");
    add_box(&with_input(self)->gun, -7, (bore_vec3){0}, (bore_vec3){1, 1, 1});
    assert_false(bore_check_look(&self->verdicts, &self->report, &self->input, &error));
    assert_contains(error.message, "gun_file: meshes[");
    self->preset.mount.attachment.joint.name[0] = 0;
    assert_false(bore_check_look(&self->verdicts, &self->report, &self->input, &error));
    assert_contains(error.message, "attachment.joint");
    test_free(self);
}

TEST(any_allocation_may_fail_without_a_leak) {
    rifleman *self = holding(PISTOL);
    bool has_looked = false;
    for (int refused = 0; !has_looked; refused++) {
        ration memory = {.refused = refused};
        bore_error error = {0};
        self->input.allocator = ration_allocator(&memory);
        has_looked = bore_check_look(&self->verdicts, &self->report, &self->input, &error);
        assert_int_equal(error.status, refused < memory.requests ? BORE_OUT_OF_MEMORY : BORE_OK);
        assert_int_equal(memory.live, 0);
    }
    test_free(self);
}

TEST(a_hand_on_the_butt_is_on_no_grip) {
    for (int gun = RIFLE; gun <= SHOTGUN; gun++) {
        rifleman *self = holding(gun);
        bore_gun_model *shape = &self->shape;
        shape->main_grip.position = moved(shape->stock, shape->muzzle.forward, 0.07F);
        assert_true(bore_setup_hold_gun(&self->preset, &self->body.input, shape, NULL, NULL));
        assert_verdict(self, VERDICT_HAND_OFF_GUN, "\"hand_r\" was on the butt", "grip");
        bore_preset_release(&self->preset);
        test_free(self);
    }
}

TEST(a_forearm_through_the_body_is_seen) {
    const float half_m = 0.08F;
    rifleman *self = holding(PISTOL);
    // A slab before the chest, which the arms cross to hold the pistol beyond it.
    add_box(&self->body, joint_named(self, "spine_03"), (bore_vec3){0, 0, 0.3F}, (bore_vec3){1, 1, half_m});
    assert_verdict(self, VERDICT_ARM_IN_BODY, "spine_03", "body.spine_share");
    assert_near(self->verdicts.of[VERDICT_ARM_IN_BODY].severity, half_m, 0.02); // Half the spacing of its points.
    self->preset.mount.overlap_m = half_m;
    assert_verdict(self, VERDICT_OVERLAP, "as overlap_m allows", "overlap_m");
    assert_null(self->verdicts.of[VERDICT_ARM_IN_BODY].remedy);
    test_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_built_in_gun_is_held_without_fault),
        cmocka_unit_test(a_muzzle_is_measured_from_the_barrels_tip),
        cmocka_unit_test(a_bullet_in_the_air_is_no_tip),
        cmocka_unit_test(a_gun_that_points_at_its_holder_is_backward),
        cmocka_unit_test(a_gun_whose_grip_is_not_under_it_is_rolled),
        cmocka_unit_test(a_gun_out_of_the_hand_is_seen_whatever_the_solver_says),
        cmocka_unit_test(a_piece_that_the_rig_does_not_move_is_left_behind),
        cmocka_unit_test(an_arm_that_moves_no_skin_is_no_arm),
        cmocka_unit_test(depth_is_the_way_out_and_overlap_makes_it_a_stated_limit),
        cmocka_unit_test(a_waist_that_takes_the_whole_turn_is_past_its_range),
        cmocka_unit_test(sights_that_are_off_are_a_fault_unless_the_game_never_sights),
        cmocka_unit_test(sights_must_be_level_on_the_gun_and_near_enough),
        cmocka_unit_test(an_eye_must_be_in_the_face),
        cmocka_unit_test(a_plate_across_the_sights_blocks_them_unless_it_is_an_optics_lens),
        cmocka_unit_test(each_further_sight_is_judged_down_its_own_line),
        cmocka_unit_test(a_hand_or_a_hat_can_block_the_view),
        cmocka_unit_test(what_has_no_mesh_is_said_to_be_unseen),
        cmocka_unit_test(a_report_lists_what_was_seen_among_its_faults),
        cmocka_unit_test(bad_models_are_refused_with_their_cause),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak),
        cmocka_unit_test(a_hand_on_the_butt_is_on_no_grip),
        cmocka_unit_test(a_forearm_through_the_body_is_seen),
    };
    return cmocka_run_group_tests(tests, set_up_each_gun, release_each_gun);
}
