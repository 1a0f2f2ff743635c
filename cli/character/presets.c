// Turns the command's options into an outfit's definition, and the outfit into the character's presets.
#include "cli/character/presets.h"

#include "cli/base/memory.h"
#include "cli/base/terminal.h"
#include "cli/character/attachment.h"
#include "cli/character/refused_clips.h"
#include "cli/character/upgrade.h"

#include <string.h>

static bore_weapon_def *weapon_at(character *loaded, int32_t index) {
    return index > 0 ? &loaded->spares[index - 1].weapon : &loaded->weapon;
}

static bool set_in_attach(void *settings, const char *key, const char *value, bore_error *error) {
    return bore_attach_set(settings, key + strlen(ATTACH_PREFIX), value, error);
}

/// --preset and --muzzle are for the first weapon. So is the gun, where a rig file may have other mounts for the rest.
static bool describe_weapons(bore_outfit_def *def, character *loaded, const arguments *given,
                             const bore_setup_input *gun, const text_list *of_attach, bore_error *error) {
    for (int32_t i = 0; i < def->weapon_count; i++) {
        def->weapons[i].weapon = given->weapons.count > 0 ? weapon_at(loaded, i) : NULL;
        def->weapons[i].gun = i == 0 || !given->rig ? gun : NULL;
    }
    bore_outfit_weapon *first = &def->weapons[0];
    first->gun_name = loaded->gun_source;
    first->preset = given->preset > 0 ? given->preset - 1 : BORE_AUTOMATIC;
    if (given->muzzle) {
        first->muzzle = bore_skeleton_find(loaded->skeleton, given->muzzle, error);
        if (first->muzzle == BORE_NO_JOINT) {
            return fail_within(error, "--muzzle: ");
        }
    }
    return overrides_apply_with(set_in_attach, &first->attach, of_attach, error);
}

/// An outfit also compares the gun's shape with the mounts. `named` stands where the file has yet to be mended.
static int32_t mount_of_gun(const bore_outfit_def *def, int32_t named) {
    if (!def->weapons[0].gun || def->rig_file->mount_count < 2) {
        return named;
    }
    bore_outfit_def trial = *def;
    trial.without_shooter = true;
    trial.character.warnings = (bore_warnings){0};
    bore_outfit *outfit = bore_outfit_create(&trial, NULL);
    int32_t mount = outfit ? bore_outfit_weapon_hold(outfit, 0)->mount : named;
    bore_outfit_destroy(outfit);
    return mount;
}

/// --set comes before a rig file is used, so that it can mend one; and after the mount is chosen, which it is about.
static bool edit_rig_file(bore_outfit_def *def, character *loaded, const text_list *of_rig, bore_error *error) {
    bore_mount_request requests[BORE_MAX_WEAPONS];
    for (int32_t i = 0; i < def->weapon_count; i++) {
        const bore_outfit_weapon *carried = &def->weapons[i];
        requests[i] = (bore_mount_request){.weapon_name = carried->weapon ? carried->weapon->name : NULL,
                                           .gun = carried->gun ? carried->gun->skeleton : NULL,
                                           .muzzle = carried->muzzle,
                                           .mount = carried->preset};
    }
    if (!bore_match_mounts(&loaded->file, loaded->skeleton, requests, def->weapon_count, error)) {
        return fail_within(error, "%s: ", loaded->rig_path);
    }
    bore_match_units(&loaded->file, loaded->skeleton); // First, since --set is in this model's units.
    def->rig_file = &loaded->file;
    def->weapons[0].preset = mount_of_gun(def, requests[0].mount);
    return overrides_apply(&loaded->file, def->weapons[0].preset, of_rig, error);
}

/// What is added is fitted to the values of --set, which also have the last word on it.
static bool upgrade_and_edit(const bore_outfit_def *def, character *loaded, const text_list *of_rig,
                             bore_error *error) {
    return upgrade_rig_file(loaded, def, error) &&
           overrides_apply(&loaded->file, def->weapons[0].preset, of_rig, error);
}

/// An idle is judged as the outfit left it, where --clip, --rest-pose or the rig file may have replaced it.
static bool check_refused_clips(const character *loaded, const bore_outfit_def *def, const bore_outfit *outfit,
                                bore_error *error) {
    bool is_picked = !loaded->clip_was_asked_for && !bore_outfit_weapon_hold(outfit, 0)->is_mounts_clip;
    if (loaded->rig_path && is_picked && !refused_clips_check_pick(loaded->model, error)) {
        return false;
    }
    for (int32_t i = 0; i < def->weapon_count && def->weapons[i].weapon; i++) {
        const bore_outfit_hold *hold = bore_outfit_weapon_hold(outfit, i);
        bool is_replaced = def->weapons[i].clip != BORE_AUTOMATIC || hold->is_mounts_clip;
        const bore_weapon_def *weapon = is_replaced ? hold->weapon : def->weapons[i].weapon;
        if (!refused_clips_check_slots(loaded->model, weapon, error)) {
            return false;
        }
    }
    return true;
}

