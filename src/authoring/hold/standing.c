// The legs of a made stance: the hips and feet blade, and the spine turns back by as much, so the chest stays as it
// was.
#include "authoring/hold/holder.h"

enum {
    MOST_JOINTS = 1 + BORE_MAX_BODY_LINKS + 3 * BORE_MAX_LEGS
};

/// For a right-handed stance. Places are from under the hips, in legs' lengths.
typedef struct foot_place {
    float ahead, outward, yaw_deg;
} foot_place;

typedef struct footing {
    bore_angles hips_deg;
    float sink;
    foot_place feet[HOLD_SIDES];
} footing;

static const footing bladed = {{30, -4, 0}, 0.045F, {{-0.19F, 0.19F, 50}, {0.21F, -0.15F, 14}}};
static const footing square = {{10, -4, 0}, 0.04F, {{-0.1F, 0.21F, 24}, {0.1F, -0.2F, -2}}};

static int32_t list_joints(const bore_holder *self, int32_t joints[MOST_JOINTS]) {
    int32_t count = 0;
    joints[count++] = self->figure->hips;
    for (int32_t i = 0; i < self->body.spine_count; i++) {
        joints[count++] = bore_survey_find(self->survey, &self->body.spine[i].joint);
    }
    for (const bore_limb *leg = self->figure->legs.at; leg < self->figure->legs.at + BORE_MAX_LEGS; leg++) {
        joints[count++] = leg->upper;
        joints[count++] = leg->lower;
        joints[count++] = leg->hand;
    }
    return count;
}

/// `joints` start with the hips and the spine.
static void blade_hips(bore_holder *self, const footing *stand, const int32_t *joints) {
    bore_survey *survey = self->survey;
    const bore_figure *figure = self->figure;
    int32_t parent = survey->joints[figure->hips].parent, links = self->body.spine_count;
    quat hips = bore_holder_turn(self, stand->hips_deg), chest = turn_from_rest(survey, joints[links]);
    vec3 middle = bore_limbs_start(&figure->legs, survey->posed);
    bore_pose_from_rest(survey, figure->hips, hips);
    vec3 shift = vec3_along(vec3_sub(middle, bore_limbs_start(&figure->legs, survey->posed)), figure->up,
                            -stand->sink * figure->legs.at[0].length);
    bore_matrix to_parent = parent == BORE_NO_JOINT ? matrix_identity() : matrix_inverse(&survey->posed[parent]);
    bore_vec3 *translation = &survey->pose[figure->hips].translation;
    *translation = vec3_add(*translation, matrix_vector(&to_parent, shift));
    for (int32_t i = 1; i <= links; i++) {
        bore_pose_from_rest(survey, joints[i], quat_slerp(hips, chest, (float)i / (float)links));
    }
}

static void plant_feet(bore_holder *self, const footing *stand) {
    bore_survey *survey = self->survey;
    const bore_figure *figure = self->figure;
    vec3 middle = bore_limbs_start(&figure->legs, survey->rest);
    for (const bore_limb *leg = figure->legs.at; leg < figure->legs.at + BORE_MAX_LEGS; leg++) {
        vec3 ankle = rest_position(survey, leg->hand);
        float aside = vec3_dot(vec3_sub(ankle, middle), outward_of(self));
        const foot_place *place = &stand->feet[aside > 0 ? MAIN_SIDE : SUPPORT_SIDE];
        // Wide hips on short legs already have their feet farther apart than a person's.
        float outward = lane_flip(lane_max(lane_abs(place->outward) * leg->length, lane_abs(aside)), place->outward);
        ankle = vec3_along(vec3_along(ankle, outward_of(self), outward - aside), figure->forward,
                           place->ahead * leg->length);
        quat foot = bore_holder_turn(self, (bore_angles){.yaw = place->yaw_deg});
        bore_pose_leg(survey, figure, leg, bore_arm_toward(survey, leg, ankle, quat_rotate(foot, figure->forward)),
                      foot);
    }
}

void bore_record_standing(bore_holder *self, bore_mount_def *mount) {
    bore_survey *survey = self->survey;
    if (self->hips.leg_count == 0) {
        return;
    }
    int32_t joints[MOST_JOINTS] = {0};
    bore_transform before[MOST_JOINTS];
    int32_t count = list_joints(self, joints);
    for (int32_t i = 0; i < count; i++) {
        before[i] = survey->pose[joints[i]];
    }
    const footing *stand = mount->gun.style == BORE_STYLE_PISTOL ? &square : &bladed;
    blade_hips(self, stand, joints);
    plant_feet(self, stand);

    mount->standing = (bore_stance_def){count, self->stance_room};
    mount->standing_shift = vec3_sub(survey->pose[joints[0]].translation, before[0].translation);
    for (int32_t i = 0; i < count; i++) {
        quat turn = quat_change(quat_normalize(before[i].rotation), survey->pose[joints[i]].rotation);
        *self->stance_room++ = (bore_stance_joint){bore_skeleton_reference(survey->skeleton, joints[i]), turn};
        survey->pose[joints[i]] = before[i];
    }
    bore_skeleton_to_model(survey->skeleton, survey->pose, survey->posed);
}
