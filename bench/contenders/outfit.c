// Builds a shooter for the crowd's body, or for its arms alone, with clips keyed from the crowd's poses.
#include "contenders/outfit.h"

#include "contenders/squad.h"
#include "contenders/whole_body.h"

enum {
    KEY_COUNT = 9
};

static const float sight_height_m = 0.06F;
static const bore_vec3 eye_from_chest = {-0.03F, 0.34F, 0.11F};

/// Keeps the chest and all under it but the neck. `sources` gets each joint's index in the whole body.
static humanoid cut_to_arms(const humanoid *whole, int32_t *sources) {
    bool kept[JOINT_COUNT];
    for (int32_t joint = 0; joint < JOINT_COUNT; joint++) {
        int32_t parent = whole->parents[joint];
        kept[joint] =
            joint == whole->spine[SPINE_COUNT - 1] || (parent != BORE_NO_JOINT && kept[parent] && joint != whole->neck);
    }
    humanoid arms = humanoid_cut(whole, kept, sources);
    arms.rest_pose[0].translation = (bore_vec3){-eye_from_chest.x, -eye_from_chest.y, -eye_from_chest.z};
    return arms;
}

/// Turns every joint through a loop of poses, each of which has both hands on the gun.
static bore_clip *make_clip(bore_clip_def def, bore_transform (*poses)[JOINT_COUNT], const int32_t *sources,
                            bore_error *error) {
    float times_s[KEY_COUNT];
    bore_quat keys[JOINT_COUNT][KEY_COUNT];
    bore_track tracks[JOINT_COUNT];
    for (int key = 0; key < KEY_COUNT; key++) {
        times_s[key] = (float)(def.duration_s * key / (KEY_COUNT - 1));
    }
    for (int32_t joint = 0; joint < def.joint_count; joint++) {
        for (int key = 0; key < KEY_COUNT; key++) {
            keys[joint][key] = poses[key % (KEY_COUNT - 1)][sources[joint]].rotation;
        }
        tracks[joint] = (bore_track){joint,   BORE_CHANNEL_ROTATION,     BORE_INTERPOLATE_LINEAR, KEY_COUNT,
                                     times_s, (const float *)keys[joint]};
    }
    def.track_count = def.joint_count;
    def.tracks = tracks;
    return bore_clip_create(&def, error);
}

static bore_aim_def describe(const outfit *kind) {
    const humanoid *body = &kind->body;
    bore_aim_def def = squad_plain_def(body);
    def.rig.viewmodel.enabled = is_viewmodel(kind);
    def.mount.sights.enabled = true;
    def.mount.sights.front_m.up = sight_height_m;
    if (kind->style == OUTFIT_UPPER_BODY) {
        squad_add_body(body, &def.rig);
    } else if (kind->style == OUTFIT_WHOLE_BODY) {
        whole_body_describe(body, &def);
    }
    if (!is_viewmodel(kind)) {
        def.rig.mask.joints[def.rig.mask.joint_count++].joint = bore_joint_at(body->spine[0]);
    }
    return def;
}

static bore_shooter *make_shooter(outfit *kind, bore_shooter_def def, bore_error *error) {
    bore_skeleton_def bones = bore_default_skeleton_def();
    bones.joint_count = kind->body.joint_count;
    bones.parents = kind->body.parents;
    bones.rest_pose = kind->body.rest_pose;
    bore_skeleton *skeleton = bore_skeleton_create(&bones, error);
    bore_aim_def aim = describe(kind);
    kind->sight_height_m = aim.mount.sights.front_m.up;
    def.skeleton = skeleton;
    def.rig = &aim.rig;
    for (int32_t i = 0; i < def.weapon_count; i++) {
        def.weapons[i].mount = &aim.mount;
    }
    bore_shooter *shooter = skeleton ? bore_shooter_create(&def, error) : NULL;
    bore_skeleton_destroy(skeleton);
    return shooter;
}

bool outfit_make(outfit *kind, const crowd *people, outfit_style style, bore_allocator allocator, bore_error *error) {
    int32_t sources[JOINT_COUNT];
    for (int32_t joint = 0; joint < JOINT_COUNT; joint++) {
        sources[joint] = joint;
    }
    kind->style = style;
    kind->body = is_viewmodel(kind) ? cut_to_arms(&people->body, sources) : people->body;

    bore_shooter_def def = bore_default_shooter_def();
    bore_weapon_def weapons[WEAPON_COUNT];
    for (int32_t i = 0; i < WEAPON_COUNT; i++) {
        if (!bore_weapon_built_in(&weapons[i], bore_weapon_built_in_name(i), error)) {
            return false;
        }
        def.weapons[def.weapon_count++].weapon = &weapons[i];
    }
    // The built-in weapons name the same clips, so they share one set.
    for (size_t slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        const bore_slot_def *wanted = &weapons[0].animation.slots[slot];
        if (wanted->clip[0] == '\0') {
            continue;
        }
        bore_clip_def clip = {.name = wanted->clip,
                              .joint_count = kind->body.joint_count,
                              .duration_s = wanted->duration_s,
                              .allocator = allocator};
        kind->clips[def.clip_count] = make_clip(clip, &people->animated[slot * KEY_COUNT], sources, error);
        if (!kind->clips[def.clip_count++]) {
            return false;
        }
    }
    def.clips = (const bore_clip *const *)kind->clips;
    def.allocator = allocator;
    kind->shooter = make_shooter(kind, def, error);
    return kind->shooter != NULL;
}

void outfit_release(outfit *kind) {
    bore_shooter_destroy(kind->shooter);
    for (int i = 0; i < BORE_SLOT_COUNT; i++) {
        bore_clip_destroy(kind->clips[i]);
    }
}
