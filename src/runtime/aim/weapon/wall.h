// Walls: a wall is a plane, and a weapon that can draw back from it no farther turns away from it.
//
// It either tips about the hand, or goes toward a high or a low ready across the body, as far as it must. Which way is
// whichever leaves the wall: up from a floor or a sill, and down along a wall that it already points down at. From one
// ready to the other it passes across the chest, since the way through the aim is the way through the wall.
//
// Where the wall slants toward the support arm, so is the way across the body. There the weapon has a second set of
// readies, which stay on the owner's side. The two sets make a ring about the wall's normal, and the weapon goes round.
#ifndef BORE_AIM_WEAPON_WALL_H
#define BORE_AIM_WEAPON_WALL_H

#include "runtime/aim/frames.h"
#include "runtime/aim/weapon/aim_line.h"

/// In the axes of the torso: the way that the chest faces, and up midway between its own and the waist's.
typedef struct bore_ready_pose {
    bore_vec3 hand; ///< The owner's, from the pivot, in arms' lengths.
    bore_quat rotation;
} bore_ready_pose;

/// The weapon passes through the middle one between the other two.
typedef struct bore_readies {
    bore_ready_pose low, middle, high;
} bore_readies;

typedef struct bore_wall_plan {
    bool enabled, readies;
    float margin;
    float least_room;   ///< Ahead of the pivot, in which the weapon can still aim.
    float usual_side;   ///< 1 for up, -1 for down.
    float toward_level; ///< How much a long gun that points steeply prefers to come back toward the level.
    float owners_side;  ///< 1 for the right, -1 for the left.
    float max_tip, ready_s;
    bore_vec3 outward; ///< Toward that side, in the muzzle's coordinates.
    bore_joint_frame waist, chest;
    bore_readies across, beside;
} bore_wall_plan;

typedef struct wall_state {
    struct {
        lane crowding, sights_dropped, pitch, yaw;
    } near;
    struct {
        lane amount; ///< From 0 on the aim to 1 at the ready. For a weapon that tips, 1 while it does.
        lane side;   ///< From -1 for the low ready to 1 for the high one; 0 on the aim.
        lane beside; ///< From 0 for the readies across the body to 1 for those beside it.
        lane spare;
    } away;
} wall_state;

void bore_compile_wall(bore_aim_builder *builder, bore_wall_plan *plan);

/// Moves toward `goal` at the rate that covers 1 in `ready_s`.
LANE_INLINE lane at_ready_pace(const aim_context *context, const bore_wall_plan *plan, lane last, mask fresh,
                               lane goal) {
    if (plan->ready_s == 0) {
        return goal;
    }
    float step = context->io.dt_s / plan->ready_s;
    return lane_select(fresh, lane_clamp(goal, last - step, last + step), goal);
}

/// Out of the wall, toward a character that aims along `ahead`.
LANE_FUNCTION vec3 read_wall_normal(aim_context *context, mask walled, vec3 ahead) {
    vec3 given = within_float_range(INPUT_VEC3_OR(context, wall_normal, walled, vec3_zero()));
    vec3 normal = vec3_normalize_or(given, vec3_negate(ahead));
    return vec3_scale(normal, lane_select(vec3_dot(normal, ahead) > 0.0F, lane_of(-1), lane_of(1)));
}

typedef struct wall_facing {
    lane yaw, pitch; ///< The way for a body to face it: a yaw from the aim's, and a pitch that is no steeper.
    lane stoop;      ///< How much farther down than that the aim is, as it slides down the wall's face.
} wall_facing;

