// Blends a stance with its low ready. Each joint takes its own arc, which would carry the support hand off the gun on
// the way, so that hand is then put back.
#include "cli/lowering.h"

#include "cli/memory.h"
#include "cli/vector.h"

#include <math.h>
#include <string.h>

/// How long the gun takes to drop to the low ready, and to come back.
static const double LOWERING_S = 0.25;

bool lowering_start(lowering *self, const character *actor, bore_error *error) {
    *self = (lowering){.actor = actor};
    const aimer *with = actor->chosen;
    if (!actor->low_ready) {
        return true;
    }
    self->low_pose = character_allocate_poses(actor, 1, error);
    self->matrices = allocate(actor->joint_count, sizeof *self->matrices, error);
    if (!self->low_pose || !self->matrices) {
        return false;
    }
    if (with->arm_count < 2 || with->arms[1].hand == BORE_NO_JOINT) {
        return true;
    }
    bore_limb_def def = {.space = with->preset.rig.space, .arm = with->preset.rig.arms[with->arms[1].index]};
    def.arm.twist_deg = 0; // The aim adds it.
    self->support = bore_limb_create(actor->skeleton, &def, error);
    return self->support != NULL;
}

void lowering_free(lowering *self) {
    free(self->low_pose);
    free(self->matrices);
    bore_limb_destroy(self->support);
}

/// In model space, without scale.
typedef struct gun_and_hand {
    mat4s gun, hand;
} gun_and_hand;

static mat4s without_scale(const bore_matrix *joint) {
    vec3s x = glms_vec3_normalize(to_cglm(joint->x));
    vec3s y = glms_vec3_crossn(to_cglm(joint->z), x);
    return (mat4s){.col = {glms_vec4(x, 0), glms_vec4(y, 0), glms_vec4(glms_vec3_cross(x, y), 0),
                           glms_vec4(to_cglm(joint->origin), 1)}};
}

static gun_and_hand locate(lowering *self, const bore_transform *pose) {
    const aimer *with = self->actor->chosen;
    bore_skeleton_to_model(with->skeleton, pose, self->matrices);
    return (gun_and_hand){without_scale(&self->matrices[with->muzzle_joint]),
                          without_scale(&self->matrices[with->arms[1].hand])};
}

static mat4s hand_on_gun(lowering *self, const bore_transform *pose) {
    gun_and_hand found = locate(self, pose);
    return glms_mat4_mul(glms_mat4_inv(found.gun), found.hand);
}

/// Along the shorter arc.
static versors blend_rotations(versors from, versors to, float fraction) {
    if (glms_quat_dot(from, to) < 0) {
        glm_vec4_negate(to.raw);
    }
    return glms_quat_normalize(glms_quat_slerp(from, to, fraction));
}

static void blend_joints(const lowering *self, float fraction, bore_transform *pose) {
    for (size_t i = 0; i < self->actor->joint_count; i++) {
        bore_quat from = pose[i].rotation, to = self->low_pose[i].rotation;
        if (from.x != to.x || from.y != to.y || from.z != to.z || from.w != to.w) { // The rest keep their bits.
            versors blend = blend_rotations((versors){{from.x, from.y, from.z, from.w}},
                                            (versors){{to.x, to.y, to.z, to.w}}, fraction);
            pose[i].rotation = (bore_quat){blend.x, blend.y, blend.z, blend.w};
        }
    }
}

static void blend_with_support(lowering *self, float fraction, bore_transform *pose) {
    mat4s raised = hand_on_gun(self, pose), lowered = hand_on_gun(self, self->low_pose);
    mat4s grip = glms_quat_mat4(blend_rotations(glms_mat4_quat(raised), glms_mat4_quat(lowered), fraction));
    grip.col[3] = glms_vec4_lerp(raised.col[3], lowered.col[3], fraction);
    blend_joints(self, fraction, pose);
    gun_and_hand now = locate(self, pose);
    mat4s goal = glms_mat4_mul(now.gun, grip);
    versors turn = glms_mat4_quat(glms_mat4_mul(goal, glms_mat4_inv(now.hand)));
    bore_limb_input input = {from_cglm(glms_vec3(goal.col[3])), 1, {turn.x, turn.y, turn.z, turn.w}};
    bore_limb_update(self->support, NULL, &input, pose);
}

float lowering_update(lowering *self, bool sprints, double dt_s, bore_transform *pose) {
    self->progress = fmin(fmax(self->progress + (sprints ? dt_s : -dt_s) / LOWERING_S, 0), 1);
    if (!self->actor->low_ready || self->progress == 0) {
        return 0;
    }
    float fraction = glm_smooth((float)self->progress);
    memcpy(self->low_pose, pose, self->actor->joint_count * sizeof *pose);
    bore_clip_sample(self->actor->low_ready, 0, self->low_pose);
    if (self->support) {
        blend_with_support(self, fraction, pose);
    } else {
        blend_joints(self, fraction, pose);
    }
    return fraction;
}
