#include "cast.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(...) #__VA_ARGS__

enum {
    HIPS = 1,
    SPINE,
    CHEST,
    LEFT_ELBOW = 14,
    GUN = 18,
    KEY_COUNT = 4,
};

typedef struct bone {
    const char *name;
    int32_t parent;
    int forward_cm, right_cm, up_cm; ///< From the parent.
} bone;

// clang-format off
static const bone bones[JOINT_COUNT] = {
    {"root", -1, 0, 0, 0}, {"hips", 0, 0, 0, 95}, {"spine", 1, 0, 0, 15}, {"chest", 2, 0, 0, 20},
    {"neck", 3, 0, 0, 20}, {"head", 4, 2, 0, 8},
    {"clavicle.r", 3, 0, 3, 15}, {"upper_arm.r", 6, -4, 14, 0}, {"forearm.r", 7, 6, 13, -24},
    {"twist.r", 8, 10, -8, 8}, {"hand.r", 8, 20, -17, 16}, {"middle_1.r", 10, 8, -1, 1},
    {"clavicle.l", 3, 0, -3, 15}, {"upper_arm.l", 12, 4, -14, 0}, {"forearm.l", 13, 20, 7, -21},
    {"twist.l", 14, 10, 9, 8}, {"hand.l", 14, 20, 19, 16}, {"middle_1.l", 16, 8, 1, 1},
    {"gun", 10, 6, -1, 5},
    {"thigh.r", 1, 0, 10, -5}, {"shin.r", 19, 3, 0, -42}, {"foot.r", 20, -3, 0, -41}, {"toe.r", 21, 14, 0, -6},
    {"thigh.l", 1, 0, -10, -5}, {"shin.l", 23, 3, 0, -42}, {"foot.l", 24, -3, 0, -41}, {"toe.l", 25, 14, 0, -6},
    {"eye.r", 5, 7, 3, 6}, {"eye.l", 5, 7, -3, 6},
};

static const char rig_text[] = TEXT({
    "eye": {"joint": "head", "position": [-0.04, 0.06, 0.06]},
    "body": {"spine": [{"joint": "spine", "weight": 0.5, "max_deg": 15}, {"joint": "chest"}],
             "look": [{"joint": "neck", "weight": 0.5}, {"joint": "head"}]},
    "straighten": 0.7,
    "arms": [{"name": "right", "upper": "upper_arm.r", "lower": "forearm.r", "hand": "hand.r", "twist_deg": 10,
              "twist_joints": ["twist.r"]},
             {"name": "left", "upper": "upper_arm.l", "lower": "forearm.l", "hand": "hand.l", "full_reach": "soften",
              "twist_joints": ["twist.l"]}],
    "mask": {"joints": [{"joint": "spine", "weight": 0.6}, {"joint": "chest"}]},
    "mounts": [{
        "muzzle": {"joint": "gun", "position": [0, 0.06, 0.52]},
        "sights": {"enabled": true, "front_m": [-0.05, 0, 0.06], "rear_m": [-0.45, 0, 0.004], "half_life_s": 0.03,
                   "others": [{"front_m": [-0.3, -0.03, 0.09], "rear_m": [-0.1, 0, 0], "cant_deg": -30}]},
        "grips": [{"arm": "right"}, {"arm": "left", "lets_go": true, "position_m": [-0.36, -0.03, -0.08],
                                     "support": {"weight": 0.8, "position_m": [-0.3, 0, -0.08]}}],
        "contacts_m": [[-0.8, 0, -0.05], [-0.7, 0.02, -0.1]],
        "pivot": {"clamp": "ranges", "min_deg": [-40, -35, -20], "max_deg": [40, 35, 20], "soft_margin_deg": 10,
                  "half_life_s": 0.04},
        "distance": {"floor_m": 0.65, "half_life_s": 0.05}}]
});

