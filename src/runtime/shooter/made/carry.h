// Where the gun goes in a made motion.
#ifndef BORE_SHOOTER_MADE_CARRY_H
#define BORE_SHOOTER_MADE_CARRY_H

#include "runtime/shooter/made/hands.h"

LANE_FUNCTION vec3 main_wrist(const made_update *self) {
    const bore_made_layer *layer = self->layer;
    return layer->has_chest ? joints_position(&self->posed, limb_of(layer, layer->main_arm)->end)
                            : rigid_point(self->aimed, vec3_of(layer->wrist));
}

LANE_FUNCTION rigid place_on_chest(const made_update *self, rigid place) {
    vec3 shoulder = joints_position(&self->posed, limb_of(self->layer, self->layer->main_arm)->upper);
    return (rigid){vec3_add(shoulder, quat_rotate(self->frame, place.position)),
                   quat_mul(self->gun_frame, place.rotation)};
}

/// A straight path from the aim would drag a butt down the ribs, and take a hand from overhead past its own shoulder.
/// So the path bows out, and the more so the longer it is.
LANE_FUNCTION vec3 bulge(const made_update *self, vec3 wrist, vec3 shift) {
    const bore_offset least_m = {0.04F, 0.025F, 0};
    const bore_made_layer *layer = self->layer;
    vec3 from_shoulder = vec3_sub(wrist, joints_position(&self->posed, limb_of(layer, layer->main_arm)->upper));
    lane on_arc = vec3_length(from_shoulder), share = lane_of(0);
    for (int key = 0; key < GUN_KEY_COUNT; key++) {
        lane weight = layer->carriages[key].on_chest ? self->weights[key] : lane_of(0);
        on_arc += weight * (vec3_length(vec3_of(layer->carriages[key].shift)) - vec3_length(from_shoulder));
        share += weight;
    }
    vec3 on_line = vec3_add(from_shoulder, shift);
    lane short_of_arc = (on_arc - vec3_length(on_line)) * lane_saturate(share / self->away);
    vec3 rounding = vec3_scale(vec3_normalize(on_line), lane_select(share > 0.0F, short_of_arc, lane_of(0)));
    return vec3_along(rounding, quat_rotate(self->frame, sided(layer, least_m)),
                      4.0F * share * lane_at_least(1.0F - share, 0));
}

/// Where the key poses put the gun. Each is a shift of the main wrist and a turn about it, and they add up by their
/// weights. `eye` is measured like `self->aimed`.
LANE_FUNCTION rigid carry_gun(const made_update *self, vec3 eye) {
    const bore_made_layer *layer = self->layer;
    rigid held = {main_wrist(self), self->aimed.rotation};
    vec3 shift = vec3_zero(), turn = vec3_zero();
    lane orbit = lane_of(0);
    for (int key = 0; key < GUN_KEY_COUNT; key++) {
        const bore_carriage_plan *carriage = &layer->carriages[key];
        lane weight = self->weights[key];
        mask counts = weight != 0.0F;
        if (!mask_any(counts)) {
            continue;
        }
        rigid carried =
            carriage->on_chest ? place_on_chest(self, move_of(carriage)) : rigid_after(held, move_of(carriage));
        quat change = quat_beside(quat_change(held.rotation, carried.rotation), quat_identity());
        shift = vec3_select(counts, vec3_along(shift, vec3_sub(carried.position, held.position), weight), shift);
        turn = vec3_select(counts, vec3_along(turn, quat_to_rotation_vector(change), weight), turn);
        orbit += carriage->orbit * weight;
    }
    shift = layer->has_chest ? vec3_add(shift, bulge(self, held.position, shift)) : shift;
    rigid gun = rigid_turned(self->aimed, held.position, quat_from_rotation_vector(turn));
    gun.position = vec3_add(gun.position, shift);
    vec3 pitch_axis = vec3_cross(quat_forward(held.rotation), quat_up(held.rotation));
    return rigid_turned(gun, eye, quat_about(pitch_axis, orbit));
}

/// Where the gun's move takes a point that is fixed to it.
LANE_FUNCTION vec3 carried_point(const made_update *self, vec3 point) {
    return rigid_point(self->gun, rigid_local(self->aimed, point));
}

