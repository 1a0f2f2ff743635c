// Real rigs get the right clips for their slots, and a mask that holds the gun steady over a jog.
#include "boresight/blend.h"
#include "stage.h"

#include <stdio.h>

enum {
    MOST_CLIPS = 128
};

typedef struct proposal {
    subject who;
    const char *weapon;
    const char *idle, *fire, *reload, *walk;
} proposal;

static const proposal PROPOSALS[] = {
    {{LIBRARY_FILE, NULL}, "Rifle", "Pistol_Aim_Neutral", "Pistol_Shoot", "Pistol_Reload", ""},
    {{LIBRARY_FILE, NULL}, "Pistol", "Pistol_Aim_Neutral", "Pistol_Shoot", "Pistol_Reload", ""},
    {{"rogue/Rogue.glb", NULL}, "", "2H_Ranged_Aiming", "2H_Ranged_Shoot", "2H_Ranged_Reload", ""},
    {{"rogue/Rogue.glb", NULL}, "Rifle", "2H_Ranged_Aiming", "2H_Ranged_Shoot", "2H_Ranged_Reload", ""},
    {{"rogue/Rogue.glb", NULL}, "Pistol", "1H_Ranged_Aiming", "1H_Ranged_Shoot", "1H_Ranged_Reload", ""},
    {{"fps-akm/FpsRig.glb", NULL}, "Rifle", "Armature|Idle", "Armature|Shoot", "Armature|Reload", ""},
    {{"fps-arms/fps_arms.glb", NULL}, "Pistol", "Idle", "Fire", "ReloadMag", "Walk"},
    {{"robot/player.glb", NULL}, "Rifle", "shooting_standing", "shooting_standing", "", ""},
};

static const char *proposed(const bore_model *model, const char *weapon, bore_slot slot) {
    const char *names[MOST_CLIPS];
    int32_t count = bore_model_clip_count(model);
    assert_in_range(count, 1, MOST_CLIPS);
    for (int32_t i = 0; i < count; i++) {
        names[i] = bore_clip_name(bore_model_clip(model, i));
    }
    bore_animation_def def = bore_default_animation_def();
    snprintf(def.slots[slot].clip, BORE_NAME_SIZE, "Weapon%s", bore_slot_name(slot));
    int32_t found = bore_setup_match_clip(names, count, weapon, &def, slot);
    return found < 0 ? "" : names[found];
}

TEST(each_slot_gets_the_clip_that_says_the_same) {
    for (const proposal *row = PROPOSALS; row < PROPOSALS + sizeof PROPOSALS / sizeof *PROPOSALS; row++) {
        stage *self = stage_open(&row->who);
        assert_string_equal(proposed(self->model, row->weapon, BORE_SLOT_IDLE), row->idle);
        assert_string_equal(proposed(self->model, row->weapon, BORE_SLOT_FIRE), row->fire);
        assert_string_equal(proposed(self->model, row->weapon, BORE_SLOT_RELOAD), row->reload);
        assert_string_equal(proposed(self->model, row->weapon, BORE_SLOT_WALK), row->walk);
        assert_string_equal(proposed(self->model, row->weapon, BORE_SLOT_SPRINT), "");
        stage_close(self);
    }
}

static void the_mask_rises_along_the_spine(void **state) {
    stage *self = stage_open(*state);
    const bore_rig_def *rig = &self->def.rig;
    assert_true(rig->mask.model_space);
    assert_int_equal(rig->mask.joint_count, rig->body.spine_count + rig->body.look_count);
    assert_int_equal(rig->mask.joint_count == 0, rig->viewmodel.enabled);
    float below = 0;
    for (int32_t i = 0; i < rig->body.spine_count; i++) {
        assert_string_equal(rig->mask.joints[i].joint.name, rig->body.spine[i].joint.name);
        assert_true(rig->mask.joints[i].weight > below);
        below = rig->mask.joints[i].weight;
    }
    assert_near(below, rig->viewmodel.enabled ? 0 : 1, 0);
    assert_near(rig->mask.keep_tilt, rig->viewmodel.enabled ? 0 : 1, 0);
    for (int32_t i = 0; i < rig->body.look_count; i++) {
        assert_string_equal(rig->mask.joints[rig->body.spine_count + i].joint.name, rig->body.look[i].joint.name);
    }
    stage_close(self);
}

// The farthest that the bore strays from the aiming clip's own, over one stride.
static double swing_over_jog_deg(stage *self, bool model_space) {
    const int frames = 120;
    const bore_muzzle_def *muzzle = &self->def.mount.muzzle;
    const bore_clip *jog = bore_model_clip(self->model, bore_model_find_clip(self->model, "Jog_Fwd_Loop", NULL));
    self->def.rig.mask.model_space = model_space;
    self->def.rig.mask.keep_tilt = 0;
    bore_mask *upper_body = bore_mask_create(self->skeleton, &self->def.rig.mask, NULL, NULL);
    assert_non_null(upper_body);
    point authored = judge_muzzle(self->skeleton, self->animated, muzzle).x;
    bore_transform *pose = self->jobs[0].pose;
    double largest_deg = 0;
    for (int frame = 0; frame < frames; frame++) {
        stage_sample(self, jog, bore_clip_duration_s(jog) * frame / frames, pose);
        bore_mask_layer(upper_body, pose, self->animated, 1);
        double swing_deg = point_angle_deg(judge_muzzle(self->skeleton, pose, muzzle).x, authored);
        assert_true(isfinite(swing_deg));
        largest_deg = fmax(largest_deg, swing_deg);
    }
    bore_mask_destroy(upper_body);
    return largest_deg;
}