LANE_FUNCTION wall_facing facing_into_wall(aim_context *context, mask walled, vec3 ahead) {
    const float steepest = 40 * RADIANS_PER_DEGREE, widest = 55 * RADIANS_PER_DEGREE;
    heading aim = heading_of(&context->rig->axes, ahead);
    heading wall = heading_of(&context->rig->axes, vec3_negate(read_wall_normal(context, walled, ahead)));
    lane yaw = taper_behind(lane_wrap_angle(wall.yaw - aim.yaw), PI / 2) * (wall.level * aim.level);
    return (wall_facing){lane_select(walled, lane_clamp(yaw, lane_of(-widest), lane_of(widest)), lane_of(0)),
                         lane_clamp(wall.pitch, lane_clamp(aim.pitch, lane_of(-steepest), lane_of(0)),
                                    lane_clamp(aim.pitch, lane_of(0), lane_of(steepest))),
                         lane_select(walled, lane_at_least(lane_at_most(wall.pitch, 0) - aim.pitch, 0), lane_of(0))};
}

/// As a share of the least room. It is negative where there is room to spare.
LANE_INLINE lane room_lacking(const bore_wall_plan *plan, lane room) {
    return 1.0F - lane_at_most(room, 2 * plan->least_room) / plan->least_room;
}

LANE_INLINE lane crowding_of(const bore_wall_plan *plan, lane room, lane yaw) {
    const float crowded_from = 0.15F, wholly_crowded = 0.6F; // Of the least room.
    const float nearer_per_slant = 2; // For each radian. A slanting wall is nearer than the trace is long.
    lane nearness = room_lacking(plan, room) * (1.0F + nearer_per_slant * lane_abs(yaw));
    return lane_saturate((nearness - crowded_from) / (wholly_crowded - crowded_from));
}

/// An aim that slides down a wall has a long trace, but the body would bow into the wall, so that goes by the room
/// straight ahead. Straightening up lengthens the next trace; going half-way each time keeps that loop from ringing.
LANE_INLINE lane crowding_goal(const bore_wall_plan *plan, lane room, wall_facing facing, lane last, mask fresh) {
    lane on_the_aim = crowding_of(plan, room, facing.yaw);
    lane ahead = crowding_of(plan, room * lane_cos(facing.stoop), facing.yaw);
    return lane_select(ahead > on_the_aim, lane_select(fresh, (ahead + last) * 0.5F, ahead), on_the_aim);
}

/// The chest faces the wall for the sake of the readies across it. For those beside it, it blades toward the open side.
LANE_INLINE lane yaw_to_face(const bore_wall_plan *plan, lane wall_yaw) {
    const float faces_until = 10 * RADIANS_PER_DEGREE, most_bladed = 45 * RADIANS_PER_DEGREE;
    const float blade_per_slant = 2.8F;
    lane outward = wall_yaw * plan->owners_side;
    lane bladed = lane_at_most((-outward - faces_until) * blade_per_slant - faces_until, most_bladed);
    return lane_max(outward, bladed) * plan->owners_side;
}

/// Whether the weapon is changing side in the readies across the body. Those need a chest that faces the wall.
LANE_INLINE mask crosses_chest(aim_context *context, wall_state *state) {
    mask fresh = RECALL(context, state->away);
    return fresh & (state->away.amount > 0.0F) & (lane_abs(state->away.side) < 1.0F) & (state->away.beside <= 0.5F);
}