LANE_FUNCTION void bring_within_reach(made_update *self) {
    const bore_made_layer *layer = self->layer;
    for (int32_t arm = layer->body->rig.arm_count - 1; arm >= 0; arm--) { // The main hand has the last word.
        limb_shape shape = limb_measure(&self->posed, limb_of(layer, arm));
        vec3 goal = carried_point(self, joints_position(&self->posed, limb_of(layer, arm)->end));
        lane share = arm == layer->support_arm ? support_grip_share(self) : lane_of(1);
        share *= arm == layer->main_arm ? lane_of(1) : self->input.arm_weights[layer->body->rig.arms[arm].index];
        self->gun.position = vec3_along(self->gun.position, vec3_sub(within_easy_reach(&shape, goal), goal), share);
    }
}

/// The muzzle swings about the main wrist, straight away from the wall, until it is no nearer than the margin or
/// than the aim had it.
LANE_FUNCTION void swing_from_wall(made_update *self) {
    const float margin_m = 0.06F; // For the barrel's thickness, and the sights on it.
    const made_input *input = &self->input;
    if (!mask_any(input->has_wall)) {
        return;
    }
    float metre = self->layer->axes.units_per_metre;
    vec3 pivot = vec3_sub(input->pivot, self->posed.origin);
    vec3 ahead = vec3_normalize(vec3_sub(input->target, input->pivot));
    vec3 inward = vec3_normalize_or(vec3_negate(input->wall_normal), ahead);
    lane limit = vec3_dot(vec3_along(pivot, ahead, input->wall_distance_m * metre), inward) - margin_m * metre;
    limit = lane_max(limit, vec3_dot(self->aimed.position, inward));
    mask too_near = input->has_wall & (vec3_dot(self->gun.position, inward) > limit);
    if (!mask_any(too_near)) {
        return;
    }
    vec3 wrist = carried_point(self, main_wrist(self));
    vec3 barrel = vec3_sub(self->gun.position, wrist);
    lane length = vec3_length(barrel), depth = lane_clamp(limit - vec3_dot(wrist, inward), lane_of(0), length);
    vec3 along_wall = vec3_normalize_or(vec3_reject(barrel, inward), quat_up(self->gun.rotation));
    vec3 swung = vec3_along(vec3_scale(inward, depth), along_wall, lane_sqrt(length * length - depth * depth));
    rigid gun = rigid_turned(self->gun, wrist, quat_between(vec3_normalize(barrel), vec3_normalize(swung)));
    gun = rigid_select(vec3_dot(barrel, inward) > depth, gun, self->gun);
    gun.position = vec3_along(gun.position, inward, lane_at_most(limit - vec3_dot(gun.position, inward), 0));
    self->gun = rigid_select(too_near, gun, self->gun);
}

/// Out of the legs' shapes, or all the others. The aim may press a gun into the cheek or the shoulder on purpose, so
/// this comes in as the gun leaves the aim.
LANE_FUNCTION void leave_body(made_update *self, bool legs) {
    const int rounds = 2; // Leaving one shape may enter its neighbour.
    const float wholly_from = 0.2F;
    const float most_by_leg_m = 0.07F; // A running thigh would otherwise kick the gun about.
    const bore_clearance_plan *clearance = &self->layer->body->clearance;
    const bore_shapes *shapes = &clearance->body;
    lane weight = clearance->weight * self->input.clearance * lane_smoothstep(self->away, 0, wholly_from);
    if (!mask_any(weight > 0.0F)) {
        return;
    }
    freeing pass = {.muzzle = self->gun, .ahead = quat_forward(self->frame)};
    for (int round = 0; round < rounds && (round == 0 || mask_any(pass.deepest > 0.0F)); round++) {
        for (const bore_shape *shape = shapes->at; shape < shapes->at + shapes->count; shape++) {
            if (shape->is_on_leg == legs) {
                leave_shape(&clearance->gun, shapes, shape, &self->posed.slots[shape->slot], &pass);
            }
        }
    }
    vec3 push = vec3_sub(pass.muzzle.position, self->gun.position);
    lane length = lane_at_most(vec3_length(push), clearance->max_push);
    length = legs ? lane_at_most(length, most_by_leg_m * self->layer->size) : length;
    self->gun.position = vec3_select(
        weight > 0.0F, vec3_along(self->gun.position, vec3_normalize(push), length * weight), self->gun.position);
}

/// Brings `self->gun` within reach of the hands on it, and out of the wall and the body.
LANE_FUNCTION void make_room_for_gun(made_update *self) {
    if (!self->layer->viewmodel) {
        swing_from_wall(self);
    }
    leave_body(self, true);
    bring_within_reach(self);
    leave_body(self, false);
}

#endif
