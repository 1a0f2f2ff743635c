// Body clearance: advances the weapon along its aim, as little as it can, until no contact point is inside a shape.
//
// Each pair of a point and a shape forbids one stretch of advances. The least advance is 0, or else the far end of the
// run of overlapping stretches that covers 0. So it jumps, by the length of a stretch, when a point enters a shape
// from the side or behind, or when a gap between two stretches closes. Any rule without that jump must either push a
// weapon that touches nothing or leave a point inside, so the push is made continuous in time instead.
#ifndef BORE_AIM_CLEARANCE_CLEARANCE_H
#define BORE_AIM_CLEARANCE_CLEARANCE_H

#include "runtime/aim/clearance/crossing.h"
#include "runtime/aim/clearance/solids.h"
#include "runtime/aim/weapon/sights.h"

typedef struct bore_clearance_plan {
    float weight, max_push, half_life_s, give;
    int32_t contact_count;
    bore_vec3 contacts[BORE_MAX_CONTACTS]; ///< In the muzzle's coordinates.
    bore_solid_gun gun;
    bore_shapes body;
} bore_clearance_plan;

typedef struct clearance_state {
    spring push;
    lane goal; ///< Of that spring, before the weight.
    lane spare;
} clearance_state;

void bore_compile_clearance(bore_aim_builder *builder, bore_clearance_plan *plan);

