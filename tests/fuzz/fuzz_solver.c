// Gives the solvers and the shooter any definition, pose, input and time step. A state never holds a NaN, nor does a
// pose gain one, and input that is called bad changes neither.
#include "runtime/aim/tables.h"
#include "runtime/ik/limb_plan.h"

#include "aim/variety.h"
#include "boresight/chain.h"
#include "boresight/limb.h"
#include "fuzz/fuzz.h"
#include "fuzz/recruit.h"

/// Enough for every way to carry a weapon, in both spaces, with and without uneven scale.
enum {
    FIGURE_COUNT = 24
};

static const figure *feed_figure(feed *source) {
    static figure figures[FIGURE_COUNT];
    size_t index = feed_below(source, FIGURE_COUNT);
    if (!figures[index].skeleton) {
        figures[index] = varied_figure((int)index);
    }
    return &figures[index];
}

static pose feed_pose(feed *source, const figure *body) {
    pose posed = body->animated;
    feed_floats(source, posed.joints, (size_t)body->joint_count * sizeof(bore_transform));
    if (feed_byte(source) % 8 == 7) {
        float scale = feed_float(source, 1);
        posed.joints[feed_below(source, (size_t)body->joint_count)].scale = (bore_vec3){scale, scale, scale};
    }
    return posed;
}

static void judge_update(uint32_t flags, const pose *given, const pose *posed, const void *state_before,
                         const void *state, size_t state_size) {
    REQUIRE(all_finite(state, state_size));
    if (flags & BORE_AIM_BAD_INPUT) {
        REQUIRE(SAME_BITS(*posed, *given) && same_bytes(state, state_before, state_size));
    } else if (all_finite(given, sizeof *given)) {
        REQUIRE(all_finite(posed, sizeof *posed));
    }
}

static bore_aim_input feed_aim_input(feed *source, const figure *body) {
    bore_aim_input input = varied_input(body, &(dice){feed_byte(source)});
    bore_motion_input *motion = &input.motion;
    FEED_AMONG(source, XYZ(input.target), &input.weight, &input.arm_weights[0], &input.arm_weights[1],
               &input.wall_distance_m, XYZ(input.muzzle.position), XYZ(input.muzzle.forward), XYZ(input.muzzle.up),
               &input.sights, &input.lock, &input.pose_override, &input.straighten, &input.clearance, &input.support,
               XYZ(input.up), XYZ(input.eye), &motion->speed_mps, &motion->landing_speed_mps, &motion->yaw_deg_per_s,
               &motion->pitch_deg_per_s, &motion->since_shot_s, &motion->shot_interval_s, &motion->comfort.kick,
               &motion->comfort.bob, &motion->comfort.sway, &motion->comfort.dip, &motion->comfort.lag,
               XYZ(input.wall_normal), XYZ(input.look_at), &input.lean, &input.feet[0].turn_deg,
               &input.feet[1].turn_deg, &input.feet[0].lift_m, &input.lock_limit_deg, &input.lock_damping);
    if (feed_byte(source) == UINT8_MAX) {
        feed_bytes(source, &motion->shots, sizeof motion->shots);
        feed_bytes(source, &input.sight, sizeof input.sight);
    }
    return input;
}

static void try_aim(feed *source, const figure *body) {
    bore_aim_def def = body->def;
    feed_settings(source, &bore_rig_table, &def.rig);
    feed_settings(source, &bore_mount_table, &def.mount);
    feed_settings(source, &bore_motion_table, &def.motion);
    bore_error error = {0};
    bore_aim *aim = bore_aim_create(body->skeleton, &def, &error);
    bore_aim_state state = bore_default_aim_state();
    while (succeeded(aim != NULL, &error) && source->left > 0) {
        const pose given = feed_pose(source, body);
        const bore_aim_state before = state;
        bore_aim_input input = feed_aim_input(source, body);
        double dt_s = feed_step_s(source);
        pose posed = given;
        bore_aim_result result = bore_aim_update(aim, &state, &input, dt_s, posed.joints);
        judge_update(result.flags, &given, &posed, &before, &state, sizeof state);
        REQUIRE((result.flags & BORE_AIM_BAD_INPUT) ||
                (isfinite(dt_s) && all_finite(&input.target, sizeof input.target) &&
                 all_finite(&result.muzzle, sizeof result.muzzle)));

        pose batched[2] = {given, body->animated};
        bore_aim_state batched_state = before;
        const bore_aim_job jobs[] = {{aim, &batched_state, &input, batched[0].joints, NULL},
                                     {aim, NULL, &input, batched[1].joints, NULL}};
        bore_aim_update_batch(jobs, 2, dt_s);
        REQUIRE(SAME_BITS(batched[0], posed) && SAME_BITS(batched_state, state));
    }
    bore_aim_destroy(aim);
}

static void try_chain(feed *source, const figure *body) {
    bore_chain_def def = bore_default_chain_def();
    def.link_count = 2;
    def.links[0] = body->def.rig.body.spine[0];
    def.links[1].joint = bore_joint_at((int32_t)feed_below(source, (size_t)body->joint_count));
    def.effector = bore_joint_at((int32_t)feed_below(source, 48) - 1);
    FEED_AMONG(source, &def.half_life_s, &def.links[0].weight, &def.links[1].max_deg, XYZ(def.forward), XYZ(def.up),
               XYZ(def.effector_position));
    bore_error error = {0};
    bore_chain *chain = bore_chain_create(body->skeleton, &def, &error);
    bore_chain_state state = bore_default_chain_state();
    while (succeeded(chain != NULL, &error) && source->left > 0) {
        const pose given = feed_pose(source, body);
        const bore_chain_state before = state;
        bore_chain_input input = {.target = {1, 2, 3}, .weight = 1, .use_pole = feed_byte(source) & 1};
        FEED_AMONG(source, XYZ(input.target), XYZ(input.pole), &input.weight);
        pose posed = given;
        uint32_t flags = bore_chain_update(chain, &state, &input, feed_step_s(source), posed.joints).flags;
        judge_update(flags, &given, &posed, &before, &state, sizeof state);
    }
    bore_chain_destroy(chain);
}

static void try_limb(feed *source, const figure *body) {
    bore_limb_def def = {.space = body->def.rig.space, .arm = body->def.rig.arms[0]};
    feed_settings(source, &bore_arm_table, &def.arm);
    bore_error error = {0};
    bore_limb *limb = bore_limb_create(body->skeleton, &def, &error);
    bore_limb_state state = bore_default_limb_state();
    while (succeeded(limb != NULL, &error) && source->left > 0) {
        const pose given = feed_pose(source, body);
        const bore_limb_state before = state;
        bore_limb_input input = bore_default_limb_input();
        FEED_AMONG(source, XYZ(input.goal), XYZ(input.hand_turn), &input.hand_turn.w, &input.weight);
        pose posed = given;
        uint32_t flags = bore_limb_update(limb, &state, &input, posed.joints).flags;
        judge_update(flags, &given, &posed, &before, &state, sizeof state);
    }
    bore_limb_destroy(limb);
}

static void try_shooter(feed *source) {
    soldier *player = recruit_new();
    while (source->left > 0) {
        recruit_step(player, source);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    feed source = {data, size};
    switch (feed_below(&source, 6)) {
    case 0:
        try_shooter(&source);
        break;
    case 1:
        try_chain(&source, feed_figure(&source));
        break;
    case 2:
        try_limb(&source, feed_figure(&source));
        break;
    default:
        try_aim(&source, feed_figure(&source));
    }
    return 0;
}
