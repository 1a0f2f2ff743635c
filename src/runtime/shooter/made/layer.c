// Puts a made pose over an aimed one: the gun, then the head and the hands, and then the result.
#include "runtime/shooter/made/update.h"

#include "runtime/batch/pose_write.h"
#include "runtime/shooter/made/report.h"

static void read_joints(made_update *self, const bore_aim *aim) {
    read_made_joints(aim, self->job->input, self->job->pose, &self->posed);
    self->aimed = joints_ray(&self->posed);
}

static rigid in_model(const made_update *self, rigid measured) {
    return (rigid){vec3_add(measured.position, self->posed.origin), measured.rotation};
}

static vec3 find_eye_joint(const made_update *self, const bore_aim *aim) {
    const bore_rig_plan *rig = &aim->rig;
    return rig->eye != BORE_NO_SLOT ? joints_position(&self->posed, rig->eye)
                                    : vec3_sub(vec3_of(rig->eye_position), self->posed.origin);
}

/// A viewmodel that is held low pitches up about the eye, by `weight`, toward where a point of the gun can be seen.
static void keep_in_view(made_update *self, vec3 eye, vec3 on_gun, float weight) {
    const float lowest = 23 * RADIANS_PER_DEGREE, most = 14 * RADIANS_PER_DEGREE;
    vec3 seen = quat_unrotate(self->frame, vec3_sub(rigid_point(self->gun, on_gun), eye));
    float lift = lane_clamp(lane_atan2(-seen.z, lane_abs(seen.x)) - lowest, 0, most) * weight;
    self->gun =
        rigid_turned(self->gun, eye, quat_about(vec3_cross(quat_forward(self->frame), quat_up(self->frame)), lift));
}

/// The whole rig goes with the gun, which keeps the wrists as they were authored. Where the arms can turn the gun, they
/// do part of that, so that their cut ends stay out of view.
static void move_viewmodel(made_update *self) {
    const float rig_share_of_turn = 0.4F;
    const bore_made_layer *layer = self->layer;
    read_joints(self, layer->viewmodel);
    self->frame = self->aimed.rotation;
    vec3 eye = find_eye_joint(self, layer->viewmodel);
    self->gun = bore_carry_gun(self, eye);
    if (layer->support_arm != NO_ARM) {
        keep_in_view(self, eye, vec3_of(layer->anchors[AT_MAGAZINE]),
                     self->weights[GUN_LOADING] + self->weights[GUN_JOLTED]);
    }
    keep_in_view(self, eye, vec3_zero(), self->weights[GUN_STRIDE_IN] + self->weights[GUN_STRIDE_OUT]);
    bool arms_turn_it = layer->body && layer->body->rig.carry == BORE_CARRIED_IN_HAND;
    quat turn = quat_beside(quat_change(self->aimed.rotation, self->gun.rotation), quat_identity());
    motion move = {rigid_point(self->aimed, vec3_of(layer->wrist)), rigid_point(self->gun, vec3_of(layer->wrist)),
                   arms_turn_it ? quat_fraction(turn, lane_lerp(rig_share_of_turn, 1, self->weights[GUN_LOWERED]))
                                : turn};
    move_carriers(&layer->viewmodel->rig, &move, &self->posed);
    joints_write(&self->posed, mask_to_set(joints_are_finite(&self->posed)));
    if (layer->body) {
        rigid wanted = in_model(self, self->gun);
        read_joints(self, layer->body);
        self->gun = (rigid){vec3_sub(wanted.position, self->posed.origin), wanted.rotation};
        self->gun = arms_turn_it ? self->gun : self->aimed;
    }
}

