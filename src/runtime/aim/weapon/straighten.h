// Straighten: rolls the weapon about its bore, or its sight line, until its up axis is as near as it can be to an up
// vector. It fades out where roll has no meaning, with the bore near that vector, and where it would flip, upside down.
#ifndef BORE_AIM_WEAPON_STRAIGHTEN_H
#define BORE_AIM_WEAPON_STRAIGHTEN_H

#include "runtime/aim/aiming.h"

LANE_FUNCTION void straighten(aiming *self) {
    const float gone_within = 0.035F; // The sine of 2 degrees from the up vector.
    const float full_from = 0.342F;   // The sine of 20.
    const float full_to_roll = 135 * RADIANS_PER_DEGREE;
    const bore_aim *aim = self->aim;
    if (aim->straighten == 0) {
        return;
    }
    lane weight = input_weight(self, offsetof(bore_aim_input, straighten)) * aim->straighten;
    vec3 given = input_vec3_or(&self->io, offsetof(bore_aim_input, up), mask_not(mask_none()), vec3_zero());
    vec3 up = vec3_normalize_or(within_float_range(given), vec3_of(aim->axes.up));

    ray line = aim_line(self, self->weapon);
    vec3 wanted = vec3_reject(up, line.direction);
    vec3 present = quat_up(self->weapon.rotation);
    lane roll = lane_atan2(vec3_dot(vec3_cross(present, wanted), line.direction), vec3_dot(present, wanted));
    roll = taper_behind(roll, full_to_roll) * weight * lane_smoothstep(vec3_length(wanted), gone_within, full_from);
    self->weapon = rigid_turned(self->weapon, line.origin, quat_about(line.direction, roll));
}

#endif
