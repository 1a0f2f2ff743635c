// What named parts and marker nodes settle on a rifle of blocks, and what they don't.
#include "authoring/gun/trigger.h"
#include "block_rifle.h"

// clang-format off
static const block SCOPE[] = {
    {.back = 0.24F, .front = 0.54F, .bottom = 0.05F, .top = 0.09F, .width = 0.04F, .name = "Scope"},
    {.back = 0.3F, .front = 0.32F, .bottom = 0.025F, .top = 0.05F, .width = 0.015F}, // Mounts.
    {.back = 0.44F, .front = 0.46F, .bottom = 0.025F, .top = 0.05F, .width = 0.015F},
};
static const block POST = {.back = 0.8F, .front = 0.81F, .bottom = 0.009F, .top = 0.045F, .width = 0.003F};
// clang-format on

static bore_gun_model read_rifle(const block *more, size_t count) {
    gun_file file = rifle_with(MAGAZINE, more, count);
    bore_gun_model gun = read_gun(&file.input, NULL);
    file_release(&file);
    assert_upright(&gun, 0.01);
    return gun;
}

/// On a gun a metre long whose bore is the Z axis, with a guard from 0.3 to 0.36 m.
static bore_gun_trigger trigger_marked(bore_box mark) {
    bore_gun_profile *profile = test_calloc(1, sizeof *profile);
    profile->length = 1;
    profile->cell_size = 0.006F;
    bore_gun_openings openings = {
        .count = 1, .at = {{.box = {{0, -0.07F, 0.3F}, {0, -0.04F, 0.36F}, true}, .floor = 0.004F, .ceiling = 0.06F}}};
    bore_gun_trigger trigger = bore_find_trigger(profile, &openings, &(bore_gun_mark){mark, false});
    test_free(profile);
    return trigger;
}

static bore_box blade_at(float y, float z) {
    return (bore_box){{0, y - 0.006F, z - 0.004F}, {0, y + 0.006F, z + 0.004F}, true};
}

TEST(a_named_trigger_confirms_the_guard_that_holds_it) {
    bore_gun_trigger trigger = trigger_marked(blade_at(-0.05F, 0.32F));
    assert_near(trigger.guard.high.z, 0.36, 1e-6);
    assert_true(trigger.merit > trigger_marked((bore_box){0}).merit);
}

TEST(a_named_trigger_outranks_an_empty_guard_elsewhere) {
    const float places[][2] = {{-0.05F, 0.5F}, {-0.05F, 0.2F}, {-0.02F, 0.32F}, {-0.1F, 0.32F}};
    for (size_t i = 0; i < BORE_COUNT_OF(places); i++) {
        bore_gun_trigger trigger = trigger_marked(blade_at(places[i][0], places[i][1]));
        assert_near(trigger.position.y, places[i][0], 0.006);
        assert_near(trigger.position.z, places[i][1], 1e-6);
    }
}

TEST(a_part_over_the_bore_or_half_the_guns_length_is_no_trigger) {
    const bore_box marks[] = {blade_at(0.05F, 0.5F), {{0, -0.1F, 0.2F}, {0, -0.02F, 0.7F}, true}};
    for (size_t i = 0; i < BORE_COUNT_OF(marks); i++) {
        assert_near(trigger_marked(marks[i]).guard.high.z, 0.36, 1e-6);
    }
}

TEST(markers_on_a_named_scopes_line_are_that_scopes) {
    const block parts[] = {SCOPE[0], SCOPE[1], SCOPE[2], {.back = 0.54F, .bottom = 0.07F, .name = "FrontSight"}};
    bore_gun_model gun = read_rifle(parts, BORE_COUNT_OF(parts));
    assert_int_equal(gun.sight_kind, BORE_SIGHT_SCOPE);
    assert_int_equal(gun.other_sight_count, 0);
    assert_near(gun.front_sight.z, 0.54, 1e-4);
    assert_near(gun.rear_sight.y, 0.07, 1e-4);
}

TEST(a_ghost_ring_behind_a_post_is_an_iron_sight) {
    const block parts[] = {
        {.back = 0.3F, .front = 0.31F, .bottom = 0.025F, .top = 0.034F, .width = 0.028F},
        {.back = 0.3F, .front = 0.31F, .bottom = 0.056F, .top = 0.059F, .width = 0.028F},
        {.back = 0.3F, .front = 0.31F, .bottom = 0.034F, .top = 0.056F, .width = 0.003F, .x = -0.0125F},
        {.back = 0.3F, .front = 0.31F, .bottom = 0.034F, .top = 0.056F, .width = 0.003F, .x = 0.0125F},
        POST,
    };
    bore_gun_model gun = read_rifle(parts, BORE_COUNT_OF(parts));
    assert_int_equal(gun.sight_kind, BORE_SIGHT_IRON);
    assert_int_equal(gun.other_sight_count, 0);
    assert_near(gun.front_sight.y, POST.top, 1e-4);
}

