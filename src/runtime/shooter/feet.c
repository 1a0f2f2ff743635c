// Keeps a standing character's feet planted in the world while the game turns it, and steps them round one at a time.
//
// A foot's lag is its yaw in the world less the body's. A planted foot's lag takes up all of the body's turn. A
// stepping foot shows less and less of its lag, and lands with none.
#include "runtime/shooter/shooter.h"

#include "math/exp.h"
#include "runtime/pose/skeleton.h"
#include "runtime/shooter/placement.h"

static const float STEP_FROM_DEG = 30;
static const float SQUARE_WITHIN_DEG = 5; ///< A step this small would look like a fidget.
static const float STEP_S = 0.25F;
static const float HURRY_FROM_DEG = 35;   ///< The lag of the foot that waits, from which a step quickens.
static const float SETTLE_AFTER_S = 0.3F; ///< From the end of a turn until the feet square up.
static const float LIFT_SHARE = 0.07F;    ///< Of the leg's length: 6 cm for an adult.

void bore_compile_feet(bore_shooter *shooter, const bore_shooter_def *def) {
    const bore_hips_def *hips = &def->rig->hips;
    shooter->has_legs = !shooter->is_viewmodel && hips->joint.name[0] != '\0' && hips->leg_count == BORE_MAX_LEGS;
    if (!shooter->has_legs) {
        return;
    }
    vec3 tops[BORE_MAX_LEGS];
    for (int i = 0; i < BORE_MAX_LEGS; i++) { // The solvers have checked the names.
        const bore_leg_def *leg = &hips->legs[i];
        tops[i] = bore_skeleton_rest_position(def->skeleton, bore_skeleton_find(def->skeleton, leg->upper.name, NULL));
        vec3 knee =
            bore_skeleton_rest_position(def->skeleton, bore_skeleton_find(def->skeleton, leg->lower.name, NULL));
        vec3 ankle =
            bore_skeleton_rest_position(def->skeleton, bore_skeleton_find(def->skeleton, leg->foot.name, NULL));
        float length = vec3_distance(tops[i], knee) + vec3_distance(knee, ankle);
        shooter->lifts_m[i] = LIFT_SHARE * length / shooter->space.units_per_metre;
    }
    shooter->right_leg = vec3_dot(vec3_sub(tops[1], tops[0]), bore_axis_vector(shooter->space.right)) > 0;
}

/// To the right, about the body's own up, since the last update. A new state faces no way, which gives 0.
static float take_turn_deg(const bore_shooter_job *job) {
    bore_feet_state *state = &job->state->feet;
    vec3 forward = job->input->body.forward;
    forward = vec3_dot(forward, forward) != 0 ? forward : job->shooter->world_axes.forward;
    if (!vec3_differs(forward, state->facing)) {
        return 0;
    }
    bore_offset before = basis_parts(body_placement(job->shooter, job->input).in_world, state->facing);
    state->facing = forward;
    float turn = -lane_atan2(before.right, before.forward);
    return lane_is_finite(turn) ? turn * DEGREES_PER_RADIAN : 0;
}

static bool is_off(const bore_feet_state *state, int32_t leg) {
    return lane_abs(state->lags_deg[leg]) > SQUARE_WITHIN_DEG;
}

static void start_step(bore_feet_state *state, int32_t leg, bore_step_phase phase) {
    state->leg = leg;
    state->phase = (int32_t)phase;
    state->progress = 0;
}

/// The foot on the side of the turn leads, which opens the stance where the other would cross it.
static void consider_step(bore_feet_state *state, int32_t right_leg) {
    float worst_deg = state->lags_deg[lane_abs(state->lags_deg[1]) > lane_abs(state->lags_deg[0])];
    if (lane_abs(worst_deg) > (state->still_s >= SETTLE_AFTER_S ? SQUARE_WITHIN_DEG : STEP_FROM_DEG)) {
        int32_t inner = worst_deg < 0 ? right_leg : 1 - right_leg;
        start_step(state, is_off(state, inner) ? inner : 1 - inner, STEP_LEADING);
    }
}

/// A step quickens as the foot that waits for it falls behind.
static void advance_step(bore_feet_state *state, bool stands, float dt_s) {
    const float hurry_most_deg = 60, most_added_pace = 3;
    int32_t other = 1 - state->leg;
    float hurry = lane_smoothstep(lane_abs(state->lags_deg[other]), HURRY_FROM_DEG, hurry_most_deg);
    state->progress += (1 + most_added_pace * hurry) * dt_s / STEP_S;
    if (state->progress >= 1) {
        state->lags_deg[state->leg] = 0;
        bool follows = stands && state->phase == STEP_LEADING && is_off(state, other);
        start_step(state, other, follows ? STEP_FOLLOWING : STEP_NONE);
    }
}

