// The overall weight: takes a fraction of the muzzle's adjustment, before the arms, so hands stay on the weapon.
#ifndef BORE_AIM_FADE_H
#define BORE_AIM_FADE_H

#include "aim/aiming.h"

/// Part of the way from one pose to another: along the arc about `centre`, and along a line for what that leaves over.
LANE_FUNCTION rigid blend_about(rigid from, rigid to, vec3 centre, lane fraction) {
    quat turn = quat_change(from.rotation, to.rotation);
    vec3 left_over = vec3_sub(to.position, rigid_turned(from, centre, turn).position);
    rigid part = rigid_turned(from, centre, quat_fraction(turn, fraction));
    part.position = vec3_along(part.position, left_over, fraction);
    return part;
}

LANE_FUNCTION void fade_by_weight(aiming *self) {
    mask partial = self->weight < 1.0F;
    if (!mask_any(partial)) {
        return;
    }
    // The body has already turned by its own fraction. Blending from before that keeps the whole in proportion.
    self->weapon =
        rigid_select(partial, blend_about(self->original, self->weapon, self->pivot, self->weight), self->weapon);
    quat by_body = quat_change(self->original.rotation, self->animated.rotation);
    quat carry = quat_change(by_body, quat_fraction(quat_mul(self->carry, by_body), self->weight));
    self->carry = quat_select(partial, carry, self->carry);
}

#endif
