// A shooter's lean, wall and look, as the solver, a server and a proxy get them.
#include "boresight/proxy.h"
#include "runtime/shooter/shooter.h"
#include "shooter/soldier.h"

static soldier *leaning(figure_carry carry, bool mirrored) {
    soldier *self = soldier_new(carry);
    soldier_start(self);
    self->input.lean = 1;
    self->input.mirrored = mirrored;
    self->input.camera.trace_distance_m = 4;
    soldier_run(self, 2);
    return self;
}

static bore_aim_input solver_input(soldier *self) {
    bore_aim_input aim;
    bore_fill_aim_input(&(bore_shooter_job){self->shooter, &self->state, &self->input, NULL, &self->result, NULL}, 0,
                        &aim);
    return aim;
}

TEST(a_body_aims_at_what_the_leaning_camera_sees_and_leans_to_the_players_side) {
    for (int side = -1; side <= 1; side += 2) {
        soldier *self = leaning(IN_HAND, side < 0);
        point expected = point_of(figure_point(&self->body, 4.08, side * (0.04 + 0.25), 1.64 - 0.05));
        assert_at_most(point_distance(point_of(self->result.target), expected), 1e-5);
        assert_near(solver_input(self).lean, side, 0);
        assert_at_most(soldier_error_deg(self), AIM_TOLERANCE_DEG);
        soldier_free(self);
    }
}

TEST(a_viewmodel_stays_fixed_to_the_leaning_view) {
    soldier *self = leaning(AS_VIEWMODEL, false);
    point target = point_of(self->result.target);
    assert_near(solver_input(self).lean, 0, 0);
    self->input.lean = 0;
    soldier_run(self, 2);
    assert_at_most(point_distance(target, point_of(self->result.target)), 1e-5);
    soldier_free(self);
}

TEST(the_wall_look_and_seed_reach_the_solver_and_must_be_finite) {
    soldier *self = leaning(IN_HAND, false);
    bore_shooter_input *input = &self->input;
    input->wall_normal.y = 2;
    input->look_at.x = 3;
    input->wall_contact = input->replace_look = true;
    input->gaze_seed = 7;
    bore_aim_input aim = solver_input(self);
    assert_true(aim.wall_normal.y == 2 && aim.look_at.x == 3 && aim.wall_contact && aim.replace_look && aim.seed == 7);
    float *numbers[] = {&input->wall_normal.x, &input->look_at.z, &input->lean, &input->layer_weight};
    for (int i = 0; i < 4; i++) {
        *numbers[i] = NAN;
        soldier_step(self, 0.01);
        assert_true(self->result.bad_input);
        *numbers[i] = 1;
    }
    soldier_free(self);
}

TEST(a_server_without_a_skeleton_has_the_same_camera) {
    soldier *self = soldier_new(IN_HAND);
    soldier_start(self);
    self->def.skeleton = NULL;
    bore_shooter *server = bore_shooter_create(&self->def, NULL);
    bore_shooter_state state = bore_shooter_new_state(server);
    for (int frame = 0; frame < 100; frame++) {
        self->input.lean = frame % 40 < 20 ? 1 : -0.5F;
        self->input.camera.look_right = 2;
        bore_camera_result camera = bore_shooter_update(server, &state, &self->input, 0.01, NULL, NULL, NULL).camera;
        soldier_step(self, 0.01);
        assert_memory_equal(&camera.aim, &self->result.camera.aim, sizeof camera.aim);
        assert_memory_equal(&camera.view, &self->result.camera.view, sizeof camera.view);
    }
    bore_shooter_destroy(server);
    soldier_free(self);
}

TEST(a_leaning_proxy_aims_at_its_sources_target) {
    for (int kind = 0; kind < 6; kind++) {
        soldier *self = leaning(IN_HAND, kind % 2);
        self->state.camera.yaw_deg = 30;
        self->input.camera.position.z -= kind / 2 == 1 ? 1 : 0; // Over the shoulder.
        self->input.replace_target = kind / 2 == 2;
        self->input.target = figure_point(&self->body, 2, -3, 1);
        bore_proxy_state state = bore_default_proxy_state();
        bore_proxy_input input = bore_default_proxy_input();
        input.mirrored = self->input.mirrored;
        bore_proxy_result result;
        for (int frame = 0; frame < 60; frame++) {
            soldier_step(self, 0.02);
            bore_snapshot snapshot = bore_shooter_snapshot(self->shooter, &self->state, &self->input, &self->result);
            assert_true(bore_proxy_receive(self->shooter, &state, &snapshot, sizeof snapshot, NULL));
            result = bore_proxy_update(self->shooter, &state, &input, 0.02, NULL, NULL);
        }
        // A snapshot rounds the distance more coarsely than the direction.
        bore_vec3 eye = result.shown.camera.aim.position;
        eye.x *= input.mirrored ? -1 : 1;
        point shown = point_sub(point_of(result.shown.target), point_of(eye));
        point truth = point_sub(point_of(self->result.target), point_of(eye));
        assert_at_most(point_angle_deg(shown, truth), 0.02);
        assert_near(point_length(shown) / point_length(truth), 1, 0.03);
        soldier_free(self);
    }
}

TEST(a_proxy_leans_as_far_as_its_source_to_either_side_and_comes_back) {
    const float leans[] = {0.4F, -1, 3, 0};
    soldier *self = leaning(IN_HAND, false);
    bore_proxy_state state = bore_default_proxy_state();
    bore_proxy_input input = bore_default_proxy_input();
    double upright_x = 0;
    for (int i = -1; i < 4; i++) {
        self->input.lean = i < 0 ? 0 : leans[i];
        bore_proxy_result result;
        for (int frame = 0; frame < 60; frame++) {
            soldier_step(self, 0.02);
            bore_snapshot snapshot = bore_shooter_snapshot(self->shooter, &self->state, &self->input, &self->result);
            assert_true(bore_proxy_receive(self->shooter, &state, &snapshot, sizeof snapshot, NULL));
            result = bore_proxy_update(self->shooter, &state, &input, 0.02, NULL, NULL);
        }
        upright_x = i < 0 ? result.shown.camera.aim.position.x : upright_x;
        // A full lean takes the eye 0.25 m to the right, which is -X, in 31 steps.
        assert_near(upright_x - result.shown.camera.aim.position.x, 0.25 * fmin(self->input.lean, 1), 0.25 / 62);
    }
    soldier_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_aims_at_what_the_leaning_camera_sees_and_leans_to_the_players_side),
        cmocka_unit_test(a_viewmodel_stays_fixed_to_the_leaning_view),
        cmocka_unit_test(the_wall_look_and_seed_reach_the_solver_and_must_be_finite),
        cmocka_unit_test(a_server_without_a_skeleton_has_the_same_camera),
        cmocka_unit_test(a_leaning_proxy_aims_at_its_sources_target),
        cmocka_unit_test(a_proxy_leans_as_far_as_its_source_to_either_side_and_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
