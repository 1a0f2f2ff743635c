// The mannequin's feet stay planted while the game turns it, and step round.
#include "boresight/proxy.h"
#include "boresight/rollback.h"
#include "models.h"
#include "runtime/shooter/shooter.h"
#include "support/judge.h"
#include "support/test.h"

enum {
    LEFT,
    RIGHT,
};

typedef struct turner {
    bore_outfit *outfit;
    const bore_skeleton *skeleton;
    bore_shooter *shooter;
    bore_shooter_state state;
    bore_shooter_input input;
    double yaw_deg;
    bore_foot_input feet[BORE_MAX_LEGS];
} turner;

static bore_leg_def leg_of(const char *upper, const char *lower, const char *foot) {
    return (bore_leg_def){bore_joint_named(upper), bore_joint_named(lower), bore_joint_named(foot)};
}

static void turn_body(turner *self, double by_deg) {
    self->yaw_deg += by_deg;
    self->input.camera.look_right = (float)(self->yaw_deg - self->state.camera.yaw_deg);
    self->input.body.forward = (bore_vec3){(float)-sin(self->yaw_deg * DEGREE), 0, (float)cos(self->yaw_deg * DEGREE)};
}

/// Turns the body and the look to the right through one update, and keeps what the solver is asked to do with the feet.
static void turn(turner *self, double by_deg, double dt_s) {
    turn_body(self, by_deg);
    bore_shooter_result result;
    bore_shooter_job job = {self->shooter, &self->state, &self->input, NULL, &result, NULL};
    assert_true(bore_run_controls(&job, dt_s));
    bore_aim_input aim;
    bore_fill_aim_input(&job, dt_s, &aim);
    memcpy(self->feet, aim.feet, sizeof self->feet);
}

static void turn_for(turner *self, double deg_per_s, double seconds, double fps) {
    for (long frame = lround(seconds * fps); frame > 0; frame--) {
        turn(self, deg_per_s / fps, 1 / fps);
    }
}

/// The left leg is the rig's `left_leg`.
static turner standing(int left_leg) {
    bore_outfit_def outfit_def = unarmed_def();
    carry(&outfit_def, RIFLE, &models.guns[RIFLE]);
    turner self = {.outfit = must_outfit(&outfit_def), .input = bore_default_shooter_input(), .yaw_deg = 170};
    const bore_rig_file *file = bore_outfit_rig_file(self.outfit);
    bore_rig_def rig = file->rig;
    rig.hips.joint = bore_joint_named("hips");
    rig.hips.leg_count = 2;
    rig.hips.legs[left_leg] = leg_of("thigh_l", "shin_l", "foot_l");
    rig.hips.legs[1 - left_leg] = leg_of("thigh_r", "shin_r", "foot_r");
    bore_shooter_def def = bore_default_shooter_def();
    def.weapon_count = 1;
    def.weapons[0] = (bore_shooter_weapon){&models.weapons[RIFLE], &file->mounts[0]};
    def.skeleton = self.skeleton = outfit_def.character.skeleton;
    def.rig = &rig;
    self.shooter = bore_shooter_create(&def, NULL);
    assert_non_null(self.shooter);
    self.state = bore_shooter_new_state(self.shooter);
    self.input.camera.position.y = 1.6F;
    turn(&self, 0, 0);
    return self;
}

static void dismiss(turner *self) {
    bore_shooter_destroy(self->shooter);
    bore_outfit_destroy(self->outfit);
}

static void assert_planted(const turner *self, double turn_deg, double within_deg) {
    for (int i = 0; i < 2; i++) {
        assert_near(self->feet[i].turn_deg, turn_deg, within_deg);
        assert_near(self->feet[i].lift_m, 0, 0);
    }
}

TEST(a_small_turn_leaves_the_feet_until_it_has_stopped) {
    turner self = standing(0);
    assert_planted(&self, 0, 0);
    turn_for(&self, 25, 1, 60);
    assert_planted(&self, -25, 1e-3);
    turn_for(&self, 0, 0.25, 60);
    assert_planted(&self, -25, 1e-3);
    turn_for(&self, 0, 0.6, 60);
    assert_planted(&self, 0, 0);
    turn(&self, 3, 0.1); // Too little for a step.
    turn_for(&self, 0, 2, 60);
    assert_planted(&self, -3, 1e-3);
    dismiss(&self);
}

TEST(the_foot_on_the_side_of_the_turn_leads_however_the_legs_are_listed_or_drawn) {
    for (int kind = 0; kind < 8; kind++) {
        int left_leg = kind & 1, side = kind >> 1 & 1, is_mirrored = kind >> 2;
        turner self = standing(left_leg);
        self.input.mirrored = is_mirrored;
        turn_for(&self, side == RIGHT ? 30 : -30, 1.125, 200); // Half way through a step from 30 degrees.
        int side_in_model = side ^ is_mirrored, leader = side_in_model ^ left_leg;
        assert_near(self.feet[leader].lift_m, 0.06, 0.005);
        assert_near(self.feet[1 - leader].lift_m, 0, 0);
        assert_near(self.feet[1 - leader].turn_deg, side_in_model == RIGHT ? -33.75 : 33.75, 1e-3);
        dismiss(&self);
    }
}

