// A shooter's camera: the pose that follows it, teleports, a target of the game's own, servers and proxies.
#include "boresight/proxy.h"
#include "shooter/soldier.h"

#define FRAME_S (1.0 / 60)

/// With the built-in rifle's recoil, at once or eased, and nothing else to move the gun.
static soldier *new_rifleman(figure_carry carry, float recover_s) {
    soldier *self = soldier_new(carry);
    bore_weapon_def built_in;
    assert_true(bore_weapon_built_in(&built_in, "rifle", NULL));
    self->weapons[RIFLE].fire_modes[0] = built_in.fire_modes[0];
    self->weapons[RIFLE].fire_modes[0].spread.cone_deg = 0;
    self->weapons[RIFLE].spray = built_in.spray;
    self->weapons[RIFLE].spray.recover_s = recover_s;
    self->body.def.rig.eye =
        (bore_eye_def){bore_joint_named("head"), figure_local(&self->body, "head", 0.08, 0.04, 1.64)};
    self->def.clip_count = 1;
    return self;
}

static point in_world(const soldier *self, double forward_m, double right_m, double up_m) {
    return point_in_space(&self->def.camera.space, forward_m, right_m, up_m);
}

/// The same shooter as a server has it.
static bore_shooter *without_skeleton(const soldier *self) {
    bore_shooter_def def = self->def;
    def.skeleton = NULL;
    bore_shooter *server = bore_shooter_create(&def, NULL);
    assert_non_null(server);
    return server;
}

/// Runs an update with no pose, and returns whether it fired. The shot's direction is in the world.
static bool fires(soldier *self, double dt_s, point *direction) {
    bore_gun_events events;
    self->result = bore_shooter_update(self->shooter, &self->state, &self->input, dt_s, NULL, NULL, &events);
    bool fired = false;
    for (bore_gun_event event; bore_gun_next_event(&events, &event);) {
        if (event.type == BORE_GUN_SHOT) {
            bore_offset pellet = bore_gun_pellet(bore_shooter_gun(self->shooter), &event.shot, 0);
            *direction = point_of(bore_frame_to_model(&self->def.camera.space, self->result.camera.aim, pellet));
            fired = true;
        }
    }
    return fired;
}

TEST(a_viewmodel_stays_on_the_views_centre_through_a_burst_and_its_end) {
    for (int eased = 0; eased < 2; eased++) {
        soldier *self = new_rifleman(AS_VIEWMODEL, eased ? 0.35F : 0);
        self->weapons[RIFLE].spray.view_keeps = 0.3F;
        soldier_start(self);
        float highest_deg = 0;
        for (int frame = 0; frame < 150; frame++) {
            self->input.gun.trigger = frame < 90;
            soldier_step(self, FRAME_S);
            highest_deg = fmaxf(highest_deg, self->result.camera.kick_deg.pitch);
            assert_at_most(point_angle_deg(soldier_bore(self), (point){1, 0, 0}), 0.01);
        }
        assert_true(highest_deg > 5);
        soldier_free(self);
    }
}

TEST(a_bodys_gun_rises_and_falls_with_the_view) {
    soldier *self = new_rifleman(IN_HAND, 0);
    soldier_start(self);
    for (int frame = 0; frame < 150; frame++) {
        self->input.gun.trigger = frame < 90;
        soldier_step(self, FRAME_S);
        point view = point_from_space(&self->def.camera.space, point_of(self->result.camera.view.forward));
        assert_at_most(point_angle_deg(soldier_bore(self), view), 0.01);
    }
    soldier_free(self);
}

