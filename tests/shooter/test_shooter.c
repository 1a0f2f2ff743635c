// The shooter's wiring.
#include "shooter/soldier.h"

#include <stdlib.h>

static double pitch_deg(const soldier *self) {
    return asin(soldier_bore(self).z) / DEGREE;
}

static double yaw_deg(const soldier *self) {
    return atan2(soldier_bore(self).y, soldier_bore(self).x) / DEGREE;
}

TEST(a_body_aims_where_the_camera_looks_in_that_same_update_wherever_it_stands) {
    soldier *self = soldier_new(IN_HAND);
    self->def.camera.space = bore_space_unreal();
    soldier_start(self);
    self->input.camera.position = (bore_vec3){1000, 2000, 164};
    self->input.body = bore_frame_at(&self->def.camera.space, (bore_vec3){1000, 2000, 0}, (bore_angles){100, 0, 0});
    self->input.camera.look_right = 140;
    self->input.camera.look_up = 20;
    soldier_step(self, 0.01);
    assert_near(yaw_deg(self), 40, 0.01);
    assert_near(pitch_deg(self), 20, 0.01);
    assert_at_most(soldier_error_deg(self), AIM_TOLERANCE_DEG);
    soldier_free(self);
}

/// Turns and fires, with a spray and a look that both go `rightward`, or as far to the left.
static soldier *sweeping_fire(figure_carry carry, bool as_a_bot, float rightward) {
    soldier *self = soldier_new(carry);
    bore_weapon_def *rifle = &self->weapons[RIFLE];
    assert_true(bore_weapon_built_in(rifle, "rifle", NULL));
    for (int32_t i = 0; i < rifle->spray.pattern.point_count; i++) {
        rifle->spray.pattern.points_deg[i].yaw = rightward * (float)i;
    }
    soldier_start(self);
    self->input.mirrored = rightward < 0;
    self->input.camera.position = figure_point(&self->body, -2, 0.5 * rightward, 1.7);
    self->input.camera.trace_distance_m = 8;
    self->input.replace_target = as_a_bot;
    self->input.target = figure_target(&self->body, 30, 10, 6);
    self->input.gun.trigger = true;
    for (int frame = 0; frame < 60; frame++) {
        self->input.camera.look_right = 0.5F * rightward;
        soldier_step(self, 0.01);
    }
    return self;
}

TEST(a_mirrored_model_is_posed_as_a_plain_one_is_in_the_mirrored_scene) {
    for (int kind = 0; kind < 3; kind++) {
        figure_carry carry = kind == 0 ? AS_VIEWMODEL : IN_HAND;
        soldier *plain = sweeping_fire(carry, kind == 2, 1);
        soldier *mirrored = sweeping_fire(carry, kind == 2, -1);
        assert_true(plain->result.gun.spray_deg.yaw > 3);
        assert_at_most(point_distance(point_of(mirrored->result.target), point_of(plain->result.target)), 1e-4);
        assert_at_most(judge_largest_step_deg(plain->posed.joints, mirrored->posed.joints, plain->body.joint_count),
                       0.01);
        soldier_free(plain);
        soldier_free(mirrored);
    }
}

/// Turns and fires at a near target, `away_m` from the origin along each axis. Floats hold every position exactly.
static soldier *firing_at_a_distance(figure_carry carry, float away_m) {
    soldier *self = soldier_new(carry);
    assert_true(bore_weapon_built_in(&self->weapons[RIFLE], "rifle", NULL));
    soldier_start(self);
    self->input.body.position = (bore_vec3){away_m, away_m, -away_m};
    self->input.camera.position = (bore_vec3){away_m + 0.5F, away_m + 1.5F, -away_m - 1};
    self->input.camera.trace_distance_m = 3;
    self->input.gun.trigger = self->input.gun.ads = true;
    for (int frame = 0; frame < 45; frame++) {
        self->input.camera.look_right = 0.7F;
        soldier_step(self, 0.01);
    }
    return self;
}