TEST(model_space_steadies_the_gun_over_a_jog) {
    stage *self = stage_open(&(subject){LIBRARY_FILE, "Pistol_Aim_Neutral"});
    double local_deg = swing_over_jog_deg(self, false), model_deg = swing_over_jog_deg(self, true);
    print_message("The gun swings %.1f degrees locally, and %.6f in model space.\n", local_deg, model_deg);
    assert_true(local_deg > 20);
    assert_at_most(model_deg, AIM_TOLERANCE_DEG);
    stage_close(self);
}

/// Where the head is from the hips, with the aiming clip over a moment of another, or with that one alone.
static point head_from_hips(stage *self, const bore_mask *upper_body, const bore_clip *clip, double time_s) {
    const bore_body_def *body = &self->def.rig.body;
    bore_transform *pose = self->jobs[0].pose;
    stage_sample(self, clip, time_s, pose);
    if (upper_body) {
        bore_mask_layer(upper_body, pose, self->animated, 1);
    }
    int32_t hips =
        bore_skeleton_parent(self->skeleton, bore_skeleton_find(self->skeleton, body->spine[0].joint.name, NULL));
    return point_sub(judge_named(self->skeleton, pose, body->look[body->look_count - 1].joint.name).origin,
                     judge_joint(self->skeleton, pose, hips).origin);
}

/// The farthest that a clip takes the head from where the rest pose leaves it, or else from its own start.
static double head_travel_m(stage *self, const bore_mask *upper_body, const char *name, bool from_rest) {
    const bore_clip *clip = bore_model_clip(self->model, bore_model_find_clip(self->model, name, NULL));
    point start = head_from_hips(self, upper_body, from_rest ? NULL : clip, 0);
    double farthest_m = 0;
    for (int frame = 0; frame <= 60; frame++) {
        point now = head_from_hips(self, upper_body, clip, bore_clip_duration_s(clip) * frame / 60);
        farthest_m = fmax(farthest_m, point_distance(now, start));
    }
    return farthest_m;
}

static bore_mask *trunk_mask(const stage *self, float keep_tilt) {
    bore_mask_def def = self->def.rig.mask;
    def.keep_tilt = keep_tilt;
    return bore_mask_create(self->skeleton, &def, NULL, NULL);
}

TEST(flinches_crouches_and_falls_come_through_a_mask_that_keeps_tilt) {
    static const char *const clips[] = {"Hit_Chest", "Hit_Head", "Crouch_Idle_Loop", "Death01"};
    stage *self = stage_open(&(subject){LIBRARY_FILE, "Pistol_Aim_Neutral"});
    bore_mask *level = trunk_mask(self, 0), *tilting = trunk_mask(self, 1);
    for (int i = 0; i < 4; i++) {
        double own_m = head_travel_m(self, NULL, clips[i], i == 2),
               kept_m = head_travel_m(self, tilting, clips[i], i == 2);
        print_message("%s moves the head %.0f mm: %.0f with keep_tilt, and %.0f without.\n", clips[i], 1000 * own_m,
                      1000 * kept_m, 1000 * head_travel_m(self, level, clips[i], i == 2));
        assert_near(kept_m / own_m, 1, 0.15); // The layer's own bend changes the lever a little.
    }
    const bore_clip *death = bore_model_clip(self->model, bore_model_find_clip(self->model, "Death01", NULL));
    double end_s = bore_clip_duration_s(death);
    assert_at_most(
        point_distance(head_from_hips(self, tilting, death, end_s), head_from_hips(self, NULL, death, end_s)),
        HAND_TOLERANCE);
    bore_mask_destroy(level);
    bore_mask_destroy(tilting);
    stage_close(self);
}

int main(void) {
    static const subject subjects[] = {
        {NULL, NULL},
        {LIBRARY_FILE, "Pistol_Aim_Neutral"},
        {"rogue/Rogue.glb", "2H_Ranged_Aiming"},
        {"fps-akm/FpsRig.glb", "Idle"},
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_slot_gets_the_clip_that_says_the_same),
        cmocka_unit_test(model_space_steadies_the_gun_over_a_jog),
        cmocka_unit_test(flinches_crouches_and_falls_come_through_a_mask_that_keeps_tilt),
    };
    return stage_exit_code(cmocka_run_group_tests(tests, NULL, NULL) +
                           RUN_ON(the_mask_rises_along_the_spine, subjects));
}
