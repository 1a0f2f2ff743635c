// The overall weight: takes a fraction of the muzzle's adjustment, before the arms, so hands stay on the weapon.
#ifndef BORE_AIM_WEAPON_FADE_H
#define BORE_AIM_WEAPON_FADE_H

#include "runtime/aim/aiming.h"

LANE_FUNCTION void fade_by_weight(aiming *self) {
    mask partial = self->weight < 1.0F;
    if (!mask_any(partial)) {
        return;
    }
    // The body has already turned by its own fraction. Blending from before that keeps the whole in proportion.
    self->weapon =
        rigid_select(partial, rigid_blend_about(self->original, self->weapon, self->pivot, self->weight), self->weapon);
    self->by_sights *= self->weight;
    self->sighted *= self->weight;
    self->retreat *= self->weight;
    self->flags &= ~mask_to_bits(self->weight == 0.0F, BORE_AIM_DRAWN_BACK | BORE_AIM_PUSHED);
    quat by_body = quat_change(self->original.rotation, self->animated.rotation);
    quat carry = quat_change(by_body, quat_fraction(quat_mul(self->carry, by_body), self->weight));
    self->carry = quat_select(partial, carry, self->carry);
}

#endif
