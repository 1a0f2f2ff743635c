// The one place where the aim's stages are registered, and the five phases that run them.
//
// A stage called x has a header with its `bore_x_plan`, any `x_state` and its maths over `lane`; and a source file with
// its rows and `bore_compile_x`. It is handed its own plan and state, and can reach no other stage's.
#ifndef BORE_AIM_STAGES_H
#define BORE_AIM_STAGES_H

#include "runtime/aim/body/hips.h"
#include "runtime/aim/body/holds.h"
#include "runtime/aim/body/pouch.h"
#include "runtime/aim/body/ranges.h"
#include "runtime/aim/body/spine.h"
#include "runtime/aim/clearance/clearance.h"
#include "runtime/aim/gaze/cheek.h"
#include "runtime/aim/gaze/eye.h"
#include "runtime/aim/gaze/gaze.h"
#include "runtime/aim/intent/lock.h"
#include "runtime/aim/intent/target.h"
#include "runtime/aim/intent/tracking.h"
#include "runtime/aim/limbs/arms.h"
#include "runtime/aim/limbs/lend.h"
#include "runtime/aim/limbs/twist.h"
#include "runtime/aim/limbs/wrists.h"
#include "runtime/aim/motion/motion.h"
#include "runtime/aim/motion/recoil.h"
#include "runtime/aim/weapon/distance.h"
#include "runtime/aim/weapon/fade.h"
#include "runtime/aim/weapon/override.h"
#include "runtime/aim/weapon/pivot.h"
#include "runtime/aim/weapon/reach.h"
#include "runtime/aim/weapon/shoulder.h"
#include "runtime/aim/weapon/sight_change.h"
#include "runtime/aim/weapon/sights.h"
#include "runtime/aim/weapon/straighten.h"
#include "runtime/aim/weapon/wall.h"

// clang-format off
/// Each stage that has settings or state: its name, whose rows its settings go among, and whether it has state. They
/// are compiled, and their keys are written, in this order. Those that nearly always run come first, so that their state
/// shares a cache line. Motion's settings are a weapon's, and the sight change's are among the sights'.
#define BORE_AIM_STAGES(STAGE)            \
    STAGE(pivot,        MOUNT, STATEFUL)  \
    STAGE(twist,        NONE,  STATEFUL)  \
    STAGE(tracking,     RIG,   STATEFUL)  \
    STAGE(spine,        RIG,   STATEFUL)  \
    STAGE(wall,         NONE,  STATEFUL)  \
    STAGE(hips,         RIG,   STATELESS) \
    STAGE(ranges,       RIG,   STATELESS) \
    STAGE(gaze,         RIG,   STATEFUL)  \
    STAGE(override,     MOUNT, STATELESS) \
    STAGE(shoulder,     MOUNT, STATELESS) \
    STAGE(distance,     MOUNT, STATEFUL)  \
    STAGE(sights,       MOUNT, STATEFUL)  \
    STAGE(cheek,        MOUNT, STATELESS) \
    STAGE(straighten,   RIG,   STATELESS) \
    STAGE(clearance,    RIG,   STATEFUL)  \
    STAGE(lock,         RIG,   STATEFUL)  \
    STAGE(reach,        RIG,   STATELESS) \
    STAGE(lend,         NONE,  STATELESS) \
    STAGE(wrists,       NONE,  STATELESS) \
    STAGE(recoil,       NONE,  STATELESS) \
    STAGE(motion,       NONE,  STATEFUL)  \
    STAGE(sight_change, NONE,  STATEFUL)
// clang-format on

#define PLAN_FIELD(stage, rows, state) bore_##stage##_plan stage;
#define STATE_FIELD(stage, rows, state) FIELD_IF_##state(stage)
#define FIELD_IF_STATEFUL(stage) stage##_state stage;
#define FIELD_IF_STATELESS(stage)

struct bore_aim {
    bore_solver base;
    bore_rig_plan rig;
    BORE_AIM_STAGES(PLAN_FIELD)
};

/// bore_aim_state, with a lane for each number.
typedef struct aim_state {
    lane4 fresh; ///< Only holds its place: the context has the value.
    BORE_AIM_STAGES(STATE_FIELD)
} aim_state;
_Static_assert(sizeof(aim_state) <= BORE_LANES * sizeof(bore_aim_state), "make bore_aim_state's values longer");
_Static_assert(sizeof(aim_state) <= MAX_STATE_QUADS * sizeof(lane4), "a group has a bit for every quad");

/// How much of an input is worth prefetching. A solver that only turns the arms seldom reads past the first fields.
LANE_INLINE size_t input_size_to_prefetch(const bore_aim *aim) {
    bool reads_far = aim->spine.link_count > 0 || aim->wall.enabled || aim->gaze.enabled || aim->rig.sights.enabled ||
                     has_motion(&aim->motion);
    return reads_far ? sizeof(bore_aim_input) : offsetof(bore_aim_input, muzzle);
}

/// Where to point, how far to sight, and how much room there is ahead.
LANE_INLINE void intent_phase(aim_context *context, const bore_aim *aim, aim_state *state, const joints *posed,
                              const landmarks *animated, aim_intent *intent) {
    read_target(context, posed, intent);
    start_lock(context, &aim->lock, &state->lock, animated, intent);
    track_target(context, &aim->tracking, &state->tracking, animated, intent);
    find_sights_weight(context, intent);
    find_raise(context, &aim->shoulder, intent);
    follow_lean(context, &aim->spine, &state->spine, intent);
    find_wall(context, &aim->wall, &state->wall, animated, intent);
}

