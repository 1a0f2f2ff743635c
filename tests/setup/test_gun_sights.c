// Finding optics and iron sights on a rifle of blocks, so that each expected line is one of their dimensions.
#include "block_rifle.h"

// clang-format off
static const block SCOPE[] = {
    {.back = 0.24F, .front = 0.54F, .bottom = 0.05F, .top = 0.09F, .width = 0.04F},
    {.back = 0.3F, .front = 0.32F, .bottom = 0.025F, .top = 0.05F, .width = 0.015F},  // Mounts.
    {.back = 0.44F, .front = 0.46F, .bottom = 0.025F, .top = 0.05F, .width = 0.015F},
    {.back = 0.37F, .front = 0.39F, .bottom = 0.09F, .top = 0.11F, .width = 0.02F},   // Turret.
};

// A frame round a window 30 mm square, whose middle is 55 mm over the bore, and its glass.
static const block REFLEX[] = {
    {.back = 0.36F, .front = 0.41F, .bottom = 0.025F, .top = 0.04F, .width = 0.04F},
    {.back = 0.37F, .front = 0.41F, .bottom = 0.07F, .top = 0.075F, .width = 0.04F},
    {.back = 0.37F, .front = 0.41F, .bottom = 0.04F, .top = 0.07F, .width = 0.005F, .x = -0.0175F},
    {.back = 0.37F, .front = 0.41F, .bottom = 0.04F, .top = 0.07F, .width = 0.005F, .x = 0.0175F},
    {.back = 0.39F, .front = 0.391F, .bottom = 0.04F, .top = 0.07F, .width = 0.03F},
};

static const block POST = {.back = 0.8F, .front = 0.81F, .bottom = 0.009F, .top = 0.045F, .width = 0.003F};
static const block HOOD[] = {
    {.back = 0.795F, .front = 0.815F, .bottom = 0.009F, .top = 0.058F, .width = 0.002F, .x = -0.01F},
    {.back = 0.795F, .front = 0.815F, .bottom = 0.009F, .top = 0.058F, .width = 0.002F, .x = 0.01F},
    {.back = 0.795F, .front = 0.815F, .bottom = 0.058F, .top = 0.06F, .width = 0.022F},
};
// clang-format on

static const double POST_TIP = 0.045, PIXEL = 0.0015; // An optic's window is found in a picture.

static bore_gun_model read_rifle(const block *more, size_t count, int turn) {
    gun_file file = rifle_with(MAGAZINE, more, count);
    bore_gun_model gun = read_turned(&file, turn, 0.9F, BORE_STYLE_LONG_GUN);
    file_release(&file);
    return gun;
}

static void assert_level_at(vec3 front, vec3 rear, double height, double within) {
    assert_near(front.y, height, within);
    assert_near(rear.y, height, within);
    assert_near(front.x, 0, within);
    assert_near(rear.x, 0, within);
}

TEST(the_line_runs_through_a_scope_from_end_to_end) {
    for (int turn = 0; turn < QUARTER_TURNS; turn += 7) {
        bore_gun_model gun = read_rifle(SCOPE, BORE_COUNT_OF(SCOPE), turn);
        assert_int_equal(gun.sight_kind, BORE_SIGHT_SCOPE);
        assert_level_at(gun.front_sight, gun.rear_sight, 0.07, 1e-4);
        assert_near(gun.rear_sight.z, SCOPE[0].back, 1e-4);
        assert_near(gun.front_sight.z, SCOPE[0].front, 1e-4);
        assert_int_equal(gun.other_sight_count, 0);
    }
}

TEST(the_line_runs_through_a_reflex_sights_window_with_or_without_glass) {
    for (size_t glass = 0; glass < 2; glass++) {
        bore_gun_model gun = read_rifle(REFLEX, BORE_COUNT_OF(REFLEX) - 1 + glass, 5);
        assert_int_equal(gun.sight_kind, BORE_SIGHT_REFLEX);
        assert_level_at(gun.front_sight, gun.rear_sight, 0.055, PIXEL);
        assert_near(gun.rear_sight.z, REFLEX[1].back, 1e-4);
    }
}

TEST(a_reflex_sight_on_a_scope_is_a_second_sight) {
    block both[BORE_COUNT_OF(REFLEX) + 3] = {SCOPE[0], SCOPE[1], SCOPE[2]};
    for (size_t i = 0; i < BORE_COUNT_OF(REFLEX); i++) {
        both[3 + i] = REFLEX[i];
        both[3 + i].bottom += 0.065F, both[3 + i].top += 0.065F;
    }
    bore_gun_model gun = read_rifle(both, BORE_COUNT_OF(both), 0);
    assert_int_equal(gun.sight_kind, BORE_SIGHT_SCOPE);
    assert_level_at(gun.front_sight, gun.rear_sight, 0.07, 1e-4);
    assert_int_equal(gun.other_sight_count, 1);
    assert_int_equal(gun.other_sights[0].kind, BORE_SIGHT_REFLEX);
    assert_level_at(gun.other_sights[0].front, gun.other_sights[0].rear, 0.12, PIXEL);
}