/// All that set-up turns on, with a mount for a long gun and one for a short gun.
static const char whole_body_text[] = TEXT({
    "eye": {"joint": "eye.r"},
    "body": {"spine": [{"joint": "spine", "weight": 0.5}, {"joint": "chest"}], "spine_share": 0.7,
             "look": [{"joint": "neck", "weight": 0.5}, {"joint": "head"}], "measure_from": "facing",
             "lean_deg": 20, "recoil": 1},
    "hips": {"joint": "hips", "max_yaw_deg": 40, "legs": [{"upper": "thigh.r", "lower": "shin.r", "foot": "foot.r"},
                                                          {"upper": "thigh.l", "lower": "shin.l", "foot": "foot.l"}]},
    "ranges": {"enabled": true},
    "gaze": {"enabled": true, "eyes": ["eye.r", "eye.l"]},
    "lock": "follow",
    "clearance": {"weight": 1, "shapes": [
        {"type": "capsule", "joint": "spine", "position": [0, -0.15, 0], "end": [0, 0.1, 0], "radius": 0.13},
        {"type": "box", "joint": "chest", "position": [0, 0.05, 0], "half_size": [0.16, 0.13, 0.1]},
        {"type": "sphere", "joint": "head", "position": [0, 0.06, 0], "radius": 0.09},
        {"type": "hull", "joint": "thigh.r",
         "points": [[-0.1, 0, -0.1], [0.1, 0, -0.1], [0, 0.1, 0.15], [0, -0.42, 0.03]]}]},
    "arms": [{"name": "right", "upper": "upper_arm.r", "lower": "forearm.r", "hand": "hand.r",
              "clavicle": "clavicle.r", "twist_joints": ["twist.r"]},
             {"name": "left", "upper": "upper_arm.l", "lower": "forearm.l", "hand": "hand.l",
              "clavicle": "clavicle.l"}],
    "mask": {"joints": [{"joint": "spine", "weight": 0.6}, {"joint": "chest"}], "keep_tilt": 1},
    "mounts": [{
        "muzzle": {"joint": "gun", "position": [0, 0.06, 0.52]},
        "sights": {"enabled": true, "front_m": [-0.05, 0, 0.07], "rear_m": [-0.45, 0, 0], "change_s": 0.3,
                   "others": [{"front_m": [-0.3, 0, 0.11], "rear_m": [-0.2, 0, 0], "eye_relief_m": 0.09},
                              {"front_m": [-0.2, 0.04, 0.04], "rear_m": [-0.1, 0, 0], "cant_deg": 45}]},
        "grips": [{"arm": "right"},
                  {"arm": "left", "lets_go": true, "position_m": [-0.36, -0.03, -0.08], "slide_m": 0.08,
                   "support": {"weight": 1, "position_m": [-0.3, 0, -0.08]}}],
        "solids": [{"min_m": [-0.72, -0.02, -0.11], "max_m": [-0.5, 0.02, 0.02]},
                   {"min_m": [-0.5, -0.02, -0.18], "max_m": [-0.35, 0.02, 0.04]},
                   {"min_m": [-0.35, -0.015, -0.02], "max_m": [0, 0.015, 0.02]}],
        "shoulder": {"enabled": true, "butt_m": [-0.72, 0, -0.045], "joint": "chest",
                     "sighted_position": [-0.1, 0.2, 0.1], "blade_deg": 20},
        "cheek": {"weight": 1, "head_deg": [4, -12, 12], "neck_deg": 32},
        "pivot": {"clamp": "cone", "cone_deg": 50, "soft_margin_deg": 5},
        "distance": {"floor_m": 0.8, "tip": "down", "ready": true}
    }, {
        "muzzle": {"joint": "gun", "position": [0, 0.04, 0.12]},
        "sights": {"enabled": true, "front_m": [-0.01, 0, 0.02], "rear_m": [-0.15, 0, 0], "eye_relief_m": 0.35},
        "grips": [{"arm": "right", "elbow_m": [0, 0.5, -1]},
                  {"arm": "left", "lets_go": true, "position_m": [0.04, -0.03, -0.06], "elbow_m": [0, -0.5, -1],
                   "support": {"weight": 1, "position_m": [-0.17, -0.05, -0.1]}}],
        "contacts_m": [[-0.18, 0, 0], [-0.18, 0, -0.12], [-0.12, 0, -0.12], [-0.1, 0.02, 0], [-0.1, -0.02, 0],
                       [0, 0, 0]],
        "solids": [{"min_m": [-0.18, -0.015, -0.12], "max_m": [0, 0.015, 0.02]}],
        "shoulder": {"blade_deg": 10},
        "cheek": {"weight": 0.8, "head_deg": [0, -6, 3], "neck_deg": 12},
        "pose_override": {"weight": 1, "reference": "chest", "position": [-0.05, 0.15, 0.6]},
        "distance": {"floor_m": 0.5, "ready": true}}]
});

