#include "marksman.h"

#include "boresight/holding.h"
#include "boresight/io.h"
#include "boresight/stance.h"
#include "mannequin/mannequin.h"

#include <stdlib.h>

static const char *const gun_names[ARMAMENT_COUNT] = {"shotgun", "rifle", "pistol", "rifle"};

static struct {
    bore_model *model;
    bore_preset preset;
    marksman who;
} made[ARMAMENT_COUNT];

static bore_model *read_generated(void *bytes, const size_t *size) {
    bore_model *model = bore_model_read(bytes, *size, "generated", NULL, NULL);
    free(bytes);
    assert_non_null(model);
    return model;
}

static void take_up(const bore_preset *preset, marksman *who) {
    who->def.rig = preset->rig;
    who->def.mount = preset->mount;
    bore_stance *stance = bore_stance_create(who->skeleton, &preset->rig, &preset->mount, NULL, NULL);
    assert_non_null(stance);
    bore_stance_update(stance, &(bore_stance_state){0}, false, 0, who->animated);
    bore_stance_destroy(stance);
}

static void hand_over(const char *name, const bore_setup_input *character, bore_preset *preset, marksman *who) {
    size_t size = 0;
    bore_model *file = read_generated(bore_mannequin_gun_glb(name, &size, NULL), &size);
    bore_setup_input meshes = bore_model_setup_input(file);
    bore_gun_model gun;
    assert_true(bore_setup_find_gun(&gun, &meshes, NULL, NULL));
    assert_true(bore_setup_hold_gun(preset, character, &gun, NULL, NULL));
    bore_model_destroy(file);
    take_up(preset, who);
}

static void make(armament gun) {
    size_t size = 0;
    void *bytes =
        gun == RIFLE_IN_CLIP ? bore_mannequin_built_glb(&size, NULL) : bore_mannequin_unarmed_glb(&size, NULL);
    made[gun].model = read_generated(bytes, &size);
    bore_setup_input character = bore_model_setup_input(made[gun].model);
    size_t joint_count = (size_t)bore_skeleton_joint_count(character.skeleton);
    assert_in_range(joint_count, 1, MOST_JOINTS);

    marksman *who = &made[gun].who;
    who->skeleton = character.skeleton;
    who->def = bore_default_aim_def();
    memcpy(who->animated, bore_skeleton_rest_pose(who->skeleton), joint_count * sizeof *who->animated);
    if (gun == RIFLE_IN_CLIP) {
        character.clip = bore_model_clip(made[gun].model, 0);
        assert_true(bore_setup_best(&character, &who->def, NULL));
        bore_clip_sample(character.clip, 0, who->animated);
    } else {
        hand_over(gun_names[gun], &character, &made[gun].preset, who);
    }
    bore_weapon_def weapon = bore_default_weapon_def();
    assert_true(bore_weapon_built_in(&weapon, gun_names[gun], NULL));
    who->def.motion.kick = weapon.motion.kick;
}

marksman marksman_with(armament gun) {
    if (!made[gun].model) {
        make(gun);
    }
    return made[gun].who;
}

marksman marksman_holding(const bore_gun_model *gun, bore_preset *preset) {
    marksman who = marksman_with(PISTOL);
    bore_setup_input character = bore_model_setup_input(made[PISTOL].model);
    memcpy(who.animated, bore_skeleton_rest_pose(who.skeleton),
           (size_t)bore_skeleton_joint_count(who.skeleton) * sizeof *who.animated);
    assert_true(bore_setup_hold_gun(preset, &character, gun, NULL, NULL));
    take_up(preset, &who);
    return who;
}

int marksmen_release(void **state) {
    (void)state;
    for (int gun = 0; gun < ARMAMENT_COUNT; gun++) {
        bore_preset_release(&made[gun].preset);
        bore_model_destroy(made[gun].model);
    }
    return 0;
}

void animate(marksman *who, const char *joint, point axis, double degrees) {
    int32_t index = bore_skeleton_find(who->skeleton, joint, NULL);
    assert_int_not_equal(index, BORE_NO_JOINT);
    affine frame = judge_joint(who->skeleton, who->animated, index), back = affine_inverse(&frame);
    bore_quat *rotation = &who->animated[index].rotation;
    *rotation = turn_then(turn_about(affine_vector(&back, axis), degrees), *rotation);
}

