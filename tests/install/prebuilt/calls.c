// Crosses into a library that another compiler built, in each way on which two compilers could disagree. Prints the
// width that the library chose for this processor.
#include <boresight/boresight.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)

static void expect(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "Expected %s\n", condition);
        exit(EXIT_FAILURE);
    }
}

static bool is_near(bore_vec3 vector, float x, float y, float z) {
    const float rounding = 1e-6F; // A few steps of a float near 1.
    bore_vec3 off = {vector.x - x, vector.y - y, vector.z - z};
    return off.x * off.x + off.y * off.y + off.z * off.z < rounding * rounding;
}

/// Two floats come back in an integer register on Windows, and in one or two float registers elsewhere.
static void return_eight_bytes(void) {
    bore_reticle_def reticle = {.bloom_per_shot = 15, .bloom_max = 100, .bloom_decay_per_s = 50};
    bore_bloom_times times = bore_reticle_bloom_times(&reticle, 600); // It gains 150 a second, and loses 50.
    EXPECT(times.to_cap_s == 1 && times.recovery_s == 2);
}

/// These go through memory on Windows, and in registers elsewhere.
static void pass_and_return_up_to_sixteen_bytes(void) {
    bore_space unreal = bore_space_unreal();
    EXPECT(unreal.units_per_metre == 100);
    bore_space gltf = bore_space_gltf();
    EXPECT(is_near(bore_space_to_model(&gltf, (bore_offset){.forward = 1, .right = 2, .up = 3}), -2, 3, 1));
}

/// With the place for its result, bore_frame_at fills all four of Windows' registers for arguments.
static void pass_and_return_large_structs(void) {
    bore_space unity = bore_space_unity();
    bore_frame frame = bore_frame_at(&unity, (bore_vec3){4, 5, 6}, (bore_angles){.yaw = 90});
    EXPECT(is_near(frame.position, 4, 5, 6) && is_near(frame.forward, 1, 0, 0) && is_near(frame.up, 0, 1, 0));
    bore_frame turned = bore_frame_turn(&unity, frame, (bore_angles){.pitch = 90});
    EXPECT(is_near(turned.position, 4, 5, 6) && is_near(turned.forward, 0, 1, 0) && is_near(turned.up, -1, 0, 0));
    EXPECT(is_near(frame.forward, 1, 0, 0)); // The library had a copy.
}

static void mix_floats_and_doubles(void) {
    bore_reticle_def reticle = {.bloom_max = 100, .bloom_decay_per_s = 40};
    EXPECT(bore_reticle_bloom_after(&reticle, 30, 0.25) == 20);
}

static void fail_with_a_bool_and_a_message(void) {
    static bore_weapon_def weapon;
    bore_error error;
    EXPECT(bore_weapon_built_in(&weapon, "rifle", &error));
    EXPECT(!bore_weapon_built_in(&weapon, "trebuchet", &error));
    EXPECT(error.status == BORE_NOT_FOUND && strstr(error.message, "trebuchet"));
}

static void *allocate(void *blocks, size_t size) {
    ++*(int *)blocks;
    return malloc(size);
}

static void release(void *blocks, void *memory) {
    --*(int *)blocks;
    free(memory);
}

static void call_back(void) {
    static bore_weapon_def rifle;
    EXPECT(bore_weapon_built_in(&rifle, "rifle", NULL));
    int blocks = 0;
    bore_gun_def def = bore_default_gun_def();
    def.weapons = &rifle;
    def.weapon_count = 1;
    def.allocator = (bore_allocator){allocate, release, &blocks};
    bore_gun *gun = bore_gun_create(&def, NULL);
    EXPECT(gun && blocks > 0);
    bore_gun_destroy(gun);
    EXPECT(blocks == 0);
}

/// Of a solver for a turret: a base, and a barrel on it.
static int32_t widest(void) {
    const int32_t parents[] = {BORE_NO_JOINT, 0};
    const bore_transform pose[] = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    bore_skeleton_def bones = bore_default_skeleton_def();
    bones.joint_count = 2;
    bones.parents = parents;
    bones.rest_pose = pose;
    bore_skeleton *skeleton = bore_skeleton_create(&bones, NULL);
    bore_aim_def def = bore_default_aim_def();
    def.mount.muzzle.joint = bore_joint_at(1);
    bore_error error;
    bore_aim *aim = bore_aim_create(skeleton, &def, &error);
    expect(aim != NULL, error.message);
    int32_t width = bore_aim_width(aim);
    bore_aim_destroy(aim);
    bore_skeleton_destroy(skeleton);
    return width;
}

int main(void) {
    return_eight_bytes();
    pass_and_return_up_to_sixteen_bytes();
    pass_and_return_large_structs();
    mix_floats_and_doubles();
    fail_with_a_bool_and_a_message();
    call_back();
    printf("width %d\n", (int)widest());
    return EXIT_SUCCESS;
}
