// Random combinations of every stage, under input that changes smoothly.
#include "aim/aimed.h"
#include "aim/variety.h"

enum {
    CHANNELS = 12
};

typedef struct waves {
    double rate[CHANNELS], offset[CHANNELS];
} waves;

/// From -1 to 1.
static double wave_at(const waves *all, int channel, double time_s) {
    return sin(all->rate[channel] * time_s + all->offset[channel]);
}

/// Rests at 0 and at 1 for a while.
static float weight_at(const waves *all, int channel, double time_s) {
    return (float)fmin(1, fmax(0, 0.5 + wave_at(all, channel, time_s)));
}

static bore_aim_input smooth_input(const figure *body, const waves *all, int frame, double dt_s) {
    double time_s = frame * dt_s;
    bore_aim_input input = input_at(figure_target(body, 75 * wave_at(all, 0, time_s), 55 * wave_at(all, 1, time_s),
                                                  3 + 2.4 * wave_at(all, 2, time_s)));
    input.weight = weight_at(all, 3, time_s);
    input.arm_weights[1] = weight_at(all, 4, time_s);
    input.sights = weight_at(all, 5, time_s);
    input.lock = weight_at(all, 6, time_s);
    input.pose_override = input.straighten = weight_at(all, 7, time_s);
    input.clearance = weight_at(all, 8, time_s);
    input.wall_distance_m = (float)(1.1 + 0.6 * wave_at(all, 9, time_s));
    input.motion.speed_mps = 5 * weight_at(all, 10, time_s);
    input.motion.yaw_deg_per_s = (float)(100 * wave_at(all, 11, time_s));
    int frames_a_shot = (int)lround(0.25 / dt_s);
    input.motion.shots = frame % frames_a_shot == 1;
    input.motion.since_shot_s = (float)dt_s;
    input.motion.landing_speed_mps = frame == 4 * frames_a_shot ? 5 : 0;
    return input;
}

/// The farthest that the muzzle, a hand or an elbow moves in one update.
static double largest_move_m(int seed, double dt_s) {
    static const char *const joints[] = {"gun", "hand.l", "lower.l", "lower.r"};
    figure body = varied_figure(seed);
    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    dice source = {(uint64_t)seed};
    waves all;
    for (int i = 0; i < CHANNELS; i++) {
        all.rate[i] = dice_between(&source, 0.5, 2);
        all.offset[i] = dice_between(&source, 0, 7);
    }
    double largest = 0;
    point previous[5] = {{0, 0, 0}};
    for (int frame = 0; frame * dt_s < 3; frame++) {
        bore_aim_input input = smooth_input(&body, &all, frame, dt_s);
        aimed now = aim_pose(&body, aim, &state, &input, dt_s, &body.animated);
        assert_no_flag(now.result.flags, BORE_AIM_BAD_INPUT);
        for (int i = 0; i < 5; i++) {
            point where = i < 4 ? figure_where(&body, &now.posed, joints[i]) : now.muzzle.origin;
            assert_true(isfinite(point_length(where)));
            largest = fmax(largest, frame > 0 ? point_distance(where, previous[i]) : 0);
            previous[i] = where;
        }
    }
    bore_aim_destroy(aim);
    figure_destroy(&body);
    return largest;
}

/// A jump stays the same size however short the updates are. Even an elbow that leaves full reach, whose speed has no
/// bound, moves only as the square root of the time, so a sixteenth of the step gives a quarter of the move.
TEST(every_combination_is_finite_and_continuous) {
    for (int seed = 1; seed <= 160; seed++) {
        double coarse = largest_move_m(seed, 1.0 / 60);
        double fine = largest_move_m(seed, 1.0 / 960);
        assert_at_most(fine, 0.4 * coarse);
    }
}

TEST(an_eye_at_the_end_of_the_float_range_leaves_the_result_finite) {
    for (int seed = 1; seed <= 200; seed++) {
        figure body = varied_figure(seed);
        dice source = {(uint64_t)seed};
        bore_aim_input input = varied_input(&body, &source);
        input.replace_eye = true;
        input.eye = (bore_vec3){-3.4e38F, 0, 3.4e38F};
        bore_aim_result result = aim_once(&body, input).result;
        assert_true(isfinite(result.sights_error_m + result.error_deg + result.push_m + result.retreat_m));
        assert_true(isfinite(point_length(point_of(result.aimed_muzzle.position))));
        figure_destroy(&body);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_is_finite_and_continuous),
        cmocka_unit_test(an_eye_at_the_end_of_the_float_range_leaves_the_result_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
