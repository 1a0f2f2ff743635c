// Blends a stance with its low ready. Each joint takes its own arc, which would carry the support hand off the gun on
// the way, so that hand is then put back with IK.
#include "runtime/stance/stance.h"

#include "base/error.h"
#include "base/memory.h"
#include "boresight/shooter.h"
#include "math/matrix.h"
#include "math/rigid.h"

#include <math.h>

/// How long the gun takes to drop to the low ready, and to come back.
static const double LOWERING_S = 0.25;

static bool list_joints(bore_stance *self, const bore_skeleton *skeleton, bore_error *error) {
    self->joint_count = bore_skeleton_joint_count(skeleton);
    self->joints = bore_allocate(&self->allocator, (size_t)self->joint_count, sizeof *self->joints, error);
    for (int32_t joint = 0; self->joints && joint < self->joint_count; joint++) {
        self->joints[joint] = joint;
    }
    return self->joints != NULL;
}

/// Takes them from the clip that a shooter would play, which also checks the definition.
static bool read_rotations(const bore_stance *self, const bore_skeleton *skeleton, const bore_stance_def *def,
                           const char *key, joint_rotations *read, bore_error *error) {
    if (def->joint_count == 0) {
        return true;
    }
    bore_clip *clip = bore_stance_create_clip(skeleton, def, &self->allocator, error);
    bore_transform *pose =
        clip ? bore_allocate(&self->allocator, (size_t)self->joint_count, sizeof *pose, error) : NULL;
    if (!pose) {
        bore_clip_destroy(clip);
        return bore_fail_within(error, "%s: ", key);
    }
    bore_clip_sample(clip, 0, pose);
    read->count = def->joint_count;
    for (int32_t i = 0; i < read->count; i++) {
        read->places[i] = bore_skeleton_find(skeleton, def->joints[i].joint.name, NULL);
        read->rotations[i] = pose[read->places[i]].rotation;
    }
    bore_release(&self->allocator, pose);
    bore_clip_destroy(clip);
    return true;
}

static bool trace_path(const bore_stance *self, const bore_skeleton *skeleton, const bore_joint *end, joint_path *path,
                       bore_error *error) {
    int32_t last = bore_skeleton_find(skeleton, end->name, NULL);
    for (int32_t joint = last; joint != BORE_NO_JOINT; joint = bore_skeleton_parent(skeleton, joint)) {
        path->count++;
    }
    path->places = bore_allocate(&self->allocator, (size_t)path->count, sizeof *path->places, error);
    for (int32_t i = path->count; path->places && i > 0; i--, last = bore_skeleton_parent(skeleton, last)) {
        path->places[i - 1] = last;
    }
    return path->places != NULL;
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
    if (list_joints(self, skeleton, error) &&
        read_rotations(self, skeleton, &mount->stance, "stance", &self->raised, error) &&
        read_rotations(self, skeleton, &mount->low_ready, "low_ready", &self->low_ready, error) &&
        bore_compile_standing(&self->standing, skeleton, mount, &self->allocator, error) &&
        (self->low_ready.count == 0 || add_lowering(self, skeleton, rig, mount, error))) {
        return self;
    }
    bore_stance_destroy(self);
    return NULL;
}

void bore_stance_destroy(bore_stance *stance) {
    if (!stance) {
        return;
    }
    bore_release(&stance->allocator, stance->joints);
    bore_limb_destroy(stance->support);
    bore_release(&stance->allocator, stance->standing.joints);
    bore_release(&stance->allocator, stance->to_gun.places);
    bore_release(&stance->allocator, stance->to_hand.places);
    bore_release(&stance->allocator, stance);
}

static void set_rotations(const joint_rotations *given, bore_transform *pose) {
    for (int32_t i = 0; i < given->count; i++) {
        pose[given->places[i]].rotation = given->rotations[i];
    }
}

/// In model space, without scale.
static rigid locate(joint_path path, const bore_transform *pose) {
    bore_matrix to_model = matrix_from_transform(&pose[path.places[0]]);
    for (int32_t i = 1; i < path.count; i++) {
        bore_matrix local = matrix_from_transform(&pose[path.places[i]]);
        to_model = matrix_mul(&to_model, &local);
    }
    return (rigid){to_model.origin, quat_looking(to_model.x, to_model.z)};
}

static rigid hand_on_gun(const bore_stance *self, const bore_transform *pose) {
    return rigid_after(rigid_inverse(locate(self->to_gun, pose)), locate(self->to_hand, pose));
}

/// Takes `pose` from the low ready back toward `raised`, which has a rotation for each of the low ready's joints.
static void blend_joints(const bore_stance *self, const bore_quat *raised, float fraction, bore_transform *pose) {
    for (int32_t i = 0; i < self->low_ready.count; i++) {
        bore_quat from = raised[i], to = pose[self->low_ready.places[i]].rotation;
        if (from.x != to.x || from.y != to.y || from.z != to.z || from.w != to.w) { // The rest keep their bits.
            pose[self->low_ready.places[i]].rotation = quat_slerp(from, to, fraction);
        }
    }
}

static void lower(const bore_stance *self, float fraction, bore_transform *pose) {
    bore_quat raised[BORE_MAX_STANCE_JOINTS];
    for (int32_t i = 0; i < self->low_ready.count; i++) {
        raised[i] = pose[self->low_ready.places[i]].rotation;
    }
    if (!self->support) {
        set_rotations(&self->low_ready, pose);
        blend_joints(self, raised, fraction, pose);
        return;
    }
    rigid raised_grip = hand_on_gun(self, pose);
    set_rotations(&self->low_ready, pose);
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
    set_rotations(&stance->raised, pose);
    float fraction = 0;
    if (stance->low_ready.count > 0 && state->progress != 0) {
        fraction = lane_smoothstep((float)state->progress, 0, 1);
        lower(stance, fraction, pose);
    }
    bore_apply_standing(&stance->standing, pose);
    return fraction;
}