/// Once the character moves, its own animation lifts the feet, so they are eased back to it.
static void lag_behind(bore_feet_state *state, bool stands, float turn_deg, float dt_s) {
    const float release_s = 0.1F, fade_per_s = 15, gone_deg = 0.01F;
    state->released = lane_saturate(state->released + (stands ? -dt_s : dt_s) / release_s);
    float taken_deg = turn_deg * (1 - state->released);
    if (are_zero(state->lags_deg[0], state->lags_deg[1], taken_deg)) {
        return;
    }
    float kept = state->released > 0 ? lane_exp(-fade_per_s * state->released * dt_s) : 1;
    for (int i = 0; i < BORE_MAX_LEGS; i++) {
        float lag_deg = (state->lags_deg[i] - taken_deg) * kept;
        bool is_gone = state->released == 1 && lane_abs(lag_deg) < gone_deg;
        state->lags_deg[i] = is_gone ? 0 : lane_clamp(lag_deg, -MOST_FOOT_LAG_DEG, MOST_FOOT_LAG_DEG);
    }
}

static bool is_turning(float turn_deg, float dt_s) {
    const float still_under_deg_per_s = 2;
    return lane_abs(turn_deg) > still_under_deg_per_s * dt_s;
}

static void run_slice(bore_feet_state *state, int32_t right_leg, bool stands, float turn_deg, float dt_s) {
    lag_behind(state, stands, turn_deg, dt_s);
    state->still_s = is_turning(turn_deg, dt_s) ? 0 : lane_min(state->still_s + dt_s, SETTLE_AFTER_S);
    if (state->phase != STEP_NONE) {
        advance_step(state, stands, dt_s);
    } else if (stands) {
        consider_step(state, right_leg);
    }
}

/// Whether no step can start, quicken or end in this update, as is usual. One slice then does what many would.
static bool is_steady(const bore_feet_state *state, bool stands, float turn_deg, float dt_s) {
    if (state->released != (stands ? 0.0F : 1.0F)) {
        return false;
    }
    if (state->phase != STEP_NONE) {
        return lane_abs(state->lags_deg[1 - state->leg]) + lane_abs(turn_deg) <= HURRY_FROM_DEG &&
               state->progress + dt_s / STEP_S < 1;
    }
    bool may_settle = !is_turning(turn_deg, dt_s) && state->still_s + dt_s >= SETTLE_AFTER_S;
    float most_lag_deg = lane_max(lane_abs(state->lags_deg[0]), lane_abs(state->lags_deg[1])) + lane_abs(turn_deg);
    return !stands || most_lag_deg <= (may_settle ? SQUARE_WITHIN_DEG : STEP_FROM_DEG);
}

/// The turn is spread evenly over slices of about 2 ms, so that a step starts at the same moment at any frame rate.
static void run_slices(bore_feet_state *state, int32_t right_leg, bool stands, float turn_deg, double dt_s) {
    const double slices_per_s = 480, longest_s = 2; // By then, any turn has been stepped out.
    double span_s = dt_s < longest_s ? dt_s : longest_s;
    int count = is_steady(state, stands, turn_deg, (float)span_s) ? 1 : 1 + (int)(span_s * slices_per_s);
    for (int i = 0; i < count; i++) {
        run_slice(state, right_leg, stands, turn_deg / (float)count, (float)(span_s / count));
    }
}

void bore_step_feet(const bore_shooter_job *job, double dt_s, bore_foot_input feet[BORE_MAX_LEGS]) {
    const float teleport_from_deg = 90; // In one update.
    const bore_shooter *shooter = job->shooter;
    const bore_shooter_input *input = job->input;
    bore_feet_state *state = &job->state->feet;
    if (!shooter->has_legs) {
        return;
    }
    float turn_deg = take_turn_deg(job);
    turn_deg = job->result->camera.teleported ? 0 : turn_deg; // The feet have come along.
    if (lane_abs(turn_deg) > teleport_from_deg) {
        *state = (bore_feet_state){.facing = state->facing, .released = state->released};
        turn_deg = 0;
    }
    bool stands = input->plant_feet && input->layer_weight > 0 && !input->gun.airborne && !is_walking(&input->gun);
    run_slices(state, input->mirrored ? 1 - shooter->right_leg : shooter->right_leg, stands, turn_deg, dt_s);

    for (int32_t i = 0; i < BORE_MAX_LEGS; i++) {
        float progress = state->phase != STEP_NONE && state->leg == i ? state->progress : 0;
        float lag_deg = state->lags_deg[i] * (1 - lane_smoothstep(progress, 0, 1));
        float arch = 4 * progress * (1 - progress); // Squared, it leaves the ground and meets it gently.
        feet[i] = (bore_foot_input){input->mirrored ? -lag_deg : lag_deg, shooter->lifts_m[i] * arch * arch};
    }
}
