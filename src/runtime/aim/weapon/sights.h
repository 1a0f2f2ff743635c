// Sights: brings the eye, the rear sight, the front sight and the target into line.
//
// The rear sight moves onto the line from eye to target, and the weapon turns about it. On the way there, a line
// between the bore and the sight line is kept on the target, so the aim never wanders during the blend.
#ifndef BORE_AIM_WEAPON_SIGHTS_H
#define BORE_AIM_WEAPON_SIGHTS_H

#include "runtime/aim/aiming.h"

/// Comes before anything turns or retreats.
LANE_FUNCTION void measure_relief(aiming *self) {
    const bore_sights_plan *plan = &self->aim->sights;
    if (!plan->enabled) {
        return;
    }
    self->relief = lane_of(plan->eye_relief);
    if (plan->eye_relief == 0) {
        vec3 eye = rigid_local(self->weapon, self->eye);
        self->relief = vec3_dot(vec3_sub(vec3_of(plan->rear), eye), vec3_of(plan->direction));
    }
}

/// Where the rear sight belongs. It draws back with the weapon, and stays short of a near target.
LANE_INLINE vec3 rear_sight_goal(const aiming *self) {
    const bore_sights_plan *plan = &self->aim->sights;
    vec3 direction = vec3_normalize_or(vec3_sub(self->aim_point, self->eye), quat_forward(self->weapon.rotation));
    lane farthest = self->room + vec3_dot(vec3_sub(self->pivot, self->eye), direction) + plan->rear.x;
    lane relief = lane_min(self->relief, lane_max(farthest, self->relief - self->retreat));
    return vec3_along(self->eye, direction, lane_at_least(relief, plan->least_relief));
}

LANE_FUNCTION void line_up_sights(aiming *self) {
    const bore_sights_plan *plan = &self->aim->sights;
    if (!plan->enabled) {
        return;
    }
    lane weight = input_weight(self, offsetof(bore_aim_input, sights));
    mask sighted = weight > 0.0F;
    if (!mask_any(sighted) && plan->half_life_s == 0) {
        return;
    }
    vec3 point = vec3_lerp(pointed_at(self), self->aim_point, weight);
    vec3 rear = rigid_point(self->weapon, vec3_of(plan->rear));
    vec3 shift = vec3_scale(vec3_sub(rear_sight_goal(self), rear), weight);
    rigid moved = {vec3_add(self->weapon.position, shift), self->weapon.rotation};
    rear = vec3_add(rear, shift);

    self->sighted = self->by_sights = weight;
    swing hit = swing_to_hit(aim_line(self, moved), rear, point);
    quat turn = quat_select(sighted, quat_between(hit.from, hit.to), quat_identity());
    raise_flag(self, sighted & hit.too_close, BORE_AIM_TOO_CLOSE);
    if (plan->half_life_s > 0) {
        turn = smooth_turn(self, turn, STATE_SIGHTS_SPRING, plan->half_life_s);
    }
    mask changed = sighted | vec3_differs(quat_vector(turn), vec3_zero());
    self->weapon = rigid_select(changed, rigid_turned(moved, rear, turn), self->weapon);
}

/// The weapon, tipped about its front sight where it is sighted, until the bore passes through `point`.
LANE_FUNCTION rigid converged_on(const aiming *self, vec3 point) {
    vec3 front = rigid_point(self->weapon, vec3_of(self->aim->sights.front));
    swing hit = swing_to_hit(ray_of(self->weapon), front, point);
    return rigid_select(self->sighted > 0.0F, rigid_turned(self->weapon, front, quat_between(hit.from, hit.to)),
                        self->weapon);
}

LANE_INLINE bool any_converges(const aiming *self) {
    return self->aim->sights.converge && mask_any(self->sighted > 0.0F);
}

/// Hands the job of hitting back to the bore. It comes after the stages that roll about the sight line or slide along
/// it.
LANE_FUNCTION void converge_bore(aiming *self) {
    if (any_converges(self)) {
        self->weapon = converged_on(self, pointed_at(self));
        self->by_sights = lane_of(0);
    }
}

/// How far the sights are from the line from eye to target; of converged ones, the front sight alone.
LANE_FUNCTION lane judge_sights(aiming *self, rigid weapon) {
    const bore_sights_plan *plan = &self->aim->sights;
    mask sighted = self->sighted > 0.0F;
    if (!mask_any(sighted)) {
        return lane_of(0);
    }
    vec3 direction = vec3_normalize(vec3_sub(self->target, self->eye));
    vec3 front = vec3_sub(rigid_point(weapon, vec3_of(plan->front)), self->eye);
    vec3 rear = vec3_sub(rigid_point(weapon, vec3_of(plan->converge ? plan->front : plan->rear)), self->eye);
    lane error = lane_max(vec3_length(vec3_cross(front, direction)), vec3_length(vec3_cross(rear, direction)));

    float allowed = (1 - GOOD_ENOUGH) * HAND_TOLERANCE_M * self->aim->axes.units_per_metre;
    mask explained = (self->flags & (BORE_AIM_LIMITS | BORE_AIM_LOCKED)) != 0;
    raise_flag(self, (self->sighted == 1.0F) & (error > allowed) & mask_not(explained), BORE_AIM_OFF_SIGHTS);
    return lane_select(sighted, error, lane_of(0));
}

#endif
