// Pivot: the one rotation that puts the bore through the target, with its clamp and its spring.
#ifndef BORE_AIM_WEAPON_PIVOT_H
#define BORE_AIM_WEAPON_PIVOT_H

#include "runtime/aim/aiming.h"

LANE_INLINE lane soft_limit(lane size, float limit, float margin) {
    return lane_soft_cap(size, lane_of(limit > margin ? limit - margin : 0), lane_of(limit));
}

LANE_INLINE lane soft_range(lane angle, float min, float max, float margin) {
    return lane_select(angle < 0.0F, -soft_limit(-angle, -min, margin), soft_limit(angle, max, margin));
}

LANE_FUNCTION quat clamp_to_cone(const bore_pivot_plan *plan, quat turn, mask *clamped) {
    vec3 rotation = quat_to_rotation_vector(turn);
    lane angle = vec3_length(rotation);
    lane allowed = soft_limit(angle, plan->cone, plan->soft_margin);
    *clamped = allowed < angle;
    return quat_about(vec3_normalize(rotation), allowed);
}

/// The ranges are measured from the bore before it turns, with the first pivot's up axis.
LANE_FUNCTION quat ranges_frame(const aiming *self) {
    const bore_pivot_plan *plan = &self->aim->pivot;
    vec3 up = plan->frame == BORE_NO_SLOT ? vec3_of(self->aim->axes.up)
                                          : placed_direction(&self->body.slots[plan->frame], vec3_of(plan->frame_up));
    return quat_looking(quat_forward(self->unturned), up);
}

LANE_FUNCTION quat clamp_to_ranges(const aiming *self, quat turn, mask *clamped) {
    const float rounding = 2e-6F; // So that a range of 0 isn't reported for an angle that is 0 but for rounding.
    const bore_pivot_plan *plan = &self->aim->pivot;
    float handedness = self->aim->axes.handedness;
    quat frame = ranges_frame(self);
    angles wanted = pointing_angles(handedness, quat_mul(quat_inverse(frame), quat_mul(turn, frame)));
    angles allowed = {
        soft_range(wanted.yaw, plan->min.yaw, plan->max.yaw, plan->soft_margin),
        soft_range(wanted.pitch, plan->min.pitch, plan->max.pitch, plan->soft_margin),
        soft_range(wanted.roll, plan->min.roll, plan->max.roll, plan->soft_margin),
    };
    *clamped = (lane_abs(allowed.yaw - wanted.yaw) > rounding) | (lane_abs(allowed.pitch - wanted.pitch) > rounding) |
               (lane_abs(allowed.roll - wanted.roll) > rounding);
    return quat_mul(quat_mul(frame, pointing_turn(handedness, allowed)), quat_inverse(frame));
}

LANE_FUNCTION quat clamp_turn(aiming *self, quat turn) {
    const bore_pivot_plan *plan = &self->aim->pivot;
    self->unturned = self->weapon.rotation;
    if (plan->clamp == BORE_CLAMP_CONE && !mask_any(quat_w(turn) <= plan->free_w)) {
        return turn;
    }
    mask clamped;
    quat allowed =
        plan->clamp == BORE_CLAMP_CONE ? clamp_to_cone(plan, turn, &clamped) : clamp_to_ranges(self, turn, &clamped);
    raise_flag(self, clamped, BORE_AIM_CLAMPED);
    return quat_select(clamped, allowed, turn);
}

/// Keeps the rotation near the last update's, where geometry alone would let it jump.
LANE_INLINE quat continue_turn(aiming *self, level_turn level, vec3 axis) {
    mask running = is_running(self, STATE_PIVOT);
    quat previous = quat_select(running, state_quat(&self->io, STATE_PIVOT), quat_identity());
    quat turn = level.rotation;
    self->roll_lagging = running & (level.near_seam | self->roll_lagging);
    if (mask_any(self->roll_lagging)) {
        turn = limit_roll(turn, previous, axis, self->io.dt_s, &self->roll_lagging);
    }
    turn = keep_side(turn, previous);
    set_state_quat(&self->io, STATE_PIVOT, turn);
    return turn;
}

LANE_FUNCTION void turn_about_pivot(aiming *self) {
    const bore_pivot_plan *plan = &self->aim->pivot;
    if (!plan->enabled) {
        return;
    }
    swing hit = swing_to_hit(ray_of(self->weapon), self->pivot, self->aim_point);
    raise_flag(self, hit.too_close, BORE_AIM_TOO_CLOSE);
    quat turn = continue_turn(self, level_turn_between(hit.from, hit.to, vec3_of(self->aim->axes.up)), hit.to);
    if (plan->clamp != BORE_CLAMP_NONE) {
        turn = clamp_turn(self, turn);
    }
    if (plan->half_life_s > 0) {
        turn = smooth_turn(self, turn, STATE_PIVOT_SPRING, plan->half_life_s);
    }
    self->weapon = rigid_turned(self->weapon, self->pivot, turn);
    self->carry = self->aim->pose_override.weight > 0 ? quat_mul(turn, self->carry) : turn;
}

#endif
