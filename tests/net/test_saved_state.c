// State as bytes: it comes back whole, and damaged or foreign bytes change nothing.
#include "boresight/rollback.h"

#include "shooter/soldier.h"

enum {
    SAVED_SIZE = sizeof(bore_shooter_state) + BORE_SAVED_OVERHEAD
};

static soldier *in_mid_burst(void) {
    soldier *self = soldier_new(IN_HAND);
    soldier_start(self);
    self->input.gun.trigger = self->input.gun.ads = true;
    soldier_run(self, 0.77);
    return self;
}

static void expect_refusal(soldier *self, const uint8_t *bytes, size_t size, bore_status status, const char *words) {
    bore_shooter_state state = bore_shooter_new_state(self->shooter);
    bore_shooter_state before = state;
    bore_error error = {0};
    assert_false(bore_shooter_state_load(self->shooter, &state, bytes, size, &error));
    assert_int_equal(error.status, status);
    assert_contains(error.message, words);
    assert_memory_equal(&state, &before, sizeof state);
}

static void mend_checksum(uint8_t *bytes) {
    uint64_t hash = bore_state_hash(bytes, SAVED_SIZE - sizeof hash);
    memcpy(bytes + SAVED_SIZE - sizeof hash, &hash, sizeof hash);
}

static void play_at_random(soldier *self, dice *luck) {
    bore_gun_input *buttons = &self->input.gun;
    buttons->trigger ^= dice_below(luck, 10) == 0;
    buttons->ads ^= dice_below(luck, 20) == 0;
    buttons->reload = dice_below(luck, 60) == 0;
    buttons->weapon = dice_below(luck, 40) == 0 ? dice_below(luck, 3) - 1 : buttons->weapon;
    self->input.camera.look_right = (float)dice_between(luck, -3, 3);
    soldier_step(self, dice_between(luck, 0, 0.05));
}

TEST(every_state_that_play_reaches_comes_back_whole) {
    soldier *self = in_mid_burst();
    const bore_gun *gun = bore_shooter_gun(self->shooter);
    uint8_t room[SAVED_SIZE + 1];
    uint8_t *bytes = room + 1; // Not aligned.
    dice luck = {3};
    for (int frame = 0; frame < 5000; frame++) {
        play_at_random(self, &luck);
        bore_shooter_state whole = {0};
        assert_int_equal(bore_shooter_state_save(self->shooter, &self->state, bytes, SAVED_SIZE), SAVED_SIZE);
        assert_true(bore_shooter_state_load(self->shooter, &whole, bytes, SAVED_SIZE, NULL));
        assert_memory_equal(&whole, &self->state, sizeof whole);

        bore_shooter_state parts = {0};
        size_t size = bore_gun_state_save(gun, &self->state.gun, bytes, SAVED_SIZE);
        assert_true(bore_gun_state_load(gun, &parts.gun, bytes, size, NULL));
        assert_memory_equal(&parts.gun, &self->state.gun, sizeof parts.gun);
        size = bore_aim_state_save(&self->state.aim, bytes, SAVED_SIZE);
        assert_true(bore_aim_state_load(&parts.aim, bytes, size, NULL));
        assert_memory_equal(&parts.aim, &self->state.aim, sizeof parts.aim);
    }
    soldier_free(self);
}

TEST(a_buffer_that_is_too_small_is_left_alone) {
    soldier *self = in_mid_burst();
    uint8_t bytes[SAVED_SIZE] = {0};
    assert_int_equal(bore_shooter_state_save(self->shooter, &self->state, NULL, 0), SAVED_SIZE);
    assert_int_equal(bore_shooter_state_save(self->shooter, &self->state, bytes, SAVED_SIZE - 1), SAVED_SIZE);
    assert_memory_equal(bytes, (uint8_t[SAVED_SIZE]){0}, SAVED_SIZE);
    soldier_free(self);
}