LANE_FUNCTION void find_wall(aim_context *context, const bore_wall_plan *plan, wall_state *state,
                             const landmarks *animated, aim_intent *intent) {
    const float sights_drop_within = 0.06F; // Of the least room.
    const float sights_drop_by = 0.2F;      // Of the crowding.
    if (!plan->enabled) {
        return;
    }
    lane distance_m = lane_at_least(INPUT(context, wall_distance_m), 0);
    mask walled = (distance_m > 0.0F) | INPUT(context, wall_contact);
    intent->wall_room =
        lane_select(walled, distance_m * context->rig->axes.units_per_metre - plan->margin, lane_of(FLT_MAX));
    if (!plan->readies) {
        return;
    }
    mask fresh = RECALL(context, state->near);
    mask was_crowded = state->near.crowding > 0.0F;
    lane lacking = room_lacking(plan, intent->wall_room), crowding = lane_of(0);
    wall_facing facing = {lane_of(0), lane_of(0), lane_of(0)};
    if (mask_any(walled)) {
        facing = facing_into_wall(context, walled, aim_direction(animated, intent->aim_point));
        crowding = crowding_goal(plan, intent->wall_room, facing, state->near.crowding, fresh);
        facing.yaw = lane_select(crosses_chest(context, state), facing.yaw, yaw_to_face(plan, facing.yaw));
    }
    state->near.crowding = at_ready_pace(context, plan, state->near.crowding, fresh, crowding);
    // A body that stands up from the wall can't bring its eye to the sights, however long the trace down its face is.
    lane dropped = lane_saturate(lane_max(lacking / sights_drop_within + 1.0F, crowding / sights_drop_by));
    state->near.sights_dropped = at_ready_pace(context, plan, state->near.sights_dropped, fresh, dropped);
    mask eases = fresh & was_crowded;
    intent->wall_pitch = state->near.pitch =
        lane_select(walled, at_ready_pace(context, plan, state->near.pitch, eases, facing.pitch),
                    lane_select(fresh, state->near.pitch, lane_of(0)));
    intent->wall_yaw = state->near.yaw =
        lane_select(walled, at_ready_pace(context, plan, state->near.yaw, eases, facing.yaw),
                    lane_select(fresh, state->near.yaw, lane_of(0)));
    intent->crowding = lane_smoothstep(state->near.crowding, 0, 1);
    lane kept = 1.0F - lane_smoothstep(state->near.sights_dropped, 0, 1);
    raise_flag(context, (intent->sights > 0.0F) & (kept < 1.0F), BORE_AIM_BLOCKED);
    intent->sights_kept = kept;
    intent->sights *= kept;
    intent->raised *= kept;
}

/// Where there is no wall, it is one that nothing reaches.
LANE_FUNCTION wall_plane plane_of_wall(aim_context *context, float margin, const aim_intent *intent,
                                       const body_pose *body) {
    mask walled = intent->wall_room < FLT_MAX;
    vec3 ahead = aim_direction(&body->turned, intent->aim_point);
    vec3 normal = read_wall_normal(context, walled, ahead);
    lane offset =
        vec3_dot(normal, body->turned.pivot) + vec3_dot(normal, ahead) * (intent->wall_room + margin) + margin;
    return (wall_plane){normal, lane_select(walled, offset, lane_of(-1e30F))};
}

/// How far the muzzle, or the farthest corner of a solid, is into the wall's margin.
LANE_FUNCTION lane depth_in_wall(const bore_rig_plan *rig, const wall_plane *wall, rigid muzzle) {
    vec3 inward = quat_unrotate(muzzle.rotation, vec3_negate(wall->normal));
    vec3 sizes = {lane_abs(inward.x), lane_abs(inward.y), lane_abs(inward.z)};
    lane farthest = lane_of(0);
    for (const bore_gun_box *box = rig->boxes; box < rig->boxes + rig->box_count; box++) {
        farthest =
            lane_max(farthest, vec3_dot(inward, vec3_of(box->centre)) + vec3_dot(sizes, vec3_of(box->half_size)));
    }
    return wall->offset - vec3_dot(wall->normal, muzzle.position) + farthest;
}

/// How far the wall's slant asks for the readies beside the body, from 0 to 1.
LANE_INLINE lane slant_to_support(const bore_wall_plan *plan, const wall_plane *wall, rigid muzzle) {
    const float across_until = 0.18F, beside_from = 0.7F; // Sines of the slant.
    vec3 outward = quat_rotate(muzzle.rotation, vec3_of(plan->outward));
    return lane_saturate((vec3_dot(wall->normal, outward) - across_until) / (beside_from - across_until));
}