TEST(a_pose_has_the_same_bits_at_any_distance_from_the_worlds_origin) {
    const figure_carry carries[] = {AS_VIEWMODEL, IN_HAND};
    for (int i = 0; i < 2; i++) {
        soldier *near = firing_at_a_distance(carries[i], 0);
        soldier *far = firing_at_a_distance(carries[i], 1e6F);
        assert_memory_equal(&far->posed, &near->posed, sizeof(pose));
        assert_memory_equal(&far->result.aim, &near->result.aim, sizeof near->result.aim);
        assert_memory_equal(&far->state, &near->state, sizeof near->state);
        soldier_free(near);
        soldier_free(far);
    }
}

TEST(a_viewmodel_stays_with_the_view) {
    soldier *self = soldier_new(AS_VIEWMODEL);
    soldier_start(self);
    self->input.camera.look_right = 140;
    self->input.camera.look_up = -50;
    soldier_step(self, 0.01);
    assert_near(self->result.camera.look_deg.yaw, 140, 1e-4);
    assert_at_most(point_angle_deg(soldier_bore(self), (point){1, 0, 0}), 0.01);
    soldier_free(self);
}

TEST(a_viewmodels_sights_are_on_the_view_from_where_its_eye_is_animated) {
    soldier *self = soldier_new(AS_VIEWMODEL);
    figure *body = &self->body;
    body->def.rig.eye = (bore_eye_def){bore_joint_named("head"), figure_local(body, "head", 0.08, 0.04, 1.64)};
    bore_quat *neck = &body->animated.joints[figure_index(body, "neck")].rotation;
    *neck = turn_then(*neck, turn_about((point){1, 0, 0}, 25));
    soldier_start(self);
    self->input.camera.trace_distance_m = 3;
    self->input.gun.ads = true;
    soldier_run(self, 1);

    const bore_space *space = &body->def.rig.space;
    affine head = judge_named(body->skeleton, self->posed.joints, "head");
    point eye = affine_point(&head, point_of(body->def.rig.eye.position));
    point ahead = point_add(eye, point_in_space(space, 3, 0, 0));
    assert_true(point_distance(eye, point_in_space(space, 0.08, 0.04, 1.64)) > 0.05);
    assert_at_most(point_distance(point_of(self->result.target), ahead), 1e-5);
    assert_at_most(point_off_line(point_of(self->result.aim.front_sight), eye, ahead), 1e-5);
    assert_at_most(point_off_line(point_of(self->result.aim.rear_sight), eye, ahead), 1e-5);
    soldier_free(self);
}

TEST(a_shot_plays_the_clips_own_climb_on_the_target_and_then_the_aim_is_exact_again) {
    for (int viewmodel = 0; viewmodel < 2; viewmodel++) {
        soldier *self = soldier_new(viewmodel ? AS_VIEWMODEL : IN_HAND);
        soldier_start(self);
        self->input.replace_target = true;
        self->input.target = figure_target(&self->body, -35, 0, 1e4);
        soldier_run(self, 0.5);
        self->input.gun.trigger = true;
        soldier_step(self, 0.01);
        assert_int_equal(self->result.gun.shot_count, 1);
        assert_int_equal(self->result.animation.state, BORE_SLOT_FIRE);
        self->input.gun.trigger = false;
        soldier_run(self, 0.04);
        assert_near(pitch_deg(self), CLIMB_DEG, 0.02);
        assert_near(yaw_deg(self), -35, 0.02);
        soldier_run(self, 0.5);
        assert_near(self->result.lock, 0, 0);
        assert_at_most(soldier_error_deg(self), AIM_TOLERANCE_DEG);
        soldier_free(self);
    }
}

