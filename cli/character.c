// Loads a model, and chooses its clip and preset.
#include "cli/character.h"

#include "base/memory.h"
#include "cli/attachment.h"
#include "cli/loadout.h"
#include "cli/outputs.h"
#include "cli/overrides.h"
#include "cli/terminal.h"
#include "cli/weapon_input.h"
#include "mannequin/mannequin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const option option_attach = {
    .name = "--attach",
    .value_name = "GUN",
    OPTION_FIELD(OPTION_TEXT, attach),
    .help = "A gun to hold: a model, or \"rifle\", \"shotgun\" or \"pistol\"",
};

const option option_clip = {
    .name = "--clip",
    .value_name = "NAME",
    OPTION_FIELD(OPTION_TEXT, clip),
    .help = "The animation to play; by default, one whose name suggests aiming",
};

const option option_rest_pose = {
    .name = "--rest-pose",
    OPTION_FIELD(OPTION_SWITCH, rest_pose),
    .help = "Play no animation",
};

const option option_rig = {
    .name = "--rig",
    .value_name = "RIG.json",
    OPTION_FIELD(OPTION_TEXT, rig),
    .help = "Use a rig file instead of automatic set-up",
};

const option option_preset = {
    .name = "--preset",
    .value_name = "N",
    OPTION_FIELD(OPTION_ORDINAL, preset),
    .help = "The preset with this number in setup's list; default 1",
};

const option option_muzzle = {
    .name = "--muzzle",
    .value_name = "NODE",
    OPTION_FIELD(OPTION_TEXT, muzzle),
    .help = "The node that is the weapon: a name, a path or #index",
};

const option option_weapon = {
    .name = "--weapon",
    .value_name = "WEAPON",
    OPTION_FIELD(OPTION_TEXT, weapon),
    .help = "A weapon file, or \"rifle\", \"shotgun\" or \"pistol\"",
};

const option option_set = {
    SET_OPTION,
    .help = "Change a setting of the rig, mount or weapon; repeat it for more",
};

const option option_allow_outside = {
    .name = "--allow-outside",
    OPTION_FIELD(OPTION_SWITCH, allow_outside),
    .help = "Open files that the model names outside its own folder",
};

/// A clip's last key is a float, so the frame meant to land on it may fall this fraction of the clip past it.
static const double CLIP_END_ROUNDING = 1e-6;

bool character_check_usage(const arguments *given, bore_error *error) {
    if (given->clip && given->rest_pose) {
        return bore_fail(error, BORE_INVALID, "Give --clip or --rest-pose, not both.");
    }
    if (given->attach && given->muzzle && !given->rig) {
        return bore_fail(error, BORE_INVALID,
                         "Give --attach for a separate gun or --muzzle for the model's own, not both.");
    }
    if (given->rig && given->muzzle && given->preset) {
        return bore_fail(error, BORE_INVALID, "With --rig, choose a mount by --preset or by --muzzle, not both.");
    }
    return true;
}

/// Takes over `bytes`, which are NULL where they couldn't be generated.
static bore_model *read_generated(void *bytes, size_t size, const char *name, bore_error *error) {
    bore_model *model = bytes ? bore_model_read(bytes, size, name, NULL, error) : NULL;
    free(bytes);
    return model;
}

static bore_model *load_file(const char *path, const arguments *given, bore_error *error) {
    bore_model_options options = {.allow_outside = given->allow_outside, .warnings = terminal_warnings()};
    return bore_model_load(path, &options, error);
}

static bore_model *load_model(const character *loaded, const arguments *given, bore_error *error) {
    if (strcmp(given->operand, MANNEQUIN_NAME) != 0) {
        return load_file(given->operand, given, error);
    }
    bool unarmed = given->attach || (given->rig && loaded->file.mounts[0].attachment.joint.name[0]);
    size_t size = 0;
    void *bytes = unarmed ? bore_mannequin_unarmed_glb(&size, error) : bore_mannequin_glb(&size, error);
    return read_generated(bytes, size, MANNEQUIN_NAME, error);
}

/// A bare word that no file has as its name is taken for a built-in gun's, so that a slip gets the list of them.
static bore_model *load_gun(const arguments *given, bore_error *error) {
    bool built_in = is_bare_name(given->attach);
    for (int32_t i = 0; bore_mannequin_gun_name(i); i++) {
        built_in = built_in || strcmp(given->attach, bore_mannequin_gun_name(i)) == 0;
    }
    if (!built_in) {
        return load_file(given->attach, given, error);
    }
    size_t size = 0;
    void *bytes = bore_mannequin_gun_glb(given->attach, &size, error);
    return read_generated(bytes, size, given->attach, error);
}