TEST(any_flipped_bit_and_any_other_length_is_refused) {
    soldier *self = in_mid_burst();
    uint8_t bytes[SAVED_SIZE + 1] = {0};
    bore_shooter_state_save(self->shooter, &self->state, bytes, sizeof bytes);
    for (size_t bit = 0; bit < (size_t)SAVED_SIZE * 8; bit++) {
        bytes[bit / 8] ^= 1U << bit % 8;
        expect_refusal(self, bytes, SAVED_SIZE, BORE_DAMAGED, "saved state");
        bytes[bit / 8] ^= 1U << bit % 8;
    }
    for (size_t size = 0; size < SAVED_SIZE; size++) {
        expect_refusal(self, bytes, size, BORE_DAMAGED, "saved state");
    }
    expect_refusal(self, bytes, SAVED_SIZE + 1, BORE_DAMAGED, "checksum");
    expect_refusal(self, NULL, SAVED_SIZE, BORE_DAMAGED, "aren't a saved state");
    soldier_free(self);
}

TEST(another_version_kind_or_loadout_is_refused) {
    soldier *self = in_mid_burst();
    uint8_t bytes[SAVED_SIZE];
    size_t size = bore_gun_state_save(bore_shooter_gun(self->shooter), &self->state.gun, bytes, sizeof bytes);
    expect_refusal(self, bytes, size, BORE_INVALID, "isn't that of a shooter");

    bore_shooter_state_save(self->shooter, &self->state, bytes, sizeof bytes);
    bytes[4]++;
    mend_checksum(bytes);
    expect_refusal(self, bytes, sizeof bytes, BORE_UNSUPPORTED, "Run one release");

    soldier *other = soldier_new(IN_HAND);
    other->weapons[PISTOL].magazine.size = 7;
    soldier_start(other);
    bore_shooter_state_save(other->shooter, &other->state, bytes, sizeof bytes);
    expect_refusal(self, bytes, sizeof bytes, BORE_INVALID, "other weapons");
    soldier_free(other);
    soldier_free(self);
}

TEST(a_forged_state_is_refused_or_runs_safely) {
    soldier *self = in_mid_burst();
    const uint32_t words[] = {0x7fc00000, 0x7ff80000, 0x7f7fffff, 0xc1d00000, 0x80000000, 0xffffffff, 12};
    const bore_shooter_state sound = self->state;
    int refused = 0;
    for (size_t at = 0; at < sizeof sound; at += sizeof *words) {
        for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
            bore_shooter_state forged = sound;
            uint8_t bytes[SAVED_SIZE];
            memcpy((char *)&forged + at, &words[i], sizeof *words);
            bore_shooter_state_save(self->shooter, &forged, bytes, sizeof bytes);
            self->state = sound;
            refused += !bore_shooter_state_load(self->shooter, &self->state, bytes, sizeof bytes, NULL);
            soldier_run(self, 0.03);
            assert_at_most(self->result.gun.shot_count, 1);
            for (int joint = 0; joint < self->body.joint_count; joint++) {
                assert_true(isfinite(self->posed.joints[joint].rotation.w));
            }
        }
    }
    assert_true(refused > 500);
    soldier_free(self);
}

TEST(the_hash_finds_a_desync_of_one_bit) {
    soldier *self = in_mid_burst();
    bore_shooter_state copy = self->state;
    uint64_t hash = bore_state_hash(&self->state, sizeof copy);
    assert_true(bore_state_hash(&copy, sizeof copy) == hash);
    for (size_t bit = 0; bit < sizeof copy * 8; bit++) {
        copy = self->state;
        ((uint8_t *)&copy)[bit / 8] ^= 1U << bit % 8;
        assert_true(bore_state_hash(&copy, sizeof copy) != hash);
    }
    soldier_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_that_play_reaches_comes_back_whole),
        cmocka_unit_test(a_buffer_that_is_too_small_is_left_alone),
        cmocka_unit_test(any_flipped_bit_and_any_other_length_is_refused),
        cmocka_unit_test(another_version_kind_or_loadout_is_refused),
        cmocka_unit_test(a_forged_state_is_refused_or_runs_safely),
        cmocka_unit_test(the_hash_finds_a_desync_of_one_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
