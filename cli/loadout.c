// Matches weapons to a model's clips and mounts.
#include "cli/loadout.h"

#include "cli/memory.h"
#include "cli/report_text.h"
#include "cli/weapon_input.h"

#include <string.h>

bool loadout_names_idle(const bore_weapon_def *weapon) {
    bore_animation_def usual = bore_default_animation_def();
    return strcmp(weapon->animation.slots[BORE_SLOT_IDLE].clip, usual.slots[BORE_SLOT_IDLE].clip) != 0;
}

static int32_t match_clip(const character *loaded, const char *const *names, const bore_weapon_def *weapon,
                          bore_slot slot) {
    return bore_setup_match_clip(names, bore_model_clip_count(loaded->model), weapon->name, &weapon->animation, slot);
}

static bool is_weapon_clip(const character *loaded, const char *const *names) {
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        if (match_clip(loaded, names, &loaded->weapon, (bore_slot)slot) == loaded->clip_index) {
            return true;
        }
    }
    return bore_setup_pick_clip(&names[loaded->clip_index], 1) == 0;
}

/// With the clip at that index for its preview, and no warnings.
static bore_setup *set_up_in_clip(const character *loaded, int32_t clip_index, bore_error *error) {
    bore_setup_input input = character_setup_input(loaded);
    input.clip = clip_index < 0 ? NULL : bore_model_clip(loaded->model, clip_index);
    return bore_setup_create(&input, error);
}

static bool is_viewmodel(const character *loaded) {
    if (loaded->rig_path) {
        return loaded->file.rig.viewmodel.enabled;
    }
    bore_setup *setup = set_up_in_clip(loaded, loaded->clip_index, NULL);
    bool found = setup && bore_setup_preset(setup, 0)->rig.viewmodel.enabled;
    bore_setup_destroy(setup);
    return found;
}

bool loadout_choose_clips(character *loaded, int32_t *preview_index, bore_error *error) {
    const char **names = character_clip_names(loaded, error);
    if (!names) {
        return false;
    }
    const bore_weapon_def *weapon = &loaded->weapon;
    int32_t idle = match_clip(loaded, names, weapon, BORE_SLOT_IDLE);
    bool names_idle = idle >= 0 && loadout_names_idle(weapon);
    if (!loaded->clip_was_asked_for) {
        bool has_prefix = idle >= 0 && weapon->name[0] && strcasestr(names[idle], phrase_of("%s|", weapon->name).text);
        // A viewmodel aims even at rest, and the clip picked by its name would be the one that fires.
        bool takes_idle = names_idle || has_prefix || (idle >= 0 && is_viewmodel(loaded));
        loaded->clip_index = takes_idle ? idle : loaded->clip_index;
    } else if (loaded->clip_index >= 0 && loaded->clip_index != idle) {
        loaded->clip_is_locomotion = names_idle || !(is_weapon_clip(loaded, names) || is_viewmodel(loaded));
    }
    *preview_index = names_idle || (loaded->clip_is_locomotion && idle >= 0) ? idle : loaded->clip_index;
    free(names);
    return true;
}

int32_t loadout_preset_for(const bore_setup *setup, const bore_weapon_def *weapon) {
    for (int32_t i = 0; i < bore_setup_preset_count(setup); i++) {
        if (bore_setup_mount_suits(bore_setup_preset(setup, i)->mount.name, weapon->name)) {
            return i;
        }
    }
    return 0;
}

int32_t loadout_mount_for(const bore_rig_file *file, const bore_weapon_def *weapon) {
    for (int32_t i = 0; i < file->mount_count; i++) {
        if (bore_setup_mount_suits(file->mounts[i].name, weapon->name)) {
            return i;
        }
    }
    return 0;
}

/// Set-up looks at the weapon's own idle clip, since another's may hide its gun or hold it wrongly.
static bool find_mount(const character *loaded, const bore_weapon_def *weapon, bore_mount_def *mount,
                       bore_error *error) {
    if (loaded->rig_path || loaded->gun_source) {
        *mount = loaded->file.mounts[loadout_mount_for(&loaded->file, weapon)];
        return true;
    }
    const char **names = character_clip_names(loaded, error);
    if (!names) {
        return false;
    }
    int32_t idle = match_clip(loaded, names, weapon, BORE_SLOT_IDLE);
    free(names);
    bore_setup *setup = set_up_in_clip(loaded, idle >= 0 ? idle : loaded->clip_index, error);
    if (!setup) {
        return fail_within(error, "%s: ", loaded->path);
    }
    *mount = bore_setup_preset(setup, loadout_preset_for(setup, weapon))->mount;
    bore_setup_destroy(setup);
    return true;
}

bool loadout_take_spares(character *loaded, const arguments *given, bore_error *error) {
    if (given->weapons.count < 2) {
        return true;
    }
    loaded->spares = allocate((size_t)given->weapons.count - 1, sizeof *loaded->spares, error);
    bool ready = loaded->spares != NULL;
    bore_preset preset = loaded->chosen->preset;
    for (int32_t i = 1; ready && i < given->weapons.count; i++) {
        spare_weapon *spare = &loaded->spares[loaded->spare_count++];
        spare->held.solver = NULL;
        ready = weapon_load(&spare->weapon, given->weapons.items[i], NULL, given, error) &&
                find_mount(loaded, &spare->weapon, &preset.mount, error) &&
                aimer_compile(&spare->held, loaded->skeleton, &preset, error);
    }
    return ready;
}
