// Blends a stance with its low ready. Each joint takes its own arc, which would carry the support hand off the gun on
// the way, so that hand is then put back.
#include "cli/lowering.h"

#include "base/memory.h"
#include "math/rigid.h"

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
    self->matrices = bore_allocate(NULL, actor->joint_count, sizeof *self->matrices, error);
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
    bore_release(NULL, self->low_pose);
    bore_release(NULL, self->matrices);
    bore_limb_destroy(self->support);
}

/// In model space.
typedef struct gun_and_hand {
    rigid gun, hand;
} gun_and_hand;

static rigid without_scale(const bore_matrix *joint) {
    return (rigid){joint->origin, quat_looking(joint->x, joint->z)};
}

static gun_and_hand locate(lowering *self, const bore_transform *pose) {
    const aimer *with = self->actor->chosen;
    bore_skeleton_to_model(with->skeleton, pose, self->matrices);
    return (gun_and_hand){without_scale(&self->matrices[with->muzzle_joint]),
                          without_scale(&self->matrices[with->arms[1].hand])};
}

static rigid hand_on_gun(lowering *self, const bore_transform *pose) {
    gun_and_hand found = locate(self, pose);
    return rigid_after(rigid_inverse(found.gun), found.hand);
}

static void blend_joints(const lowering *self, float fraction, bore_transform *pose) {
    for (size_t i = 0; i < self->actor->joint_count; i++) {
        bore_quat from = pose[i].rotation, to = self->low_pose[i].rotation;
        if (from.x != to.x || from.y != to.y || from.z != to.z || from.w != to.w) { // The rest keep their bits.
            pose[i].rotation = quat_slerp(from, to, fraction);
        }
    }
}

static void blend_with_support(lowering *self, float fraction, bore_transform *pose) {
    rigid raised = hand_on_gun(self, pose);
    rigid grip = rigid_blend(raised, hand_on_gun(self, self->low_pose), fraction);
    blend_joints(self, fraction, pose);
    gun_and_hand now = locate(self, pose);
    rigid goal = rigid_after(now.gun, grip);
    bore_limb_input input = {goal.position, 1, quat_change(now.hand.rotation, goal.rotation)};
    bore_limb_update(self->support, NULL, &input, pose);
}

float lowering_update(lowering *self, bool sprints, double dt_s, bore_transform *pose) {
    self->progress = fmin(fmax(self->progress + (sprints ? dt_s : -dt_s) / LOWERING_S, 0), 1);
    if (!self->actor->low_ready || self->progress == 0) {
        return 0;
    }
    float fraction = lane_smoothstep((float)self->progress, 0, 1);
    memcpy(self->low_pose, pose, self->actor->joint_count * sizeof *pose);
    bore_clip_sample(self->actor->low_ready, 0, self->low_pose);
    if (self->support) {
        blend_with_support(self, fraction, pose);
    } else {
        blend_joints(self, fraction, pose);
    }
    return fraction;
}