const char **character_clip_names(const character *loaded, bore_error *error) {
    int32_t count = bore_model_clip_count(loaded->model);
    const char **names = bore_allocate(NULL, (size_t)count, sizeof *names, error);
    for (int32_t i = 0; names && i < count; i++) {
        names[i] = bore_clip_name(bore_model_clip(loaded->model, i));
    }
    return names;
}

static bool pick_clip_by_name(character *loaded, bore_error *error) {
    const char **names = character_clip_names(loaded, error);
    if (!names) {
        return false;
    }
    loaded->clip_index = bore_setup_pick_clip(names, bore_model_clip_count(loaded->model));
    bore_release(NULL, names);
    return true;
}

static bool choose_clip(character *loaded, const arguments *given, bore_error *error) {
    loaded->clip_was_asked_for = given->clip || given->rest_pose;
    if (given->clip) {
        loaded->clip_index = bore_model_find_clip(loaded->model, given->clip, error);
        if (loaded->clip_index < 0) {
            return false;
        }
    } else if (!given->rest_pose && !pick_clip_by_name(loaded, error)) {
        return false;
    }
    return true;
}

/// Takes the choice of --preset among `count` presets, and makes room for them.
static bool choose_preset(character *loaded, int32_t number, int32_t count, bore_error *error) {
    if (number > count) {
        return bore_fail(error, BORE_NOT_FOUND, "There is no preset %d: \"%s\" has %d. \"boresight setup\" lists them.",
                         number, loaded->rig_path ? loaded->rig_path : loaded->path, count);
    }
    loaded->presets = bore_allocate(NULL, (size_t)count, sizeof *loaded->presets, error);
    if (!loaded->presets) {
        return false;
    }
    loaded->preset_count = count;
    loaded->chosen_index = number > 0 ? number - 1 : 0;
    loaded->chosen = &loaded->presets[loaded->chosen_index];
    return true;
}

static bool compile_preset(character *loaded, int32_t index, const bore_preset *preset, bore_error *error) {
    const bore_motion_def *motion = loaded->weapon_source ? &loaded->weapon.motion : NULL;
    return aimer_compile_moving(&loaded->presets[index], loaded->skeleton, preset, motion, error);
}

/// Makes a preset the content of the character's rig file, and applies --set to that.
static bool file_preset(character *loaded, const bore_preset *preset, const arguments *given, bore_error *error) {
    loaded->file.rig = preset->rig;
    loaded->file.mounts[0] = preset->mount;
    loaded->file.mount_count = 1;
    return overrides_apply(&loaded->file, 0, &given->settings, error);
}

static bool compile_found_presets(character *loaded, const bore_setup *setup, const arguments *given,
                                  bore_error *error) {
    for (int32_t i = 0; i < loaded->preset_count; i++) {
        bore_preset preset = *bore_setup_preset(setup, i);
        if (i == loaded->chosen_index) {
            if (!file_preset(loaded, &preset, given, error)) {
                return false;
            }
            preset.rig = loaded->file.rig;
            preset.mount = loaded->file.mounts[0];
        }
        if (!compile_preset(loaded, i, &preset, error)) {
            return false;
        }
    }
    return true;
}

bore_setup_input character_setup_input(const character *loaded) {
    bore_setup_input input = bore_model_setup_input(loaded->model);
    input.clip = loaded->clip;
    input.warnings = (bore_warnings){0};
    return input;
}

static bool set_up_automatically(character *loaded, const arguments *given, int32_t muzzle, bore_error *error) {
    bore_setup_input input = character_setup_input(loaded);
    input.muzzle = bore_skeleton_reference(loaded->skeleton, muzzle);
    input.warnings = terminal_warnings();
    bore_setup *setup = bore_setup_create(&input, error);
    if (!setup) {
        return bore_fail_within(error, "%s: ", loaded->path);
    }
    bool by_name = given->weapons.count > 1 && given->preset == 0;
    int32_t number = by_name ? loadout_preset_for(setup, &loaded->weapon) + 1 : given->preset;
    bool ready = choose_preset(loaded, number, bore_setup_preset_count(setup), error) &&
                 compile_found_presets(loaded, setup, given, error);
    bore_setup_destroy(setup);
    return ready;
}

static bool read_rig_file(character *loaded, bore_error *error) {
    size_t size = 0;
    char *text = bore_file_read(loaded->rig_path, MAX_SETTINGS_BYTES, &size, error);
    bore_read_options options = {.file_name = loaded->rig_path, .warnings = terminal_warnings()};
    bool read = text && bore_rig_file_read(&loaded->file, text, size, &options, error);
    bore_file_free(text);
    if (read && loaded->file.mount_count == 0) {
        return bore_fail(error, BORE_INVALID,
                         "\"%s\" has no mount. Add one that names the weapon's node: "
                         "\"mounts\": [{\"muzzle\": {\"joint\": \"NAME\"}}].",
                         loaded->rig_path);
    }
    return read;
}

