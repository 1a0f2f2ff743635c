// One update of a figure's weapon solver, with what the judge makes of it.
#ifndef TEST_AIM_AIMED_H
#define TEST_AIM_AIMED_H

#include "support/figure.h"
#include "support/test.h"

#define FRAME_S (1.0 / 30)

typedef struct aimed {
    pose posed;
    bore_aim_result result;
    affine muzzle; ///< In metres along (forward, right, up); x is the bore and z the weapon's up.
    double error_deg;
    slip left, right; ///< In metres; NaN for a figure without those hands.
} aimed;

/// Fails the test, with the message, where the figure's definition is refused.
bore_aim *solver_for(const figure *body);

/// The message with which the figure's definition is refused.
bore_error refusal_of(const figure *body);

bore_aim_input input_at(bore_vec3 target);

/// `state` may be NULL.
aimed aim_pose(const figure *body, const bore_aim *aim, bore_aim_state *state, const bore_aim_input *input, double dt_s,
               const pose *animated);

/// The figure's own animated pose, with a solver made for the one call and no state.
aimed aim_once(const figure *body, bore_aim_input input);

double yaw_deg_of(point direction);
double pitch_deg_of(point direction);

#define assert_flag(flags, flag) assert_int_equal((flags) & (flag), (flag))
#define assert_no_flag(flags, flag) assert_int_equal((flags) & (flag), 0)

#define assert_exact(outcome)                                     \
    do {                                                          \
        assert_no_flag((outcome).result.flags, BORE_AIM_LIMITS);  \
        assert_flag((outcome).result.flags, BORE_AIM_ON_TARGET);  \
        assert_at_most((outcome).error_deg, AIM_TOLERANCE_DEG);   \
        assert_at_most((outcome).left.distance, HAND_TOLERANCE);  \
        assert_at_most((outcome).right.distance, HAND_TOLERANCE); \
    } while (0)

#endif
