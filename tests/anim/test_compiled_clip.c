// Compiled clips stay within their stated error of the source, and sampling and blending give the same bits at every
// width.
#include "runtime/anim/compiled_clip.h" // First, as its parameters share names with the tests' types.
#include "runtime/batch/dispatch.h"

#include "support/figure.h"
#include "support/test.h"

enum {
    JOINTS = 53,
    MOST_KEYS = 9,
    MOST_TRACKS = 3 * JOINTS,
};

static const double STATED_DEG = 0.0005, STATED_SHARE = 3e-6, LARGEST_VALUE = 4;

typedef struct keyed {
    float times_s[MOST_KEYS];
    float values[3 * 4 * MOST_KEYS];
} keyed;

static int32_t widest(void) {
    bore_solver *solver = bore_solver_create(sizeof *solver, 0, &(bore_allocator){0}, NULL);
    int32_t width = solver->width;
    bore_solver_destroy(solver);
    return width;
}

/// A turn of up to `most_deg` from the last key, with either sign and not quite of unit length.
static void key_rotations(dice *source, double most_deg, int count, float *values) {
    bore_quat rotation = turn_about(random_direction(source), dice_between(source, 0, 180));
    for (int i = 0; i < count; i++, values += 4) {
        float factor = most_deg == 0 ? 1 : (dice_below(source, 2) ? 1.0F : -1.001F);
        memcpy(values, (float[]){rotation.x * factor, rotation.y * factor, rotation.z * factor, rotation.w * factor},
               sizeof rotation);
        rotation = turn_then(rotation, turn_about(random_direction(source), dice_between(source, 0, most_deg)));
    }
}

/// Constant, slow or fast; linear, stepped or cubic; on the clip's frames, or at times of its own with jumps among
/// them.
static bore_track random_track(dice *source, int32_t joint, bore_channel channel, bool on_frames, keyed *keys) {
    const double turns_deg[] = {0, 10, 39, 175};
    double most_deg = turns_deg[dice_below(source, 4)];
    int kind = on_frames ? 0 : dice_below(source, 8), count = on_frames ? MOST_KEYS : 1 + dice_below(source, MOST_KEYS);
    bore_interpolation how = kind < 5   ? BORE_INTERPOLATE_LINEAR
                             : kind < 7 ? BORE_INTERPOLATE_STEP
                                        : BORE_INTERPOLATE_CUBIC;
    for (int key = 0; key < count; key++) {
        float before_s = key > 0 ? keys->times_s[key - 1] : 0;
        keys->times_s[key] = before_s + (on_frames ? 0.25F : 0.125F * (float)dice_below(source, 4));
    }
    if (channel == BORE_CHANNEL_ROTATION) {
        key_rotations(source, most_deg, 3 * count, keys->values);
    }
    for (int i = 0; channel != BORE_CHANNEL_ROTATION && i < 9 * count; i++) {
        keys->values[i] =
            (float)(most_deg == 0 ? 3 + dice_between(source, 0, 1e-6) : dice_between(source, -2, LARGEST_VALUE));
    }
    return (bore_track){joint, channel, how, count, keys->times_s, keys->values};
}

/// It has about `percent` of the channels.
static bore_clip *random_clip(dice *source, int percent, bool on_frames) {
    static keyed keys[MOST_TRACKS];
    bore_track tracks[MOST_TRACKS];
    bore_clip_def def = {.joint_count = JOINTS, .tracks = tracks};
    for (int i = 0; i < MOST_TRACKS; i++) {
        if (dice_below(source, 100) < percent) {
            tracks[def.track_count++] = random_track(source, i / 3, (bore_channel)(i % 3), on_frames, &keys[i]);
        }
    }
    bore_clip *clip = bore_clip_create(&def, NULL);
    assert_non_null(clip);
    return clip;
}

static pose random_pose(dice *source) {
    pose posed = {0};
    for (bore_transform *joint = posed.joints; joint < posed.joints + JOINTS; joint++) {
        *joint = (bore_transform){point_to_floats(random_direction(source)),
                                  turn_about(random_direction(source), dice_between(source, 0, 360)),
                                  point_to_floats(random_direction(source))};
    }
    return posed;
}

/// Every third joint is a detail.
static bore_compiled_clip *compile(const bore_clip *clip, const bore_clip *stance, int32_t width) {
    bool is_detail[JOINTS];
    for (int joint = 0; joint < JOINTS; joint++) {
        is_detail[joint] = joint % 3 == 0;
    }
    bore_compiled_clip_def def = {clip, stance, JOINTS, is_detail, bore_pose_kernels_at(width), {0}};
    return bore_compiled_clip_create(&def, NULL);
}

static void check_within_stated_error(const pose *got, const pose *expected) {
    for (int i = 0; i < FIGURE_MAX_JOINTS; i++) {
        const bore_transform *a = &got->joints[i], *b = &expected->joints[i];
        assert_at_most(turn_between_deg(a->rotation, b->rotation), STATED_DEG);
        assert_at_most(point_distance(point_of(a->translation), point_of(b->translation)),
                       STATED_SHARE * LARGEST_VALUE);
        assert_at_most(point_distance(point_of(a->scale), point_of(b->scale)), STATED_SHARE * LARGEST_VALUE);
    }
}