TEST(iron_sights_under_a_scope_are_a_second_sight) {
    // The mount stands to one side, as a Dragunov's does.
    const block parts[] = {
        {.back = 0.24F, .front = 0.5F, .bottom = 0.06F, .top = 0.1F, .width = 0.04F},
        {.back = 0.33F, .front = 0.4F, .bottom = 0, .top = 0.06F, .width = 0.006F, .x = 0.02F},
        {.back = 0.55F, .front = 0.56F, .bottom = 0.02F, .top = 0.045F, .width = 0.02F},
        POST,
    };
    bore_gun_model gun = read_rifle(parts, BORE_COUNT_OF(parts), 0);
    assert_int_equal(gun.sight_kind, BORE_SIGHT_SCOPE);
    assert_near(gun.rear_sight.y, 0.08, 1e-4);
    assert_int_equal(gun.other_sight_count, 1);
    assert_int_equal(gun.other_sights[0].kind, BORE_SIGHT_IRON);
    assert_level_at(gun.other_sights[0].front, gun.other_sights[0].rear, POST_TIP, 1e-4);
}

TEST(the_line_runs_between_a_carry_handles_ears_and_under_a_hood) {
    const block parts[] = {
        {.back = 0.26F, .front = 0.28F, .bottom = 0.025F, .top = 0.04F, .width = 0.02F},
        {.back = 0.44F, .front = 0.46F, .bottom = 0.025F, .top = 0.04F, .width = 0.02F},
        {.back = 0.26F, .front = 0.46F, .bottom = 0.036F, .top = 0.04F, .width = 0.02F},
        {.back = 0.26F, .front = 0.3F, .bottom = 0.04F, .top = 0.06F, .width = 0.003F, .x = -0.009F},
        {.back = 0.26F, .front = 0.3F, .bottom = 0.04F, .top = 0.06F, .width = 0.003F, .x = 0.009F},
        POST,
        HOOD[0],
        HOOD[1],
        HOOD[2],
    };
    bore_gun_model gun = read_rifle(parts, BORE_COUNT_OF(parts), 3);
    assert_int_equal(gun.sight_kind, BORE_SIGHT_IRON);
    assert_level_at(gun.front_sight, gun.rear_sight, POST_TIP, 1e-4);
    assert_near(gun.front_sight.z, 0.805, 0.0051); // On the post.
    assert_near(gun.rear_sight.z, 0.28, 0.0201);   // Between the ears.
}

TEST(a_raised_ladder_does_not_tip_the_line) {
    const block parts[] = {
        {.back = 0.52F,
         .front = 0.524F,
         .bottom = 0.02F,
         .top = 0.15F,
         .width = 0.003F,
         .x = -0.012F,
         .name = "RearSight"},
        {.back = 0.52F,
         .front = 0.524F,
         .bottom = 0.02F,
         .top = 0.15F,
         .width = 0.003F,
         .x = 0.012F,
         .name = "RearSight"},
        {.back = 0.52F, .front = 0.524F, .bottom = 0.147F, .top = 0.15F, .width = 0.027F},
        {.back = 0.52F, .front = 0.524F, .bottom = 0.115F, .top = 0.12F, .width = 0.027F},
        POST,
    };
    bore_gun_model gun = read_rifle(parts, BORE_COUNT_OF(parts), 0);
    assert_int_equal(gun.sight_kind, BORE_SIGHT_IRON);
    assert_level_at(gun.front_sight, gun.rear_sight, POST_TIP, 1e-4);
}

TEST(a_machine_guns_carry_handle_is_no_scope) {
    const block parts[] = {
        {.back = 0.56F, .front = 0.68F, .bottom = 0.06F, .top = 0.085F, .width = 0.025F},
        {.back = 0.56F, .front = 0.57F, .bottom = 0.02F, .top = 0.06F, .width = 0.008F},
    };
    bore_gun_model gun = read_rifle(parts, BORE_COUNT_OF(parts), 0);
    assert_int_equal(gun.sight_kind, BORE_SIGHT_IRON);
    assert_level_at(gun.front_sight, gun.rear_sight, 0.085, 1e-4);
    assert_along(&gun.support_grip, &RIFLE[2]);
}

TEST(a_plain_block_is_an_optic_only_by_its_name) {
    block box = {.back = 0.3F, .front = 0.38F, .bottom = 0.025F, .top = 0.075F, .width = 0.04F, .name = "Holo_Sight"};
    bore_gun_model gun = read_rifle(&box, 1, 0);
    assert_int_equal(gun.sight_kind, BORE_SIGHT_REFLEX);
    assert_level_at(gun.front_sight, gun.rear_sight, box.top - box.width / 2, 1e-4);
    assert_near(gun.rear_sight.z, box.back, 1e-4);
    assert_near(gun.front_sight.z, box.front, 1e-4);

    static const char *const others[] = {"Cube", "ScopeMount"};
    for (size_t i = 0; i < BORE_COUNT_OF(others); i++) {
        box.name = others[i];
        gun = read_rifle(&box, 1, 0);
        assert_int_equal(gun.sight_kind, BORE_SIGHT_IRON);
        assert_level_at(gun.front_sight, gun.rear_sight, box.top, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_line_runs_through_a_scope_from_end_to_end),
        cmocka_unit_test(the_line_runs_through_a_reflex_sights_window_with_or_without_glass),
        cmocka_unit_test(a_reflex_sight_on_a_scope_is_a_second_sight),
        cmocka_unit_test(iron_sights_under_a_scope_are_a_second_sight),
        cmocka_unit_test(the_line_runs_between_a_carry_handles_ears_and_under_a_hood),
        cmocka_unit_test(a_raised_ladder_does_not_tip_the_line),
        cmocka_unit_test(a_machine_guns_carry_handle_is_no_scope),
        cmocka_unit_test(a_plain_block_is_an_optic_only_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
