#include "scene.h"

static point turned(bore_quat q, point v) {
    point axis = {q.x, q.y, q.z};
    point twice = point_scale(point_cross(axis, v), 2 / (point_dot(axis, axis) + (double)q.w * q.w));
    return point_add(v, point_add(point_scale(twice, q.w), point_cross(axis, twice)));
}

affine affine_of(bore_transform parts) {
    return (affine){turned(parts.rotation, (point){parts.scale.x, 0, 0}),
                    turned(parts.rotation, (point){0, parts.scale.y, 0}),
                    turned(parts.rotation, (point){0, 0, parts.scale.z}), point_of(parts.translation)};
}

gd_transform to_godot(affine given) {
    bore_vec3 x = point_to_floats(given.x), y = point_to_floats(given.y), z = point_to_floats(given.z);
    bore_vec3 origin = point_to_floats(given.origin);
    return (gd_transform){{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}, {origin.x, origin.y, origin.z}};
}

void assert_same_transform(const gd_transform *actual, affine expected, double tolerance) {
    gd_transform rounded = to_godot(expected);
    for (int row = 0; row < 3; row++) {
        assert_near(actual->origin[row], rounded.origin[row], tolerance);
        for (int column = 0; column < 3; column++) {
            assert_near(actual->rows[row][column], rounded.rows[row][column], tolerance);
        }
    }
}

static void hand_over_mesh(const variant *model, const bore_mesh *mesh) {
    assert_true(call(model, "add_mesh", string_name(mesh->name ? mesh->name : ""), whole(mesh->joint),
                     items(GD_VECTORS, mesh->positions, mesh->vertex_count),
                     items(GD_INTS, mesh->indices, 3 * (int64_t)mesh->triangle_count), flag(false))
                    ->flag);
    if (mesh->skin_joint_count == 0) {
        return;
    }
    int64_t count = BORE_MESH_INFLUENCES * (int64_t)mesh->vertex_count;
    variant *weights = items(GD_FLOATS, mesh->weights, count), *influences = items(GD_INTS, mesh->weights, count);
    for (int64_t i = 0; i < count; i++) {
        ((int32_t *)influences->array.items)[i] = mesh->influences[i];
    }
    assert_true(call(model, "skin_last_mesh", items(GD_INTS, mesh->skin_joints, mesh->skin_joint_count),
                     items(GD_VECTORS, mesh->inverse_binds, 4 * (int64_t)mesh->skin_joint_count), influences, weights,
                     flag(false))
                    ->flag);
}

variant *hand_over(const bore_setup_input *source) {
    variant *model = new_object("BoresightModel");
    int mark = mark_values();
    const bore_skeleton *skeleton = source->skeleton;
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(skeleton); joint++) {
        gd_transform rest = to_godot(affine_of(bore_skeleton_rest_pose(skeleton)[joint]));
        assert_true(call(model, "add_joint", text(bore_skeleton_name(skeleton, joint)),
                         whole(bore_skeleton_parent(skeleton, joint)), transform(rest), flag(false))
                        ->flag);
    }
    assert_true(call(model, "make_skeleton")->flag);
    for (int32_t i = 0; i < source->mesh_count; i++) {
        hand_over_mesh(model, &source->meshes[i]);
    }
    drop_values_since(mark);
    return model;
}

void hand_over_clip(const variant *model, const bore_clip *clip) {
    int mark = mark_values();
    for (int32_t i = 0; i < bore_clip_track_count(clip); i++) {
        const bore_track *track = bore_clip_track(clip, i);
        int64_t width = track->channel == BORE_CHANNEL_ROTATION ? 4 : 3;
        assert_true(call(model, "add_track", whole(track->joint), whole(track->channel),
                         flag(track->interpolation == BORE_INTERPOLATE_STEP),
                         items(GD_FLOATS, track->times_s, track->key_count),
                         items(GD_FLOATS, track->values, width * track->key_count))
                        ->flag);
    }
    assert_true(
        call(model, "add_clip", text(bore_clip_name(clip)), real(bore_clip_duration_s(clip)), flag(false))->flag);
    drop_values_since(mark);
}

