// Corrects for non-uniform scale, under which a turned joint doesn't carry its children quite rigidly.
//
// The written pose is read back exactly, and the arms make up the difference from what was meant. What that leaves is
// the square of a small error, so export noise is gone after one round. Gross scale may never converge, and is flagged.
#ifndef BORE_AIM_UNEVEN_H
#define BORE_AIM_UNEVEN_H

#include "aim/arms.h"
#include "aim/pose_read.h"
#include "aim/pose_write.h"
#include "aim/reach.h"

/// Reads the poses back into `animated`, fills in how far each hand is from its hold, and returns the worst error as a
/// fraction of the promised accuracy.
LANE_FUNCTION lane read_back(aiming *self, rigid meant, vec3 point, vec3 origin, lane slips[BORE_MAX_ARMS]) {
    const bore_aim *aim = self->aim;
    joints_read(&self->body);
    joints_measure_from(&self->body, origin); // The joint that they are measured from may have moved.
    self->animated = joints_ray(&self->body);

    float per_tolerance = 1 / (HAND_TOLERANCE_M * aim->axes.units_per_metre);
    ray bore = ray_of(self->animated);
    lane worst = vec3_angle(bore.direction, vec3_sub(point, bore.origin)) / AIM_TOLERANCE;
    if (aim->carry != BORE_CARRIED_BY_ARM) {
        worst = lane_max(worst, vec3_distance(bore.origin, meant.position) * per_tolerance);
    }
    for (int32_t i = 0; i < aim->arm_count; i++) {
        hold *hand = &self->holds[i];
        vec3 on_weapon = rigid_local(self->animated, joints_position(&self->body, aim->arms[i].limb.end));
        slips[i] = vec3_distance(on_weapon, hand->on_weapon);
        worst = lane_max(worst, slips[i] * per_tolerance);
        hand->shape = limb_measure(&self->body, &aim->arms[i].limb);
    }
    return worst;
}

LANE_FUNCTION void correct_once(aiming *self, rigid meant, vec3 point, mask chosen) {
    const bore_aim *aim = self->aim;
    self->weapon = meant;
    self->carry = quat_identity();
    if (aim->carry == BORE_CARRIED_BY_ARM) {
        pin_to_shoulder(self, point);
    }
    vec3 owner_hold = vec3_zero();
    if (aim->carry == BORE_CARRIED_IN_HAND) { // Whatever the scale did to the owner's grip, no joint can undo it.
        owner_hold = self->holds[0].on_weapon;
        self->holds[0].on_weapon = rigid_local(self->animated, joints_position(&self->body, aim->arms[0].limb.end));
    }
    move_arms(self, true);
    if (aim->carry == BORE_CARRIED_IN_HAND) {
        self->holds[0].on_weapon = owner_hold;
    }
    joints_write(&self->body, mask_to_set(chosen & joints_are_finite(&self->body)) & self->io.present);
}

/// Follows joints_write for the characters in `uneven`. Leaves `weapon` and the hands' drift as they really are.
LANE_RARE void correct_uneven_scale(aiming *self, mask uneven) {
    const bore_aim *aim = self->aim;
    rigid animated = self->animated;
    rigid meant = self->weapon;
    vec3 point = pointed_at(self);
    vec3 origin = self->body.origin;
    lane_int flags = self->flags;
    for (int32_t i = 0; i < aim->arm_count; i++) {
        self->holds[i].on_weapon = rigid_local(meant, joints_position(&self->body, aim->arms[i].limb.end));
        self->holds[i].share = lane_of(1);
    }

    lane slips[BORE_MAX_ARMS];
    lane worst = read_back(self, meant, point, origin, slips);
    for (int round = 0; round < CORRECTION_ROUNDS && mask_any(uneven & (worst > GOOD_ENOUGH)); round++) {
        correct_once(self, meant, point, uneven & (worst > GOOD_ENOUGH));
        worst = read_back(self, meant, point, origin, slips);
    }

    self->flags = flags;
    self->weapon = rigid_select(uneven, self->animated, meant);
    self->animated = animated;
    for (int32_t i = 0; i < aim->arm_count; i++) {
        self->holds[i].drift = lane_select(uneven, self->holds[i].drift + slips[i], self->holds[i].drift);
    }
    raise_flag(self, uneven & mask_not(worst < 1.0F - GOOD_ENOUGH), BORE_AIM_UNEVEN_SCALE);
}

#endif