/// The number, from 1, of the rig file's first mount whose muzzle is on `joint`; or 0.
static int32_t find_mount(const character *loaded, int32_t joint, bore_error *error) {
    for (int32_t i = 0; i < loaded->file.mount_count; i++) {
        if (bore_skeleton_find(loaded->skeleton, loaded->file.mounts[i].muzzle.joint.name, NULL) == joint) {
            return i + 1;
        }
    }
    bore_joint name = bore_skeleton_reference(loaded->skeleton, joint);
    bore_fail(error, BORE_NOT_FOUND,
              "No mount of \"%s\" has its muzzle on \"%s\". Leave out --rig to have one found, or move the muzzle "
              "with --set muzzle.joint=NAME.",
              loaded->rig_path, name.name);
    return 0;
}

/// A rig file doesn't say when the clip has the weapon raised. Set-up can tell, where it understands the skeleton.
static double find_preview_time_s(const character *loaded) {
    bore_setup_input input = character_setup_input(loaded);
    bore_setup *setup = loaded->clip ? bore_setup_create(&input, NULL) : NULL;
    double time_s = setup ? bore_setup_preset(setup, 0)->preview_time_s : character_clip_duration_s(loaded) / 2;
    bore_setup_destroy(setup);
    return time_s;
}

static bool make_stance(const character *loaded, const bore_stance_def *def, const char *key, bore_clip **clip,
                        bore_error *error) {
    *clip = def->joint_count > 0 ? bore_stance_create_clip(loaded->skeleton, def, NULL, error) : NULL;
    return def->joint_count == 0 || *clip || bore_fail_within(error, "%s: ", key);
}

/// Gives the character the chosen mount's gun and stances, and compiles each mount of `loaded->file`, taking the rest
/// from `preset`.
static bool take_up_mounts(character *loaded, const bore_model *gun, bore_preset *preset, bore_error *error) {
    const bore_mount_def *mount = &loaded->file.mounts[loaded->chosen_index];
    loaded->has_made_stance = stance_poses_arms(loaded->skeleton, &loaded->file.rig, mount);
    if (loaded->has_made_stance && !loaded->clip_was_asked_for) { // That clip was picked only to pose the arms.
        loaded->clip_index = -1;
        loaded->clip = NULL;
    }
    bool ready = attachment_merge(loaded, gun, mount, error) &&
                 make_stance(loaded, &mount->stance, "stance", &loaded->stance, error) &&
                 make_stance(loaded, &mount->low_ready, "low_ready", &loaded->low_ready, error);
    preset->rig = loaded->file.rig;
    for (int32_t i = 0; ready && i < loaded->preset_count; i++) {
        preset->mount = loaded->file.mounts[i];
        if (loaded->rig_path) {
            bore_format(preset->reason, sizeof preset->reason, "It is mount %d of %s.", i + 1, loaded->rig_path);
        }
        ready = compile_preset(loaded, i, preset, error);
    }
    return ready;
}

static bool set_up_from_file(character *loaded, const arguments *given, const bore_model *gun, int32_t muzzle,
                             bore_error *error) {
    int32_t number = given->muzzle ? find_mount(loaded, muzzle, error) : given->preset;
    if (given->weapons.count > 1 && !given->muzzle && number == 0) {
        number = loadout_mount_for(&loaded->file, &loaded->weapon) + 1;
    }
    if ((given->muzzle && number == 0) || !choose_preset(loaded, number, loaded->file.mount_count, error) ||
        !overrides_apply(&loaded->file, loaded->chosen_index, &given->settings, error)) {
        return false;
    }
    bore_preset preset = {.preview_time_s = find_preview_time_s(loaded)};
    return take_up_mounts(loaded, gun, &preset, error) || bore_fail_within(error, "%s: ", loaded->rig_path);
}

static bool set_up_with_gun(character *loaded, const arguments *given, const bore_model *gun,
                            const text_list *of_attach, bore_error *error) {
    bore_preset preset;
    return choose_preset(loaded, given->preset, 1, error) && attachment_hold(&preset, loaded, gun, of_attach, error) &&
           file_preset(loaded, &preset, given, error) && take_up_mounts(loaded, gun, &preset, error);
}