TEST(an_equip_clip_that_starts_lowered_rises_to_the_target) {
    soldier *self = soldier_new(IN_HAND);
    assert_true(bore_weapon_set(&self->weapons[RIFLE], "animation.slots.equip.clip", "Draw", NULL));
    soldier_start(self);
    for (int frame = 1; frame <= 50; frame++) {
        soldier_step(self, 0.01);
        assert_int_equal(self->result.animation.state, BORE_SLOT_EQUIP);
        assert_near(pitch_deg(self), -40 + 0.8 * frame, 0.02);
    }
    soldier_free(self);
}

TEST(a_reload_lowers_the_sights_and_the_zoom) {
    soldier *self = soldier_new(IN_HAND);
    soldier_start(self);
    self->input.gun.ads = self->input.gun.trigger = true;
    soldier_run(self, 0.05);
    self->input.gun.trigger = false;
    soldier_run(self, 1);
    assert_near(self->result.sights, 1, 0);
    assert_at_most(self->result.aim.sights_error_m, HAND_TOLERANCE);
    self->input.gun.reload = true;
    soldier_run(self, 0.5);
    assert_near(self->result.sights, 0, 0);
    assert_near(self->result.zoom.fov_deg, 95, 0);
    assert_near(pitch_deg(self), 25, 0.02);
    soldier_run(self, 1);
    assert_near(self->result.zoom.fov_deg, 60, 1e-4);
    assert_near(self->result.sights, 1, 0);
    assert_int_equal(self->result.gun.ammo, 30);
    soldier_free(self);
}

/// The largest step of any joint, and of the zoom, over swaps in mid-aim; the second comes before the first has faded.
static void swap_steps(double dt_s, double *joint_deg, double *zoom_deg) {
    soldier *self = soldier_new(IN_HAND);
    soldier_start(self);
    self->input.gun.ads = true;
    self->input.camera.look_right = 50;
    soldier_run(self, 1);
    *joint_deg = *zoom_deg = 0;
    for (int frame = 0; frame * dt_s < 3; frame++) {
        double time_s = frame * dt_s;
        pose before = self->posed;
        float fov_before_deg = self->result.zoom.fov_deg;
        self->input.gun.weapon = time_s < 1 || time_s >= 1.1 ? PISTOL : RIFLE;
        soldier_step(self, dt_s);
        *joint_deg =
            fmax(*joint_deg, judge_largest_step_deg(before.joints, self->posed.joints, self->body.joint_count));
        *zoom_deg = fmax(*zoom_deg, fabs((double)self->result.zoom.fov_deg - fov_before_deg));
    }
    assert_int_equal(self->result.posed_weapon, PISTOL);
    assert_near(self->result.zoom.fov_deg, 80, 1e-4);
    assert_true(self->result.aim.flags & BORE_AIM_ON_TARGET);
    soldier_free(self);
}

/// A pop would be as large in a short update as in a long one.
TEST(a_swap_in_mid_aim_has_no_pop_in_pose_or_zoom) {
    double joint_deg[2];
    double zoom_deg[2];
    swap_steps(1.0 / 60, &joint_deg[0], &zoom_deg[0]);
    swap_steps(1.0 / 960, &joint_deg[1], &zoom_deg[1]);
    print_message("At 60 a second a joint steps %.1f degrees at most, and the zoom %.1f.\n", joint_deg[0], zoom_deg[0]);
    assert_at_most(joint_deg[1], joint_deg[0] / 8);
    assert_at_most(zoom_deg[1], zoom_deg[0] / 8);
}

TEST(a_missing_clip_is_a_warning_that_lists_the_clips_and_the_rest_plays) {
    soldier *self = soldier_new(IN_HAND);
    self->def.weapon_count = 1;
    self->weapons[RIFLE].animation.make_motions = false;
    assert_true(bore_weapon_set(&self->weapons[RIFLE], "animation.slots.inspect",
                                "{\"clip\": \"Twirl\", \"duration_s\": 1}", NULL));
    soldier_start(self);
    assert_contains(self->warning, "\"Twirl\"");
    assert_contains(self->warning, "Rifle|WeaponIdle, Rifle|WeaponFire");
    assert_null(bore_shooter_clip(self->shooter, RIFLE, BORE_SLOT_INSPECT));
    assert_ptr_equal(bore_shooter_clip(self->shooter, RIFLE, BORE_SLOT_FIRE), self->clips[1]);
    self->input.inspect = true;
    soldier_run(self, 0.5);
    assert_int_equal(self->result.animation.state, BORE_SLOT_INSPECT);
    assert_at_most(soldier_error_deg(self), AIM_TOLERANCE_DEG);
    soldier_free(self);
}

