// Motion layers: sums them, and moves the aimed weapon by the sum, about its first grip.
//
// They come after reach has settled the aimed muzzle, so nothing that they do can change it.
#ifndef BORE_AIM_MOTION_MOTION_H
#define BORE_AIM_MOTION_MOTION_H

#include "runtime/aim/motion/bob.h"
#include "runtime/aim/motion/comfort.h"
#include "runtime/aim/motion/dip.h"
#include "runtime/aim/motion/kick.h"
#include "runtime/aim/motion/lag.h"
#include "runtime/aim/motion/sway.h"

typedef struct bore_motion_plan {
    bool kick, bob, sway, dip, lag; ///< Which layers have a size.
    bore_vec3 centre;               ///< What they turn the weapon about, in the muzzle's coordinates.
    bore_motion_def def;
} bore_motion_plan;

typedef struct motion_state {
    comfort_state comfort;
    kick_state kick;
    bob_state bob;
    sway_state sway;
    dip_state dip;
    lag_state lag;
} motion_state;

void bore_compile_motion(bore_aim_builder *builder, bore_motion_plan *plan);

LANE_INLINE bool has_motion(const bore_motion_plan *plan) {
    return plan->kick || plan->bob || plan->sway || plan->dip || plan->lag;
}

LANE_FUNCTION void displace_weapon(aim_context *context, const bore_motion_plan *plan, const aim_intent *intent,
                                   const displacement *sum, weapon_pose *weapon) {
    const bore_axes *axes = &context->rig->axes;
    weapon->in_motion = (vec3_differs(sum->offset_m, vec3_zero()) | vec3_differs(sum->angles_deg, vec3_zero())) &
                        (intent->weight > 0.0F);
    raise_flag(context, weapon->in_motion, BORE_AIM_IN_MOTION);

    vec3 radians = vec3_scale(sum->angles_deg, intent->weight * RADIANS_PER_DEGREE);
    vec3 offset = pointing_vector(axes->handedness, vec3_scale(sum->offset_m, intent->weight * axes->units_per_metre));
    quat turn = pointing_turn(axes->handedness, (angles){radians.x, radians.y, radians.z});
    vec3 centre = vec3_of(plan->centre);
    rigid moved = {vec3_add(offset, vec3_sub(centre, quat_rotate(turn, centre))), turn};
    weapon->aimed = weapon->muzzle;
    weapon->muzzle = rigid_select(weapon->in_motion, rigid_after(weapon->muzzle, moved), weapon->muzzle);
}

LANE_FUNCTION void add_motion(aim_context *context, const bore_motion_plan *plan, motion_state *state,
                              const aim_intent *intent, weapon_pose *weapon) {
    if (!has_motion(plan)) {
        return;
    }
    const comfort_state *comfort = follow_comfort(context, &state->comfort);
    layer_sum sum = {{vec3_zero(), vec3_zero()}, weapon->sighted};
    if (plan->kick) {
        add_kick(context, &plan->def.kick, &state->kick, comfort->kick, &sum);
        weapon->kick = sum.total.offset_m.x * intent->weight * -context->rig->axes.units_per_metre;
    }
    if (plan->bob) {
        add_bob(context, &plan->def.bob, &state->bob, comfort->bob, &sum);
    }
    if (plan->sway) {
        add_sway(context, &plan->def.sway, &state->sway, comfort->sway, &sum);
    }
    if (plan->dip) {
        add_dip(context, &plan->def.dip, &state->dip, &sum);
    }
    if (plan->lag) {
        add_lag(context, &plan->def.lag, &state->lag, comfort->lag, &sum);
    }
    displace_weapon(context, plan, intent, &sum.total, weapon);
}

#endif
