// The shooter runs real rigs with their own clips: a body that jogs with an attached gun, and two viewmodels.
#include "boresight/holding.h"
#include "boresight/shooter.h"
#include "stage.h"

#define STEP_S (1.0 / 60)

enum {
    MOST_CLIPS = 128,
    FIRE_FRAME = 90,
    RELOAD_FRAME = 240,
    LAST_FRAME = 600
};

/// One character. Its pose is one of the stage's copies.
typedef struct player {
    stage *on;
    bore_shooter *shooter;
    bore_shooter_state state;
    bore_shooter_input input;
    bore_shooter_result result;
    bore_transform *pose, *scratch;
    const bore_clip *locomotion; ///< May be NULL.
    int frames_in[BORE_SLOT_COUNT];
} player;

static player player_on(stage *on, int copy) {
    const bore_clip *clips[MOST_CLIPS];
    bore_weapon_def weapon = bore_default_weapon_def();
    assert_true(bore_weapon_built_in(&weapon, "pistol", NULL));
    weapon.motion = bore_default_aim_def().motion; // So that only the clips move the gun off its aim.
    bore_shooter_def def = bore_default_shooter_def();
    def.weapon_count = 1;
    def.weapons[0] = (bore_shooter_weapon){&weapon, &on->def.mount};
    def.skeleton = on->skeleton;
    def.rig = &on->def.rig;
    def.clips = clips;
    def.clip_count = bore_model_clip_count(on->model);
    assert_in_range(def.clip_count, 1, MOST_CLIPS);
    for (int32_t i = 0; i < def.clip_count; i++) {
        clips[i] = bore_model_clip(on->model, i);
    }

    player self = {.on = on, .shooter = bore_shooter_create(&def, NULL), .input = bore_default_shooter_input()};
    assert_non_null(self.shooter);
    self.state = bore_shooter_new_state(self.shooter);
    self.pose = on->jobs[copy].pose;
    self.scratch = test_calloc(bore_shooter_scratch_count(self.shooter), sizeof *self.scratch);
    return self;
}

static void player_close(player *self) {
    test_free(self->scratch);
    bore_shooter_destroy(self->shooter);
}

// Aims, fires one shot, aims, reloads, and aims again.
static void play(player *self, int frame) {
    const bore_clip *legs = self->locomotion;
    stage_sample(self->on, legs, legs ? fmod(frame * STEP_S, bore_clip_duration_s(legs)) : 0, self->pose);
    self->input.has_locomotion = legs != NULL;
    self->input.gun.trigger = frame == FIRE_FRAME;
    self->input.gun.reload = frame == RELOAD_FRAME;
    bore_shooter_job job = {self->shooter, &self->state, &self->input, self->pose, &self->result, NULL};
    bore_shooter_update_batch(&job, 1, STEP_S, self->scratch);
    assert_false(self->result.bad_input);
}

// The slot whose clip is showing alone, which is then the stage's animated pose; in a cross-fade, BORE_SLOT_COUNT.
static bore_slot follow_clip(player *self) {
    const bore_fade *fade = &self->result.animation.fades[0];
    if (self->result.animation.fade_count != 1) {
        return BORE_SLOT_COUNT;
    }
    const bore_clip *clip = bore_shooter_clip(self->shooter, 0, fade->slot);
    bore_slot slot = clip ? fade->slot : BORE_SLOT_IDLE; // A slot without a clip shows the idle pose.
    stage_sample(self->on, bore_shooter_clip(self->shooter, 0, slot), clip ? fade->time_s : 0, self->on->animated);
    self->frames_in[slot]++;
    return slot;
}

static void check_played_every_clip(const player *self) {
    assert_true(self->frames_in[BORE_SLOT_IDLE] > 120);
    assert_true(self->frames_in[BORE_SLOT_FIRE] > 0);
    assert_true(self->frames_in[BORE_SLOT_RELOAD] > 30);
    assert_false(self->result.animation.busy);
}

static double off_target_deg(const player *self) {
    return judge_aim_error_deg(self->on->skeleton, self->pose, &self->on->def.mount.muzzle, self->result.target);
}

static point animated_bore(const stage *on) {
    return judge_muzzle(on->skeleton, on->animated, &on->def.mount.muzzle).x;
}

static stage *library_with_a_gun(void) {
    stage *on = stage_open(&(subject){LIBRARY_FILE, "Pistol_Aim_Neutral"});
    bore_model *file = bore_model_load(BORE_TEST_RIGS "/fps-arms/small_laser_pistol.glb", NULL, NULL);
    assert_non_null(file);
    bore_setup_input gun_input = bore_model_setup_input(file), character = bore_model_setup_input(on->model);
    character.clip = on->clip;
    bore_gun_model gun;
    static bore_preset last_held; // Owns the stance until the next.
    bore_preset *preset = &last_held;
    bore_preset_release(preset);
    assert_true(bore_setup_find_gun(&gun, &gun_input, NULL, NULL));
    assert_true(bore_setup_hold_gun(preset, &character, &gun, NULL, NULL));
    on->def.rig = preset->rig;
    on->def.mount = preset->mount;
    bore_model_destroy(file);
    return on;
}

// The target is so far off that the stride's sway of the shoulders hardly changes its direction.
static player body_on(stage *on, int copy, const char *locomotion) {
    player self = player_on(on, copy);
    self.input.camera.trace_distance_m = 500;
    self.input.gun.speed_mps = 3;
    self.locomotion = locomotion ? bore_model_clip(on->model, bore_model_find_clip(on->model, locomotion, NULL)) : NULL;
    return self;
}