TEST(one_foot_is_always_down_and_none_slides_in_turns_of_up_to_a_circle_a_second) {
    for (int deg_per_s = 45; deg_per_s <= 2880; deg_per_s *= 2) {
        turner self = standing(0);
        for (int frame = 0; frame < 3000; frame++) {
            turner before = self;
            turn(&self, (frame < 1500 ? 1 : -1) * deg_per_s / 1000.0, 0.001);
            assert_true(self.feet[0].lift_m == 0 || self.feet[1].lift_m == 0);
            for (int i = 0; i < 2; i++) {
                assert_at_most(fabsf(self.feet[i].turn_deg), 70);
                // The quickest step, of a sixteenth of a second, eases through 70 degrees at 1.5 times the mean rate.
                assert_near(self.feet[i].turn_deg, before.feet[i].turn_deg, (1.5 * 70 * 16 + deg_per_s) / 1000);
                if (deg_per_s <= 360 && self.feet[i].lift_m == 0 && before.feet[i].lift_m == 0) {
                    assert_near(self.feet[i].turn_deg + self.yaw_deg, before.feet[i].turn_deg + before.yaw_deg, 1e-3);
                }
            }
        }
        dismiss(&self);
    }
}

TEST(frame_rates_agree) {
    double worst_deg = 0;
    for (int fps = 30; fps <= 240; fps *= 2) {
        turner coarse = standing(0), fine = standing(0);
        for (int tenth = 0; tenth < 20; tenth++) {
            turn_for(&coarse, tenth < 10 ? 100 : 0, 0.1, fps);
            turn_for(&fine, tenth < 10 ? 100 : 0, 0.1, 1000);
            for (int i = 0; i < 2; i++) {
                worst_deg = fmax(worst_deg, fabsf(coarse.feet[i].turn_deg - fine.feet[i].turn_deg));
            }
        }
        dismiss(&coarse);
        dismiss(&fine);
    }
    print_message("The feet differ by up to %.2f degrees.\n", worst_deg);
    assert_at_most(worst_deg, 2); // A foot that swings at 400 degrees a second, and is 5 ms late.
}

TEST(walking_jumping_or_the_switch_eases_the_feet_back) {
    for (int kind = 0; kind < 3; kind++) {
        turner self = standing(0);
        turn_for(&self, 50, 0.5, 60);
        self.input.gun.speed_mps = kind == 0 ? 1 : 0;
        self.input.gun.airborne = kind == 1;
        self.input.plant_feet = kind != 2;
        for (int frame = 0; frame < 60; frame++) {
            double before_deg = self.feet[0].turn_deg;
            turn(&self, 1, 1 / 60.0);
            assert_planted(&self, before_deg, frame == 0 ? 1 : 25 / 6.0); // It starts gently, and takes over 0.1 s.
        }
        assert_planted(&self, 0, 0);
        dismiss(&self);
    }
}

TEST(the_feet_come_along_when_the_game_sets_the_look_or_says_that_it_teleported) {
    for (int says_so = 0; says_so < 2; says_so++) {
        turner self = standing(0);
        self.input.camera.teleported = says_so;
        self.state.camera.yaw_deg += says_so ? 0 : 60;
        turn(&self, 60, 0.01);
        assert_planted(&self, 0, 0);
        dismiss(&self);
    }
}

TEST(a_step_of_0_a_teleport_and_a_long_pause_do_no_harm) {
    turner self = standing(0);
    turn(&self, 20, 0);
    assert_planted(&self, -20, 1e-3);
    turn(&self, 150, 0.01);
    assert_planted(&self, 0, 0);
    turn(&self, 60, 0);
    turn(&self, 0, 1000);
    assert_planted(&self, 0, 0);
    dismiss(&self);
}

TEST(a_state_that_is_saved_in_mid_step_loads_and_an_impossible_one_does_not) {
    turner self = standing(0);
    turn_for(&self, 90, 0.45, 60);
    uint8_t bytes[sizeof self.state + BORE_SAVED_OVERHEAD];
    for (int leg = 1; leg <= 2; leg++) {
        self.state.feet.leg = leg;
        bore_shooter_state_save(self.shooter, &self.state, bytes, sizeof bytes);
        assert_int_equal(bore_shooter_state_load(self.shooter, &self.state, bytes, sizeof bytes, NULL), leg == 1);
    }
    dismiss(&self);
}