/// Turns the hips, spine and head, and notes where each hand then holds the weapon.
LANE_INLINE void body_phase(aim_context *context, const bore_aim *aim, aim_state *state, const landmarks *animated,
                            const aim_intent *intent, joints *posed, body_pose *body) {
    body->joints = posed;
    body->animated_muzzle = animated->muzzle;
    body->turned = *animated;
    lane animated_roll = roll_to_keep(&aim->gaze, posed);
    hands_by_hips animated_hands = {0};
    note_hands(context->rig, &aim->hips, posed, &animated_hands);
    if (aim->spine.link_count > 0) {
        body_turn turn = choose_body_turn(context, &aim->spine, animated, intent);
        hold_body_turn(context, &aim->lock, &state->lock, intent, &turn);
        trunk_turn trunk = offer_turn(context, &aim->spine, intent, &turn);
        foot_moves feet = read_feet(context, &aim->hips);
        keep_trunk_in_range(context, &aim->ranges, intent, &turn, feet.mean_yaw, posed, &trunk);
        rigid on_chest = aim->spine.brings_carrier ? carrier_on_chest(context->rig, posed) : animated->muzzle;
        move_hips(context, &aim->hips, intent, &trunk, &feet, posed);
        bend_spine(context, &aim->spine, intent, &trunk, posed);
        if (aim->spine.brings_carrier) {
            bring_carrier(context->rig, on_chest, posed);
        }
    }
    turn_head(context, &aim->gaze, &state->gaze, intent, animated_roll, posed);
    if (aim->spine.link_count > 0 || aim->gaze.enabled) {
        find_landmarks(context, posed, &body->turned);
    }
    support_riders(context, intent, posed, body);
    take_holds(context, intent, body);
    bring_hands_to_belt(context->rig, &aim->hips, &animated_hands, body);
}

/// The head comes to the aimed weapon, before the sights come the rest of the way to the eye.
LANE_INLINE void bring_head_to_weapon(aim_context *context, const bore_aim *aim, const aim_intent *intent,
                                      joints *posed, body_pose *body, weapon_pose *weapon) {
    if (any_welds(&aim->cheek, intent)) {
        weapon_pose upright = *weapon;
        straighten(context, &aim->straighten, &upright);
        cheek_rest rest = find_cheek_rest(context->rig, &aim->cheek, &upright);
        body->turned.eye = weld_cheek(context, &aim->cheek, intent, &rest, posed);
    }
    if (aim->shoulder.enabled) { // The butt, and not the animated head, then says how far the sights are from the eye.
        measure_relief(context, body, weapon);
    }
}

/// Where the weapon goes: aimed, and then in motion. The body answers it three times, with the head, the shoulders and
/// the spine, and only those three calls change `body` or the joints.
LANE_INLINE void weapon_phase(aim_context *context, const bore_aim *aim, aim_state *state, const aim_intent *intent,
                              joints *posed, body_pose *answering, weapon_pose *weapon) {
    const body_pose *body = answering;
    pick_up_weapon(intent, body, weapon);
    choose_sight(context, &aim->sight_change, &state->sight_change, weapon);
    override_pose(context, &aim->override, body, weapon);
    measure_relief(context, body, weapon);
    seat_butt(&aim->shoulder, intent, body, weapon);
    keep_distance(context, &aim->distance, &state->distance, intent, body, weapon);
    turn_about_pivot(context, &aim->pivot, &state->pivot, intent, body, weapon);
    stand_sight_upright(context, intent, weapon);
    bring_head_to_weapon(context, aim, intent, posed, answering, weapon);
    line_up_sights(context, &aim->sights, &state->sights, intent, body, weapon);
    straighten(context, &aim->straighten, weapon);
    clear_body(context, &aim->clearance, &state->clearance, body, weapon);
    converge_bore(context, weapon);
    finish_lock(context, &aim->lock, &state->lock, intent, body, weapon);
    free_solids(context, &aim->clearance, intent, body, false, weapon);
    leave_wall(context, &aim->wall, &state->wall, intent, body, weapon);
    fade_by_weight(context, intent, body, weapon);

    lend_reach(context, &aim->lend, intent, posed, answering->holds, weapon);
    vec3 before_reach = weapon->muzzle.position;
    keep_within_reach(context, &aim->reach, body, weapon);
    clear_after_reach(context, &aim->clearance, intent, body, before_reach, weapon);
    press_from_wall(context, &aim->wall, intent, body, weapon);

    add_motion(context, &aim->motion, &state->motion, intent, weapon);
    give_to_kick(context, &aim->recoil, posed, answering, weapon);
    keep_motion_within_reach(context, &aim->reach, body, weapon);
}

/// Takes the weapon there, and every hand after it.
LANE_INLINE void limbs_phase(aim_context *context, const bore_aim *aim, aim_state *state, const aim_phases *earlier,
                             joints *posed, limbs_pose *limbs) {
    wrist_angles animated_wrists[BORE_MAX_ARMS];
    measure_wrists(context->rig, &aim->wrists, posed, animated_wrists);
    turn_clavicles(context->rig, &aim->lend, earlier->body.holds, posed);
    move_arms(context, &earlier->intent, &earlier->body, &earlier->weapon, false, posed, limbs);
    ease_wrists(context, &aim->wrists, &earlier->intent, &earlier->body, animated_wrists, posed, limbs);
    twist_forearms(context, &aim->twist, &state->twist, limbs, posed);
}

/// The eyes, and where the character looks from.
LANE_INLINE void gaze_phase(aim_context *context, const bore_aim *aim, aim_state *state, const aim_phases *earlier,
                            joints *posed, gaze_pose *gaze) {
    turn_eyes(context, &aim->gaze, &state->gaze, &earlier->intent, posed);
    place_eye(context, &earlier->body, &earlier->weapon, posed, gaze);
}

#endif