static double joint_apart_deg(const player *first, const player *second, const char *name) {
    affine a = judge_named(first->on->skeleton, first->pose, name);
    affine b = judge_named(second->on->skeleton, second->pose, name);
    return fmax(point_angle_deg(a.x, b.x), point_angle_deg(a.y, b.y));
}

TEST(without_its_tilt_a_jogging_chest_is_as_steady_as_a_standing_one) {
    stage *on = library_with_a_gun();
    on->def.rig.mask.keep_tilt = 0;
    on->def.rig.ranges.enabled = false; // The waist's range would pass some of the hips' swing on.
    player jogger = body_on(on, 0, "Jog_Fwd_Loop"), stander = body_on(on, 1, NULL);
    const bore_mask_def *spine = &on->def.rig.mask;
    double chest_deg = 0, thigh_deg = 0;
    for (int frame = 0; frame <= LAST_FRAME; frame++) {
        jogger.input.camera.look_right = stander.input.camera.look_right = 0.05F;
        play(&jogger, frame);
        play(&stander, frame);
        follow_clip(&jogger);
        chest_deg =
            fmax(chest_deg, joint_apart_deg(&jogger, &stander, spine->joints[spine->joint_count - 1].joint.name));
        thigh_deg = fmax(thigh_deg, joint_apart_deg(&jogger, &stander, "DEF-thigh.L"));
    }
    print_message("The chest strays %.3f degrees, and the thigh %.0f.\n", chest_deg, thigh_deg);
    assert_at_most(chest_deg, 0.1); // Half a metre at the target's distance is 0.06 degrees.
    assert_true(thigh_deg > 30);
    check_played_every_clip(&jogger);
    player_close(&jogger);
    player_close(&stander);
    stage_close(on);
}

TEST(a_jogger_aims_exactly_but_for_the_clips_own_motion) {
    stage *on = library_with_a_gun();
    player self = body_on(on, 0, "Jog_Fwd_Loop");
    point aiming_bore = animated_bore(on);
    double climb_deg = 0, worst_deg = 0;
    for (int frame = 0; frame <= LAST_FRAME; frame++) {
        play(&self, frame);
        bore_slot slot = follow_clip(&self);
        if (slot == BORE_SLOT_IDLE) {
            assert_at_most(off_target_deg(&self), AIM_TOLERANCE_DEG);
        } else if (slot != BORE_SLOT_COUNT) {
            worst_deg = fmax(worst_deg, fabs(off_target_deg(&self) - point_angle_deg(animated_bore(on), aiming_bore)));
        }
        if (slot == BORE_SLOT_FIRE) {
            climb_deg =
                fmax(climb_deg, asin(judge_muzzle(on->skeleton, self.pose, &on->def.mount.muzzle).x.y) / DEGREE);
        }
    }
    print_message("The muzzle climbs %.1f degrees, and keeps within %.3f of the clips.\n", climb_deg, worst_deg);
    assert_true(climb_deg > 2);
    assert_at_most(worst_deg, 0.1);
    check_played_every_clip(&self);
    player_close(&self);
    stage_close(on);
}

static void a_viewmodel_plays_its_clips_with_hands_on_the_weapon(void **state) {
    stage *on = stage_open(*state);
    assert_true(on->def.rig.viewmodel.enabled);
    on->aim = bore_aim_create(on->skeleton, &on->def, NULL); // It tells the stage which arms to check.
    player self = player_on(on, 0);
    double reload_deg = 0;
    for (int frame = 0; frame <= LAST_FRAME; frame++) {
        self.input.camera.look_right = 0.2F;
        play(&self, frame);
        bore_slot slot = follow_clip(&self);
        if (slot != BORE_SLOT_COUNT) {
            stage_check_hands(on, 0);
        }
        if (slot == BORE_SLOT_IDLE) {
            assert_at_most(off_target_deg(&self), AIM_TOLERANCE_DEG);
        }
        if (slot == BORE_SLOT_RELOAD) {
            reload_deg = fmax(reload_deg, off_target_deg(&self));
        }
    }
    assert_true(reload_deg > 5);
    check_played_every_clip(&self);
    player_close(&self);
    stage_close(on);
}

TEST(a_model_with_one_reload_plays_it_on_an_empty_magazine_too) {
    stage *on = stage_open(&(subject){"fps-akm/FpsRig.glb", "Idle"});
    player self = player_on(on, 0);
    assert_true(bore_gun_weapon(bore_shooter_gun(self.shooter), 0)->animation.use_reload_empty);
    self.state.gun.weapons[0].ammo = 1;
    for (int frame = 0; frame <= LAST_FRAME; frame++) {
        play(&self, frame);
        follow_clip(&self);
    }
    assert_true(self.frames_in[BORE_SLOT_RELOAD_EMPTY] > 30);
    assert_string_equal(bore_clip_name(bore_shooter_clip(self.shooter, 0, BORE_SLOT_RELOAD_EMPTY)), "Armature|Reload");
    player_close(&self);
    stage_close(on);
}

int main(void) {
    static const subject viewmodels[] = {{"fps-akm/FpsRig.glb", "Idle"}, {"fps-arms/fps_arms.glb", "Idle"}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_its_tilt_a_jogging_chest_is_as_steady_as_a_standing_one),
        cmocka_unit_test(a_jogger_aims_exactly_but_for_the_clips_own_motion),
        cmocka_unit_test(a_model_with_one_reload_plays_it_on_an_empty_magazine_too),
    };
    return stage_exit_code(cmocka_run_group_tests(tests, NULL, NULL) +
                           RUN_ON(a_viewmodel_plays_its_clips_with_hands_on_the_weapon, viewmodels));
}