TEST(what_the_view_keeps_is_the_same_at_every_frame_rate) {
    const int rates_hz[] = {10, 60, 1000};
    for (int i = 0; i < 6; i++) {
        soldier *self = new_rifleman(IN_HAND, 0);
        assert_true(bore_weapon_set(&self->weapons[RIFLE], "spray",
                                    "{\"mode\": \"cumulative\", \"max_deg\": [0, 10, 0], \"max_shots\": 10, "
                                    "\"easing\": \"linear\", \"view_keeps\": 0.5, \"reset_s\": 0.05}",
                                    NULL));
        self->weapons[RIFLE].spray.recover_s = i < 3 ? 0 : 0.25F;
        soldier_start(self);
        point shot;
        for (int frame = 0; frame < 2 * rates_hz[i % 3]; frame++) {
            int tenths = 10 * frame / rates_hz[i % 3];
            self->input.gun.trigger = tenths < 4 || (tenths >= 9 && tenths < 11); // Four shots, and then two.
            fires(self, 1.0 / rates_hz[i % 3], &shot);
        }
        assert_near(self->result.camera.look_deg.pitch, (4 + 2) / 2.0, 1e-4);
        soldier_free(self);
    }
}

TEST(shots_at_the_sky_stop_at_the_vertical_with_the_view) {
    for (int first_on_aim = 0; first_on_aim < 2; first_on_aim++) {
        soldier *self = new_rifleman(IN_HAND, 0);
        assert_true(bore_weapon_set(&self->weapons[RIFLE], "spray",
                                    "{\"mode\": \"cumulative\", \"max_deg\": [0, 20, 0], \"max_shots\": 10}", NULL));
        self->weapons[RIFLE].spray.first_shot_on_aim = first_on_aim;
        soldier_start(self);
        self->state.camera.pitch_deg = 89;
        self->input.gun.trigger = true;
        int shots = 0;
        for (int frame = 0; frame < 60; frame++) {
            point shot;
            if (fires(self, FRAME_S, &shot)) {
                double pitch_deg = shots++ == 0 && first_on_aim ? 89 : 89.9;
                assert_near(atan2(shot.y, shot.z) / DEGREE, pitch_deg, 1e-3);
            }
            bore_vec3 view = self->result.camera.view.forward;
            assert_near(atan2f(view.y, view.z) / DEGREE, 89.45, 0.451); // From the look to the top.
        }
        assert_int_equal(shots, 10);
        soldier_free(self);
    }
}

/// The camera is 2.5 m behind the eye and 0.6 m to its right, by the library's boom or by the game's own.
static soldier *in_third_person(bool own_boom) {
    soldier *self = new_rifleman(IN_HAND, 0.35F);
    self->def.camera.boom.offset_m = own_boom ? (bore_offset){0} : (bore_offset){-2.5F, 0.6F, 0};
    soldier_start(self);
    self->input.camera.position = own_boom ? figure_point(&self->body, -2.42, 0.64, 1.64) : self->input.camera.position;
    self->input.camera.trace_distance_m = 0;
    soldier_run(self, 0.1);
    return self;
}

TEST(a_hit_between_the_camera_and_the_character_leaves_the_pose_alone) {
    for (int own_boom = 0; own_boom < 2; own_boom++) {
        soldier *self = in_third_person(own_boom);
        pose before = self->posed;
        self->input.camera.trace_distance_m = 2.4F;
        soldier_run(self, 1);
        assert_near(self->result.camera.distance_m, 100, 0);
        assert_at_most(judge_largest_step_deg(before.joints, self->posed.joints, self->body.joint_count), 1e-3);
        soldier_free(self);
    }
}

/// Over a change of the trace from nothing to 2 m beyond the character, and back.
static double largest_step_of_the_bore_deg(bool own_boom, double dt_s) {
    soldier *self = in_third_person(own_boom);
    double largest_deg = 0;
    for (int near = 1; near >= 0; near--) {
        self->input.camera.trace_distance_m = near ? 4.5F : 0;
        point expected = in_world(self, near ? 2.08 : 97.58, 0.64, 1.64);
        for (int frame = 0; frame * dt_s < 0.7; frame++) {
            point before = soldier_bore(self);
            soldier_step(self, dt_s);
            largest_deg = fmax(largest_deg, point_angle_deg(before, soldier_bore(self)));
            assert_at_most(point_distance(point_of(self->result.camera.target), expected), 1e-4);
        }
        assert_at_most(point_distance(point_of(self->result.target), expected), 1e-4);
    }
    soldier_free(self);
    return largest_deg;
}