/// 1 for up and -1 for down. `last` is the side that the weapon is on already, or 0, and takes some overruling.
/// Beside the body there is no way past the level but toward the wall, so with `slant` the slope alone comes to decide.
LANE_INLINE lane side_away(const aim_context *context, const bore_wall_plan *plan, const wall_plane *wall, rigid muzzle,
                           lane slant, lane last) {
    const float habit = 0.15F, inertia = 0.08F, habit_lost = 0.9F;
    vec3 ahead = quat_forward(muzzle.rotation);
    vec3 upward = vec3_reject(vec3_of(context->rig->axes.up), ahead);
    lane score = vec3_dot(wall->normal, vec3_normalize_or(upward, quat_up(muzzle.rotation))) +
                 habit * plan->usual_side * (1.0F - habit_lost * slant);
    score -= plan->toward_level * (1.0F - slant) * vec3_dot(ahead, vec3_of(context->rig->axes.up));
    score += lane_select(last == 0.0F, lane_of(0), lane_flip(lane_of(plan->readies ? inertia : 2), last));
    return lane_select(score < 0.0F, lane_of(-1), lane_of(1));
}

/// Tips a weapon about the hand that owns it. Tipping a lever of length r by the angle a brings its end back
/// r (1 - cos a). That starts infinitely fast, so a ramp bounds it, at the cost of a few millimetres of the margin.
/// `sloped` is the sine of the angle by which the weapon is already tipped that way from the wall's normal.
LANE_FUNCTION void tip_at_wall(aim_context *context, const bore_wall_plan *plan, const body_pose *body, lane excess,
                               lane sloped, lane side, weapon_pose *weapon) {
    const float steepest_per_m = 20;
    if (!mask_any(excess > 0.0F)) {
        return;
    }
    const bore_rig_plan *rig = context->rig;
    bool in_hands = rig->arm_count > 0 && rig->carry != BORE_CARRIED_BY_ARM;
    vec3 centre = in_hands ? rigid_point(weapon->muzzle, body->holds[0].on_weapon) : body->turned.pivot;
    ray bore = ray_of(weapon->muzzle);
    lane lever = lane_max(vec3_dot(vec3_sub(bore.origin, centre), bore.direction), excess);
    lane angle = lane_atan2(lane_sqrt(excess * (2.0F * lever - excess)), lever - excess);
    angle =
        lane_sqrt(angle * angle + sloped * sloped) - sloped; // For small angles, the lever comes back as their square.
    angle = lane_at_most(lane_min(angle, excess * (steepest_per_m / rig->axes.units_per_metre)), plan->max_tip);

    quat tip = quat_about(vec3_cross(bore.direction, quat_up(weapon->muzzle.rotation)), angle * side);
    weapon->muzzle = rigid_select(excess > 0.0F, rigid_turned(weapon->muzzle, centre, tip), weapon->muzzle);
    raise_flag(context, excess > 0.0F, BORE_AIM_BLOCKED);
}

/// From the aim to a ready. The owner's hand moves along a line, and the weapon turns about it.
typedef struct ready_path {
    rigid from, to; ///< That hand's position, with the weapon's orientation.
    vec3 hand_on_weapon;
} ready_path;

LANE_INLINE quat turned_toward(quat from, quat to, lane amount) {
    return quat_normalize(quat_from_parts(vec3_lerp(quat_vector(from), quat_vector(to), amount),
                                          lane_lerp(quat_w(from), quat_w(to), amount)));
}

LANE_INLINE rigid ready_between(rigid from, rigid to, lane amount) {
    return (rigid){vec3_lerp(from.position, to.position, amount), turned_toward(from.rotation, to.rotation, amount)};
}

LANE_INLINE rigid rigid_of_ready(const bore_ready_pose *ready) {
    return (rigid){vec3_of(ready->hand), quat_of(ready->rotation)};
}

LANE_FUNCTION rigid ready_on_side(const bore_readies *readies, lane side) {
    rigid end = rigid_select(side > 0.0F, rigid_of_ready(&readies->high), rigid_of_ready(&readies->low));
    return ready_between(rigid_of_ready(&readies->middle), end, lane_abs(side));
}

