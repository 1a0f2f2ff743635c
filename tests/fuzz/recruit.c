#include "fuzz/recruit.h"

#include "fuzz/fuzz.h"
#include "runtime/net/sound_state.h"

static const char *const every_action[][2] = {
    {"fire_modes", "[{\"trigger\": \"semi\"}, {\"trigger\": \"charge\"}, {\"trigger\": \"burst\", \"cycle_s\": 0.3}]"},
    {"magazine.by_round", "{\"open_s\": 0.2, \"round_s\": 0.3, \"close_s\": 0.1}"},
    {"magazine.chamber", "true"},
    {"spray.random_deg", "[1, 1]"},
    {"spray.view_keeps", "0.5"},
    {"ads.levels", "[{}]"},
    {"scope.sway_deg", "[1, 1]"},
};

soldier *recruit_new(void) {
    static soldier *shared;
    if (!shared) {
        shared = soldier_new(IN_HAND);
        REQUIRE(bore_weapon_built_in(&shared->weapons[RIFLE], "rifle", NULL));
        REQUIRE(bore_weapon_built_in(&shared->weapons[PISTOL], "pistol", NULL));
        for (size_t i = 0; i < sizeof every_action / sizeof *every_action; i++) {
            REQUIRE(bore_weapon_set(&shared->weapons[PISTOL], every_action[i][0], every_action[i][1], NULL));
        }
        shared->body.def.rig.lock = BORE_LOCK_FOLLOW;
        soldier_start(shared);
    }
    shared->state = bore_shooter_new_state(shared->shooter);
    shared->input = bore_default_shooter_input();
    return shared;
}

double recruit_step_s(feed *source) {
    double step_s = feed_step_s(source);
    return step_s > 60 && step_s <= 1e6 ? 60 : step_s;
}

void recruit_step(soldier *self, feed *source) {
    bore_shooter_state before = self->state;
    self->input = bore_default_shooter_input();
    feed_shooter_input(source, &self->input);
    soldier_step(self, recruit_step_s(source));
    if (self->result.bad_input) {
        REQUIRE(SAME_BITS(self->state, before) && SAME_BITS(self->posed, self->body.animated));
    }
    REQUIRE(bore_shooter_state_is_sound(bore_shooter_gun(self->shooter), &self->state));
    REQUIRE(all_finite(&self->posed, sizeof self->posed));
}