TEST(the_idle_plays_on_through_a_walk_that_has_no_clip) {
    soldier *self = soldier_new(IN_HAND);
    assert_true(bore_weapon_set(&self->weapons[RIFLE], "animation.slots",
                                "{\"idle\": {\"clip\": \"Draw\"}, \"walk\": {\"clip\": \"Stroll\"}}", NULL));
    soldier_start(self);
    self->input.gun.speed_mps = 2;
    self->input.aim_weight = 0;
    soldier_run(self, 0.75);
    assert_int_equal(self->result.animation.state, BORE_SLOT_WALK);
    assert_near(pitch_deg(self), -20, 0.01);
    soldier_free(self);
}

static void shake_input(bore_shooter_input *input, dice *source) {
    input->gun.trigger ^= dice_below(source, 6) == 0;
    input->gun.ads ^= dice_below(source, 12) == 0;
    input->gun.sprint ^= dice_below(source, 30) == 0;
    input->gun.reload = dice_below(source, 40) == 0;
    input->gun.weapon = dice_below(source, 25) == 0 ? dice_below(source, 3) - 1 : input->gun.weapon;
    input->has_locomotion ^= dice_below(source, 50) == 0;
    input->camera.look_right = (float)dice_between(source, -8, 8);
}

TEST(a_server_without_a_skeleton_agrees_with_the_client) {
    soldier *both[2] = {soldier_new(IN_HAND), soldier_new(IN_HAND)};
    both[1]->def.skeleton = NULL;
    for (int i = 0; i < 2; i++) {
        dice source = {5};
        soldier_start(both[i]);
        for (int frame = 0; frame < 600; frame++) {
            shake_input(&both[i]->input, &source);
            soldier_step(both[i], 1.0 / 60);
        }
    }
    assert_true(both[1]->state.gun.shot_count > 10);
    assert_memory_equal(&both[1]->state.gun, &both[0]->state.gun, sizeof(bore_gun_state));
    assert_memory_equal(&both[1]->state.camera, &both[0]->state.camera, sizeof(bore_camera_state));
    assert_memory_equal(&both[1]->posed, &both[1]->body.animated, sizeof(pose));
    soldier_free(both[0]);
    soldier_free(both[1]);
}

typedef struct member {
    bore_shooter_state state;
    pose posed;
    bore_shooter_input input;
    bore_shooter_result result;
} member;

TEST(a_mixed_crowd_gets_the_bits_of_single_calls_and_never_allocates) {
    enum {
        CROWD = 200
    };
    soldier *kinds[2] = {soldier_new(IN_HAND), soldier_new(AS_VIEWMODEL)};
    soldier_start(kinds[0]);
    soldier_start(kinds[1]);
    int allocations = kinds[0]->allocations + kinds[1]->allocations;
    member *crowd = calloc(2 * (size_t)CROWD, sizeof *crowd);
    bore_shooter_job jobs[2 * CROWD];
    for (int i = 0; i < 2 * CROWD; i++) {
        const soldier *kind = kinds[i % CROWD % 3 == 0];
        crowd[i].state = kind->state;
        crowd[i].input = kind->input;
        jobs[i] = (bore_shooter_job){kind->shooter,         &crowd[i].state,  &crowd[i].input,
                                     crowd[i].posed.joints, &crowd[i].result, NULL};
    }
    dice source = {9};
    for (int frame = 0; frame < 90; frame++) {
        for (int i = 0; i < CROWD; i++) {
            shake_input(&crowd[i].input, &source);
            crowd[CROWD + i].input = crowd[i].input;
            crowd[i].posed = crowd[CROWD + i].posed = kinds[i % 3 == 0]->body.animated;
            bore_shooter_update_batch(&jobs[CROWD + i], 1, 1.0 / 30, kinds[0]->scratch);
        }
        bore_shooter_update_batch(jobs, CROWD, 1.0 / 30, kinds[0]->scratch);
        for (int i = 0; i < CROWD; i++) {
            assert_int_equal(crowd[i].result.aim.flags & BORE_AIM_BAD_INPUT, 0);
            assert_memory_equal(&crowd[i].posed, &crowd[CROWD + i].posed, sizeof(pose));
            assert_memory_equal(&crowd[i].state, &crowd[CROWD + i].state, sizeof(bore_shooter_state));
        }
    }
    assert_int_equal(kinds[0]->allocations + kinds[1]->allocations, allocations);
    free(crowd);
    soldier_free(kinds[0]);
    soldier_free(kinds[1]);
}

