// Checking a rig: what a sound one gives, what each spoilt one does, and the call's own contract.
#include "boresight/check.h"
#include "settings/rationed_memory.h"
#include "support/figure.h"
#include "support/test.h"

/// A rifleman whose arms can follow anywhere within its tracking limits.
static figure sound_figure(void) {
    figure person = figure_rifleman((figure_options){0});
    person.def.rig.tracking.enabled = true;
    person.def.rig.tracking.max_yaw_deg = 42;
    person.def.rig.tracking.max_pitch_deg = 32;
    return person;
}

static bore_check_input input_of(const figure *person) {
    bore_check_input input = bore_default_check_input();
    input.skeleton = person->skeleton;
    input.rig = &person->def.rig;
    input.mount = &person->def.mount;
    return input;
}

static bore_check *checked(const bore_check_input *input) {
    bore_error error = {0};
    bore_check *check = bore_check_create(input, &error);
    assert_string_equal(error.message, "");
    return check;
}

static const bore_finding *finding(const bore_check *check, const char *key) {
    const bore_check_report *report = bore_check_summary(check);
    for (int32_t i = 0; i < report->finding_count; i++) {
        if (strcmp(report->findings[i].key, key) == 0) {
            return &report->findings[i];
        }
    }
    return NULL;
}

TEST(a_sound_rig_works_up_to_its_tracking_limits) {
    figure person = sound_figure();
    bore_check_input input = input_of(&person);
    bore_check *check = checked(&input);
    figure_destroy(&person);
    const bore_check_report *report = bore_check_summary(check);
    assert_int_equal(report->fault_count, 0);
    assert_true(report->works_ahead);
    // The limits are measured from the body and the sweep from the pivot, which shifts a near target by a cell or so.
    assert_near(report->working_range.min_yaw_deg, -40, 5);
    assert_near(report->working_range.max_yaw_deg, 40, 5);
    assert_near(report->working_range.max_pitch_deg, 30, 5);
    assert_false(finding(check, "angle_limited")->is_fault);
    assert_contains(finding(check, "angle_limited")->remedy, "tracking.max_yaw_deg");
    assert_at_most(report->worst[BORE_CHECK_AIM_ERROR_DEG].value, AIM_TOLERANCE_DEG);
    assert_int_equal(report->worst[BORE_CHECK_SIGHTS_ERROR_M].sweep, -1);
    assert_near(report->sweeps[1].distance_m, 10 * report->sweeps[0].distance_m, 1e-5);
    assert_true(bore_check_cell_at(check, 1, 0, 0)->flags & BORE_AIM_ON_TARGET);
    assert_true(bore_check_cell_at(check, 1, 180, -90)->flags & BORE_AIM_ANGLE_LIMITED);
    assert_null(bore_check_cell_at(check, 2, 0, 0));
    assert_null(bore_check_cell_at(check, 0, 181, 0));
    bore_check_destroy(check);
}

TEST(a_rig_that_cannot_turn_its_weapon_misses) {
    figure person = sound_figure();
    person.def.mount.pivot.enabled = false;
    person.def.rig.body.spine_count = 0;
    bore_check_input input = input_of(&person);
    bore_check *check = checked(&input);
    assert_true(finding(check, "miss")->is_fault);
    assert_contains(finding(check, "miss")->remedy, "pivot.enabled");
    assert_true(bore_check_cell_at(check, 1, 30, 0)->faults & BORE_FAULT_MISS);
    // The muzzle is off the pivot's line by a few centimetres, at a target over 10 m away.
    assert_near(bore_check_cell_at(check, 1, 30, 0)->figures[BORE_CHECK_AIM_ERROR_DEG], 30, 3);
    bore_check_destroy(check);
    figure_destroy(&person);
}