/// A pop would be as large in a short update as in a long one.
TEST(a_sudden_change_of_the_trace_moves_the_shots_at_once_and_the_gun_without_a_pop) {
    for (int own_boom = 0; own_boom < 2; own_boom++) {
        double step_deg = largest_step_of_the_bore_deg(own_boom, FRAME_S);
        print_message("At 60 a second the bore steps %.1f degrees at most.\n", step_deg);
        assert_at_most(largest_step_of_the_bore_deg(own_boom, FRAME_S / 16), step_deg / 8);
    }
}

TEST(a_teleport_moves_neither_the_gun_nor_the_body) {
    for (int kind = 0; kind < 4; kind++) {
        soldier *both[2];
        for (int i = 0; i < 2; i++) {
            both[i] = new_rifleman(kind == 0 ? AS_VIEWMODEL : IN_HAND, 0);
            both[i]->def.camera.boom.offset_m = kind == 1 ? (bore_offset){-2.5F, 0.6F, 0} : (bore_offset){0};
            assert_true(bore_weapon_set(&both[i]->weapons[RIFLE], "lag.trail_s", "0.02", NULL));
            soldier_start(both[i]);
            both[i]->input.camera.position = (bore_vec3){0, 1.64F, 0};
            both[i]->input.replace_target = kind == 3;
            both[i]->input.target = figure_target(&both[i]->body, i ? 25 : 30, 0, 10);
            soldier_run(both[i], 0.2);
        }
        soldier *moved = both[1];
        moved->input.body = bore_frame_at(&moved->def.camera.space, (bore_vec3){64, 0, 8}, (bore_angles){60, 0, 0});
        moved->input.camera.position = (bore_vec3){64, 1.64F, 8};
        moved->input.target = both[0]->input.target;
        moved->input.camera.teleported = kind == 3;
        moved->state.camera.yaw_deg = kind == 3 ? 0 : 60;
        for (int frame = 0; frame < 20; frame++) {
            soldier_step(both[0], FRAME_S);
            soldier_step(moved, FRAME_S);
            moved->input.camera.teleported = false;
            assert_at_most(point_angle_deg(soldier_bore(both[0]), soldier_bore(moved)), 1e-3);
        }
        soldier_free(both[0]);
        soldier_free(moved);
    }
}

/// The body faces right from (10, 20, 0), so the target, 3 m ahead and 3 m to its right, is at (7, 23, 1).
TEST(a_bot_shoots_at_its_target_with_or_without_a_skeleton) {
    const double origins[][3] = {{10 - 0.04, 20.08, 1.64}, {10, 20, 1.5}, {9.5, 20, 1.2}};
    for (int kind = 0; kind < 12; kind++) {
        int origin = kind % 3;
        bool mirrored = kind / 3 % 2, has_skeleton = kind < 6;
        soldier *self = new_rifleman(IN_HAND, 0);
        self->def.camera.space = bore_space_unreal();
        self->def.camera.boom.offset_m.forward = -2;
        self->def.skeleton = has_skeleton ? self->def.skeleton : NULL;
        self->weapons[RIFLE].spray.mode = BORE_SPRAY_NONE;
        soldier_start(self);
        double side = mirrored ? -1 : 1;
        bore_shooter_input *input = &self->input;
        input->body = bore_frame_at(&self->def.camera.space, (bore_vec3){1000, 2000, 0}, (bore_angles){90, 0, 0});
        input->camera.position = origin == 0 ? (bore_vec3){0} : (bore_vec3){1000, 2000, 150};
        input->mirrored = mirrored;
        input->replace_target = input->gun.trigger = true;
        input->target = figure_point(&self->body, 3, 3 * side, 1);
        input->replace_eye = origin == 2;
        input->eye = figure_point(&self->body, 0, 0.5 * side, 1.2);
        point shot = {0};
        assert_true(fires(self, FRAME_S, &shot));

        const double *at = origins[origin];
        point from = in_world(self, origin == 0 && mirrored ? 10.04 : at[0], at[1], at[2]);
        from = origin == 0 && !has_skeleton ? in_world(self, 10, 20, 0) : from;
        const bore_camera_result *camera = &self->result.camera;
        assert_at_most(point_distance(point_of(camera->aim.position), from), 1e-3);
        assert_at_most(point_angle_deg(shot, point_sub(in_world(self, 7, 23, 1), from)), 1e-3);
        assert_at_most(point_distance(point_of(camera->target), in_world(self, 7, 23, 1)), 1e-2);
        assert_at_most(point_distance(point_of(self->result.target), point_of(input->target)), 0);
        assert_at_most(point_angle_deg(point_of(camera->view.forward), in_world(self, 1, 0, 0)), 0);
        soldier_free(self);
    }
}