bore_aim_input aiming(double yaw_deg, double pitch_deg, float sights) {
    bore_space space = bore_space_gltf();
    bore_aim_input input = bore_default_aim_input();
    input.target = point_to_floats(point_toward(&space, (point){0, 1.42, 0}, yaw_deg, pitch_deg, 20));
    input.sights = sights;
    return input;
}

bore_aim *solver_of(const marksman *who) {
    bore_error error;
    bore_aim *aim = bore_aim_create(who->skeleton, &who->def, &error);
    if (!aim) {
        fail_msg("%s", error.message);
    }
    return aim;
}

posed as_animated(const marksman *who) {
    posed body = {.skeleton = who->skeleton,
                  .muzzle = judge_muzzle(who->skeleton, who->animated, &who->def.mount.muzzle)};
    memcpy(body.joints, who->animated, sizeof body.joints);
    return body;
}

static double hand_error(const posed *before, const posed *after, const char *hand, double slide) {
    affine from_muzzle = affine_inverse(&before->muzzle);
    point grip = affine_point(&from_muzzle, place_of(before, hand));
    grip.x -= slide;
    return point_distance(place_of(after, hand), affine_point(&after->muzzle, grip));
}

posed advance(const marksman *who, const bore_aim *aim, bore_aim_state *state, bore_aim_input input, double dt_s) {
    const bore_mount_def *mount = &who->def.mount;
    posed before = as_animated(who), body = before;
    body.result = bore_aim_update(aim, state, &input, dt_s, body.joints);
    assert_no_flag(body, BORE_AIM_BAD_INPUT);
    body.muzzle = judge_muzzle(body.skeleton, body.joints, &mount->muzzle);

    point from = body.muzzle.origin, along = body.muzzle.x;
    if (input.sights == 1) {
        from = on_gun(&body, mount->sights.front_m);
        along = point_sub(body.muzzle.origin, on_gun(&body, mount->sights.rear_m));
    }
    body.error_deg = point_angle_deg(along, point_sub(point_of(input.target), from));
    body.hand_error =
        fmax(hand_error(&before, &body, "hand_r", 0), hand_error(&before, &body, "hand_l", body.result.slide_m));
    return body;
}

posed settled(const marksman *who, bore_aim_input input) {
    bore_aim *aim = solver_of(who);
    posed body = advance(who, aim, NULL, input, 0);
    bore_aim_destroy(aim);
    return body;
}

point place_of(const posed *body, const char *joint) {
    return judge_named(body->skeleton, body->joints, joint).origin;
}

point on_gun(const posed *body, bore_offset from_muzzle) {
    return affine_point(&body->muzzle, (point){from_muzzle.forward, -from_muzzle.right, from_muzzle.up});
}

point in_joint(const posed *body, const char *joint, point place) {
    affine frame = judge_named(body->skeleton, body->joints, joint), back = affine_inverse(&frame);
    return affine_point(&back, place);
}

point carried(const posed *body, const char *joint, point at_rest) {
    affine rest = judge_named(body->skeleton, bore_skeleton_rest_pose(body->skeleton), joint);
    affine back = affine_inverse(&rest), now = judge_named(body->skeleton, body->joints, joint);
    return affine_vector(&now, affine_vector(&back, at_rest));
}

double yaw_deg_of(const posed *body, const char *joint) {
    point ahead = carried(body, joint, FORWARD);
    return atan2(point_dot(ahead, RIGHT), point_dot(ahead, FORWARD)) / DEGREE;
}

double pitch_deg_of(const posed *body, const char *joint) {
    return 90 - point_angle_deg(carried(body, joint, FORWARD), UP);
}

// With the shortest swing taken out, the twist's sine and cosine are in proportion to these sums.
double twist_deg_of(const posed *body, const char *joint, const char *base) {
    point ahead = carried(body, joint, FORWARD), right = carried(body, joint, RIGHT);
    point base_ahead = carried(body, base, FORWARD), base_right = carried(body, base, RIGHT);
    return atan2(point_dot(ahead, base_right) - point_dot(right, base_ahead),
                 point_dot(ahead, base_ahead) + point_dot(right, base_right)) /
           DEGREE;
}

double largest_step_deg(const posed *before, const posed *after) {
    return judge_largest_step_deg(before->joints, after->joints, bore_skeleton_joint_count(before->skeleton));
}