static void take_choices(character *loaded, const bore_outfit *outfit) {
    const bore_outfit_hold *first = bore_outfit_weapon_hold(outfit, 0);
    loaded->mount = first->mount;
    loaded->chosen_index = first->preset;
    loaded->clip_index = first->clip >= 0 ? first->clip : -1;
    loaded->clip_is_locomotion = first->is_locomotion;
    loaded->clip_is_mounts = first->is_mounts_clip;
    loaded->has_made_stance = first->stance_has_arms;
    character_refresh(loaded);
    if (first->weapon) {
        loaded->weapon = *first->weapon;
    }
    for (int32_t i = 0; i < loaded->spare_count; i++) {
        const bore_outfit_hold *hold = bore_outfit_weapon_hold(outfit, i + 1);
        loaded->spares[i].weapon = *hold->weapon;
        loaded->spares[i].mount = hold->mount;
    }
    if (bore_outfit_misfit(outfit)) {
        fail(&loaded->misfit, BORE_INVALID, "%s", bore_outfit_misfit(outfit));
    }
}

/// A rig file doesn't say when the clip has the weapon raised. Set-up can tell, where it understands the skeleton.
static double find_preview_time_s(const character *loaded) {
    bore_setup_input input = bore_model_setup_input(loaded->model);
    input.clip = loaded->clip;
    input.warnings = (bore_warnings){0};
    bore_setup *setup = loaded->clip ? bore_setup_create(&input, NULL) : NULL;
    double time_s = setup ? bore_setup_preset(setup, 0)->preview_time_s : character_clip_duration_s(loaded) / 2;
    bore_setup_destroy(setup);
    return time_s;
}

/// Set-up's presets, with the chosen one as --set left it; or else the rig file's mounts.
static bool compile_presets(character *loaded, const bore_outfit *outfit, double preview_time_s, bore_error *error) {
    int32_t count = loaded->rig_path ? loaded->file.mount_count : bore_outfit_weapon_hold(outfit, 0)->preset_count;
    loaded->presets = allocate((size_t)count, sizeof *loaded->presets, error);
    if (!loaded->presets) {
        return false;
    }
    loaded->preset_count = count;
    loaded->chosen = &loaded->presets[loaded->chosen_index];
    const bore_motion_def *motion = loaded->weapon_source ? &loaded->weapon.motion : NULL;
    bore_preset preset = {.preview_time_s = preview_time_s};
    for (int32_t i = 0; i < count; i++) {
        if (loaded->rig_path) {
            text_format(preset.reason, sizeof preset.reason, "It is mount %d of %s.", i + 1, loaded->rig_path);
        } else {
            preset = *bore_outfit_preset(outfit, 0, i);
        }
        if (loaded->rig_path || i == loaded->chosen_index) {
            preset.rig = loaded->file.rig;
            preset.mount = loaded->file.mounts[loaded->rig_path ? i : loaded->mount];
        }
        if (!aimer_compile_moving(&loaded->presets[i], loaded->skeleton, &preset, motion, error)) {
            return false;
        }
    }
    return true;
}

static bool compile_spares(character *loaded, bore_error *error) {
    bore_preset preset = loaded->chosen->preset;
    for (spare_weapon *spare = loaded->spares; spare && spare < loaded->spares + loaded->spare_count; spare++) {
        preset.mount = loaded->file.mounts[spare->mount];
        if (!aimer_compile(&spare->held, loaded->skeleton, &preset, error)) {
            return false;
        }
    }
    return true;
}

static bool take_up(character *loaded, const bore_outfit *outfit, const bore_model *gun, const text_list *of_rig,
                    bore_error *error) {
    take_choices(loaded, outfit);
    if (!loaded->rig_path && !(bore_rig_file_copy(&loaded->file, bore_outfit_rig_file(outfit), NULL, error) &&
                               overrides_apply(&loaded->file, loaded->mount, of_rig, error))) {
        return false;
    }
    const bore_mount_def *mount = &loaded->file.mounts[loaded->mount];
    double preview_time_s = loaded->rig_path ? find_preview_time_s(loaded) : 0;
    bool ready = attachment_merge(loaded, gun, mount, error) &&
                 compile_presets(loaded, outfit, preview_time_s, error) && compile_spares(loaded, error);
    loaded->stance = ready ? bore_stance_create(loaded->skeleton, &loaded->file.rig, mount, NULL, error) : NULL;
    if (!loaded->stance) {
        return loaded->rig_path && fail_within(error, "%s: ", loaded->rig_path);
    }
    if (loaded->misfit.status != BORE_OK) { // A rig for a like character may serve well enough, so the run goes on.
        print_problem("warning: %s: %s", loaded->rig_path, loaded->misfit.message);
    }
    return true;
}

// The shooter waits for the gunner, since --set changes the rig, and merging the gun replaces the skeleton and clips.
bool presets_set_up(character *loaded, const arguments *given, const bore_model *gun, const sorted_overrides *settings,
                    bore_error *error) {
    bore_outfit_def def;
    bore_setup_input gun_file = gun ? bore_model_setup_input(gun) : bore_default_setup_input();
    bool described = character_start_outfit(loaded, &def, error) &&
                     describe_weapons(&def, loaded, given, gun ? &gun_file : NULL, &settings->of_attach, error) &&
                     (!given->rig || edit_rig_file(&def, loaded, &settings->of_rig, error)) &&
                     (!given->upgrade || upgrade_and_edit(&def, loaded, &settings->of_rig, error));
    def.character.warnings = terminal_warnings();
    def.without_shooter = true;
    bore_outfit *outfit = described ? bore_outfit_create(&def, error) : NULL;
    bool ready = outfit && check_refused_clips(loaded, &def, outfit, error) &&
                 take_up(loaded, outfit, gun, &settings->of_rig, error);
    bore_outfit_destroy(outfit);
    free((void *)def.clips);
    return ready;
}