TEST(a_bots_gun_follows_its_spray_through_the_spring) {
    soldier *self = new_rifleman(IN_HAND, 0);
    assert_true(bore_weapon_set(
        &self->weapons[RIFLE], "spray",
        "{\"mode\": \"cumulative\", \"max_deg\": [0, 6, 0], \"max_shots\": 1, \"view_keeps\": 1}", NULL));
    soldier_start(self);
    self->input.replace_target = self->input.gun.trigger = true;
    self->input.target = figure_point(&self->body, 1e4, -1e4, 1.64);
    soldier_step(self, 0.04);
    assert_near(asin(soldier_bore(self).z) / DEGREE, 3, 0.01);
    assert_near(asinf(self->result.camera.direction.y) / DEGREE, 6, 1e-3);
    self->input.gun.trigger = false;
    soldier_run(self, 1);
    assert_near(asin(soldier_bore(self).z) / DEGREE, 0, 0.01);
    assert_near(self->result.camera.look_deg.pitch, 0, 0);
    soldier_free(self);
}

static void use_the_whole_camera(bore_shooter_input *input, dice *source, int frame) {
    bore_camera_input *camera = &input->camera;
    input->gun.trigger ^= dice_below(source, 20) == 0;
    input->gun.ads ^= dice_below(source, 30) == 0;
    input->lean = frame % 90 < 30 ? 1 : 0;
    input->replace_target = frame % 100 >= 80;
    input->target = (bore_vec3){2, 1, 5};
    camera->look_right = (float)dice_between(source, -4, 4);
    camera->look_up = (float)dice_between(source, -2, 2);
    camera->flinch_deg.pitch = dice_below(source, 30) ? 0 : 3;
    camera->up = (bore_vec3){(float)sin(frame / 50.0), 1, 0};
    camera->shoulder = frame % 70 < 35 ? 1 : -1;
    camera->boom_distance_m = frame % 50 < 10 ? 1 : -1;
    camera->trace_distance_m = frame % 60 < 30 ? 5 : 1;
}