character new_character(const bore_setup_input *source, bool is_undone_by_godot) {
    character made = {.source = source->skeleton, .model = hand_over(source)};
    made.skeleton = new_skeleton(bore_skeleton_rest_pose(made.source), bore_skeleton_joint_count(made.source));
    made.pose = new_object("BoresightPose");
    call(made.pose, "start", made.model);
    call(made.pose, "link_bones", made.skeleton, whole(0), flag(is_undone_by_godot));
    return made;
}

void undo_modifiers(const character *who) {
    pose_at_rest(who->source, who->skeleton->object->bones);
}

variant *new_settings(const char *kind, const char *built_in) {
    variant *settings = new_object("BoresightSettingsData");
    call(settings, "reset", text(kind));
    assert_true(!built_in || call(settings, "take_built_in", text(built_in))->flag);
    return settings;
}

void add_weapon(const variant *outfit, variant *weapon, variant *gun) {
    variant *automatic = whole(engine_constant("AUTOMATIC"));
    call(outfit, "add_weapon", weapon, gun, text("gun"), null(), automatic, automatic, automatic);
}

static variant *create(variant *outfit, variant *model, variant *rig, variant *camera) {
    if (!call(outfit, "create", model, rig, text("rig.json"), camera)->flag) {
        fail_msg("%s", text_of(call(outfit, "get_error")));
    }
    return outfit;
}

character new_unarmed(bool is_undone_by_godot) {
    return new_character(&(bore_setup_input){.skeleton = unarmed_def().character.skeleton}, is_undone_by_godot);
}

variant *bare_rifle(void) {
    return hand_over(&(bore_setup_input){.skeleton = models.guns[RIFLE].skeleton});
}

variant *set_up_with_rifle(const character *who) {
    variant *outfit = new_object("BoresightOutfit");
    add_weapon(outfit, null(), hand_over(&models.guns[RIFLE]));
    create(outfit, who->model, null(), null());
    call(who->model, "drop_meshes");
    return outfit;
}

variant *rifle_rig(void) {
    static char saved[1 << 16];
    if (!*saved) {
        bore_outfit_def def = unarmed_def();
        character who = new_character(&def.character, true);
        packed written = call(call(set_up_with_rifle(&who), "get_rig"), "write", bytes(""))->array;
        assert_in_range(written.count, 1, sizeof saved - 1);
        memcpy(saved, written.items, (size_t)written.count);
    }
    variant *rig = new_settings("rig", NULL);
    assert_true(call(rig, "read", bytes(saved), text("rig.json"))->flag);
    return rig;
}

variant *outfit_with_rifle(const character *who, bool shoots) {
    variant *outfit = new_object("BoresightOutfit"), *rig = rifle_rig();
    add_weapon(outfit, shoots ? new_settings("weapon", "rifle") : null(), bare_rifle());
    create(outfit, who->model, rig, shoots ? new_object("BoresightCameraDef") : null());
    drop(rig);
    return outfit;
}

variant *bodiless_outfit(const char *weapon) {
    variant *outfit = new_object("BoresightOutfit");
    add_weapon(outfit, new_settings("weapon", weapon), null());
    return create(outfit, null(), null(), new_object("BoresightCameraDef"));
}

bore_muzzle_def muzzle_of(const variant *outfit) {
    packed written = call(call(outfit, "get_rig"), "write", bytes(""))->array;
    bore_rig_file file;
    assert_true(bore_rig_file_read(&file, written.items, (size_t)written.count, NULL, NULL));
    bore_muzzle_def muzzle = file.mounts[get(call(outfit, "get_hold", whole(0)), "mount")->whole].muzzle;
    bore_rig_file_release(&file);
    return muzzle;
}
