// Writes a held gun into a preset, from the pose and the place that the holder has reached.
#include "authoring/hold/hold_preset.h"

#include "authoring/setup/preset.h"
#include "base/text.h"

static int32_t arm_index(const bore_holder *self, bore_hold_side side) {
    return (int32_t)(self->arms[side] - self->figure->arms.at);
}

static bore_attachment_def attachment_of(const bore_holder *self) {
    int32_t joint = self->hands.main.joint;
    bore_matrix to_hand = matrix_inverse(&self->survey->posed[joint]);
    bore_matrix local = matrix_mul(&to_hand, &self->to_model);
    float scale =
        lane_flip(vec3_length(local.x), matrix_determinant(&local)); // Under a mirrored hand it is mirrored back.
    return (bore_attachment_def){bore_skeleton_reference(self->survey->skeleton, joint),
                                 local.origin,
                                 rotation_in(&local),
                                 {scale, scale, scale}};
}

/// A weapon finds its mount by name, so that holds the gun's own.
static void name_mount(bore_mount_def *mount, const char *style) {
    const char *gun = mount->gun.name;
    bool adds_to_style = gun[0] && !bore_same_folded(gun, style);
    const size_t spare = 4; // For a number, with which a caller can tell two guns of one name apart.
    memset(mount->name, 0, sizeof mount->name);
    bore_format(mount->name, sizeof mount->name - spare, "attached %s%s%s", style, adds_to_style ? ": " : "",
                adds_to_style ? gun : "");
}

void bore_fill_held_preset(const bore_holder *self, bore_preset *preset, const char *how) {
    const float half_butt_m = 0.04F;
    const bore_gun_model *gun = &self->gun;
    int32_t joint = self->hands.main.joint;
    bore_weapon weapon = {
        .joint = joint,
        .body = joint,
        .title = joint,
        .has_mesh = true,
        .style = gun->style,
        .is_held_out = !has_stock(self) && gun->style != BORE_STYLE_LAUNCHER,
        .muzzle = gun->muzzle,
        .front_sight = gun->front_sight,
        .rear_sight = gun->rear_sight,
        .sight_kind = gun->sight_kind,
        .other_sight_count = gun->other_sight_count,
        .butt_top = vec3_along(gun->stock, gun->muzzle.up, half_butt_m * self->metre),
        .butt_bottom = vec3_along(gun->stock, gun->muzzle.up, -half_butt_m * self->metre),
        .owner = arm_index(self, MAIN_SIDE),
        .trigger_arm = arm_index(self, MAIN_SIDE),
        .is_in_arm = true,
        .solid_count = gun->solid_count,
        .evidence = self->evidence,
    };
    memcpy(weapon.other_sights, gun->other_sights, sizeof weapon.other_sights);
    memcpy(weapon.solids, gun->solids, sizeof weapon.solids);
    for (int32_t side = 0; side < self->side_count; side++) {
        weapon.held[arm_index(self, (bore_hold_side)side)] = true;
    }
    bore_fill_preset(self->survey, self->figure, &weapon, true, preset);

    bore_mount_def *mount = &preset->mount;
    if (self->side_count > 1) { // Any further arms stay out of it. The grips follow the owner's in the arms' order.
        int32_t support = arm_index(self, SUPPORT_SIDE);
        mount->grips[1] = mount->grips[support + (support < weapon.owner)];
    }
    mount->grip_count = self->side_count;
    for (int32_t i = mount->grip_count; i < BORE_MAX_ARMS; i++) {
        mount->grips[i] = bore_default_mount_def().grips[i];
    }
    mount->gun = self->own;
    mount->attachment = attachment_of(self);

    const char *style = style_word(gun->style);
    name_mount(mount, style);
    bore_format(preset->reason, sizeof preset->reason, "The %s hand holds the gun as a %s, %d cm long, %s.",
                mount->grips[0].arm, style, in_cm(self, gun->length), how);
}

