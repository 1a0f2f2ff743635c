// Corrects for non-uniform scale, under which a turned joint doesn't carry its children quite rigidly.
//
// The written pose is read back exactly, and the arms make up the difference from what was meant. What that leaves is
// the square of a small error, so export noise is gone after one round. Gross scale may never converge, and is flagged.
#ifndef BORE_AIM_LIMBS_UNEVEN_H
#define BORE_AIM_LIMBS_UNEVEN_H

#include "runtime/aim/limbs/arms.h"
#include "runtime/aim/weapon/reach.h"
#include "runtime/batch/pose_read.h"
#include "runtime/batch/pose_write.h"

/// What the first solve meant, and how far the written pose is from it. Errors are fractions of the promised accuracy.
typedef struct correction {
    rigid weapon;
    vec3 point; ///< What the weapon points at.
    vec3 origin;
    vec3 grips[BORE_MAX_ARMS]; ///< In the coordinates of the muzzle's joint, so that they shear as the gun's mesh does.
    lane slips[BORE_MAX_ARMS];
    lane miss;  ///< Of the aim or a hand.
    lane error; ///< Of those, or of the muzzle's position.
} correction;

LANE_FUNCTION void remember_intent(aiming *self, correction *meant) {
    meant->weapon = self->weapon;
    meant->point = pointed_at(self);
    meant->origin = self->body.origin;
    for (int32_t i = 0; i < self->aim->arm_count; i++) {
        hold *hand = &self->holds[i];
        hand->on_weapon = rigid_local(self->weapon, joints_position(&self->body, self->aim->arms[i].limb.end));
        hand->share = lane_of(1);
        meant->grips[i] = basis_local(&self->body.ray_basis, quat_rotate(self->original.rotation, hand->on_weapon));
    }
}

/// Reads the written poses back into `animated` and the holds, and measures them.
LANE_FUNCTION void read_back(aiming *self, correction *meant) {
    const bore_aim *aim = self->aim;
    joints_read(&self->body);
    joints_measure_from(&self->body, meant->origin); // The joint that they are measured from may have moved.
    self->animated = joints_ray(&self->body);

    float per_tolerance = 1 / (HAND_TOLERANCE_M * aim->axes.units_per_metre);
    ray line = aim_line(self, self->animated);
    meant->miss = vec3_angle(line.direction, vec3_sub(meant->point, line.origin)) / AIM_TOLERANCE;
    for (int32_t i = 0; i < aim->arm_count; i++) {
        hold *hand = &self->holds[i];
        vec3 grip = quat_unrotate(self->animated.rotation, basis_vector(&self->body.ray_basis, meant->grips[i]));
        hand->on_weapon = vec3_select(vec3_is_finite(grip), grip, hand->on_weapon);
        hand->shape = limb_measure(&self->body, &aim->arms[i].limb);
        meant->slips[i] = vec3_distance(rigid_point(self->animated, hand->on_weapon),
                                        joints_position(&self->body, aim->arms[i].limb.end));
        meant->miss = lane_max(meant->miss, meant->slips[i] * per_tolerance);
    }
    lane displaced = vec3_distance(self->animated.position, meant->weapon.position) * per_tolerance;
    meant->error = aim->carry == BORE_CARRIED_BY_ARM ? meant->miss : lane_max(meant->miss, displaced);
}

LANE_FUNCTION void correct_once(aiming *self, const correction *meant, mask chosen) {
    self->weapon = meant->weapon;
    self->carry = quat_identity();
    if (self->aim->carry == BORE_CARRIED_BY_ARM) {
        pin_to_shoulder(self, meant->point, chosen);
    }
    move_arms(self, true);
    joints_write(&self->body, mask_to_set(chosen & joints_are_finite(&self->body)) & self->io.present);
}

/// Follows joints_write for the characters in `uneven`. Leaves `weapon` and the hands' drift as they really are.
LANE_RARE void correct_uneven_scale(aiming *self, mask uneven) {
    rigid animated = self->animated;
    lane_int flags = self->flags;
    correction meant;
    remember_intent(self, &meant);
    read_back(self, &meant);
    for (int round = 0; round < CORRECTION_ROUNDS && mask_any(uneven & (meant.error > GOOD_ENOUGH)); round++) {
        correct_once(self, &meant, uneven & (meant.error > GOOD_ENOUGH));
        read_back(self, &meant);
    }

    // A scale in the billions overflows in the reading. The result then says what was meant, and flags it.
    mask measured = uneven & vec3_is_finite(self->animated.position);
    self->weapon = rigid_select(measured, self->animated, meant.weapon);
    if (self->aim->uses_eye) {
        vec3 eye = self->eye;
        find_eye(self);
        self->eye = vec3_select(measured, self->eye, eye);
    }
    self->animated = animated;
    self->flags = flags;
    for (int32_t i = 0; i < self->aim->arm_count; i++) {
        self->holds[i].drift = lane_select(measured, self->holds[i].drift + meant.slips[i], self->holds[i].drift);
    }
    raise_flag(self, uneven & mask_not(measured & (meant.miss < 1.0F - 2 * GOOD_ENOUGH)), BORE_AIM_UNEVEN_SCALE);
}

#endif