static bool set_up(character *loaded, const arguments *given, const bore_model *gun, const text_list *of_attach,
                   bore_error *error) {
    int32_t muzzle = given->muzzle ? bore_skeleton_find(loaded->skeleton, given->muzzle, error) : BORE_NO_JOINT;
    if (given->muzzle && muzzle == BORE_NO_JOINT) {
        return bore_fail_within(error, "--muzzle: ");
    }
    if (given->rig) {
        return set_up_from_file(loaded, given, gun, muzzle, error);
    }
    return gun ? set_up_with_gun(loaded, given, gun, of_attach, error)
               : set_up_automatically(loaded, given, muzzle, error);
}

static bool load_and_set_up(character *loaded, const arguments *given, const text_list *of_attach, bore_error *error) {
    if (given->rig && !read_rig_file(loaded, error)) {
        return false;
    }
    loaded->model = load_model(loaded, given, error);
    if (!loaded->model || !choose_clip(loaded, given, error)) {
        return false;
    }
    int32_t preview_index = loaded->clip_index;
    if (given->weapons.count > 0 && !loadout_choose_clips(loaded, &preview_index, error)) {
        return false;
    }
    int32_t played_index = loaded->clip_index;
    loaded->clip_index = preview_index;
    character_refresh(loaded);
    bore_model *gun = given->attach ? load_gun(given, error) : NULL;
    if (given->attach && !gun) {
        return bore_fail_within(error, "--attach: ");
    }
    bool ready = set_up(loaded, given, gun, of_attach, error);
    bore_model_destroy(gun);
    if (played_index != preview_index) {
        loaded->clip_index = played_index;
        character_refresh(loaded);
    }
    return ready && loadout_take_spares(loaded, given, error);
}

bool character_load(character *loaded, const arguments *given, bore_error *error) {
    *loaded = (character){
        .path = given->operand,
        .clip_index = -1,
        .rig_path = given->rig,
        .file = bore_default_rig_file(),
        .gun_source = given->attach,
        .gun_node = BORE_NO_JOINT,
        .weapon_source = given->weapon,
    };
    sorted_overrides settings;
    bool ready = overrides_sort(&settings, given, error) && output_spares(given->output, given->attach, error) &&
                 output_spares(given->picture, given->attach, error);
    arguments for_rig = *given;
    for_rig.settings = settings.of_rig;
    ready = ready &&
            (!given->weapon || weapon_load(&loaded->weapon, given->weapon, &settings.of_weapon, given, error)) &&
            load_and_set_up(loaded, &for_rig, &settings.of_attach, error);
    overrides_free(&settings);
    return ready;
}

void character_refresh(character *loaded) {
    loaded->skeleton = bore_model_skeleton(loaded->model);
    loaded->joint_count = (size_t)bore_skeleton_joint_count(loaded->skeleton);
    loaded->clip = loaded->clip_index < 0 ? NULL : bore_model_clip(loaded->model, loaded->clip_index);
}

void character_free(character *loaded) {
    for (int32_t i = 0; i < loaded->preset_count; i++) {
        aimer_free(&loaded->presets[i]);
    }
    bore_release(NULL, loaded->presets);
    for (int32_t i = 0; i < loaded->spare_count; i++) {
        aimer_free(&loaded->spares[i].held);
    }
    bore_release(NULL, loaded->spares);
    bore_clip_destroy(loaded->stance);
    bore_clip_destroy(loaded->low_ready);
    bore_model_destroy(loaded->model);
}

bore_transform *character_allocate_poses(const character *loaded, size_t count, bore_error *error) {
    return bore_allocate(NULL, count * loaded->joint_count, sizeof(bore_transform), error);
}

void character_play_clip(const character *loaded, double time_s, bore_transform *pose) {
    memcpy(pose, bore_skeleton_rest_pose(loaded->skeleton), loaded->joint_count * sizeof *pose);
    if (loaded->clip) {
        double duration_s = bore_clip_duration_s(loaded->clip);
        bool looped = duration_s > 0 && time_s > duration_s * (1 + CLIP_END_ROUNDING);
        bore_clip_sample(loaded->clip, looped ? fmod(time_s, duration_s) : time_s, pose);
    }
}

void character_animate(const character *loaded, double time_s, bore_transform *pose) {
    character_play_clip(loaded, time_s, pose);
    if (loaded->stance) {
        bore_clip_sample(loaded->stance, 0, pose);
    }
}

double character_clip_duration_s(const character *loaded) {
    return loaded->clip ? bore_clip_duration_s(loaded->clip) : 0;
}

const char *character_clip_name(const character *loaded, char room[BORE_NAME_SIZE]) {
    if (!loaded->clip) {
        return NULL;
    }
    bore_format(room, BORE_NAME_SIZE, "#%d", loaded->clip_index);
    return bore_clip_name(loaded->clip)[0] ? bore_clip_name(loaded->clip) : room;
}
