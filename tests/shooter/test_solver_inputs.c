// Through the shooter, a game reaches all that the solver and the states can do.
#include "shooter/soldier.h"

#define FRAME_S (1.0 / 60)

enum {
    MOST_SHAPES = 256
};

static soldier *settled(soldier *self) {
    soldier_start(self);
    soldier_run(self, 2);
    return self;
}

static size_t draw(soldier *self, bore_debug_shape shapes[MOST_SHAPES]) {
    return bore_shooter_debug(self->shooter, &self->state, &self->input, FRAME_S, self->body.animated.joints,
                              self->scratch, 1, shapes, MOST_SHAPES);
}

TEST(debug_shapes_show_the_next_update_and_change_nothing) {
    soldier *self = settled(soldier_new(IN_HAND));
    self->input.gun.trigger = true;
    self->input.camera.look_right = 3;
    bore_shooter_state before = self->state;
    bore_debug_shape shapes[MOST_SHAPES];
    size_t count = draw(self, shapes);
    assert_in_range(count, 1, MOST_SHAPES);
    assert_memory_equal(&self->state, &before, sizeof before);

    soldier_step(self, FRAME_S);
    size_t bore = 0;
    while (bore < count && shapes[bore].role != BORE_DEBUG_FORWARD) {
        bore++;
    }
    assert_true(bore < count);
    assert_memory_equal(&shapes[bore].start, &self->result.aim.muzzle.position, sizeof(bore_vec3));
    self->input.up.x = NAN;
    assert_int_equal(draw(self, shapes), 0);
    soldier_free(self);
}

TEST(the_weapon_is_straightened_toward_the_given_up) {
    soldier *self = soldier_new(IN_HAND);
    self->body.def.rig.straighten = 1;
    settled(self);
    self->input.up = (bore_vec3){0.6F, 0.8F, 0};
    soldier_step(self, FRAME_S);
    assert_near(self->result.aim.muzzle.up.x, 0.6, 0.01); // The bore is within a degree of +Z.
    self->input.straighten = 0;
    soldier_step(self, FRAME_S);
    assert_true(fabsf(self->result.aim.muzzle.up.x) < 0.3F);
    soldier_free(self);
}

/// How far the bore follows a turn of 30 degrees while the game holds the lock.
static double turn_under_lock_deg(bore_lock_mode mode) {
    soldier *self = soldier_new(IN_HAND);
    self->body.def.rig.lock = mode;
    soldier_start(self);
    self->input.replace_target = true;
    self->input.target = (bore_vec3){0, 1.5F, 100};
    soldier_run(self, 2);
    bore_vec3 before = self->result.aim.aimed_muzzle.forward;
    self->input.lock = 1;
    self->input.target = (bore_vec3){50, 1.5F, 86.6F};
    soldier_run(self, 1);
    bore_vec3 after = self->result.aim.aimed_muzzle.forward;
    soldier_free(self);
    return (atan2f(after.x, after.z) - atan2f(before.x, before.z)) * 180 / acos(-1);
}

TEST(the_rigs_lock_may_freeze_the_aim) {
    assert_near(turn_under_lock_deg(BORE_LOCK_HOLD), 0, 0.01);
    assert_near(turn_under_lock_deg(BORE_LOCK_FOLLOW), 30, 0.5); // The muzzle is beside the target's line.
    assert_near(turn_under_lock_deg(BORE_LOCK_OFF), 30, 0.5);
}

TEST(blend_and_speed_change_at_run_time) {
    soldier *self = settled(soldier_new(IN_HAND));
    self->input.blend_in_s = 1;
    self->input.animation_speed = 0.5F;
    self->input.gun.trigger = true;
    soldier_step(self, 0.05);
    const bore_states_result *animation = &self->result.animation;
    assert_int_equal(animation->fade_count, 2);
    assert_near(animation->fades[1].weight, 0.05, 1e-6);
    assert_near(animation->fades[1].time_s, 0.025, 1e-6);
    soldier_free(self);
}

TEST(a_replaced_muzzle_is_the_one_that_is_aimed) {
    soldier *self = settled(soldier_new(IN_HAND));
    const bore_muzzle_def *muzzle = &self->mounts[RIFLE].muzzle;
    self->input.replace_muzzle = true;
    self->input.muzzle = (bore_frame){muzzle->position, muzzle->forward, {-muzzle->up.x, -muzzle->up.y, -muzzle->up.z}};
    soldier_step(self, FRAME_S);
    assert_true(self->result.aim.muzzle.up.y < -0.9F);
    soldier_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(debug_shapes_show_the_next_update_and_change_nothing),
        cmocka_unit_test(the_weapon_is_straightened_toward_the_given_up),
        cmocka_unit_test(the_rigs_lock_may_freeze_the_aim),
        cmocka_unit_test(blend_and_speed_change_at_run_time),
        cmocka_unit_test(a_replaced_muzzle_is_the_one_that_is_aimed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