/// Lists the stretches that forbid some advance for any character, and returns how many there are.
LANE_FUNCTION int find_crossings(const bore_clearance_plan *plan, const body_pose *body, rigid muzzle, vec3 direction,
                                 crossing *found) {
    vec3 contacts[BORE_MAX_CONTACTS];
    for (int32_t i = 0; i < plan->contact_count; i++) {
        contacts[i] = rigid_point(muzzle, vec3_of(plan->contacts[i]));
    }
    int count = 0;
    for (const bore_shape *shape = plan->body.at; shape < plan->body.at + plan->body.count; shape++) {
        const placed *joint = &body->joints->slots[shape->slot];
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

/// The first free place at or past `advance`.
LANE_INLINE lane least_advance(const crossing *forbidden, int count, lane advance) {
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
///
/// A point that grazes a shape can be inside it at one angle and outside at the next, for ever. So the later rounds go
/// on from the last push instead of from 0, and stop at one that is free at its own angle.
LANE_FUNCTION lane least_push(aim_context *context, const bore_clearance_plan *plan, const body_pose *body,
                              const weapon_pose *weapon, vec3 direction, lane allowed) {
    const int rounds_from_zero = 10, max_rounds = 30;
    const float close = 2e-6F * context->rig->axes.units_per_metre;
    crossing forbidden[BORE_MAX_SHAPES * BORE_MAX_CONTACTS];
    bool converges = any_converges(context, weapon);
    lane push = lane_of(0);
    mask moving = push == 0.0F;
    for (int round = 0; round < max_rounds && mask_any(moving); round++) {
        rigid muzzle = converges ? converged_on(weapon, vec3_along(pointed_at(context->rig, weapon), direction,
                                                                   -lane_min(push, allowed)))
                                 : weapon->muzzle;
        int count = find_crossings(plan, body, muzzle, direction, forbidden);
        lane next = least_advance(forbidden, count, round < rounds_from_zero ? lane_of(0) : push);
        if (!converges) {
            return next;
        }
        lane previous = push;
        push = lane_select(moving, next, push);
        moving = lane_abs(push - previous) > close;
    }
    raise_flag(context, moving, BORE_AIM_PUSH_CAPPED);
    return push;
}

/// The angle by which the pivot has turned the weapon against the body since the last update.
LANE_INLINE lane swing_since_last(const weapon_pose *weapon) {
    quat change = quat_change(weapon->last_pivot_turn, weapon->pivot_turn);
    return 2.0F * vec3_length(quat_vector(change));
}

/// A spring alone takes a jump in the same time whatever its size, which snaps an elbow. So the spring's goal moves no
/// faster than a stock that swings against the chest would need, plus a drift that carries it across a jump.
LANE_FUNCTION lane smooth_push(aim_context *context, const bore_clearance_plan *plan, clearance_state *state,
                               const weapon_pose *weapon, lane needed, lane weight) {
    const float lever_m = 0.2F;                 // From the pivot to a stock.
    const float drift_per_half_life_m = 0.007F; // By default, about 100 degrees a second in an outstretched elbow.
    const float metre = context->rig->axes.units_per_metre;
    spring_step step = spring_step_of(plan->half_life_s, context->io.dt_s);
    mask fresh = RECALL(context, *state);

    lane goal = needed;
    float drift = drift_per_half_life_m * metre * context->io.dt_s / plan->half_life_s;
    mask sudden = fresh & (lane_abs(needed - state->goal) > drift);
    if (mask_any(sudden)) {
        lane most = swing_since_last(weapon) * (lever_m * metre) + drift;
        lane from = lane_clamp(state->goal, lane_of(0), lane_of(plan->max_push)); // After a change of solver.
        goal = lane_select(sudden, lane_clamp(needed, from - most, from + most), needed);
    }
    state->push = spring_follow(state->push, fresh, goal * weight, step, 1e-5F * metre);
    state->goal = goal;
    raise_flag(context, state->push.value != needed * weight,
               BORE_AIM_SETTLING); // Coming back, it may cross a shape too.
    return state->push.value;
}

LANE_FUNCTION void clear_body(aim_context *context, const bore_clearance_plan *plan, clearance_state *state,
                              const body_pose *body, weapon_pose *weapon) {
    if (plan->weight == 0 || plan->contact_count == 0) {
        return;
    }
    lane weight = lane_saturate(INPUT(context, clearance)) * plan->weight;
    vec3 direction = aim_line(&weapon->sight, weapon->by_sights, weapon->muzzle).direction;
    lane spare =
        lane_at_least(weapon->room - vec3_dot(vec3_sub(weapon->muzzle.position, body->turned.pivot), direction), 0);
    lane allowed = lane_at_most(spare, plan->max_push);
    weapon->push = least_push(context, plan, body, weapon, direction, allowed);

    lane needed = lane_at_most(weapon->push, plan->max_push);
    lane push = lane_min(
        plan->half_life_s > 0 ? smooth_push(context, plan, state, weapon, needed, weight) : needed * weight, spare);
    raise_flag(context, (weight > 0.0F) & (weapon->push > allowed), BORE_AIM_PUSH_CAPPED);
    raise_flag(context, push > 0.0F, BORE_AIM_PUSHED);
    slide_weapon(weapon, push > 0.0F, direction, push);
}

/// Returns whether the last round still met a ball inside.
LANE_INLINE bool leave_in_rounds(const bore_clearance_plan *plan, const body_pose *body, int rounds, freeing *pass) {
    bool inside = true;
    for (int round = 0; round < rounds && inside; round++) {
        inside = mask_any(leave_shapes(&plan->gun, &plan->body, body->joints->slots, pass) > 0.0F);
    }
    return inside;
}

LANE_INLINE lane weight_of_solids(aim_context *context, const bore_clearance_plan *plan, const aim_intent *intent) {
    return lane_saturate(INPUT(context, clearance)) * intent->weight * plan->weight;
}

/// A crouching thigh lies across the gun, and the whole way round the knee is farther than the arms reach. So a leg
/// moves the gun only so far, and less when that is into the cheek. `pass` has had one round, which `met` a leg.
LANE_FUNCTION void give_way_to_legs(const aim_context *context, const bore_clearance_plan *plan, const body_pose *body,
                                    const weapon_pose *weapon, mask met, freeing *pass) {
    const float most_m = 0.2F, most_sighted_m = 0.02F, eased_from = 0.5F;
    leave_in_rounds(plan, body, 1, pass);
    vec3 start = weapon->muzzle.position, shift = vec3_sub(pass->muzzle.position, start);
    lane most =
        lane_lerp(lane_of(most_m), lane_of(most_sighted_m), weapon->sighted) * context->rig->axes.units_per_metre;
    lane whole = vec3_length(shift), made = lane_soft_cap(whole, most * eased_from, most);
    pass->muzzle.position =
        vec3_select(met, vec3_along(start, shift, made / lane_at_least(whole, TINY_SQUARED)), start);
}

/// A pass that has seen to the legs goes on to the other shapes, of which it knows nothing yet.
LANE_INLINE void turn_to_trunk(lane on_rails, freeing *pass) {
    pass->on_rails = on_rails;
    pass->slack = lane_of(0);
    pass->is_free = mask_none();
    pass->only_measures = pass->skips_trunk = false;
    pass->skips_legs = true;
}

/// Moves the weapon until its solids are free, and points it again. A sighted one slides along its sight line, and
/// leaves that only for what then still presses in hard, as a stock never does into a welded cheek.
/// Only the `last` call of an update flags what is still inside. It comes after reach, which outranks a leg.
LANE_FUNCTION void free_solids(aim_context *context, const bore_clearance_plan *plan, const aim_intent *intent,
                               const body_pose *body, bool last, weapon_pose *weapon) {
    const int rounds = 3;
    const float hard = (BORE_GIVES_UNFLAGGED - 2) * plan->give; // The balls are one give smaller already.
    const bore_rig_plan *rig = context->rig;
    const float flagged = hard + plan->give + HAND_TOLERANCE_M * rig->axes.units_per_metre;
    if (plan->weight == 0 || plan->gun.run_count == 0) {
        return;
    }
    freeing pass = {.muzzle = weapon->muzzle,
                    .ahead = aim_line(&weapon->sight, weapon->sighted, weapon->muzzle).direction,
                    .slack = last ? lane_of(flagged) : weapon->sighted * hard,
                    .only_measures = last,
                    .skips_trunk = true};
    mask at_leg = leave_shapes(&plan->gun, &plan->body, body->joints->slots, &pass) > 0.0F;
    if (mask_any(at_leg)) {
        if (last) {
            raise_flag(context, at_leg & (weight_of_solids(context, plan, intent) == 1.0F), BORE_AIM_PUSH_CAPPED);
        } else {
            give_way_to_legs(context, plan, body, weapon, at_leg, &pass);
        }
    }
    turn_to_trunk(weapon->sighted, &pass);
    mask pushed = leave_shapes(&plan->gun, &plan->body, body->joints->slots, &pass) > 0.0F;
    pushed = last ? pushed : pushed | at_leg;
    if (!mask_any(pushed)) {
        return;
    }
    bool may_be_inside = leave_in_rounds(plan, body, rounds - 1, &pass);
    pass.on_rails = lane_of(0);
    pass.slack = lane_smoothstep(intent->sights_kept, 0.9F, 1) * hard; // Sights that a wall has dropped have no line.
    if (may_be_inside) {
        leave_in_rounds(plan, body, rounds, &pass);
    }
    lane weight = weight_of_solids(context, plan, intent);
    vec3 shift = vec3_sub(pass.muzzle.position, weapon->muzzle.position);
    lane whole = vec3_length(shift), push = lane_at_least(whole - weapon->push_withheld, 0);
    lane made = weight * lane_at_most(push, plan->max_push);
    shift = vec3_scale(shift, made / lane_at_least(whole, TINY_SQUARED));
    weapon->push += push;
    weapon->push_withheld += push - made;
    pushed = pushed & (weight > 0.0F);
    raise_flag(context, pushed, BORE_AIM_PUSHED);

    rigid moved = {vec3_add(weapon->muzzle.position, shift), weapon->muzzle.rotation};
    vec3 centre = vec3_lerp(vec3_of(plan->gun.runs[0].box.centre), weapon->sight.front, weapon->sighted);
    point_again(context, weapon, moved, rigid_point(moved, centre), pointed_at(rig, weapon), pushed);
    if (last) {
        pass = (freeing){.muzzle = weapon->muzzle,
                         .ahead = pass.ahead,
                         .slack = lane_of(flagged),
                         .only_measures = true,
                         .is_free = mask_not(pushed)};
        lane left = leave_shapes(&plan->gun, &plan->body, body->joints->slots, &pass);
        raise_flag(context, (weight == 1.0F) & (left > 0.0F), BORE_AIM_PUSH_CAPPED);
    }
}

/// Reach may have drawn the weapon back from `before`, into the body. Clearance has the last word.
LANE_FUNCTION void clear_after_reach(aim_context *context, const bore_clearance_plan *plan, const aim_intent *intent,
                                     const body_pose *body, vec3 before, weapon_pose *weapon) {
    if (plan->weight > 0 && plan->contact_count > 0) {
        vec3 direction = aim_line(&weapon->sight, weapon->sighted, weapon->muzzle).direction;
        lane drawn_back = vec3_dot(vec3_sub(before, weapon->muzzle.position), direction);
        if (mask_any(drawn_back > 0.0F)) {
            crossing forbidden[BORE_MAX_SHAPES * BORE_MAX_CONTACTS];
            lane needed =
                least_advance(forbidden, find_crossings(plan, body, weapon->muzzle, direction, forbidden), lane_of(0));
            lane push =
                lane_min(needed, drawn_back) * lane_saturate(INPUT(context, clearance)) * intent->weight * plan->weight;
            rigid moved = {vec3_along(weapon->muzzle.position, direction, push), weapon->muzzle.rotation};
            point_again(context, weapon, moved, rigid_point(moved, weapon->sight.front),
                        pointed_at(context->rig, weapon), push > 0.0F);
            raise_flag(context, push > 0.0F, BORE_AIM_PUSHED);
        }
    }
    free_solids(context, plan, intent, body, true, weapon);
}

#endif