TEST(a_preview_a_server_and_a_rollback_all_get_the_clients_bits) {
    soldier *self = new_rifleman(IN_HAND, 0.35F);
    self->def.camera.boom = (bore_boom_def){{-2.5F, 0.6F, 0.1F}, {1, 0, 0}, 0.2F, 0.15F, 0.08F, 0.3F};
    self->def.camera.free_yaw_deg = 8;
    self->def.camera.absorb_pull_down = true;
    self->weapons[RIFLE].spray.view_keeps = 0.2F;
    soldier_start(self);
    bore_shooter *server = without_skeleton(self);
    bore_shooter_state served = bore_shooter_new_state(server);
    dice source = {8};
    for (int frame = 0; frame < 600; frame++) {
        use_the_whole_camera(&self->input, &source, frame);
        bore_shooter_state saved = self->state;
        const bore_camera_result others[] = {
            bore_shooter_preview(self->shooter, &self->state, &self->input, FRAME_S),
            bore_shooter_update(server, &served, &self->input, FRAME_S, NULL, NULL, NULL).camera,
            bore_shooter_update(self->shooter, &saved, &self->input, FRAME_S, NULL, NULL, NULL).camera,
        };
        soldier_step(self, FRAME_S);
        const bore_camera_result *camera = &self->result.camera;
        assert_false(self->result.bad_input);
        for (int i = 0; i < 3; i++) {
            assert_memory_equal(&others[i].aim, &camera->aim, sizeof camera->aim);
            assert_memory_equal(&others[i].view, &camera->view, sizeof camera->view);
            assert_memory_equal(&others[i].target, &camera->target, sizeof camera->target);
            assert_memory_equal(&others[i].boom_ray, &camera->boom_ray, sizeof camera->boom_ray);
        }
    }
    self->input.body.up.x = NAN;
    assert_true(bore_shooter_preview(self->shooter, &self->state, &self->input, FRAME_S).bad_input);
    bore_shooter_destroy(server);
    soldier_free(self);
}

TEST(a_proxy_on_a_wall_aims_where_its_swaying_flinching_source_does) {
    for (int kind = 0; kind < 4; kind++) {
        soldier *self = new_rifleman(IN_HAND, 0.35F);
        bore_weapon_def sniper;
        assert_true(bore_weapon_built_in(&sniper, "sniper", NULL));
        self->weapons[RIFLE].scope = sniper.scope;
        self->weapons[RIFLE].spray.view_keeps = 0.5F;
        self->def.camera.boom.offset_m = (bore_offset){-2.5F, 0.6F, 0};
        self->def.camera.free_yaw_deg = 8;
        self->def.camera.flinch_s = 3;
        self->def.camera.absorb_pull_down = true;
        soldier_start(self);
        bore_proxy_state state = bore_default_proxy_state();
        bore_proxy_input input = bore_default_proxy_input();
        input.delay_s = 0.1F;
        self->input.body = input.body = (bore_frame){{0}, {0, 0, 1}, {1, 0, 0}};
        self->input.camera.up = input.camera_up = input.body.up;
        self->input.lean = kind % 2 ? 1 : 0;
        self->input.replace_target = kind >= 2;
        self->input.target = figure_point(&self->body, 8, -3, 1);
        self->input.camera.position = (bore_vec3){1.64F, 0, 0};
        self->input.camera.trace_distance_m = 12;
        self->input.camera.look_right = 30;
        self->input.camera.flinch_deg = (bore_angles){2, 3, 0};
        self->input.gun.ads = true;
        point targets[150];
        bore_proxy_result result;
        for (int frame = 0; frame < 150; frame++) {
            self->input.gun.trigger = frame < 30;
            soldier_step(self, 0.02);
            self->input.camera.flinch_deg = (bore_angles){0};
            targets[frame] = point_of(self->result.target);
            bore_snapshot snapshot = bore_shooter_snapshot(self->shooter, &self->state, &self->input, &self->result);
            assert_true(bore_proxy_receive(self->shooter, &state, &snapshot, sizeof snapshot, NULL));
            result = bore_proxy_update(self->shooter, &state, &input, 0.02, NULL, NULL);
        }
        bore_angles sway_deg = self->result.gun.sway_deg;
        assert_true(hypotf(sway_deg.yaw, sway_deg.pitch) > 0.1F);
        point eye =
            point_of(figure_point(&self->body, 0.08, 0.04 + 0.25 * self->input.lean, 1.64 - 0.05 * self->input.lean));
        point truth = targets[lround(result.time_s / 0.02) - 1];
        assert_at_most(point_angle_deg(point_sub(point_of(result.shown.target), eye), point_sub(truth, eye)), 0.02);
        assert_at_most(point_length(point_of(result.shown.camera.offset)), 0.26);
        assert_at_most(point_angle_deg(point_of(result.shown.camera.heading.up), (point){1, 0, 0}), 1e-3);
        soldier_free(self);
    }
}