static const char *const custom_weapons[] = {
    TEXT({"name": "Carbine", "equip_s": 0.3, "holster_s": 0.2,
          "fire_modes": [{"trigger": "burst", "rounds_per_minute": 900, "burst_pause_s": 0.2, "spread": {
                              "cone_deg": 1, "growth_per_shot_deg": 0.3, "airborne_multiplier": 2, "exponent": 0.8,
                              "crouched_multiplier": 0.7, "ads_multiplier": 0.3, "ads_follows_zoom": true}},
                         {"trigger": "auto", "rounds_per_minute": 4100}],
          "scope": {"sway_deg": [0.4, 0.3], "hold_s": 0.7, "rest_s": 0.9},
          "magazine": {"size": 20, "chamber": true, "reserve": 40, "reload_s": 0.9, "cancel_on_sprint": true},
          "spray": {"mode": "cumulative", "max_deg": [2, 7, 3], "easing": "elastic_out", "weight": 0.8,
                    "recover_s": 0.4, "random_deg": [0.3, 0.2], "ads_multiplier": 0.6, "view_keeps": 0.3},
          "ads": {"fov_deg": 20, "levels": [{"fov_deg": 8}], "match_magnification": true, "scope_alpha": 0.9},
          "kick": {"angles_deg": [1, 3, 1], "kick_easing": "exponential_out", "recover_easing": "bounce_in_out",
                   "variation": 0.4, "sideways_deg": [1, 0, 2]},
          "animation": {"slots": {"equip": {"clip": "Equip"}, "ads_idle": {"clip": "Aimed"}}}}),
    TEXT({"name": "Scattergun", "fire_modes": [{"rounds_per_minute": 200, "pellets": 12, "spread": {"cone_deg": 0.4}},
                                              {"trigger": "charge", "charge_s": 0.5, "cycle_s": 0.2}],
          "spray": {"preset": "wide_shotgun", "per_pellet": true}, "animation": {"slots": {"cycle": {"clip": ""}}}}),
};

static const char *const clip_names[CLIP_COUNT] = {
    "WeaponHolster", "Equip", "WeaponReloadEmpty", "WeaponReload", "WeaponFire", "WeaponADSEnter", "WeaponADSExit",
    "WeaponInspect", "Aimed", "WeaponSprint", "WeaponWalk", "WeaponIdle", "WeaponCycle"};

/// A rifle along +Z, as the low and high corners of its stock, receiver, handguard, barrel, grip and trigger guard.
static const bore_vec3 rifle_boxes[][2] = {
    {{-0.02F, -0.085F, 0}, {0.02F, 0.015F, 0.22F}}, {{-0.02F, -0.035F, 0.22F}, {0.02F, 0.025F, 0.5F}},
    {{-0.023F, -0.03F, 0.5F}, {0.023F, 0.02F, 0.72F}}, {{-0.009F, -0.009F, 0.72F}, {0.009F, 0.009F, 0.9F}},
    {{-0.015F, -0.135F, 0.26F}, {0.015F, -0.035F, 0.305F}}, {{-0.005F, -0.07F, 0.305F}, {0.005F, -0.066F, 0.39F}},
};
static const uint32_t box_indices[] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                       2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
// clang-format on

static uint32_t scramble(uint32_t subject, uint32_t moment) {
    uint64_t bits = (uint64_t)subject << 32 | moment;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ bits >> 31) * 6364136223846793005ULL + 1442695040888963407ULL;
    }
    return (uint32_t)(bits >> 32);
}

float pick(uint32_t subject, uint32_t moment, int low, int high) {
    int64_t from = (int64_t)low * 65536 / 1000;
    int64_t span = (int64_t)(high - low) * 65536 / 1000;
    return (float)(from + scramble(subject, moment) % span) * 0x1p-16F;
}

