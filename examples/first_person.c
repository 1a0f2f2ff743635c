// A whole first-person rifle in one call a frame: look, sights, shots, recoil, a reload, and the viewmodel's pose.
#include <boresight/boresight.h>

#include <stdio.h>
#include <string.h>

// clang-format off
enum { SHOULDER, ELBOW, HAND, JOINT_COUNT };
// clang-format on

// A game would load these. The eye is at the origin, in glTF's space: +Z ahead, -X to the right, +Y up, in metres.
static const int32_t parents[JOINT_COUNT] = {BORE_NO_JOINT, SHOULDER, ELBOW};
static const bore_transform rest[JOINT_COUNT] = {{{-0.2F, -0.2F, -0.05F}, {0, 0, 0, 1}, {1, 1, 1}},
                                                 {{-0.05F, -0.2F, 0.2F}, {0, 0, 0, 1}, {1, 1, 1}},
                                                 {{0.12F, 0.2F, 0.15F}, {0, 0, 0, 1}, {1, 1, 1}}};
static const float times_s[] = {0, 0.5F, 1}, turns[] = {0, 0, 0, 1, 0, 0, 0.28F, 0.96F, 0, 0, 0, 1};
static const bore_track tilt = {HAND, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_LINEAR, 3, times_s, turns};

static bore_shooter *create_shooter(const bore_clip *reload, bore_error *error) {
    bore_rig_def rig = bore_default_rig_def();
    rig.viewmodel.enabled = true;
    bore_mount_def mount = bore_default_mount_def();
    mount.muzzle.joint = bore_joint_at(HAND);
    mount.muzzle.position = (bore_vec3){0, 0.08F, 0.5F};
    mount.sights.enabled = true;

    bore_weapon_def rifle;
    bore_skeleton_def bones = {.joint_count = JOINT_COUNT, .parents = parents, .rest_pose = rest};
    bore_skeleton *skeleton = bore_weapon_built_in(&rifle, "rifle", error) ? bore_skeleton_create(&bones, error) : NULL;
    bore_shooter_def def = bore_default_shooter_def();
    def.weapons[def.weapon_count++] = (bore_shooter_weapon){&rifle, &mount};
    def.skeleton = skeleton;
    def.rig = &rig;
    def.clip_count = 1; // A slot without a clip shows the idle pose.
    def.clips = &reload;
    bore_shooter *shooter = skeleton ? bore_shooter_create(&def, error) : NULL;
    bore_skeleton_destroy(skeleton);
    return shooter;
}

int main(void) {
    bore_error error;
    bore_clip_def keys = {.name = "WeaponReload", .joint_count = JOINT_COUNT, .track_count = 1, .tracks = &tilt};
    bore_clip *reload = bore_clip_create(&keys, &error);
    bore_shooter *shooter = reload ? create_shooter(reload, &error) : NULL;
    if (!shooter) {
        fprintf(stderr, "%s\n", error.message);
        bore_clip_destroy(reload);
        return 1;
    }

    bore_shooter_state state = bore_shooter_new_state(shooter);
    bore_shooter_input input = bore_default_shooter_input();
    bore_shooter_result result;
    bore_transform pose[JOINT_COUNT], scratch[3 * JOINT_COUNT]; // As many as bore_shooter_scratch_count says.
    uint32_t shots = 0;
    for (int frame = 0; frame < 300; frame++) { // Turn while aiming, fire for a second, and reload.
        input.camera.look_right = frame < 30 ? 0.5F : 0;
        input.gun = (bore_gun_input){.ads = true, .trigger = frame >= 30 && frame < 90, .reload = frame == 100};
        memcpy(pose, rest, sizeof pose);
        result = bore_shooter_update(shooter, &state, &input, 1.0 / 60, pose, scratch, NULL);
        shots += result.gun.shot_count; // Draw the world from `result.camera.view`, and `pose` over it.
        if (result.animation.started) {
            printf("frame %3d: %-9s %2d rounds\n", frame, bore_slot_name(result.animation.state), (int)result.gun.ammo);
        }
    }
    bore_shooter_destroy(shooter);
    bore_clip_destroy(reload);
    return shots == 10 && result.gun.ammo == 30 && result.sights == 1 && result.aim.flags & BORE_AIM_ON_TARGET ? 0 : 1;
}
