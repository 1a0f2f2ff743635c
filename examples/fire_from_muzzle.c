// An arm, built in code, follows a passing target with a pistol. Shots leave the solved muzzle for what the gun is
// aimed at, so they match the picture, and gameplay waits on animation.
#include <boresight/boresight.h>

#include <stdio.h>
#include <string.h>

enum {
    CHEST,
    ARM,
    FOREARM,
    HAND,
    JOINT_COUNT
};

static const double frame_s = 1.0 / 60;

// The default space is glTF's: +Z ahead, -X to the right, +Y up, in metres.
static const bore_transform pointing_pose[JOINT_COUNT] = {
    [CHEST] = {{0, 1.3F, 0}, {0, 0, 0, 1}, {1, 1, 1}},
    [ARM] = {{-0.18F, 0.15F, 0}, {0, 0, 0, 1}, {1, 1, 1}},
    [FOREARM] = {{-0.03F, -0.14F, 0.25F}, {0, 0, 0, 1}, {1, 1, 1}},
    [HAND] = {{0.08F, 0.12F, 0.23F}, {0, 0, 0, 1}, {1, 1, 1}},
};

static bore_aim *create_arm(bore_error *error) {
    const int32_t parents[JOINT_COUNT] = {BORE_NO_JOINT, CHEST, ARM, FOREARM};
    const bore_skeleton_def bones = {.joint_count = JOINT_COUNT, .parents = parents, .rest_pose = pointing_pose};
    bore_skeleton *skeleton = bore_skeleton_create(&bones, error);

    bore_aim_def def = bore_default_aim_def();
    def.rig.arm_count = 1;
    def.rig.arms[0].upper = bore_joint_at(ARM);
    def.rig.arms[0].lower = bore_joint_at(FOREARM);
    def.rig.arms[0].hand = def.mount.muzzle.joint = bore_joint_at(HAND);
    def.mount.muzzle.position = (bore_vec3){0, 0.06F, 0.2F};
    bore_aim *arm = skeleton ? bore_aim_create(skeleton, &def, error) : NULL;
    bore_skeleton_destroy(skeleton);
    return arm;
}

// The result's `shot` is the bore, zeroed on the target when the sights are up. It has the spray in it already, so only
// the cone is added. To have shots ignore the pose's direction, turn bore_gun_pellet by the camera's `aim` instead, and
// start them at `shot_origin`.
static void fire(const bore_weapon_def *weapon, const bore_shot *shot, const bore_aim_result *aimed) {
    const bore_space space = bore_space_gltf();
    const bore_spread_def *spread = &weapon->fire_modes[shot->fire_mode].spread;
    for (int32_t i = 0; i < shot->pellets; i++) {
        bore_offset pellet = bore_spread_direction(spread, shot->cone_deg, shot->seed, shot->index, i);
        bore_vec3 from = aimed->shot.position;
        bore_vec3 along = bore_frame_to_model(&space, aimed->shot, pellet);
        printf("from (%+.2f, %.2f, %.2f) along (%+.3f, %+.3f, %.3f); the bore is off by %.5f degrees\n", from.x, from.y,
               from.z, along.x, along.y, along.z, aimed->error_deg);
    }
}

// Returns how many shots left a bore that was on its target.
static int play(const bore_aim *arm, const bore_gun *gun) {
    const bore_camera_def camera_def = bore_default_camera_def();
    bore_camera_state camera_state = {.yaw_deg = -30};
    bore_gun_state gun_state = bore_gun_new_state(gun);
    bore_aim_state aim_state = bore_default_aim_state();
    int true_shots = 0;
    for (int frame = 0; frame < 240; frame++) {
        // After a second to draw, the player taps the trigger twice a second while turning to the right.
        bore_gun_input buttons = {.trigger = frame >= 60 && frame % 30 == 0, .seed = 2024};
        bore_gun_events events;
        bore_gun_result fired = bore_gun_update(gun, &gun_state, &buttons, frame_s, &events);

        bore_camera_input look = bore_default_camera_input();
        look.position = (bore_vec3){0, 1.6F, 0};
        look.look_right = 0.25F;
        look.trace_distance_m = 10;
        look.spray_deg = fired.spray_deg;
        look.spray_age_s = fired.since_spray_s;
        look.recovered_deg = fired.recovered_deg;
        look.view_keeps = fired.view_keeps;
        look.sway_deg = fired.sway_deg;

        bore_aim_input input = bore_default_aim_input();
        input.target = bore_camera_update(&camera_def, &camera_state, &look, frame_s).target;
        bore_transform pose[JOINT_COUNT];
        memcpy(pose, pointing_pose, sizeof pose); // A game would sample its animation.
        bore_aim_result aimed = bore_aim_update(arm, &aim_state, &input, frame_s, pose);

        for (bore_gun_event event; bore_gun_next_event(&events, &event);) {
            if (event.type == BORE_GUN_SHOT) {
                fire(bore_gun_weapon(gun, event.weapon), &event.shot, &aimed);
                true_shots += (aimed.flags & BORE_AIM_ON_TARGET) != 0;
            }
        }
    }
    return true_shots;
}

int main(void) {
    bore_error error;
    bore_weapon_def pistol;
    bore_gun_def loadout = {.weapon_count = 1, .weapons = &pistol};
    bore_gun *gun = bore_weapon_built_in(&pistol, "pistol", &error) ? bore_gun_create(&loadout, &error) : NULL;
    bore_aim *arm = gun ? create_arm(&error) : NULL;
    if (!arm) {
        fprintf(stderr, "%s\n", error.message);
    }

    bool all_true = arm && play(arm, gun) == 6;
    bore_aim_destroy(arm);
    bore_gun_destroy(gun);
    return all_true ? 0 : 1;
}