void bore_fill_held_override(const bore_holder *self, bore_mount_def *mount) {
    const bore_frame *muzzle = &self->gun.muzzle;
    bore_fill_override(self->survey, self->figure->chest, muzzle, &mount->pose_override);
    mount->pose_override.weight = 1;
    for (int32_t side = 0; side < self->side_count; side++) {
        int32_t elbow = self->arms[side]->lower;
        if (elbow != BORE_NO_JOINT) {
            vec3 shoulder = shoulder_on(self, (bore_hold_side)side);
            vec3 line = vec3_normalize(vec3_sub(self->wrists[side].position, shoulder));
            vec3 outward = vec3_reject(vec3_sub(self->survey->posed[elbow].origin, shoulder), line);
            mount->grips[side].elbow_m = bore_in_muzzle_space(self->figure, muzzle, vec3_zero(), outward);
        }
    }
}

void bore_fill_slide(const bore_holder *self, bore_mount_def *mount) {
    if (self->side_count > 1 && !self->figure->is_viewmodel) {
        mount->grips[1].slide_m = bore_room_to_slide(self) / self->figure->space.units_per_metre;
    }
}

void bore_fill_support(const bore_holder *self, bore_grip_def *grip) {
    const bore_frame *muzzle = &self->gun.muzzle;
    quat hand = rotation_in(&self->survey->posed[self->hands.support.joint]);
    grip->support = (bore_support_def){
        1, bore_in_muzzle_space(self->figure, muzzle, muzzle->position, self->wrists[SUPPORT_SIDE].position),
        quat_mul(quat_inverse(quat_looking(muzzle->forward, muzzle->up)), hand)};
}

void bore_fill_letting_go(const bore_holder *self, vec3 animated, bore_grip_def *grip) {
    const bore_frame *muzzle = &self->gun.muzzle;
    float size = self->metre / self->figure->space.units_per_metre;
    grip->position_m = bore_in_muzzle_space(self->figure, muzzle, muzzle->position, animated);
    grip->lets_go = !self->figure->is_viewmodel; // A separate gun has no magazine for the clip to carry along.
    grip->hold_radius_m *= size;
    grip->free_radius_m *= size;
}

static bool is_at_rest(const bore_survey *survey, int32_t joint) {
    const bore_quat *rest = &bore_skeleton_rest_pose(survey->skeleton)[joint].rotation;
    const bore_quat *now = &survey->pose[joint].rotation;
    return rest->x == now->x && rest->y == now->y && rest->z == now->z && rest->w == now->w;
}

/// Joints on the way to a hand are listed even at rest, so that a clip under the stance can't bend them.
static bool belongs_in_stance(const bore_holder *self, int32_t top, int32_t joint) {
    const bore_survey *survey = self->survey;
    if (top != BORE_NO_JOINT) {
        return joint != top && lies_within(survey, joint, top) && !is_at_rest(survey, joint);
    }
    for (int32_t side = 0; side < self->side_count; side++) {
        if (lies_within(survey, joint, self->figure->chest) &&
            lies_within(survey, hand_on(self, (bore_hold_side)side)->joint, joint)) {
            return true;
        }
    }
    return !is_at_rest(survey, joint);
}

static void record_joint(bore_holder *self, int32_t joint, bore_stance_def *stance) {
    const bore_survey *survey = self->survey;
    if (joint != BORE_NO_JOINT && stance->joint_count < BORE_MAX_STANCE_JOINTS) {
        stance->joints = self->stance_room - stance->joint_count++;
        *self->stance_room++ =
            (bore_stance_joint){bore_skeleton_reference(survey->skeleton, joint), survey->pose[joint].rotation};
    }
}

void bore_record_stance(bore_holder *self, int32_t top, bore_stance_def *stance) {
    for (int32_t i = 0; i < self->survey->joint_count; i++) {
        if (belongs_in_stance(self, top, self->survey->order[i])) {
            record_joint(self, self->survey->order[i], stance);
        }
    }
}

void bore_record_clavicles(bore_holder *self, bore_stance_def *stance) {
    for (int32_t side = 0; side < self->side_count; side++) {
        record_joint(self, bore_find_clavicle(self->survey, self->figure, self->arms[side]), stance);
    }
}
