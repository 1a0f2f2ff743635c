// The game that calls the whole functions in release 0.1.0's manual. release.test.mjs links it with them.
#include <boresight/boresight.h>

#include <stdio.h>

enum {
    JOINT_COUNT = 12,
    FRAMES = 120, // Two seconds, in which the springs settle.
};

typedef struct actor {
    bore_transform joints[JOINT_COUNT];
} actor;

// From README.md.
bore_aim *create_solver(const bore_skeleton *skeleton, const bore_transform *aiming_pose, bore_error *error);
bool aim_at(const bore_aim *aim, bore_aim_state *state, bore_vec3 target, double dt_s, bore_transform *pose);

// From docs/engines.md.
bore_aim *load_solver(int32_t count, const int32_t *parents, const char *const *names, const bore_transform *rest_pose,
                      const bore_transform *aiming_pose, bore_error *error);
bore_aim_result aim_actor(actor *self, const bore_aim *aim, bore_aim_state *state, const bore_aim_input *input,
                          double dt_s, bore_transform *pose);

bore_transform actor_local_transform(const actor *self, int32_t joint) {
    return self->joints[joint];
}

void actor_set_local_transform(actor *self, int32_t joint, bore_transform local) {
    self->joints[joint] = local;
}

static const char *const names[JOINT_COUNT] = {
    "Hips",      "Spine", "Chest",  "Head",    "RightArm",    "RightForeArm",
    "RightHand", "Rifle", "Muzzle", "LeftArm", "LeftForeArm", "LeftHand",
};
static const int32_t parents[JOINT_COUNT] = {BORE_NO_JOINT, 0, 1, 2, 2, 4, 5, 6, 7, 2, 9, 10};

// Holding a rifle, in glTF's space.
static const bore_vec3 offsets_m[JOINT_COUNT] = {
    {0, 1, 0},          {0, 0.15F, 0},           {0, 0.15F, 0},           {0, 0.3F, 0},
    {-0.18F, 0.15F, 0}, {-0.08F, -0.27F, 0.06F}, {0.15F, 0.14F, 0.18F},   {0, 0.08F, 0.05F},
    {0, 0, 0.55F},      {0.18F, 0.15F, 0},       {-0.08F, -0.17F, 0.22F}, {-0.17F, 0.06F, 0.2F},
};
static const bore_vec3 target_m = {3, 2, 8};

static bore_vec3 in_unreal_space(bore_vec3 gltf_m) {
    return (bore_vec3){100 * gltf_m.z, -100 * gltf_m.x, 100 * gltf_m.y};
}

static actor animated_actor(bool is_unreal) {
    actor self;
    for (int i = 0; i < JOINT_COUNT; i++) {
        bore_vec3 offset = is_unreal ? in_unreal_space(offsets_m[i]) : offsets_m[i];
        self.joints[i] = (bore_transform){offset, {0, 0, 0, 1}, {1, 1, 1}};
    }
    return self;
}

static bool readme_aims(bore_error *error) {
    const actor animated = animated_actor(false);
    bore_skeleton_def joints = bore_default_skeleton_def();
    joints.joint_count = JOINT_COUNT;
    joints.parents = parents;
    joints.names = names;
    joints.rest_pose = animated.joints;
    bore_skeleton *skeleton = bore_skeleton_create(&joints, error);
    bore_aim *aim = skeleton ? create_solver(skeleton, animated.joints, error) : NULL;
    bore_aim_state state = bore_default_aim_state();
    bool on_target = false;
    for (int frame = 0; aim && frame < FRAMES; frame++) {
        actor self = animated;
        on_target = aim_at(aim, &state, target_m, 1.0 / 60, self.joints);
    }
    bore_aim_destroy(aim);
    bore_skeleton_destroy(skeleton);
    return on_target;
}

static bool engine_aims(bore_error *error) {
    const actor animated = animated_actor(true);
    bore_aim *aim = load_solver(JOINT_COUNT, parents, names, animated.joints, animated.joints, error);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = bore_default_aim_input();
    input.target = in_unreal_space(target_m);
    bore_aim_result result = {0};
    actor self = animated;
    for (int frame = 0; aim && frame < FRAMES; frame++) {
        bore_transform pose[JOINT_COUNT] = {0};
        self = animated;
        result = aim_actor(&self, aim, &state, &input, 1.0 / 60, pose);
    }
    bore_aim_destroy(aim);
    bool was_posed = false;
    for (int i = 0; i < JOINT_COUNT; i++) {
        was_posed = was_posed || self.joints[i].rotation.w != 1;
    }
    return was_posed && (result.flags & BORE_AIM_ON_TARGET);
}

int main(void) {
    bore_error error = {0};
    printf("README: %s\n", readme_aims(&error) ? "on target" : error.message);
    printf("engines: %s\n", engine_aims(&error) ? "on target" : error.message);
    return 0;
}
