// Puts a made pose over an aimed one: the gun, then the head and the hands, and then the result.
#ifndef BORE_SHOOTER_MADE_STEPS_H
#define BORE_SHOOTER_MADE_STEPS_H

#include "runtime/batch/pose_write.h"
#include "runtime/shooter/made/carry.h"
#include "runtime/shooter/made/report.h"

LANE_FUNCTION void read_joints(made_update *self, const bore_aim *aim) {
    const made_input *input = &self->input;
    rigid muzzle = mounted_muzzle(aim);
    if (mask_any(input->replaces_muzzle)) {
        rigid given = {input->muzzle_position, quat_looking(input->muzzle_forward, input->muzzle_up)};
        muzzle = rigid_select(input->replaces_muzzle, given, muzzle);
    }
    read_made_joints(aim, muzzle, &self->posed);
    self->aimed = joints_ray(&self->posed);
}

/// Returns which characters were written.
LANE_FUNCTION mask write_joints(made_update *self) {
    mask finite = joints_are_finite(&self->posed);
    joints_write(&self->posed, mask_to_set(finite) & ((1U << self->count) - 1));
    return finite;
}

LANE_FUNCTION rigid in_model(const made_update *self, rigid measured) {
    return (rigid){vec3_add(measured.position, self->posed.origin), measured.rotation};
}

LANE_FUNCTION vec3 find_eye_joint(const made_update *self, const bore_aim *aim) {
    const bore_rig_plan *rig = &aim->rig;
    return rig->eye != BORE_NO_SLOT ? joints_position(&self->posed, rig->eye)
                                    : vec3_sub(vec3_of(rig->eye_position), self->posed.origin);
}

/// A viewmodel that is held low pitches up about the eye, by `weight`, toward where a point of the gun can be seen.
LANE_FUNCTION void keep_in_view(made_update *self, vec3 eye, vec3 on_gun, lane weight) {
    const float lowest = 23 * RADIANS_PER_DEGREE, most = 14 * RADIANS_PER_DEGREE;
    if (!mask_any(weight > 0.0F)) {
        return;
    }
    vec3 seen = quat_unrotate(self->frame, vec3_sub(rigid_point(self->gun, on_gun), eye));
    lane lift = lane_clamp(lane_atan2(-seen.z, lane_abs(seen.x)) - lowest, lane_of(0), lane_of(most)) * weight;
    quat pitch = quat_about(vec3_cross(quat_forward(self->frame), quat_up(self->frame)), lift);
    self->gun = rigid_select(weight > 0.0F, rigid_turned(self->gun, eye, pitch), self->gun);
}

/// The whole rig goes with the gun, which keeps the wrists as they were authored. Where the arms can turn the gun, they
/// do part of that, so that their cut ends stay out of view.
LANE_FUNCTION void move_viewmodel(made_update *self) {
    const float rig_share_of_turn = 0.4F;
    const bore_made_layer *layer = self->layer;
    read_joints(self, layer->viewmodel);
    self->frame = self->aimed.rotation;
    vec3 eye = find_eye_joint(self, layer->viewmodel);
    self->gun = carry_gun(self, eye);
    if (layer->support_arm != NO_ARM) {
        keep_in_view(self, eye, vec3_of(layer->anchors[AT_MAGAZINE]),
                     self->weights[GUN_LOADING] + self->weights[GUN_JOLTED]);
    }
    keep_in_view(self, eye, vec3_zero(), self->weights[GUN_STRIDE_IN] + self->weights[GUN_STRIDE_OUT]);
    bool arms_turn_it = layer->body && layer->body->rig.carry == BORE_CARRIED_IN_HAND;
    quat turn = quat_beside(quat_change(self->aimed.rotation, self->gun.rotation), quat_identity());
    motion move = {rigid_point(self->aimed, vec3_of(layer->wrist)), rigid_point(self->gun, vec3_of(layer->wrist)),
                   arms_turn_it ? quat_fraction(turn, lane_lerp(lane_of(rig_share_of_turn), lane_of(1),
                                                                self->weights[GUN_LOWERED]))
                                : turn};
    move_carriers(&layer->viewmodel->rig, &move, &self->posed);
    write_joints(self);
    if (layer->body) {
        rigid wanted = in_model(self, self->gun);
        read_joints(self, layer->body);
        self->gun = (rigid){vec3_sub(wanted.position, self->posed.origin), wanted.rotation};
        self->gun = arms_turn_it ? self->gun : self->aimed;
    }
}