bool chance(uint32_t subject, uint32_t moment, uint32_t percent) {
    return scramble(subject, moment) % 100 < percent;
}

static void need(bool succeeded, const bore_error *error) {
    if (!succeeded) {
        fprintf(stderr, "The scene can't be set: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static bore_skeleton *make_skeleton(role_name name, const bore_space *space, bore_error *error) {
    int32_t parents[JOINT_COUNT];
    const char *names[JOINT_COUNT];
    bore_transform rest[JOINT_COUNT];
    float centimetre = name == RECRUIT ? 1 : 0.01F;
    for (int i = 0; i < JOINT_COUNT; i++) {
        const bone *own = &bones[i];
        bore_offset offset = {(float)own->forward_cm * centimetre, (float)own->right_cm * centimetre,
                              (float)own->up_cm * centimetre};
        parents[i] = own->parent;
        names[i] = name == RECRUIT && i == GUN ? "socket" : own->name;
        rest[i] = (bore_transform){bore_space_to_model(space, offset), {0, 0, 0, 1}, {1, 1, 1}};
    }
    if (name == MUTANT) {
        parents[GUN] = CHEST;
        rest[GUN].translation = (bore_vec3){-0.12F, 0.12F, 0.28F};
        rest[HIPS].scale = (bore_vec3){-1.1F, 1.1F, 1.1F};
        rest[SPINE].scale.y = 1.02F;
    }
    return bore_skeleton_create(&(bore_skeleton_def){JOINT_COUNT, parents, names, rest, {0}}, error);
}

/// Up to `most` thousandths of a right angle about each axis. The library's own blend makes it a unit quaternion.
static bore_quat some_turn(uint32_t subject, uint32_t moment, int most) {
    const float half = 0.70710678F;
    const bore_quat right_angles[] = {{half, 0, 0, half}, {0, half, 0, half}, {0, 0, half, half}};
    bore_transform turn = {.rotation = {0, 0, 0, 1}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        bore_transform toward = {.rotation = right_angles[axis]};
        toward.rotation.w = chance(subject + 1, moment * 3 + axis, 50) ? half : -half;
        bore_pose_blend(&turn, &toward, pick(subject, moment * 3 + axis, 0, most), 1);
    }
    return turn.rotation;
}

/// Turns a few joints and shifts the hips. With `most` 0 it holds the rest pose, so that springs can come to rest.
static bore_clip *make_clip(const bore_skeleton *skeleton, const char *name, uint32_t seed, int most,
                            bore_error *error) {
    enum {
        TURNED = 4,
        VALUES = 3 * KEY_COUNT
    };
    static const int32_t joints[TURNED] = {HIPS, CHEST, LEFT_ELBOW, GUN};
    static const float times_s[KEY_COUNT] = {0, 0.07F, 0.31F, 0.6F};
    float turns[TURNED][4 * VALUES];
    float shifts[3 * KEY_COUNT];
    bore_track tracks[TURNED + 1];
    for (uint32_t i = 0; i < TURNED; i++) {
        bore_interpolation interpolation = (bore_interpolation)((seed + i) % 3);
        for (size_t value = 0; value < VALUES; value++) {
            bore_quat key = most ? some_turn(seed * 2, i * VALUES + (uint32_t)value, most) : (bore_quat){0, 0, 0, 1};
            key.w = interpolation == BORE_INTERPOLATE_CUBIC && value % 3 != 1 ? 0 : key.w; // A tangent.
            memcpy(&turns[i][4 * value], &key, sizeof key);
        }
        tracks[i] = (bore_track){joints[i], BORE_CHANNEL_ROTATION, interpolation, KEY_COUNT, times_s, turns[i]};
    }
    for (size_t key = 0; key < KEY_COUNT; key++) {
        memcpy(&shifts[3 * key], &bore_skeleton_rest_pose(skeleton)[HIPS].translation, sizeof(bore_vec3));
        shifts[3 * key] = most ? pick(seed, (uint32_t)key, -30, 30) : 0;
    }
    tracks[TURNED] = (bore_track){HIPS, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_LINEAR, KEY_COUNT, times_s, shifts};
    bore_clip_def def = {.name = name, .joint_count = JOINT_COUNT, .track_count = TURNED + 1, .tracks = tracks};
    return bore_clip_create(&def, error);
}

static void add_body_shapes(bore_clearance_def *clearance) {
    clearance->weight = 1;
    clearance->max_push_m = 0.15F;
    for (int type = 0; type <= BORE_SHAPE_HULL; type++) {
        clearance->shapes[clearance->shape_count++] = (bore_shape_def){
            .type = (bore_shape_type)type,
            .joint = bore_joint_named("chest"),
            .position = {pick(1, (uint32_t)type, -150, 0), pick(2, (uint32_t)type, 0, 200), 0},
            .end = {0.1F, 0.2F, 0},
            .radius = 0.09F,
            .end_radius = 0.11F,
            .half_size = {0.1F, 0.08F, 0.07F},
            .rotation = some_turn(3, 0, 500),
            .point_count = 4,
            .points = {{-0.3F, 0, 0}, {0.1F, 0, 0.1F}, {-0.1F, 0.3F, 0.05F}, {0, 0.1F, -0.2F}},
        };
    }
}

/// Reads a rifle's mesh, and has set-up put it in the character's hands.
static void hand_over_rifle(const role *self, bore_preset *preset, bore_error *error) {
    enum {
        BOXES = sizeof rifle_boxes / sizeof rifle_boxes[0]
    };
    bore_vec3 corners[BOXES][8];
    bore_mesh meshes[BOXES];
    for (int box = 0; box < BOXES; box++) {
        const bore_vec3 *ends = rifle_boxes[box];
        for (int i = 0; i < 8; i++) {
            corners[box][i] = (bore_vec3){ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z};
        }
        meshes[box] =
            (bore_mesh){.vertex_count = 8, .positions = corners[box], .triangle_count = 12, .indices = box_indices};
    }
    bore_transform node = {{0.1F, 0.2F, 0.3F}, {0, 0.70710678F, 0, 0.70710678F}, {1, 1, 1}};
    bore_skeleton *nodes = bore_skeleton_create(&(bore_skeleton_def){1, (int32_t[]){-1}, NULL, &node, {0}}, error);
    bore_setup_input file = bore_default_setup_input();
    file.skeleton = nodes;
    file.mesh_count = BOXES;
    file.meshes = meshes;
    bore_setup_input character = bore_default_setup_input();
    character.skeleton = self->skeleton;
    character.space = self->space;
    bore_gun_model gun;
    need(nodes && bore_setup_find_gun(&gun, &file, NULL, error) &&
             bore_setup_hold_gun(preset, &character, &gun, NULL, error),
         error);
    bore_skeleton_destroy(nodes);
}

static void choose_rig(const role *self, role_name name, bore_preset *preset, bore_error *error) {
    if (name == RECRUIT) {
        hand_over_rifle(self, preset, error);
        return;
    }
    static bore_rig_file file;
    bool is_whole_body = name == VETERAN || name == DUELLIST;
    const char *text = is_whole_body ? whole_body_text : rig_text;
    need(bore_rig_file_read(&file, text, strlen(text), NULL, error), error);
    bore_rig_def *rig = &preset->rig;
    bore_mount_def *mount = &preset->mount;
    *rig = file.rig;
    *mount = file.mounts[name == DUELLIST ? 1 : 0];
    if (is_whole_body) {
        return;
    }
    if (name == VIEWMODEL) {
        rig->viewmodel.enabled = true;
        rig->eye = (bore_eye_def){.position = {-0.04F, 1.64F, 0.08F}};
        mount->pose_override.weight = 0.9F;
        mount->pose_override.position = (bore_vec3){-0.15F, 1.5F, 0.75F};
        mount->sights.eye_relief_m = 0.2F;
        return;
    }
    add_body_shapes(&rig->clearance);
    if (name == MUTANT) {
        rig->body.measure_from = BORE_FROM_FACING;
        rig->tracking.max_yaw_deg = 180;
        rig->arms[1].full_reach = BORE_REACH_STRETCH;
        rig->mask.model_space = false;
        mount->pivot.clamp = BORE_CLAMP_CONE;
        mount->pivot.cone_deg = 60;
        mount->sights.converge = true;
        rig->reach.enabled = false;
    }
}

static void make_shooter(role *self, const bore_preset *preset, int32_t max_width, bore_error *error) {
    static bore_weapon_def weapons[WEAPON_COUNT];
    bore_shooter_def def = bore_default_shooter_def();
    for (int32_t i = 0; i < WEAPON_COUNT; i++) {
        const char *text = i < 3 ? NULL : custom_weapons[i - 3];
        need(text ? bore_weapon_read(&weapons[i], text, strlen(text), NULL, error)
                  : bore_weapon_built_in(&weapons[i], bore_weapon_built_in_name(i), error),
             error);
        def.weapons[def.weapon_count++] = (bore_shooter_weapon){&weapons[i], &preset->mount};
    }
    def.skeleton = self->skeleton;
    def.rig = &preset->rig;
    def.clip_count = CLIP_COUNT;
    def.clips = (const bore_clip *const *)self->clips;
    def.camera.absorb_pull_down = true;
    def.camera.free_yaw_deg = 6;
    def.camera.boom.offset_m = preset->rig.viewmodel.enabled ? (bore_offset){0} : (bore_offset){-2, 0.5F, 0.1F};
    def.max_width = max_width;
    self->shooter = bore_shooter_create(&def, error);
    need(self->shooter, error);
}

static void make_solvers(role *self, const bore_preset *preset, int32_t max_width, bore_error *error) {
    static bore_aim_def aim;
    aim = bore_default_aim_def();
    aim.rig = preset->rig;
    aim.rig.lock = BORE_LOCK_HOLD;
    aim.mount = preset->mount;
    aim.max_width = max_width;
    self->held_lock = bore_aim_create(self->skeleton, &aim, error);

    bore_chain_def chain = bore_default_chain_def();
    chain.links[chain.link_count++] = (bore_link_def){bore_joint_named("neck"), 0.4F, 30};
    chain.links[chain.link_count++] = (bore_link_def){bore_joint_named("head"), 1, 80};
    chain.effector = bore_joint_named("head");
    chain.effector_position = (bore_vec3){0, 0.06F, 0.08F};
    chain.half_life_s = 0.05F;
    chain.max_width = max_width;
    self->chain = bore_chain_create(self->skeleton, &chain, error);

    bore_limb_def leg = bore_default_limb_def();
    leg.space = self->space;
    leg.arm.upper = bore_joint_named("thigh.r");
    leg.arm.lower = bore_joint_named("shin.r");
    leg.arm.hand = bore_joint_named("foot.r");
    self->leg = bore_limb_create(self->skeleton, &leg, error);
    need(self->held_lock && self->chain && self->leg, error);
}

cast cast_create(int32_t max_width) {
    static bore_preset preset;
    bore_error error = {0};
    cast self = {0};
    for (role_name name = 0; name < ROLE_COUNT; name++) {
        role *own = &self.roles[name];
        own->space = name == RECRUIT ? bore_space_unreal() : bore_space_gltf();
        own->skeleton = make_skeleton(name, &own->space, &error);
        need(own->skeleton, &error);
        for (uint32_t slot = 0; slot < CLIP_COUNT; slot++) {
            own->clips[slot] =
                make_clip(own->skeleton, clip_names[slot], slot, slot == BORE_SLOT_IDLE ? 0 : 200, &error);
            need(own->clips[slot], &error);
        }
        own->locomotion = make_clip(own->skeleton, "Run", CLIP_COUNT, 150, &error);
        need(own->locomotion, &error);
        choose_rig(own, name, &preset, &error);
        make_shooter(own, &preset, max_width, &error);
        make_solvers(own, &preset, max_width, &error);
        bore_preset_release(&preset);
    }
    return self;
}

void cast_destroy(cast *self) {
    for (role *own = self->roles; own < self->roles + ROLE_COUNT; own++) {
        bore_shooter_destroy(own->shooter);
        bore_aim_destroy(own->held_lock);
        bore_chain_destroy(own->chain);
        bore_limb_destroy(own->leg);
        for (int slot = 0; slot < CLIP_COUNT; slot++) {
            bore_clip_destroy(own->clips[slot]);
        }
        bore_clip_destroy(own->locomotion);
        bore_skeleton_destroy(own->skeleton);
    }
}
