// Blends a stance with its low ready. Each joint takes its own arc, which would carry the support hand off the gun on
// the way, so that hand is then put back with IK.
#include "boresight/stance.h"

#include "base/error.h"
#include "base/memory.h"
#include "boresight/limb.h"
#include "boresight/shooter.h"
#include "math/matrix.h"
#include "math/rigid.h"
#include "runtime/shooter/standing.h"

#include <math.h>

/// How long the gun takes to drop to the low ready, and to come back.
static const double LOWERING_S = 0.25;

/// A joint and all above it, the root first.
typedef struct joint_path {
    int32_t *joints;
    int32_t count;
} joint_path;

struct bore_stance {
    bore_allocator allocator;
    bore_clip *raised, *low_ready; ///< NULL where the mount has none.
    bore_standing standing;
    int32_t low_joint_count;
    int32_t low_joints[BORE_MAX_STANCE_JOINTS];
    bore_limb *support; ///< NULL where no second hand is on the gun.
    joint_path to_gun, to_hand;
};

static bool make_clip(const bore_stance *self, const bore_skeleton *skeleton, const bore_stance_def *def,
                      const char *key, bore_clip **clip, bore_error *error) {
    if (def->joint_count == 0) {
        return true;
    }
    *clip = bore_stance_create_clip(skeleton, def, &self->allocator, error);
    return *clip || bore_fail_within(error, "%s: ", key);
}

static bool trace_path(const bore_stance *self, const bore_skeleton *skeleton, const bore_joint *end, joint_path *path,
                       bore_error *error) {
    int32_t last = bore_skeleton_find(skeleton, end->name, NULL);
    for (int32_t joint = last; joint != BORE_NO_JOINT; joint = bore_skeleton_parent(skeleton, joint)) {
        path->count++;
    }
    path->joints = bore_allocate(&self->allocator, (size_t)path->count, sizeof *path->joints, error);
    for (int32_t i = path->count; path->joints && i > 0; i--, last = bore_skeleton_parent(skeleton, last)) {
        path->joints[i - 1] = last;
    }
    return path->joints != NULL;
}

/// The support arm is the solver's second.
static bool add_support(bore_stance *self, const bore_skeleton *skeleton, const bore_aim_def *aim, bore_error *error) {
    bore_aim *solver = bore_aim_create(skeleton, aim, error);
    if (!solver) {
        return false;
    }
    int32_t arms[BORE_MAX_ARMS];
    int32_t arm_count = bore_aim_arms(solver, arms);
    bore_aim_destroy(solver);
    if (arm_count < 2 || !aim->rig.arms[arms[1]].hand.name[0]) {
        return true;
    }
    bore_limb_def def = {.space = aim->rig.space, .arm = aim->rig.arms[arms[1]], .allocator = self->allocator};
    def.arm.twist_deg = 0; // The aim adds it.
    self->support = bore_limb_create(skeleton, &def, error);
    return self->support && trace_path(self, skeleton, &aim->mount.muzzle.joint, &self->to_gun, error) &&
           trace_path(self, skeleton, &def.arm.hand, &self->to_hand, error);
}

static bool add_lowering(bore_stance *self, const bore_skeleton *skeleton, const bore_rig_def *rig,
                         const bore_mount_def *mount, bore_error *error) {
    self->low_joint_count = mount->low_ready.joint_count;
    for (int32_t i = 0; i < self->low_joint_count; i++) {
        self->low_joints[i] = bore_skeleton_find(skeleton, mount->low_ready.joints[i].joint.name, NULL);
    }
    bore_aim_def *aim = bore_allocate(&self->allocator, 1, sizeof *aim, error); // Too large for the stack of a job.
    if (!aim) {
        return false;
    }
    *aim = bore_default_aim_def();
    aim->rig = *rig;
    aim->mount = *mount;
    aim->allocator = self->allocator;
    bool added = add_support(self, skeleton, aim, error);
    bore_release(&self->allocator, aim);
    return added;
}