/// The head turns part of the way to the main hand, and the eyes go with it.
LANE_FUNCTION void watch_gun(made_update *self) {
    const float large_head_m = 0.22F, share = 0.5F, most = 25 * RADIANS_PER_DEGREE, margin = 10 * RADIANS_PER_DEGREE;
    const bore_made_layer *layer = self->layer;
    const bore_look_plan *look = &layer->body->gaze.look;
    lane watched = lane_of(0);
    for (int key = 0; key < GUN_KEY_COUNT; key++) {
        watched += layer->carriages[key].watched * self->weights[key];
    }
    if (!layer->body->gaze.enabled || !mask_any(watched > 0.0F)) {
        return;
    }
    saved_slots not_watching;
    slot_set neck_up = 0;
    for (int32_t i = 0; i < look->link_count; i++) {
        neck_up |= self->posed.plan->below[look->links[i].slot];
    }
    save_slots(&self->posed, neck_up, watched > 0.0F, &not_watching);
    const placed *head = &self->posed.slots[look->head.slot];
    // A cartoon's head, with its eyes that far from the neck, would come down on the gun.
    watched *= 1.0F - lane_smoothstep(vec3_length(vec3_of(look->view)) * lane_abs(head->scale) / layer->size,
                                      large_head_m, 2 * large_head_m);
    vec3 to_gun = vec3_normalize(
        vec3_sub(rigid_point(self->gun, vec3_of(layer->anchors[AT_BOLT])), placed_point(head, vec3_of(look->view))));
    vec3 turn =
        quat_to_rotation_vector(quat_between(quat_forward(placed_pointing(head, quat_of(look->head.facing))), to_gun));
    lane angle = soft_limit(vec3_length(turn) * share, most, margin) * watched;
    for (const bore_look_link *link = look->links; link < look->links + look->link_count; link++) {
        joints_turn(&self->posed, link->slot, quat_about(vec3_normalize(turn), angle * link->share));
    }
    put_back_slots(&self->posed, &not_watching);
}

/// The way that the chest faces, brought a share of the way upright.
LANE_FUNCTION quat righted_chest(const made_update *self, float share) {
    quat chest = frame_rotation(&self->posed, &self->layer->body->ranges.chest);
    vec3 righting = quat_to_rotation_vector(quat_between(quat_up(chest), vec3_of(self->layer->axes.up)));
    return quat_mul(quat_about(vec3_normalize(righting), share * taper_behind(vec3_length(righting), PI / 2)), chest);
}

/// A gun that bowed with the chest would point between the knees, so it stays nearly level. The hands bow farther than
/// that, or they would bring it up to the face.
LANE_FUNCTION void move_body(made_update *self) {
    const float hands_righted = 0.4F, gun_righted = 0.7F;
    const bore_made_layer *layer = self->layer;
    read_joints(self, layer->body);
    self->frame = layer->has_chest ? righted_chest(self, hands_righted) : self->aimed.rotation;
    self->gun_frame = layer->has_chest ? righted_chest(self, gun_righted) : self->frame;
    self->gun = carry_gun(self, vec3_sub(self->input.pivot, self->posed.origin));
    watch_gun(self);
}

/// A character with one hand on its gun takes the gun to the belt instead.
LANE_FUNCTION void weigh(made_update *self) {
    const float dip_to_belt = 0.45F, worked_when_sighted = 0.15F;
    if (self->layer->support_arm == NO_ARM) {
        lane dip = dip_to_belt * self->weights[HAND_AT_BELT] * self->weights[GUN_LOADING];
        self->weights[GUN_LOADING] -= dip;
        self->weights[GUN_LOWERED] += dip;
    }
    self->weights[GUN_WORKED] *= lane_lerp(lane_of(1), lane_of(worked_when_sighted), self->input.sights);
    self->away = lane_of(0);
    for (int key = 0; key < GUN_KEY_COUNT; key++) {
        self->away += key == GUN_WORKED ? lane_of(0) : self->weights[key];
    }
}

/// Where what was written differs from what was meant, the pose is read back.
LANE_FUNCTION void report_moves(made_update *self, mask written) {
    rigid muzzle = in_model(self, joints_ray(&self->posed));
    mask differs = self->posed.uneven | mask_not(written);
    if (mask_any(differs)) {
        joints_read(&self->posed);
        muzzle = rigid_select(differs, in_model(self, joints_ray(&self->posed)), muzzle);
    }
    vec3 p = muzzle.position;
    quat q = muzzle.rotation;
    for (int i = 0; i < self->count; i++) {
        bore_report_made_move(&self->jobs[i], (bore_vec3){lane_get(p.x, i), lane_get(p.y, i), lane_get(p.z, i)},
                              (bore_quat){lane_get(q.x, i), lane_get(q.y, i), lane_get(q.z, i), lane_get(q.w, i)});
    }
}

static void run_made_steps(const bore_made_job *jobs, int count) {
    const bore_made_layer *layer = jobs->layer;
    made_update self;
    self.layer = layer;
    self.jobs = jobs;
    self.count = count;
    read_jobs(&self);
    weigh(&self);
    if (layer->viewmodel) {
        move_viewmodel(&self);
    } else {
        move_body(&self);
    }
    if (layer->body) {
        if (!layer->viewmodel || layer->body->rig.carry == BORE_CARRIED_IN_HAND) {
            make_room_for_gun(&self);
        }
        move_hands(&self);
    }
    report_moves(&self, layer->body ? write_joints(&self) : joints_are_finite(&self.posed));
}

#endif