TEST(a_slim_tube_in_line_with_a_post_is_an_iron_sight) {
    const block parts[] = {
        {.back = 0.3F, .front = 0.35F, .bottom = 0.025F, .top = 0.036F, .width = 0.024F},
        {.back = 0.3F, .front = 0.35F, .bottom = 0.054F, .top = 0.057F, .width = 0.024F},
        {.back = 0.3F, .front = 0.35F, .bottom = 0.036F, .top = 0.054F, .width = 0.003F, .x = -0.0105F},
        {.back = 0.3F, .front = 0.35F, .bottom = 0.036F, .top = 0.054F, .width = 0.003F, .x = 0.0105F},
        POST,
    };
    bore_gun_model gun = read_rifle(parts, BORE_COUNT_OF(parts));
    assert_int_equal(gun.sight_kind, BORE_SIGHT_IRON);
    assert_near(gun.front_sight.y, POST.top, 1e-4);
}

TEST(a_part_named_as_the_muzzle_gives_the_bores_height) {
    const block brake = {.back = 0.88F, .front = 0.9F, .top = 0.009F, .width = 0.018F, .name = "Muzzle"};
    bore_gun_model gun = read_rifle(&brake, 1);
    assert_near(gun.muzzle.position.y, brake.top / 2, 1e-4);
    assert_near(gun.muzzle.position.z, brake.front, 1e-4);
}

TEST(a_marker_far_from_the_gun_marks_nothing) {
    bore_gun_model gun = read_rifle(&(block){.back = 10, .name = "Muzzle"}, 1);
    assert_near(gun.muzzle.position.z, RIFLE[3].front, 1e-4);
}

TEST(a_flash_hider_is_part_of_the_barrel) {
    const block hider = {
        .back = 0.9F, .front = 0.95F, .bottom = -0.01F, .top = 0.01F, .width = 0.02F, .name = "FlashHider"};
    assert_near(read_rifle(&hider, 1).muzzle.position.z, hider.front, 1e-4);
}

TEST(a_pistol_with_no_mesh_has_both_hands_on_its_marked_grip) {
    const block markers[] = {{.back = 0.2F, .bottom = 0.06F, .name = "Muzzle"}, {.back = 0.01F, .name = "Grip"}};
    gun_file file = FILE_OF(markers);
    bore_attach_def attach = bore_default_attach_def();
    attach.style = BORE_STYLE_PISTOL;
    attach.forward = BORE_HINT_POSITIVE_Z;
    attach.up = BORE_HINT_POSITIVE_Y;
    bore_gun_model gun = read_gun(&file.input, &attach);
    file_release(&file);
    assert_near(gun.main_grip.position.z, 0.01, 1e-6);
    assert_near(gun.support_grip.position.z, 0.01, 1e-6);
}

TEST(reading_needs_a_file_with_a_skeleton_and_a_result) {
    bore_setup_input empty = bore_default_setup_input();
    assert_refused(NULL, NULL, "skeleton");
    assert_refused(&empty, NULL, "skeleton");
    bore_error error;
    assert_false(bore_setup_find_gun(NULL, &empty, NULL, &error));
    assert_contains(error.message, "to fill");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_trigger_confirms_the_guard_that_holds_it),
        cmocka_unit_test(a_named_trigger_outranks_an_empty_guard_elsewhere),
        cmocka_unit_test(a_part_over_the_bore_or_half_the_guns_length_is_no_trigger),
        cmocka_unit_test(markers_on_a_named_scopes_line_are_that_scopes),
        cmocka_unit_test(a_ghost_ring_behind_a_post_is_an_iron_sight),
        cmocka_unit_test(a_slim_tube_in_line_with_a_post_is_an_iron_sight),
        cmocka_unit_test(a_part_named_as_the_muzzle_gives_the_bores_height),
        cmocka_unit_test(a_marker_far_from_the_gun_marks_nothing),
        cmocka_unit_test(a_flash_hider_is_part_of_the_barrel),
        cmocka_unit_test(a_pistol_with_no_mesh_has_both_hands_on_its_marked_grip),
        cmocka_unit_test(reading_needs_a_file_with_a_skeleton_and_a_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