/// The head turns part of the way to the main hand, and the eyes go with it.
static void watch_gun(made_update *self) {
    const float large_head_m = 0.22F, share = 0.5F, most = 25 * RADIANS_PER_DEGREE, margin = 10 * RADIANS_PER_DEGREE;
    const bore_made_layer *layer = self->layer;
    const bore_look_plan *look = &layer->body->gaze.look;
    float watched = 0;
    for (int key = 0; key < GUN_KEY_COUNT; key++) {
        watched += layer->carriages[key].watched * self->weights[key];
    }
    if (!layer->body->gaze.enabled || watched == 0) {
        return;
    }
    const placed *head = &self->posed.slots[look->head.slot];
    // A cartoon's head, with its eyes that far from the neck, would come down on the gun.
    watched *= 1 - lane_smoothstep(vec3_length(vec3_of(look->view)) * lane_abs(head->scale) / layer->size, large_head_m,
                                   2 * large_head_m);
    vec3 to_gun = vec3_normalize(
        vec3_sub(rigid_point(self->gun, vec3_of(layer->anchors[AT_BOLT])), placed_point(head, vec3_of(look->view))));
    vec3 turn =
        quat_to_rotation_vector(quat_between(quat_forward(placed_pointing(head, quat_of(look->head.facing))), to_gun));
    float angle = soft_limit(vec3_length(turn) * share, most, margin) * watched;
    for (const bore_look_link *link = look->links; link < look->links + look->link_count; link++) {
        joints_turn(&self->posed, link->slot, quat_about(vec3_normalize(turn), angle * link->share));
    }
}

/// The way that the chest faces, brought a share of the way upright.
static quat righted_chest(const made_update *self, float share) {
    quat chest = frame_rotation(&self->posed, &self->layer->body->ranges.chest);
    vec3 righting = quat_to_rotation_vector(quat_between(quat_up(chest), vec3_of(self->layer->axes.up)));
    return quat_mul(quat_about(vec3_normalize(righting), share * taper_behind(vec3_length(righting), PI / 2)), chest);
}

/// A gun that bowed with the chest would point between the knees, so it stays nearly level. The hands bow farther than
/// that, or they would bring it up to the face.
static void move_body(made_update *self) {
    const float hands_righted = 0.4F, gun_righted = 0.7F;
    const bore_made_layer *layer = self->layer;
    read_joints(self, layer->body);
    self->frame = layer->has_chest ? righted_chest(self, hands_righted) : self->aimed.rotation;
    self->gun_frame = layer->has_chest ? righted_chest(self, gun_righted) : self->frame;
    self->gun = bore_carry_gun(self, vec3_sub(vec3_of(self->job->result->pivot), self->posed.origin));
    watch_gun(self);
}

/// A character with one hand on its gun takes the gun to the belt instead. Returns whether any weight is above 0.
static bool weigh(made_update *self) {
    const float dip_to_belt = 0.45F, worked_when_sighted = 0.15F;
    float sum = 0;
    for (int key = 0; key < KEY_POSE_COUNT; key++) {
        self->weights[key] = self->job->made->weights[key] * lane_saturate(self->job->weight);
        sum += self->weights[key];
    }
    if (self->layer->support_arm == NO_ARM) {
        float dip = dip_to_belt * self->weights[HAND_AT_BELT] * self->weights[GUN_LOADING];
        self->weights[GUN_LOADING] -= dip;
        self->weights[GUN_LOWERED] += dip;
    }
    self->weights[GUN_WORKED] *= lane_lerp(1, worked_when_sighted, lane_saturate(self->job->input->sights));
    self->away = 0;
    for (int key = 0; key < GUN_KEY_COUNT; key++) {
        self->away += key == GUN_WORKED ? 0 : self->weights[key];
    }
    return sum > 0;
}

void bore_made_layer_apply(const bore_made_job *job) {
    made_update self;
    self.layer = job->layer;
    self.job = job;
    if (!job->layer || (job->result->flags & BORE_AIM_BAD_INPUT) || !weigh(&self)) {
        return;
    }
    if (job->layer->viewmodel) {
        move_viewmodel(&self);
    } else {
        move_body(&self);
    }
    if (job->layer->body) {
        if (!job->layer->viewmodel || job->layer->body->rig.carry == BORE_CARRIED_IN_HAND) {
            bore_make_room_for_gun(&self);
        }
        bore_move_hands(&self);
        joints_write(&self.posed, mask_to_set(joints_are_finite(&self.posed)));
    }
    if (self.posed.uneven || !joints_are_finite(&self.posed)) { // What was written then differs from what was meant.
        joints_read(&self.posed);
    }
    rigid muzzle = in_model(&self, joints_ray(&self.posed));
    bore_report_made_move(job, (bore_vec3){muzzle.position.x, muzzle.position.y, muzzle.position.z},
                          (bore_quat){muzzle.rotation.x, muzzle.rotation.y, muzzle.rotation.z, muzzle.rotation.w});
}
