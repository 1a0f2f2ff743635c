// Motion layers: sums them, and moves the aimed weapon by the sum, about its first grip.
//
// They come after reach has settled the aimed muzzle, so nothing that they do can change it.
#ifndef BORE_AIM_MOTION_MOTION_H
#define BORE_AIM_MOTION_MOTION_H

#include "runtime/aim/motion/bob.h"
#include "runtime/aim/motion/dip.h"
#include "runtime/aim/motion/kick.h"
#include "runtime/aim/motion/lag.h"
#include "runtime/aim/motion/sway.h"

LANE_FUNCTION void displace_weapon(aiming *self, const displacement *sum) {
    const bore_axes *axes = &self->aim->axes;
    self->in_motion =
        (vec3_differs(sum->offset_m, vec3_zero()) | vec3_differs(sum->angles_deg, vec3_zero())) & (self->weight > 0.0F);
    raise_flag(self, self->in_motion, BORE_AIM_IN_MOTION);

    vec3 radians = vec3_scale(sum->angles_deg, self->weight * RADIANS_PER_DEGREE);
    vec3 offset = pointing_vector(axes->handedness, vec3_scale(sum->offset_m, self->weight * axes->units_per_metre));
    quat turn = pointing_turn(axes->handedness, (angles){radians.x, radians.y, radians.z});
    vec3 centre = vec3_of(self->aim->motion.centre);
    rigid moved = {vec3_add(offset, vec3_sub(centre, quat_rotate(turn, centre))), turn};
    self->aimed = self->weapon;
    self->weapon = rigid_select(self->in_motion, rigid_after(self->weapon, moved), self->weapon);
}

LANE_FUNCTION void add_motion(aiming *self) {
    const bore_motion_plan *plan = &self->aim->motion;
    if (!plan->kick && !plan->bob && !plan->sway && !plan->dip && !plan->lag) {
        return;
    }
    displacement sum = {vec3_zero(), vec3_zero()};
    if (plan->kick) {
        add_kick(self, &sum);
    }
    if (plan->bob) {
        add_bob(self, &sum);
    }
    if (plan->sway) {
        add_sway(self, &sum);
    }
    if (plan->dip) {
        add_dip(self, &sum);
    }
    if (plan->lag) {
        add_lag(self, &sum);
    }
    displace_weapon(self, &sum);
}

#endif
