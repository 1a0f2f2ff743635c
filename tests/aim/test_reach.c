// Reach, where the two arms pull the weapon opposite ways.
#include "aim/aimed.h"

/// Square to the front, with a short gun held close and no help from the spine. A wide turn to the right brings the
/// right hand to its own shoulder just as the left arm runs out.
static figure square_shooter(uint64_t seed) {
    static const figure_joint joints[] = {
        {"chest", NULL, 0, 0, 1.3},
        {"upper.r", "chest", 0, 0.18, 1.45},
        {"lower.r", "upper.r", 0.12, 0.24, 1.19},
        {"hand.r", "lower.r", 0.31, 0.07, 1.34},
        {"upper.l", "chest", 0, -0.18, 1.45},
        {"lower.l", "upper.l", 0.21, -0.13, 1.26},
        {"hand.l", "lower.l", 0.45, 0.04, 1.34},
        {"gun", "hand.r", 0.37, 0.07, 1.36},
    };
    figure body =
        figure_from(joints, sizeof joints / sizeof *joints, (figure_options){.seed = seed, .reshape_m = 0.03});
    body.def.rig.arm_count = 2;
    for (int i = 0; i < 2; i++) {
        body.def.rig.arms[i].upper = bore_joint_named(joints[3 * i + 1].name);
        body.def.rig.arms[i].lower = bore_joint_named(joints[3 * i + 2].name);
        body.def.rig.arms[i].hand = bore_joint_named(joints[3 * i + 3].name);
    }
    figure_set_muzzle(&body, "gun", 0.92, 0.07, 1.43);
    return body;
}

static double span_m(const figure *body, const pose *posed, const char *from, const char *to) {
    return point_distance(figure_where(body, posed, from), figure_where(body, posed, to));
}

/// How much farther the right hand is from its shoulder than with the elbow shut, over the arm's length.
static double right_opening(const figure *body, const pose *posed) {
    double upper_m = span_m(body, posed, "upper.r", "lower.r"), lower_m = span_m(body, posed, "lower.r", "hand.r");
    return (span_m(body, posed, "upper.r", "hand.r") - fabs(upper_m - lower_m)) / (upper_m + lower_m);
}

TEST(an_elbow_closes_further_to_keep_the_other_hand_on) {
    int closed = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        figure body = square_shooter(seed);
        bore_aim *aim = solver_for(&body);
        for (int yaw_deg = 50; yaw_deg <= 98; yaw_deg += 2) {
            for (int pitch_deg = -10; pitch_deg <= 40; pitch_deg += 2) {
                bore_aim_input input = input_at(figure_target(&body, yaw_deg, pitch_deg, 4));
                aimed outcome = aim_pose(&body, aim, NULL, &input, 0, &body.animated);
                assert_exact(outcome);
                double opening = right_opening(&body, &outcome.posed);
                if (opening < 0.099) { // It keeps a tenth, unless the other arm has nothing left to give.
                    double left_m = span_m(&body, &outcome.posed, "upper.l", "lower.l") +
                                    span_m(&body, &outcome.posed, "lower.l", "hand.l");
                    assert_true(span_m(&body, &outcome.posed, "upper.l", "hand.l") > 0.99 * left_m);
                    closed++;
                }
            }
        }
        bore_aim_destroy(aim);
        figure_destroy(&body);
    }
    assert_true(closed > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_elbow_closes_further_to_keep_the_other_hand_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
