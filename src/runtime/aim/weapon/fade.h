// The overall weight: takes a fraction of the muzzle's adjustment, before the arms, so hands stay on the weapon.
#ifndef BORE_AIM_WEAPON_FADE_H
#define BORE_AIM_WEAPON_FADE_H

#include "runtime/aim/phases.h"

LANE_FUNCTION void fade_by_weight(aim_context *context, const aim_intent *intent, const body_pose *body,
                                  weapon_pose *weapon) {
    mask partial = intent->weight < 1.0F;
    if (!mask_any(partial)) {
        return;
    }
    // The body has already turned by its own fraction. Blending from before that keeps the whole in proportion.
    weapon->muzzle = rigid_select(
        partial, rigid_blend_about(body->animated_muzzle, weapon->muzzle, body->turned.pivot, intent->weight),
        weapon->muzzle);
    weapon->by_sights *= intent->weight;
    weapon->sighted *= intent->weight;
    weapon->retreat *= intent->weight;
    context->flags &= ~mask_to_bits(intent->weight == 0.0F, BORE_AIM_DRAWN_BACK | BORE_AIM_PUSHED);
    quat by_body = quat_change(body->animated_muzzle.rotation, body->turned.muzzle.rotation);
    quat arm_turn = quat_change(by_body, quat_fraction(quat_mul(weapon->arm_turn, by_body), intent->weight));
    weapon->arm_turn = quat_select(partial, arm_turn, weapon->arm_turn);
}

#endif