TEST(bad_input_changes_nothing_and_fires_nothing) {
    soldier *self = soldier_new(IN_HAND);
    soldier_start(self);
    soldier_run(self, 0.2);
    const bore_shooter_input good = self->input;
    float *const places[] = {&self->input.camera.look_up, &self->input.zoom.base_fov_deg, &self->input.gun.speed_mps,
                             &self->input.body.position.x, &self->input.comfort.bob};
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        bore_shooter_state before = self->state;
        self->input = good;
        self->input.gun.trigger = true;
        *places[i] = NAN;
        soldier_step(self, 0.01);
        assert_true(self->result.bad_input);
        assert_int_equal(self->result.gun.event_count, 0);
        assert_memory_equal(&self->state, &before, sizeof before);
        assert_memory_equal(&self->posed, &self->body.animated, sizeof(pose));
    }
    soldier_free(self);
}

TEST(an_incomplete_definition_is_refused) {
    soldier *self = soldier_new(IN_HAND);
    bore_error error = {0};
    self->def.weapons[PISTOL].mount = NULL;
    assert_null(bore_shooter_create(&self->def, &error));
    assert_contains(error.message, "weapons[1]");
    self->def.weapons[PISTOL].mount = &self->mounts[PISTOL];
    self->mounts[PISTOL].muzzle.joint = bore_joint_named("nowhere");
    assert_null(bore_shooter_create(&self->def, &error));
    assert_contains(error.message, "muzzle.joint");
    soldier_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_aims_where_the_camera_looks_in_that_same_update_wherever_it_stands),
        cmocka_unit_test(a_mirrored_model_is_posed_as_a_plain_one_is_in_the_mirrored_scene),
        cmocka_unit_test(a_pose_has_the_same_bits_at_any_distance_from_the_worlds_origin),
        cmocka_unit_test(a_viewmodel_stays_with_the_view),
        cmocka_unit_test(a_viewmodels_sights_are_on_the_view_from_where_its_eye_is_animated),
        cmocka_unit_test(a_shot_plays_the_clips_own_climb_on_the_target_and_then_the_aim_is_exact_again),
        cmocka_unit_test(an_equip_clip_that_starts_lowered_rises_to_the_target),
        cmocka_unit_test(a_reload_lowers_the_sights_and_the_zoom),
        cmocka_unit_test(a_swap_in_mid_aim_has_no_pop_in_pose_or_zoom),
        cmocka_unit_test(a_missing_clip_is_a_warning_that_lists_the_clips_and_the_rest_plays),
        cmocka_unit_test(the_idle_plays_on_through_a_walk_that_has_no_clip),
        cmocka_unit_test(a_server_without_a_skeleton_agrees_with_the_client),
        cmocka_unit_test(a_mixed_crowd_gets_the_bits_of_single_calls_and_never_allocates),
        cmocka_unit_test(bad_input_changes_nothing_and_fires_nothing),
        cmocka_unit_test(an_incomplete_definition_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
