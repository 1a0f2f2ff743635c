// Clips sample as glTF defines it, and refuse keys that can't be sampled.
#include "boresight/clip.h"
#include "support/test.h"

static const double pi = 3.14159265358979323846;
static const float two_seconds[] = {0, 2};

static bore_clip *create(bore_track track, bore_error *error) {
    bore_clip_def def = {.joint_count = 1, .track_count = 1, .tracks = &track};
    return bore_clip_create(&def, error);
}

static bore_transform sample(bore_track track, double time_s) {
    bore_transform pose = {{7, 7, 7}, {0, 0, 0, 1}, {7, 7, 7}};
    bore_clip *clip = create(track, NULL);
    assert_non_null(clip);
    bore_clip_sample(clip, time_s, &pose);
    bore_clip_destroy(clip);
    return pose;
}

TEST(a_line_is_held_at_its_ends_and_leaves_other_channels) {
    const float values[] = {1, 0, 0, 5, 0, 0};
    bore_track track = {0, BORE_CHANNEL_SCALE, BORE_INTERPOLATE_LINEAR, 2, two_seconds, values};
    const double cases[][2] = {{-1, 1}, {0.5, 2}, {2, 5}, {INFINITY, 5}, {NAN, 1}};
    for (int i = 0; i < 5; i++) {
        assert_near(sample(track, cases[i][0]).scale.x, cases[i][1], 0);
    }
    assert_near(sample(track, 1).translation.x, 7, 0);
}

TEST(a_step_lands_on_the_frame_that_it_was_keyed_at) {
    float times[90];
    float values[270] = {0};
    for (size_t k = 0; k < 90; k++) {
        times[k] = (float)((double)k / 30);
        values[3 * k] = (float)k;
    }
    bore_track track = {0, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_STEP, 90, times, values};
    for (int k = 0; k < 90; k++) {
        assert_near(sample(track, k / 30.0).translation.x, k, 0);
        assert_near(sample(track, (k + 0.99) / 30).translation.x, k, 0);
    }
}

TEST(two_keys_at_one_time_make_a_jump) {
    const float times[] = {0, 1, 1, 2};
    const float values[] = {0, 0, 0, 1, 0, 0, 5, 0, 0, 6, 0, 0};
    bore_track track = {0, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_LINEAR, 4, times, values};
    assert_near(sample(track, 0.5).translation.x, 0.5, 0);
    assert_near(sample(track, 1).translation.x, 5, 0);
}

TEST(a_rotation_takes_the_short_arc_at_an_even_rate) {
    double half = 80 * pi / 180;
    const float values[] = {0, 0, 0, 1, 0, (float)-sin(half), 0, (float)-cos(half)};
    bore_track track = {0, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_LINEAR, 2, two_seconds, values};
    for (int i = 0; i < 20; i++) {
        bore_quat q = sample(track, i / 10.0).rotation;
        assert_near(q.y, sin(half * i / 20), 3e-7);
        assert_near(q.w, cos(half * i / 20), 3e-7);
    }
}

TEST(a_cubic_follows_its_tangents) {
    // x = t^3 and y = t + 1, which a cubic gives exactly. The outer tangents must go unused.
    const float values[] = {9, 9, 9, 0, 1, 0, 0, 1, 0, 12, 1, 0, 8, 3, 0, 9, 9, 9};
    bore_track track = {0, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_CUBIC, 2, two_seconds, values};
    for (int i = 0; i <= 8; i++) {
        double t = i / 4.0;
        assert_near(sample(track, t).translation.x, t * t * t, 1e-6);
        assert_near(sample(track, t).translation.y, t + 1, 1e-6);
    }
}

TEST(a_cubic_rotation_stays_unit_even_through_zero) {
    const float values[24] = {[7] = 1, [19] = -1};
    bore_track track = {0, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_CUBIC, 2, two_seconds, values};
    for (int i = 0; i <= 4; i++) {
        assert_near(fabsf(sample(track, i / 2.0).rotation.w), 1, 2e-7);
    }
}

TEST(bad_tracks_are_refused) {
    const float zeros[8] = {0};
    const float backwards[] = {2, 1};
    const float broken[6] = {[4] = NAN};
    const struct {
        bore_track track;
        const char *words;
    } cases[] = {
        {{1, BORE_CHANNEL_SCALE, BORE_INTERPOLATE_STEP, 2, two_seconds, zeros}, "joint 1"},
        {{0, BORE_CHANNEL_SCALE, BORE_INTERPOLATE_STEP, 0, two_seconds, zeros}, "at least one key"},
        {{0, BORE_CHANNEL_SCALE, BORE_INTERPOLATE_STEP, 2, backwards, zeros}, "ascend"},
        {{0, BORE_CHANNEL_SCALE, BORE_INTERPOLATE_STEP, 2, two_seconds, broken}, "key 1 must hold finite"},
        {{0, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_STEP, 2, two_seconds, zeros}, "length 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bore_error error;
        assert_null(create(cases[i].track, &error));
        assert_contains(error.message, cases[i].words);
    }
}

static void *allocate_but_one(void *countdown, size_t size) {
    return (*(int *)countdown)-- == 0 ? NULL : test_malloc(size);
}

static void release_checked(void *countdown, void *memory) {
    (void)countdown;
    test_free(memory);
}

TEST(any_allocation_may_fail) {
    bore_clip *clip = NULL;
    for (int failing = 0; !clip; failing++) {
        int countdown = failing;
        bore_clip_def def = {
            .name = "Idle", .duration_s = 3, .allocator = {allocate_but_one, release_checked, &countdown}};
        bore_error error = {0};
        clip = bore_clip_create(&def, &error);
        assert_int_equal(error.status, countdown < 0 ? BORE_OUT_OF_MEMORY : BORE_OK);
        if (clip) {
            assert_string_equal(bore_clip_name(clip), "Idle");
            assert_near(bore_clip_duration_s(clip), 3, 0);
            bore_clip_destroy(clip);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_held_at_its_ends_and_leaves_other_channels),
        cmocka_unit_test(a_step_lands_on_the_frame_that_it_was_keyed_at),
        cmocka_unit_test(two_keys_at_one_time_make_a_jump),
        cmocka_unit_test(a_rotation_takes_the_short_arc_at_an_even_rate),
        cmocka_unit_test(a_cubic_follows_its_tangents),
        cmocka_unit_test(a_cubic_rotation_stays_unit_even_through_zero),
        cmocka_unit_test(bad_tracks_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
