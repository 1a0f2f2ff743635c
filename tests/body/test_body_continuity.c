// A small step in the input makes a small step in every joint of the whole body.
#include "marksman.h"

/// The input at a fraction of the way along a path.
typedef bore_aim_input path(double along, double setting, float sights);

static double largest_step_along(armament gun, path *input_at, double setting, float sights, int steps) {
    marksman who = marksman_with(gun);
    who.def.rig.gaze.saccade_deg = 0; // The eyes dart on purpose.
    bore_aim *aim = solver_of(&who);
    bore_aim_state state = bore_default_aim_state();
    posed last = advance(&who, aim, &state, input_at(0, setting, sights), 0);
    double largest_deg = 0, total_deg = 0;
    for (int step = 1; step <= steps; step++) {
        posed body = advance(&who, aim, &state, input_at((double)step / steps, setting, sights), 1.0 / 60);
        double step_deg = largest_step_deg(&last, &body);
        largest_deg = fmax(largest_deg, step_deg);
        total_deg += step_deg;
        last = body;
    }
    bore_aim_destroy(aim);
    assert_at_least(total_deg, 10); // The body did follow.
    return largest_deg;
}

static bore_aim_input across(double along, double pitch_deg, float sights) {
    return aiming(180 * along - 90, pitch_deg, sights);
}

static bore_aim_input upward(double along, double yaw_deg, float sights) {
    return aiming(yaw_deg, 120 * along - 60, sights);
}

static bore_aim_input raising_sights(double along, double yaw_deg, float sights) {
    return aiming(yaw_deg, -yaw_deg / 2, (float)along * sights);
}

/// From 1.1 m to 0.3 m, and back.
static bore_aim_input to_wall_and_back(double along, double pitch_deg, float sights) {
    bore_aim_input input = aiming(0, pitch_deg, sights);
    input.wall_distance_m = (float)(0.3 + 0.8 * fabs(2 * along - 1));
    return input;
}

TEST(half_a_degree_of_aim_turns_no_joint_by_more_than_one) {
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        for (int sights = 0; sights <= 1; sights++) {
            for (int side = -2; side <= 2; side++) {
                assert_at_most(largest_step_along(gun, across, 30 * side, (float)sights, 360), 1);
                assert_at_most(largest_step_along(gun, upward, 45 * side, (float)sights, 240), 1);
            }
        }
    }
}

TEST(a_hundredth_of_the_sights_turns_no_joint_by_more_than_a_degree) {
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        for (int yaw_deg = -90; yaw_deg <= 90; yaw_deg += 45) {
            assert_at_most(largest_step_along(gun, raising_sights, yaw_deg, 1, 100), 1);
        }
    }
}

TEST(a_millimetre_toward_a_wall_turns_no_joint_by_more_than_two_degrees) {
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        for (int sights = 0; sights <= 1; sights++) {
            for (int pitch_deg = -40; pitch_deg <= 40; pitch_deg += 40) {
                assert_at_most(largest_step_along(gun, to_wall_and_back, pitch_deg, (float)sights, 1600), 2);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_a_degree_of_aim_turns_no_joint_by_more_than_one),
        cmocka_unit_test(a_hundredth_of_the_sights_turns_no_joint_by_more_than_a_degree),
        cmocka_unit_test(a_millimetre_toward_a_wall_turns_no_joint_by_more_than_two_degrees),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