/// Half of them fall on keys.
static float random_time_s(dice *source) {
    return dice_below(source, 2) ? 0.125F * (float)dice_below(source, 24) : (float)dice_between(source, -0.5, 3);
}

TEST(a_compiled_clip_stays_within_its_stated_error_and_leaves_other_channels) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        dice source = {seed};
        bore_clip *clip = random_clip(&source, seed % 4 < 2 ? 100 : 40, seed % 2);
        bore_compiled_clip *compiled = compile(clip, NULL, widest());
        for (int i = 0; i < 60; i++) {
            float time_s = random_time_s(&source);
            pose expected = random_pose(&source), got = expected;
            bore_clip_sample(clip, time_s, expected.joints);
            bore_compiled_clip_sample(compiled, time_s, 0, got.joints);
            check_within_stated_error(&got, &expected);
        }
        bore_compiled_clip_destroy(compiled);
        bore_clip_destroy(clip);
    }
}

TEST(a_stance_replaces_the_clips_own_tracks) {
    dice source = {7};
    bore_clip *clip = random_clip(&source, 100, true);
    const bore_quat turn = turn_about((point){0, 1, 0}, 50);
    bore_track track = {4, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_STEP,
                        1, (float[]){0},          (float[]){turn.x, turn.y, turn.z, turn.w}};
    bore_clip *stance =
        bore_clip_create(&(bore_clip_def){.joint_count = JOINTS, .track_count = 1, .tracks = &track}, NULL);
    bore_compiled_clip *compiled = compile(clip, stance, widest());
    pose expected = random_pose(&source), got = expected;
    bore_clip_sample(clip, 0.6F, expected.joints);
    expected.joints[4].rotation = turn;
    bore_compiled_clip_sample(compiled, 0.6F, 0, got.joints);
    check_within_stated_error(&got, &expected);
    bore_compiled_clip_destroy(compiled);
    bore_clip_destroy(stance);
    bore_clip_destroy(clip);
}

TEST(details_go_to_their_first_keys_at_an_even_rate) {
    dice source = {3};
    bore_clip *clip = random_clip(&source, 100, true);
    bore_compiled_clip *compiled = compile(clip, NULL, widest());
    pose first = {0}, moving = {0}, got = {0};
    bore_clip_sample(clip, 0, first.joints);
    bore_clip_sample(clip, 1.1F, moving.joints);
    for (int quarters = 1; quarters <= 4; quarters++) {
        bore_compiled_clip_sample(compiled, 1.1F, (float)quarters / 4, got.joints);
        for (int i = 0; i < JOINTS; i++) {
            double whole_deg = turn_between_deg(moving.joints[i].rotation, first.joints[i].rotation);
            double gone_deg = i % 3 == 0 ? whole_deg * quarters / 4 : 0;
            assert_near(turn_between_deg(moving.joints[i].rotation, got.joints[i].rotation), gone_deg, STATED_DEG);
            assert_near(turn_between_deg(got.joints[i].rotation, first.joints[i].rotation), whole_deg - gone_deg,
                        STATED_DEG);
        }
    }
    bore_compiled_clip_destroy(compiled);
    bore_clip_destroy(clip);
}

static pose sample_and_blend(const bore_clip *clip, uint64_t seed, int32_t width) {
    dice source = {seed};
    bore_compiled_clip *compiled = compile(clip, NULL, width);
    pose posed = random_pose(&source), other = posed;
    float time_s = random_time_s(&source);
    bore_compiled_clip_sample(compiled, time_s, (float)(seed % 3) / 2, posed.joints);
    bore_compiled_clip_sample(compiled, time_s + 0.1F, 0, other.joints);
    posed.joints[seed % JOINTS].rotation.w *= 2;
    bore_pose_blend_with(bore_pose_kernels_at(width), posed.joints, other.joints, 0.3F, JOINTS - (int32_t)(seed % 16));
    bore_compiled_clip_destroy(compiled);
    return posed;
}

TEST(every_width_gives_the_same_bits) {
    for (uint64_t seed = 1; seed <= 48; seed++) {
        bore_clip *clip = random_clip(&(dice){seed}, 80, seed % 2);
        pose expected = sample_and_blend(clip, seed, 1);
        for (int32_t width = 4; width <= widest(); width *= 2) {
            pose got = sample_and_blend(clip, seed, width);
            assert_memory_equal(&got, &expected, sizeof got);
        }
        bore_clip_destroy(clip);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compiled_clip_stays_within_its_stated_error_and_leaves_other_channels),
        cmocka_unit_test(a_stance_replaces_the_clips_own_tracks),
        cmocka_unit_test(details_go_to_their_first_keys_at_an_even_rate),
        cmocka_unit_test(every_width_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