TEST(the_clip_is_tried_beyond_its_preview) {
    figure person = sound_figure();
    const float times_s[] = {0, 0.7F, 1}, scales[] = {1, 1, 1, 0, 0, 0, 0, 0, 0};
    bore_track track = {figure_index(&person, "chest"), BORE_CHANNEL_SCALE, BORE_INTERPOLATE_STEP, 3, times_s, scales};
    bore_clip_def def = bore_default_clip_def();
    def.joint_count = person.joint_count;
    def.track_count = 1;
    def.tracks = &track;
    bore_clip *vanishing = bore_clip_create(&def, NULL);
    bore_check_input input = input_of(&person);
    input.clip = vanishing;
    bore_check *check = checked(&input);
    assert_int_equal(bore_check_summary(check)->pose_count, 4);
    assert_int_not_equal(bore_check_summary(check)->fault_count, 0);
    assert_false(bore_check_summary(check)->works_ahead);
    bore_check_destroy(check);
    bore_clip_destroy(vanishing);
    figure_destroy(&person);
}

TEST(sighted_sweeps_need_the_mounts_sights) {
    figure person = sound_figure();
    bore_check_input input = input_of(&person);
    input.sighted = true;
    for (int has_sights = 0; has_sights < 2; has_sights++) {
        person.def.mount.sights.enabled = has_sights;
        bore_check *check = checked(&input);
        assert_int_equal(bore_check_summary(check)->sweep_count, has_sights ? 4 : 2);
        assert_int_equal(bore_check_summary(check)->worst[BORE_CHECK_SIGHTS_ERROR_M].sweep >= 2, has_sights);
        bore_check_destroy(check);
    }
    figure_destroy(&person);
}

TEST(a_misfit_is_the_first_fault_and_its_text_is_kept) {
    figure person = sound_figure();
    char message[] = "The arms are longer.";
    bore_check_input input = input_of(&person);
    input.misfit = message;
    bore_check *check = checked(&input);
    message[0] = 0;
    assert_int_equal(bore_check_summary(check)->fault_count, 1);
    assert_string_equal(bore_check_summary(check)->findings[0].remedy, "The arms are longer.");
    bore_check_destroy(check);
    figure_destroy(&person);
}

TEST(bad_input_is_refused_with_its_cause) {
    figure person = sound_figure();
    bore_error error;
    bore_check_input input = bore_default_check_input();
    assert_null(bore_check_create(&input, &error));
    assert_contains(error.message, "needs a skeleton");
    input = input_of(&person);
    input.preview_time_s = NAN;
    assert_null(bore_check_create(&input, &error));
    assert_contains(error.message, "preview_time_s");
    input = input_of(&person);
    person.def.mount.muzzle.joint = bore_joint_named("barrel");
    assert_null(bore_check_create(&input, &error));
    assert_contains(error.message, "barrel");
    figure_destroy(&person);
}

TEST(any_allocation_may_fail_without_a_leak) {
    figure person = sound_figure();
    bore_check_input input = input_of(&person);
    bore_check *check = NULL;
    for (int refused = 0; !check; refused++) {
        ration memory = {.refused = refused};
        bore_error error = {0};
        input.allocator = ration_allocator(&memory);
        check = bore_check_create(&input, &error);
        assert_int_equal(error.status, refused < memory.requests ? BORE_OUT_OF_MEMORY : BORE_OK);
        bore_check_destroy(check);
        assert_int_equal(memory.live, 0);
    }
    figure_destroy(&person);
}

TEST(every_limit_has_a_remedy_that_names_no_option_of_the_command) {
    uint32_t seen = 0;
    for (int32_t i = 0; i < BORE_AIM_FLAG_COUNT; i++) {
        const bore_flag_words *words = bore_aim_flag_words(i);
        assert_false(seen & words->flag);
        seen |= words->flag;
        assert_true(!(words->flag & BORE_AIM_LIMITS) || (words->remedy && !strstr(words->remedy, "--")));
    }
    assert_null(bore_aim_flag_words(BORE_AIM_FLAG_COUNT));
    assert_null(bore_aim_flag_words(-1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_rig_works_up_to_its_tracking_limits),
        cmocka_unit_test(a_rig_that_cannot_turn_its_weapon_misses),
        cmocka_unit_test(the_clip_is_tried_beyond_its_preview),
        cmocka_unit_test(sighted_sweeps_need_the_mounts_sights),
        cmocka_unit_test(a_misfit_is_the_first_fault_and_its_text_is_kept),
        cmocka_unit_test(bad_input_is_refused_with_its_cause),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak),
        cmocka_unit_test(every_limit_has_a_remedy_that_names_no_option_of_the_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
