// Through every made motion, each body stays in poses that a person could take, and moves with no jump.
#include "scene.h"
#include "support/test.h"

#include <stdio.h>

#define LIBRARY_FILE "animation-library/AnimationLibrary_Godot_Standard.gltf"
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const double FRAME_S = 1.0 / 60;

typedef struct pairing {
    character who;
    const char *gun;
} pairing;

static const pairing PAIRINGS[] = {
    {{"mannequin rifle", NULL, NULL}, "rifle"},
    {{"mannequin shotgun", NULL, NULL}, "shotgun"},
    {{"mannequin pistol", NULL, NULL}, "pistol"},
    {{"unreal-male shotgun", "unreal-male/human-male.glb", NULL}, "shotgun"},
    {{"library-jog rifle", LIBRARY_FILE, "Jog_Fwd_Loop"}, "rifle"},
    {{"godette pistol", "godette/Godette_vrm_v4.vrm", NULL}, "pistol"},
};

typedef enum action {
    RELOAD_FROM_EMPTY,
    INSPECT,
    SPRINT,
    PUT_AWAY,
    SHOOT,
    ACTION_COUNT
} action;

static const int ACTION_FRAMES[ACTION_COUNT] = {160, 150, 60, 24, 48};

typedef struct worst {
    double wrist_deg, forearm_deg, depth_mm, step_deg, drift_m;
} worst;

static void press(bore_shooter_input *input, bore_shooter_state *state, action asked, int frame) {
    input->gun.reload = asked == RELOAD_FROM_EMPTY && frame == 0;
    state->gun.weapons[0].ammo = input->gun.reload ? 0 : state->gun.weapons[0].ammo;
    input->inspect = asked == INSPECT && frame == 0;
    input->gun.sprint = asked == SPRINT && frame >= 0 && frame < 45;
    input->gun.weapon = asked == PUT_AWAY && frame >= 0 ? BORE_NO_WEAPON : 0;
    input->gun.trigger = asked == SHOOT && frame == 0;
}

static double largest_arm_step_deg(const scene *on, const bore_transform *before) {
    double largest_deg = 0;
    for (const anatomy_arm *arm = on->body.arms; arm < on->body.arms + 2; arm++) {
        const int32_t joints[] = {arm->upper, arm->lower, arm->hand};
        for (size_t i = 0; i < COUNT_OF(joints); i++) {
            largest_deg = fmax(largest_deg, turn_between_deg(before[joints[i]].rotation, on->pose[joints[i]].rotation));
        }
    }
    return largest_deg;
}

static void judge_frame(scene *on, const bore_transform *before, bool skins, worst *found) {
    joint_angles angles = anatomy_angles(&on->body, on->pose);
    found->wrist_deg = fmax(found->wrist_deg, angles.wrist_bend_deg);
    found->forearm_deg = fmax(found->forearm_deg, angles.forearm_twist_deg);
    found->step_deg = fmax(found->step_deg, largest_arm_step_deg(on, before));
    found->drift_m = fmax(found->drift_m, fmaxf(on->result.aim.hand_drift_m[0], on->result.aim.hand_drift_m[1]));
    if (skins) {
        scene_skin(on);
        found->depth_mm = scene_gun_depth_mm(on, found->depth_mm);
    }
}

static void play(scene *on, action asked, double pitch_deg, worst *found) {
    const int settling_frames = 10, frames_between_skins = 8;
    const bore_skeleton *skeleton = on->input.skeleton;
    const bore_transform *rest = bore_skeleton_rest_pose(skeleton);
    size_t size = (size_t)bore_skeleton_joint_count(skeleton) * sizeof *rest;
    const bore_shooter *shooter = bore_outfit_shooter(on->outfit);
    const bore_clip *legs = on->hold->is_locomotion ? bore_model_clip(on->model, on->hold->clip) : NULL;
    bore_transform *before = test_malloc(size);
    bore_shooter_state state = bore_shooter_new_state(shooter);
    bore_shooter_input input = bore_default_shooter_input();
    input.replace_target = true;
    input.target = point_to_floats(
        point_toward(&on->rig->space, judge_joint(skeleton, rest, on->body.head).origin, 0, pitch_deg, 20));
    input.has_locomotion = legs != NULL;
    input.comfort.kick = 0;
    for (int frame = -settling_frames; frame < ACTION_FRAMES[asked]; frame++) {
        memcpy(before, on->pose, size);
        memcpy(on->pose, rest, size);
        if (legs) {
            bore_clip_sample(legs, fmod((frame + settling_frames) * FRAME_S, bore_clip_duration_s(legs)), on->pose);
        }
        press(&input, &state, asked, frame);
        on->result = bore_shooter_update(shooter, &state, &input, FRAME_S, on->pose, on->scratch, NULL);
        if (frame >= 0 && on->result.posed_weapon == 0) {
            judge_frame(on, before, frame % frames_between_skins == 2, found);
        }
    }
    test_free(before);
}

static void every_frame_is_one_that_a_person_could_take(void **state) {
    const pairing *self = *state;
    scene *on = scene_open(&self->who, self->gun);
    worst found = {0};
    for (action asked = 0; asked < ACTION_COUNT; asked++) {
        for (int pitch_deg = -60; pitch_deg <= 60; pitch_deg += 60) {
            play(on, asked, pitch_deg, &found);
        }
    }
    scene_close(on);
    printf("%s: wrist %.0f, forearm %.0f, gun in body %.0f mm, step %.1f degrees, hand off gun %.1f mm\n",
           self->who.name, found.wrist_deg, found.forearm_deg, found.depth_mm, found.step_deg, 1000 * found.drift_m);
    // The first three are test_posture's bounds. The pistol's holster takes an arm from overhead to the hip, some 200
    // degrees with its roll, in 12 frames, and half as fast again in the middle.
    assert_at_most(found.wrist_deg, 70);
    assert_at_most(found.forearm_deg, 140);
    assert_at_most(found.depth_mm, 25);
    assert_at_most(found.step_deg, 25);
    assert_at_most(found.drift_m, 0.001);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(PAIRINGS)];
    for (size_t i = 0; i < COUNT_OF(PAIRINGS); i++) {
        tests[i] = (struct CMUnitTest){.name = PAIRINGS[i].who.name,
                                       .test_func = every_frame_is_one_that_a_person_could_take,
                                       .initial_state = (void *)&PAIRINGS[i]};
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures == 0 && !scene_has_models() ? EXIT_SKIPPED : failures;
}