LANE_FUNCTION ready_path path_to_ready(const bore_wall_plan *plan, const body_pose *body, rigid muzzle, lane side,
                                       lane beside) {
    const hold *owner = &body->holds[0];
    quat torso = quat_looking(vec3_add(frame_direction(body->joints, &plan->waist, plan->waist.up),
                                       frame_direction(body->joints, &plan->chest, plan->chest.up)),
                              frame_direction(body->joints, &plan->chest, plan->chest.forward));
    torso = quat_mul(torso, quat_of((bore_quat){0.70710678F, 0, 0.70710678F, 0})); // Swaps its X and Z.
    rigid ready = ready_between(ready_on_side(&plan->across, side), ready_on_side(&plan->beside, side), beside);
    return (ready_path){{rigid_point(muzzle, owner->on_weapon), muzzle.rotation},
                        {vec3_along(body->turned.pivot, quat_rotate(torso, ready.position), limb_length(&owner->shape)),
                         quat_beside(quat_mul(torso, ready.rotation), muzzle.rotation)},
                        owner->on_weapon};
}

LANE_FUNCTION rigid along_path(const ready_path *path, lane amount) {
    quat rotation = turned_toward(path->from.rotation, path->to.rotation, amount);
    vec3 hand = vec3_lerp(path->from.position, path->to.position, amount);
    return (rigid){vec3_sub(hand, quat_rotate(rotation, path->hand_on_weapon)), rotation};
}

/// How far along the path the weapon first leaves the wall, from a start that is `depth` in it. Where it never does,
/// this is about where it is least deep: as the muzzle rises from a sill, the stock goes down into it.
LANE_FUNCTION lane amount_to_clear(const bore_rig_plan *rig, const wall_plane *wall, const ready_path *path,
                                   lane depth) {
    const int strides = 8, halvings = 3;
    lane low = lane_of(0), high = low, low_depth = depth, high_depth = depth;
    for (int i = 1; i <= strides && mask_any(high_depth > 0.0F); i++) {
        lane next = lane_of((float)i / (float)strides), next_depth = depth_in_wall(rig, wall, along_path(path, next));
        mask better = (high_depth > 0.0F) & (next_depth < high_depth);
        low = lane_select(better, high, low);
        low_depth = lane_select(better, high_depth, low_depth);
        high = lane_select(better, next, high);
        high_depth = lane_select(better, next_depth, high_depth);
    }
    for (int i = 0; i < halvings; i++) {
        lane middle = (low + high) * 0.5F;
        lane middle_depth = depth_in_wall(rig, wall, along_path(path, middle));
        mask inside = middle_depth > 0.0F;
        low = lane_select(inside, middle, low);
        low_depth = lane_select(inside, middle_depth, low_depth);
        high = lane_select(inside, high, middle);
        high_depth = lane_select(inside, high_depth, middle_depth);
    }
    return lane_lerp(low, high, lane_saturate(low_depth / lane_at_least(low_depth - high_depth, TINY_SQUARED)));
}

/// Takes `strength` of an `excess` off by tipping the muzzle over or under: whichever way it already slopes from the
/// wall, or else toward `side`.
LANE_FUNCTION void tip_with_slope(aim_context *context, const bore_wall_plan *plan, const wall_plane *wall,
                                  const body_pose *body, lane excess, lane strength, lane side, weapon_pose *weapon) {
    const float grazing = 0.3F; // At a shallower angle it is as likely the stock that is in, and would go deeper.
    const float fades_over = 0.125F, telling_slope = 0.08F;
    const float trusted =
        0.35F; // Of that slope. The rest allows for reach and clearance, which move the gun afterward.
    lane into_wall = -vec3_dot(wall->normal, quat_forward(weapon->muzzle.rotation));
    excess = lane_at_least(excess, 0) * lane_saturate(lane_min(strength, (into_wall - grazing) / fades_over));
    if (mask_any(excess > 0.0F)) {
        lane slope = vec3_dot(wall->normal, quat_up(weapon->muzzle.rotation));
        lane way = lane_clamp(slope / telling_slope + side, lane_of(-1), lane_of(1));
        tip_at_wall(context, plan, body, excess, lane_abs(slope) * trusted, way, weapon);
    }
}

