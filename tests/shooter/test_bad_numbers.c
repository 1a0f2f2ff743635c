// A shooter checks its whole input before it runs any part, so each number that a game gives has to be in that check.
#include "shooter/soldier.h"

typedef struct field {
    size_t offset, size;
} field;

#define FIELD(name) \
    { offsetof(bore_shooter_input, name), sizeof(((bore_shooter_input *)0)->name) }

// clang-format off
static const field from_the_game[] = {
    FIELD(gun.speed_mps), FIELD(landing_speed_mps), FIELD(zoom), FIELD(comfort), FIELD(body), FIELD(target), FIELD(eye),
    FIELD(aim_weight), FIELD(lock), FIELD(blend_in_s), FIELD(animation_speed), FIELD(wall_distance_m), FIELD(up),
    FIELD(arm_weights), FIELD(pose_override), FIELD(straighten), FIELD(clearance), FIELD(support), FIELD(muzzle),
    FIELD(wall_normal), FIELD(look_at), FIELD(lean), FIELD(layer_weight), FIELD(modifiers), FIELD(camera.position),
    FIELD(camera.look_right), FIELD(camera.look_up), FIELD(camera.sensitivity_deg), FIELD(camera.kick_weight),
    FIELD(camera.trace_distance_m), FIELD(camera.flinch_deg), FIELD(camera.shake_deg), FIELD(camera.roll_deg),
    FIELD(camera.up), FIELD(camera.free_aim), FIELD(camera.shoulder), FIELD(camera.boom_scale),
    FIELD(camera.boom_distance_m), FIELD(camera.to_character)};

static const field never_read[] = {
    FIELD(camera.zoom_sensitivity), FIELD(camera.spray_deg), FIELD(camera.lean), FIELD(camera.recovered_deg),
    FIELD(camera.after_shot_deg), FIELD(camera.view_keeps), FIELD(camera.sway_deg), FIELD(camera.ads_alpha),
    FIELD(target), FIELD(eye), FIELD(muzzle), FIELD(look_at)};
// clang-format on

static soldier *firing(void) {
    soldier *self = soldier_new(IN_HAND);
    soldier_start(self);
    self->input.gun.trigger = true;
    self->input.camera.look_right = 1;
    soldier_run(self, 1);
    return self;
}

static void spoil(bore_shooter_input *input, size_t offset, float value) {
    memcpy((char *)input + offset, &value, sizeof value);
}

static void expect_refusal(soldier *self) {
    bore_shooter_state before = self->state;
    bore_gun_events events;
    bore_gun_event event;
    assert_true(bore_shooter_preview(self->shooter, &self->state, &self->input, 0.2).bad_input);
    bore_shooter_result result =
        bore_shooter_update(self->shooter, &self->state, &self->input, 0.2, NULL, NULL, &events);
    assert_true(result.bad_input);
    assert_false(bore_gun_next_event(&events, &event));
    assert_near(point_length(point_of(result.camera.view.forward)), 1, 1e-6);
    assert_memory_equal(&self->state, &before, sizeof before);
}

TEST(each_number_that_is_not_finite_is_refused_with_the_state_untouched) {
    soldier *self = firing();
    self->input.replace_target = self->input.replace_eye = self->input.replace_muzzle = self->input.replace_look = true;
    const bore_shooter_input good = self->input;
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (const field *at = from_the_game; at < from_the_game + sizeof from_the_game / sizeof *at; at++) {
        for (size_t i = 0; i < 3 * at->size / sizeof(float); i++) {
            self->input = good;
            spoil(&self->input, at->offset + i / 3 * sizeof(float), bad[i % 3]);
            expect_refusal(self);
        }
    }
    soldier_free(self);
}

TEST(so_is_a_look_or_a_zoom_that_the_game_has_set_to_nan) {
    soldier *self = firing();
    double *const places[] = {&self->state.camera.yaw_deg, &self->state.camera.pitch_deg, &self->state.gun.ads.alpha};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        double good = *places[i];
        *places[i] = NAN;
        expect_refusal(self);
        *places[i] = good;
    }
    soldier_free(self);
}

TEST(what_the_shooter_fills_in_or_is_not_asked_to_use_may_hold_anything) {
    soldier *plain = firing(), *spoilt = firing();
    for (const field *at = never_read; at < never_read + sizeof never_read / sizeof *at; at++) {
        for (size_t offset = at->offset; offset < at->offset + at->size; offset += sizeof(float)) {
            spoil(&spoilt->input, offset, NAN);
        }
    }
    soldier_run(plain, 0.3);
    soldier_run(spoilt, 0.3);
    assert_false(spoilt->result.bad_input);
    assert_memory_equal(&spoilt->state, &plain->state, sizeof plain->state);
    soldier_free(plain);
    soldier_free(spoilt);
}

TEST(a_step_that_holds_a_thousand_recoveries_is_good_and_the_view_comes_back_to_the_aim) {
    soldier *self = soldier_new(IN_HAND);
    bore_weapon_def *rifle = &self->weapons[RIFLE];
    rifle->magazine.size = 0;
    rifle->fire_modes[0].trigger = BORE_TRIGGER_AUTO;
    rifle->fire_modes[0].cycle_s = 1;
    rifle->spray = bore_default_spray_def();
    rifle->spray.pattern = (bore_pattern){.point_count = 1, .points_deg = {{0, 20}}};
    rifle->spray.recover_s = 0.5F;
    soldier_start(self);
    self->input.gun.trigger = true;
    soldier_step(self, 1000);
    assert_false(self->result.bad_input);
    assert_near(self->result.gun.recovered_deg.pitch, 20 * 1000, 20 * 2); // The first and the last may be cut short.
    self->input.gun.trigger = false;
    soldier_run(self, 2);
    assert_false(self->result.bad_input);
    assert_at_most(
        point_angle_deg(point_of(self->result.camera.view.forward), point_of(self->result.camera.aim.forward)), 0);
    soldier_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_number_that_is_not_finite_is_refused_with_the_state_untouched),
        cmocka_unit_test(so_is_a_look_or_a_zoom_that_the_game_has_set_to_nan),
        cmocka_unit_test(what_the_shooter_fills_in_or_is_not_asked_to_use_may_hold_anything),
        cmocka_unit_test(a_step_that_holds_a_thousand_recoveries_is_good_and_the_view_comes_back_to_the_aim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
