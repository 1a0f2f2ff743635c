// Reads the files that a character is made from, and has them outfitted.
#include "cli/character/character_load.h"

#include "cli/base/memory.h"
#include "cli/base/terminal.h"
#include "cli/character/presets.h"
#include "cli/character/refused_clips.h"
#include "cli/files/inputs.h"
#include "cli/files/outputs.h"
#include "cli/settings/overrides.h"
#include "cli/settings/weapon_input.h"
#include "mannequin/mannequin.h"

#include <string.h>

/// Takes over `bytes`, which are NULL where they couldn't be generated.
static bore_model *read_generated(void *bytes, size_t size, const char *name, bore_error *error) {
    bore_model *model = bytes ? bore_model_read(bytes, size, name, NULL, error) : NULL;
    free(bytes);
    return model;
}

static bore_model *load_file(const char *path, const arguments *given, bore_warnings warnings, bore_error *error) {
    bore_model_options options = {.allow_outside = given->allow_outside, .warnings = warnings};
    bore_model *model = bore_model_load(path, &options, error);
    for (int32_t i = 0; model && bore_model_file(model, i); i++) {
        input_note(given->inputs, bore_model_file(model, i));
    }
    return model;
}

static bore_model *load_model(const character *loaded, const arguments *given, bore_error *error) {
    if (strcmp(given->operand, MANNEQUIN_NAME) != 0) {
        return load_file(given->operand, given, terminal_warnings(), error);
    }
    bool unarmed = given->attach || (given->rig && loaded->file.mounts[0].attachment.joint.name[0]);
    size_t size = 0;
    void *bytes = unarmed ? bore_mannequin_unarmed_glb(&size, error) : bore_mannequin_built_glb(&size, error);
    return read_generated(bytes, size, MANNEQUIN_NAME, error);
}

/// A bare word that no file has as its name is taken for a built-in gun's, so that a slip gets the list of them.
static bore_model *load_gun(const arguments *given, bore_error *error) {
    bool built_in = is_bare_name(given->attach);
    for (int32_t i = 0; bore_mannequin_gun_name(i); i++) {
        built_in = built_in || strcmp(given->attach, bore_mannequin_gun_name(i)) == 0;
    }
    if (!built_in) {
        return output_spares(given->output, given->attach, error)
                   ? load_file(given->attach, given, terminal_warnings(), error)
                   : NULL;
    }
    size_t size = 0;
    void *bytes = bore_mannequin_gun_glb(given->attach, &size, error);
    return read_generated(bytes, size, given->attach, error);
}

/// What loading such a file would warn of, such as a lost texture, concerns meshes that aren't used.
static bool add_clips(character *loaded, const arguments *given, bore_error *error) {
    bore_warnings warnings = terminal_warnings();
    bool added = true;
    for (int32_t i = 0; added && i < given->clip_files.count; i++) {
        const char *path = given->clip_files.items[i];
        bore_model *file =
            output_spares(given->output, path, error) ? load_file(path, given, (bore_warnings){0}, error) : NULL;
        added = file && bore_model_add_clips(loaded->model, file, path, &warnings, error);
        bore_model_destroy(file);
    }
    return added || fail_within(error, "--clips: ");
}

static bool find_clip(character *loaded, const arguments *given, bore_error *error) {
    loaded->clip_was_asked_for = given->clip || given->rest_pose;
    if (given->clip) {
        loaded->clip_index = bore_model_find_clip(loaded->model, given->clip, error);
        return loaded->clip_index >= 0;
    }
    // A rig file may name the clip, which is known once its mount is chosen.
    return given->rest_pose || given->rig || refused_clips_check_pick(loaded->model, error);
}

static bool read_rig_file(character *loaded, const arguments *given, bore_error *error) {
    size_t size = 0;
    char *text = input_read_settings(given->inputs, loaded->rig_path, &size, error);
    bore_read_options options = {.file_name = loaded->rig_path, .warnings = terminal_warnings()};
    bool read = text && bore_rig_file_read(&loaded->file, text, size, &options, error);
    bore_file_free(text);
    return read;
}

/// Loads each --weapon. --set is for the first.
static bool load_weapons(character *loaded, const arguments *given, const text_list *settings, bore_error *error) {
    if (!given->weapon) {
        return true;
    }
    int32_t spare_count = given->weapons.count > 1 ? given->weapons.count - 1 : 0;
    loaded->spares = allocate((size_t)spare_count, sizeof *loaded->spares, error);
    bool ready = loaded->spares && weapon_load(&loaded->weapon, given->weapon, settings, given, error);
    for (; ready && loaded->spare_count < spare_count; loaded->spare_count++) {
        ready = weapon_load(&loaded->spares[loaded->spare_count].weapon, given->weapons.items[loaded->spare_count + 1],
                            NULL, given, error);
    }
    return ready;
}

static bool load_and_set_up(character *loaded, const arguments *given, const sorted_overrides *settings,
                            bore_error *error) {
    if (!load_weapons(loaded, given, &settings->of_weapon, error) ||
        (given->rig && !read_rig_file(loaded, given, error))) {
        return false;
    }
    loaded->model = load_model(loaded, given, error);
    if (!loaded->model || !add_clips(loaded, given, error) || !find_clip(loaded, given, error)) {
        return false;
    }
    character_refresh(loaded);
    bore_model *gun = given->attach ? load_gun(given, error) : NULL;
    if (given->attach && !gun) {
        return fail_within(error, "--attach: ");
    }
    bool ready = presets_set_up(loaded, given, gun, settings, error);
    bore_model_destroy(gun);
    return ready;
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
    bool ready = overrides_sort(&settings, given, error) && load_and_set_up(loaded, given, &settings, error);
    overrides_free(&settings);
    return ready;
}