/// From the muzzle's shot to the point 20 m along the camera's pellet.
static double muzzle_miss_deg(const soldier *self, const bore_gun_event *event) {
    const bore_frame *aim = &self->result.camera.aim, *shot = &self->result.aim.shot;
    bore_vec3 along = bore_frame_to_model(&self->def.camera.space, *aim,
                                          bore_gun_pellet(bore_shooter_gun(self->shooter), &event->shot, 0));
    point to_hit = {aim->position.x + 20.0 * along.x - shot->position.x,
                    aim->position.y + 20.0 * along.y - shot->position.y,
                    aim->position.z + 20.0 * along.z - shot->position.z};
    return point_angle_deg(point_of(shot->forward), to_hit);
}

TEST(a_shot_from_the_muzzle_meets_the_cameras_pellet_at_every_frame_rate) {
    const int rates_hz[] = {10, 60, 1000};
    for (int i = 0; i < 6; i++) {
        soldier *self = new_rifleman(IN_HAND, 0.35F);
        self->weapons[RIFLE].spray.first_shot_on_aim = i % 2;
        self->weapons[RIFLE].scope.sway_deg = (bore_spray_point){0.5F, 0.3F};
        soldier_start(self);
        self->input.camera.trace_distance_m = 20;
        self->input.gun.ads = self->input.gun.trigger = true;
        int shots = 0, rate_hz = rates_hz[i / 2];
        for (int frame = 0; frame < rate_hz; frame++) {
            bore_gun_events events;
            self->posed = self->body.animated;
            self->result = bore_shooter_update(self->shooter, &self->state, &self->input, 1.0 / rate_hz,
                                               self->posed.joints, self->scratch, &events);
            for (bore_gun_event event; bore_gun_next_event(&events, &event); shots++) {
                assert_at_most(muzzle_miss_deg(self, &event), 0.001);
            }
        }
        assert_int_equal(shots, 10);
        soldier_free(self);
    }
}

TEST(a_preview_takes_this_frames_modifiers) {
    soldier *self = new_rifleman(IN_HAND, 0);
    soldier_start(self);
    self->input.gun.ads = true;
    soldier_run(self, 1);
    self->input.modifiers.zoom = 3;
    self->input.gun.trigger = true;
    self->input.modifiers.recoil = 3;
    bore_camera_result ahead = bore_shooter_preview(self->shooter, &self->state, &self->input, 0.5);
    soldier_step(self, 0.5);
    assert_memory_equal(&ahead.aim_ray, &self->result.camera.aim_ray, sizeof ahead.aim_ray);
    soldier_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_viewmodel_stays_on_the_views_centre_through_a_burst_and_its_end),
        cmocka_unit_test(a_bodys_gun_rises_and_falls_with_the_view),
        cmocka_unit_test(what_the_view_keeps_is_the_same_at_every_frame_rate),
        cmocka_unit_test(shots_at_the_sky_stop_at_the_vertical_with_the_view),
        cmocka_unit_test(a_hit_between_the_camera_and_the_character_leaves_the_pose_alone),
        cmocka_unit_test(a_sudden_change_of_the_trace_moves_the_shots_at_once_and_the_gun_without_a_pop),
        cmocka_unit_test(a_teleport_moves_neither_the_gun_nor_the_body),
        cmocka_unit_test(a_bot_shoots_at_its_target_with_or_without_a_skeleton),
        cmocka_unit_test(a_bots_gun_follows_its_spray_through_the_spring),
        cmocka_unit_test(a_preview_a_server_and_a_rollback_all_get_the_clients_bits),
        cmocka_unit_test(a_proxy_on_a_wall_aims_where_its_swaying_flinching_source_does),
        cmocka_unit_test(a_shot_from_the_muzzle_meets_the_cameras_pellet_at_every_frame_rate),
        cmocka_unit_test(a_preview_takes_this_frames_modifiers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