bore_stance *bore_stance_create(const bore_skeleton *skeleton, const bore_rig_def *rig, const bore_mount_def *mount,
                                const bore_allocator *allocator, bore_error *error) {
    if (!skeleton || !rig || !mount) {
        bore_fail(error, BORE_INVALID, "A stance needs a skeleton, a rig and a mount.");
        return NULL;
    }
    bore_stance *self = bore_allocate(allocator, 1, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    self->allocator = allocator ? *allocator : (bore_allocator){0};
    if (make_clip(self, skeleton, &mount->stance, "stance", &self->raised, error) &&
        make_clip(self, skeleton, &mount->low_ready, "low_ready", &self->low_ready, error) &&
        bore_compile_standing(&self->standing, skeleton, mount, &self->allocator, error) &&
        (!self->low_ready || add_lowering(self, skeleton, rig, mount, error))) {
        return self;
    }
    bore_stance_destroy(self);
    return NULL;
}

void bore_stance_destroy(bore_stance *stance) {
    if (!stance) {
        return;
    }
    bore_clip_destroy(stance->raised);
    bore_clip_destroy(stance->low_ready);
    bore_limb_destroy(stance->support);
    bore_release(&stance->allocator, stance->standing.joints);
    bore_release(&stance->allocator, stance->to_gun.joints);
    bore_release(&stance->allocator, stance->to_hand.joints);
    bore_release(&stance->allocator, stance);
}

/// In model space, without scale.
static rigid locate(joint_path path, const bore_transform *pose) {
    bore_matrix to_model = matrix_from_transform(&pose[path.joints[0]]);
    for (int32_t i = 1; i < path.count; i++) {
        bore_matrix local = matrix_from_transform(&pose[path.joints[i]]);
        to_model = matrix_mul(&to_model, &local);
    }
    return (rigid){to_model.origin, quat_looking(to_model.x, to_model.z)};
}

static rigid hand_on_gun(const bore_stance *self, const bore_transform *pose) {
    return rigid_after(rigid_inverse(locate(self->to_gun, pose)), locate(self->to_hand, pose));
}

/// Takes `pose` from the low ready back toward `raised`, which has a rotation for each of the low ready's joints.
static void blend_joints(const bore_stance *self, const bore_quat *raised, float fraction, bore_transform *pose) {
    for (int32_t i = 0; i < self->low_joint_count; i++) {
        bore_quat from = raised[i], to = pose[self->low_joints[i]].rotation;
        if (from.x != to.x || from.y != to.y || from.z != to.z || from.w != to.w) { // The rest keep their bits.
            pose[self->low_joints[i]].rotation = quat_slerp(from, to, fraction);
        }
    }
}

static void lower(const bore_stance *self, float fraction, bore_transform *pose) {
    bore_quat raised[BORE_MAX_STANCE_JOINTS];
    for (int32_t i = 0; i < self->low_joint_count; i++) {
        raised[i] = pose[self->low_joints[i]].rotation;
    }
    if (!self->support) {
        bore_clip_sample(self->low_ready, 0, pose);
        blend_joints(self, raised, fraction, pose);
        return;
    }
    rigid raised_grip = hand_on_gun(self, pose);
    bore_clip_sample(self->low_ready, 0, pose);
    rigid grip = rigid_blend(raised_grip, hand_on_gun(self, pose), fraction);
    blend_joints(self, raised, fraction, pose);
    rigid goal = rigid_after(locate(self->to_gun, pose), grip);
    bore_limb_input input = {goal.position, 1, quat_change(locate(self->to_hand, pose).rotation, goal.rotation)};
    bore_limb_update(self->support, NULL, &input, pose);
}

float bore_stance_update(const bore_stance *stance, bore_stance_state *state, bool lowered, double dt_s,
                         bore_transform *pose) {
    double step = dt_s > 0 ? dt_s / LOWERING_S : 0;
    state->progress = fmin(fmax(state->progress + (lowered ? step : -step), 0), 1);
    if (stance->raised) {
        bore_clip_sample(stance->raised, 0, pose);
    }
    float fraction = 0;
    if (stance->low_ready && state->progress != 0) {
        fraction = lane_smoothstep((float)state->progress, 0, 1);
        lower(stance, fraction, pose);
    }
    bore_apply_standing(&stance->standing, pose);
    return fraction;
}