/// Where the wall comes fast, or slants a little toward the ready's side, the way there crosses it.
LANE_FUNCTION void tip_on_the_way(aim_context *context, const bore_wall_plan *plan, const wall_plane *wall,
                                  const body_pose *body, lane amount, lane side, weapon_pose *weapon) {
    const float fades_over = 0.125F; // Of the way, at either end.
    lane strength = lane_min(amount, 1.0F - amount) / fades_over;
    if (mask_any(strength > 0.0F)) {
        lane excess = depth_in_wall(context->rig, wall, weapon->muzzle) - plan->margin / 8;
        tip_with_slope(context, plan, wall, body, excess, strength, side, weapon);
    }
}

/// A ready across the body lies along a wall that the chest faces. Between the two sets the chest has begun to turn
/// away, which would point the ready into the wall.
LANE_INLINE void lay_along_wall(const wall_plane *wall, lane slant, lane beside, quat *ready) {
    const float fades_over = 0.37F; // At either end.
    lane weight = lane_at_most(slant / fades_over, 1) * lane_at_most((1.0F - beside) / fades_over, 1);
    vec3 bore = quat_forward(*ready);
    lane angle = lane_at_least(-vec3_dot(bore, wall->normal), 0) * weight;
    *ready = quat_mul(quat_from_rotation_vector(vec3_scale(vec3_cross(bore, wall->normal), angle)), *ready);
}

LANE_FUNCTION void go_to_ready(aim_context *context, const bore_wall_plan *plan, wall_state *state, mask fresh,
                               const wall_plane *wall, const body_pose *body, weapon_pose *weapon) {
    const bore_rig_plan *rig = context->rig;
    lane last = lane_select(fresh, state->away.amount, lane_of(0));
    wall_plane nearer = {wall->normal,
                         wall->offset - plan->margin / 2}; // Drawing back stops at the margin, give or take.
    lane depth = depth_in_wall(rig, &nearer, weapon->muzzle);
    if (!mask_any((depth > 0.0F) | (last != 0.0F))) {
        state->away.amount = state->away.side = state->away.beside = lane_of(0);
        return;
    }
    lane slant = slant_to_support(plan, wall, weapon->muzzle);
    lane wanted =
        side_away(context, plan, wall, weapon->muzzle, slant, lane_select(fresh, state->away.side, lane_of(0)));
    lane side = at_ready_pace(context, plan, state->away.side, last > 0.0F, wanted);
    // Half-way between the two middle readies the weapon would point at the wall, so it changes side in the nearer set.
    lane nearer_set = lane_select(state->away.beside > 0.5F, lane_of(1), lane_of(0));
    lane beside =
        at_ready_pace(context, plan, state->away.beside, last > 0.0F, lane_select(side != wanted, nearer_set, slant));
    ready_path path = path_to_ready(plan, body, weapon->muzzle, side, beside);
    lay_along_wall(wall, slant, beside, &path.to.rotation);
    lane goal = lane_select(depth > 0.0F, amount_to_clear(rig, &nearer, &path, depth), lane_of(0));
    lane amount = state->away.amount = at_ready_pace(context, plan, last, fresh, goal);
    state->away.side = lane_select(amount > 0.0F, side, lane_of(0));
    state->away.beside = lane_select(amount > 0.0F, beside, lane_of(0));

    weapon->muzzle = rigid_select(amount != 0.0F, along_path(&path, amount), weapon->muzzle);
    tip_on_the_way(context, plan, &nearer, body, amount, side, weapon);
    weapon->sighted *= 1.0F - lane_at_most(amount * 4.0F, 1); // Clearance may then move it any way.
    raise_flag(context, amount != 0.0F, BORE_AIM_BLOCKED);
}

