// Body clearance: advances the weapon along its aim, as little as it can, until no contact point is inside a shape.
//
// Each pair of a point and a shape forbids one stretch of advances. The least advance is 0, or else the far end of the
// run of overlapping stretches that covers 0.
#ifndef BORE_AIM_CLEARANCE_H
#define BORE_AIM_CLEARANCE_H

#include "aim/crossing.h"
#include "aim/sights.h"

/// Lists the stretches that forbid some advance for any character, and returns how many there are.
LANE_FUNCTION int find_crossings(const aiming *self, rigid weapon, vec3 direction, crossing *found) {
    const bore_clearance_plan *plan = &self->aim->clearance;
    vec3 contacts[BORE_MAX_CONTACTS];
    for (int32_t i = 0; i < plan->contact_count; i++) {
        contacts[i] = rigid_point(weapon, vec3_of(plan->contacts[i]));
    }
    int count = 0;
    for (const bore_shape *shape = plan->body.at; shape < plan->body.at + plan->body.count; shape++) {
        const placed *joint = &self->body.slots[shape->slot];
        lane size = lane_abs(joint->scale);
        lane per_scale = 1.0F / joint->scale;
        vec3 local_direction =
            vec3_scale(quat_unrotate(joint->rotation, direction), lane_flip(lane_of(1), joint->scale));
        for (int32_t i = 0; i < plan->contact_count; i++) {
            vec3 local = vec3_scale(quat_unrotate(joint->rotation, vec3_sub(contacts[i], joint->position)), per_scale);
            crossing inside = cross_shape(&plan->body, shape, (ray){local, local_direction});
            found[count] = (crossing){inside.enter * size, inside.leave * size};
            count += mask_any((found[count].enter < found[count].leave) & (found[count].leave > 0.0F));
        }
    }
    return count;
}

LANE_INLINE lane least_advance(const crossing *forbidden, int count) {
    lane advance = lane_of(0);
    for (bool moved = true; moved;) { // Each stretch can move it only once.
        moved = false;
        for (int i = 0; i < count; i++) {
            mask inside = (forbidden[i].enter < advance) & (advance < forbidden[i].leave);
            advance = lane_select(inside, forbidden[i].leave, advance);
            moved |= mask_any(inside);
        }
    }
    return advance;
}

/// Converging comes later, and swings the stock by an angle that depends a little on the push itself. Each round takes
/// that angle from the last round's push, of which at most `allowed` will be made. A character keeps the push at which
/// it settled, however long the others in its group take.
LANE_FUNCTION lane least_push(const aiming *self, vec3 direction, lane allowed) {
    crossing forbidden[BORE_MAX_SHAPES * BORE_MAX_CONTACTS];
    if (!any_converges(self)) {
        return least_advance(forbidden, find_crossings(self, self->weapon, direction, forbidden));
    }
    const int max_rounds = 10;
    const float close = 2e-6F * self->aim->axes.units_per_metre;
    lane push = lane_of(0);
    lane previous = push;
    mask moving = push == 0.0F;
    for (int round = 0; round < max_rounds && mask_any(moving); round++) {
        rigid weapon = converged_on(self, vec3_along(pointed_at(self), direction, -lane_min(push, allowed)));
        lane next = least_advance(forbidden, find_crossings(self, weapon, direction, forbidden));
        previous = push;
        push = lane_select(moving, next, push);
        moving = lane_abs(push - previous) > close;
    }
    // A point that grazes a shape can be inside it at one angle and outside at the next. The longer push passes it.
    return lane_select(moving, lane_max(push, previous), push);
}

LANE_FUNCTION lane smooth_push(aiming *self, lane push) {
    const float snap = 1e-5F * self->aim->axes.units_per_metre;
    lane4 last = state_quad(&self->io, STATE_CLEARANCE);
    spring_step step = spring_step_of(self->aim->clearance.half_life_s, self->io.dt_s);
    spring now = spring_follow((spring){last.a, last.b}, is_running(self, STATE_CLEARANCE), push, step, snap);
    set_state_quad(&self->io, STATE_CLEARANCE, (lane4){now.value, now.velocity, lane_of(0), lane_of(0)});
    raise_flag(self, now.value < push, BORE_AIM_SETTLING);
    return now.value;
}

LANE_FUNCTION void clear_body(aiming *self) {
    const bore_clearance_plan *plan = &self->aim->clearance;
    if (plan->weight == 0) {
        return;
    }
    lane weight = input_weight(self, offsetof(bore_aim_input, clearance)) * plan->weight;
    vec3 direction = aim_line(self, self->weapon).direction;
    lane spare = lane_at_least(self->room - vec3_dot(vec3_sub(self->weapon.position, self->pivot), direction), 0);
    lane allowed = lane_at_most(spare, plan->max_push);
    self->push = least_push(self, direction, allowed);

    lane push = lane_at_most(self->push, plan->max_push) * weight;
    if (plan->half_life_s > 0) {
        push = smooth_push(self, push);
    }
    push = lane_min(push, spare);
    raise_flag(self, (weight > 0.0F) & (self->push > allowed), BORE_AIM_PUSH_CAPPED);
    raise_flag(self, push > 0.0F, BORE_AIM_PUSHED);
    slide_weapon(self, push > 0.0F, direction, push);
}

#endif
