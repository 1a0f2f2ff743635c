// Loads a model, and chooses and plays its clip.
#include "cli/character.h"

#include "cli/inputs.h"
#include "cli/loadout.h"
#include "cli/memory.h"
#include "cli/outputs.h"
#include "cli/overrides.h"
#include "cli/presets.h"
#include "cli/refused_clips.h"
#include "cli/terminal.h"
#include "cli/weapon_input.h"
#include "mannequin/mannequin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// A clip's last key is a float, so the frame meant to land on it may fall this fraction of the clip past it.
static const double CLIP_END_ROUNDING = 1e-6;

/// Takes over `bytes`, which are NULL where they couldn't be generated.
static bore_model *read_generated(void *bytes, size_t size, const char *name, bore_error *error) {
    bore_model *model = bytes ? bore_model_read(bytes, size, name, NULL, error) : NULL;
    free(bytes);
    return model;
}

static bore_model *load_file(const char *path, const arguments *given, bore_error *error) {
    bore_model_options options = {.allow_outside = given->allow_outside, .warnings = terminal_warnings()};
    bore_model *model = bore_model_load(path, &options, error);
    for (int32_t i = 0; model && bore_model_file(model, i); i++) {
        input_note(given->inputs, bore_model_file(model, i));
    }
    return model;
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
        return output_spares(given->output, given->attach, error) ? load_file(given->attach, given, error) : NULL;
    }
    size_t size = 0;
    void *bytes = bore_mannequin_gun_glb(given->attach, &size, error);
    return read_generated(bytes, size, given->attach, error);
}

const char **character_clip_names(const character *loaded, bore_error *error) {
    int32_t count = bore_model_clip_count(loaded->model);
    const char **names = allocate((size_t)count, sizeof *names, error);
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
    free(names);
    return refused_clips_check_pick(loaded->model, error);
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

bore_setup_input character_setup_input(const character *loaded) {
    bore_setup_input input = bore_model_setup_input(loaded->model);
    input.clip = loaded->clip;
    input.warnings = (bore_warnings){0};
    return input;
}

static bool read_rig_file(character *loaded, const arguments *given, bore_error *error) {
    size_t size = 0;
    char *text = input_read_settings(given->inputs, loaded->rig_path, &size, error);
    bore_read_options options = {.file_name = loaded->rig_path, .warnings = terminal_warnings()};
    bool read = text && bore_rig_file_read(&loaded->file, text, size, &options, error);
    bore_file_free(text);
    if (read && loaded->file.mount_count == 0) {
        return fail(error, BORE_INVALID,
                    "\"%s\" has no mount. Add one that names the weapon's node: "
                    "\"mounts\": [{\"muzzle\": {\"joint\": \"NAME\"}}].",
                    loaded->rig_path);
    }
    return read;
}

static bool load_and_set_up(character *loaded, const arguments *given, const text_list *of_attach, bore_error *error) {
    if (given->rig && !read_rig_file(loaded, given, error)) {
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
        return fail_within(error, "--attach: ");
    }
    bool ready = presets_set_up(loaded, given, gun, of_attach, error);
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
    bool ready = overrides_sort(&settings, given, error);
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
    free(loaded->presets);
    for (int32_t i = 0; i < loaded->spare_count; i++) {
        aimer_free(&loaded->spares[i].held);
    }
    free(loaded->spares);
    bore_clip_destroy(loaded->stance);
    bore_clip_destroy(loaded->low_ready);
    bore_model_destroy(loaded->model);
}

bore_transform *character_allocate_poses(const character *loaded, size_t count, bore_error *error) {
    return allocate(count * loaded->joint_count, sizeof(bore_transform), error);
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
    text_format(room, BORE_NAME_SIZE, "#%d", loaded->clip_index);
    return bore_clip_name(loaded->clip)[0] ? bore_clip_name(loaded->clip) : room;
}