LANE_INLINE bool any_wall(const aim_intent *intent) {
    return mask_any(intent->wall_room < FLT_MAX);
}

LANE_FUNCTION void leave_wall(aim_context *context, const bore_wall_plan *plan, wall_state *state,
                              const aim_intent *intent, const body_pose *body, weapon_pose *weapon) {
    if (!plan->enabled) {
        return;
    }
    mask fresh = RECALL(context, state->away);
    lane last = lane_select(fresh, state->away.amount, lane_of(0));
    if (!any_wall(intent) && !mask_any((last != 0.0F) | (weapon->wall_excess > 0.0F))) {
        state->away.amount = state->away.side = state->away.beside = lane_of(0);
        return;
    }
    wall_plane wall = weapon->wall = plane_of_wall(context, plan->margin, intent, body);
    if (plan->readies) {
        go_to_ready(context, plan, state, fresh, &wall, body, weapon);
        return;
    }
    // Drawing back allowed for a wall that faces the muzzle. A slanting one, or the sights, can leave more to do.
    lane unforeseen = depth_in_wall(context->rig, &wall, weapon->muzzle) - weapon->wall_foreseen - plan->margin / 2;
    float onset = plan->margin / 4 + TINY_SQUARED; // The sights may bring it in fast.
    lane eased = lane_clamp(unforeseen + onset, lane_of(0), lane_of(2 * onset));
    lane excess = weapon->wall_excess + lane_max(unforeseen, eased * eased / (4 * onset));
    lane side =
        side_away(context, plan, &wall, weapon->muzzle, lane_of(0), lane_select(fresh, state->away.side, lane_of(0)));
    state->away.side = lane_select(excess > 0.0F, side, lane_of(0));
    state->away.amount = lane_select(excess > 0.0F, lane_of(1), lane_of(0));
    tip_at_wall(context, plan, body, excess, lane_of(0), side, weapon);
}

/// Clearance may have pushed a ready back toward the wall. Flesh gives a little, and the muzzle tips for the rest.
LANE_FUNCTION void press_from_wall(aim_context *context, const bore_wall_plan *plan, const aim_intent *intent,
                                   const body_pose *body, weapon_pose *weapon) {
    const float farthest = 0.02F * context->rig->axes.units_per_metre;
    if (!plan->readies || !any_wall(intent)) {
        return;
    }
    wall_plane wall = weapon->wall;
    lane excess = depth_in_wall(context->rig, &wall, weapon->muzzle) - plan->margin * 0.75F;
    lane shift = lane_at_most(excess, farthest) * intent->weight;
    slide_weapon(weapon, shift > 0.0F, wall.normal, shift);
    raise_flag(context, shift > 0.0F, BORE_AIM_BLOCKED);
    tip_with_slope(context, plan, &wall, body, excess - farthest, intent->weight, lane_of(0), weapon);
}

/// Reach and clearance come after the wall, and may put the weapon back in it.
LANE_FUNCTION void judge_wall(aim_context *context, const bore_wall_plan *plan, const aim_intent *intent,
                              const wall_plane *wall, rigid muzzle) {
    if (!any_wall(intent)) {
        return;
    }
    float touching = plan->margin + HAND_TOLERANCE_M * context->rig->axes.units_per_metre;
    raise_flag(context, (depth_in_wall(context->rig, wall, muzzle) > touching) & (intent->weight == 1.0F),
               BORE_AIM_BLOCKED);
}

/// The point itself, or the nearest one that hasn't passed the wall.
LANE_INLINE vec3 on_near_side(const wall_plane *wall, vec3 point) {
    lane excess = wall->offset - vec3_dot(wall->normal, point);
    return vec3_select(excess > 0.0F, vec3_along(point, wall->normal, excess), point);
}

#endif