TEST(a_proxy_steps_as_its_source_does) {
    turner self = standing(0);
    bore_proxy_state state = bore_default_proxy_state();
    bore_proxy_input input = bore_default_proxy_input();
    for (int frame = 0; frame < 90; frame++) {
        double yaw = (self.yaw_deg + 2 * frame) * DEGREE;
        input.body.forward = self.input.body.forward = (bore_vec3){(float)-sin(yaw), 0, (float)cos(yaw)};
        bore_shooter_result result =
            bore_shooter_update(self.shooter, &self.state, &self.input, 0.02, NULL, NULL, NULL);
        bore_snapshot snapshot = bore_shooter_snapshot(self.shooter, &self.state, &self.input, &result);
        assert_true(bore_proxy_receive(self.shooter, &state, &snapshot, sizeof snapshot, NULL));
        bore_proxy_update(self.shooter, &state, &input, 0.02, NULL, NULL);
        assert_memory_equal(&state.body.feet, &self.state.feet, sizeof self.state.feet);
    }
    dismiss(&self);
}

static point in_world(const turner *self, const bore_transform *pose, const char *joint) {
    point at = judge_named(self->skeleton, pose, joint).origin;
    double x = self->input.mirrored ? -at.x : at.x, yaw = self->yaw_deg * DEGREE;
    return (point){x * cos(yaw) - at.z * sin(yaw), at.y, x * sin(yaw) + at.z * cos(yaw)};
}

TEST(in_the_finished_pose_a_planted_foot_is_still_in_the_world_and_the_aim_is_exact) {
    static const char *const joints[] = {"foot_l", "toes_l", "foot_r", "toes_r"};
    static bore_transform pose[MOST_JOINTS], scratch[3 * MOST_JOINTS];
    double worst_m = 0;
    for (int kind = 0; kind < 4; kind++) {
        turner self = standing(0);
        self.input.mirrored = kind & 1;
        self.input.comfort = (bore_comfort){0};
        point planted[4] = {{0}};
        bool was_down[4] = {false};
        for (int frame = 0; frame < 180; frame++) {
            turn_body(&self, frame < 120 ? (kind & 2 ? 2 : -2) : 0);
            pose_at_rest(self.skeleton, pose);
            bore_shooter_result result =
                bore_shooter_update(self.shooter, &self.state, &self.input, 1 / 60.0, pose, scratch, NULL);
            assert_at_most(result.aim.error_deg, AIM_TOLERANCE_DEG);
            for (int i = 0; i < 4; i++) {
                bool is_down = self.state.feet.phase == STEP_NONE || self.state.feet.leg != i / 2;
                point now = in_world(&self, pose, joints[i]);
                planted[i] = is_down && was_down[i] ? planted[i] : now;
                worst_m = fmax(worst_m, point_distance(now, planted[i]));
                was_down[i] = is_down;
            }
        }
        dismiss(&self);
    }
    print_message("A planted foot moves %.4f mm.\n", 1000 * worst_m);
    assert_at_most(worst_m, 1e-4);
}

TEST(at_layer_weight_0_neither_feet_nor_lean_nor_gaze_moves_a_joint) {
    static bore_transform pose[MOST_JOINTS], scratch[3 * MOST_JOINTS];
    turner self = standing(0);
    turn_for(&self, 90, 0.45, 60);
    self.input.layer_weight = 0;
    self.input.lean = 1;
    self.input.replace_look = true;
    pose_at_rest(self.skeleton, pose);
    bore_shooter_update(self.shooter, &self.state, &self.input, 0.01, pose, scratch, NULL);
    assert_memory_equal(pose, bore_skeleton_rest_pose(self.skeleton),
                        (size_t)bore_skeleton_joint_count(self.skeleton) * sizeof *pose);
    dismiss(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_turn_leaves_the_feet_until_it_has_stopped),
        cmocka_unit_test(the_foot_on_the_side_of_the_turn_leads_however_the_legs_are_listed_or_drawn),
        cmocka_unit_test(one_foot_is_always_down_and_none_slides_in_turns_of_up_to_a_circle_a_second),
        cmocka_unit_test(frame_rates_agree),
        cmocka_unit_test(walking_jumping_or_the_switch_eases_the_feet_back),
        cmocka_unit_test(the_feet_come_along_when_the_game_sets_the_look_or_says_that_it_teleported),
        cmocka_unit_test(a_step_of_0_a_teleport_and_a_long_pause_do_no_harm),
        cmocka_unit_test(a_state_that_is_saved_in_mid_step_loads_and_an_impossible_one_does_not),
        cmocka_unit_test(a_proxy_steps_as_its_source_does),
        cmocka_unit_test(in_the_finished_pose_a_planted_foot_is_still_in_the_world_and_the_aim_is_exact),
        cmocka_unit_test(at_layer_weight_0_neither_feet_nor_lean_nor_gaze_moves_a_joint),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
