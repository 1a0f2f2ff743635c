// Without a rig file: has set-up find each weapon a mount, and names the mounts so that a saved file matches again.
#include "authoring/outfit/outfit.h"

#include "authoring/evidence/evidence.h"
#include "authoring/figure/figure.h"
#include "authoring/gun/attach_settings.h"
#include "authoring/hold/hold.h"
#include "authoring/setup/setup.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/files.h"

#include <string.h>

static bool check_preset(const bore_outfit_def *def, int32_t preset, int32_t count, bore_error *error) {
    if (preset >= BORE_AUTOMATIC && preset < count) {
        return true;
    }
    bore_fail(error, BORE_NOT_FOUND, "There is no preset %g, counting from 1: set-up found %d.", preset + 1.0, count);
    return bore_outfit_blame(def->character_name, error);
}

/// The first preset whose mount is named for the weapon; or else the best.
static int32_t preset_for(const bore_setup *setup, const bore_weapon_def *weapon) {
    for (int32_t i = 0; weapon && i < bore_setup_preset_count(setup); i++) {
        if (bore_setup_mount_suits(bore_setup_preset(setup, i)->mount.name, weapon->name)) {
            return i;
        }
    }
    return 0;
}

static bool finds_gun_named_for(bore_setup_input input, const bore_weapon_def *weapon, bool shows_hidden) {
    input.warnings = (bore_warnings){0};
    input.shows_hidden = shows_hidden;
    bore_setup *setup = bore_setup_create(&input, NULL);
    bool found =
        setup && bore_setup_mount_suits(bore_setup_preset(setup, preset_for(setup, weapon))->mount.name, weapon->name);
    bore_setup_destroy(setup);
    return found;
}

/// A game hides the guns that aren't in hand, and shows each when its weapon is drawn.
static bool is_holstered(const bore_setup_input *input, const bore_weapon_def *weapon) {
    return weapon && input->hidden_mesh_count > 0 && !input->muzzle.name[0] &&
           !finds_gun_named_for(*input, weapon, false) && finds_gun_named_for(*input, weapon, true);
}

/// Set-up looks at each weapon's own clip, since another's may hide its gun or hold it wrongly.
static bool find_own_gun(const bore_outfitter *work, int32_t weapon, bore_error *error) {
    const bore_outfit_weapon *given = &work->def->weapons[weapon];
    bore_outfit_entry *entry = &work->outfit->entries[weapon];
    bore_setup_input input = work->character;
    input.clip = bore_outfit_preview(work, entry);
    input.muzzle = bore_skeleton_reference(input.skeleton, given->muzzle);
    input.shows_hidden = input.shows_hidden || is_holstered(&input, given->weapon);
    entry->setup = bore_setup_propose(&input, error);
    if (!entry->setup) {
        return bore_outfit_blame(work->def->character_name, error);
    }
    bore_setup_record_clip(entry->setup, work->clip_names, work->def->clip_count, entry->preview);
    entry->hold.preset_count = bore_setup_preset_count(entry->setup);
    entry->hold.preset = given->preset == BORE_AUTOMATIC ? preset_for(entry->setup, given->weapon) : given->preset;
    return true;
}

/// As attach.forward and attach.up would have it.
static const char *axis_word(vec3 direction) {
    vec3 axis = bore_nearest_cardinal(direction);
    bore_axis_hint positive = axis.x != 0 ? BORE_HINT_POSITIVE_X : BORE_HINT_POSITIVE_Z;
    positive = axis.y != 0 ? BORE_HINT_POSITIVE_Y : positive;
    return bore_axis_hint_words[positive + (axis.x + axis.y + axis.z < 0)];
}

/// For one of two readings. Choosing its preset settles which way the gun points.
static void tell_apart(bore_preset *preset, bool is_chosen) {
    const bore_frame *muzzle = &preset->mount.gun.muzzle;
    const char *forward = axis_word(muzzle->forward), *up = axis_word(muzzle->up);
    size_t used = strlen(preset->reason);
    bore_format(preset->reason + used, sizeof preset->reason - used,
                " It takes the gun to point along %s, with its top along %s.", forward, up);
    if (is_chosen) {
        bore_conclude(&preset->evidence, BORE_TOPIC_DIRECTION, BORE_CERTAINTY_SURE,
                      "The gun points along %s in its file, with its top along %s, going by the choice of preset.",
                      forward, up);
    }
}

/// A preset for each reading of the gun. Over a clip that doesn't aim, or can't hold this gun, the mount gets a made
/// stance.
static bool hold_separate_gun(const bore_outfitter *work, int32_t weapon, bore_error *error) {
    const bore_outfit_weapon *given = &work->def->weapons[weapon];
    bore_outfit_entry *entry = &work->outfit->entries[weapon];
    bore_setup_input file = *given->gun;
    file.warnings = (bore_warnings){0}; // Its doubts go into the presets.
    file.allocator = work->character.allocator;
    bore_gun_readings found;
    if (!bore_setup_read_gun(&found, &file, &given->attach, error)) {
        return bore_outfit_blame(given->gun_name, error);
    }
    bore_setup_input input = work->character;
    input.clip = bore_outfit_preview(work, entry);
    input.clip = bore_setup_clip_aims(&input) ? input.clip : NULL;
    entry->held = bore_allocate(&work->outfit->allocator, (size_t)found.count, sizeof *entry->held, error);
    for (int32_t i = 0; entry->held && i < found.count; i++) {
        if (!bore_hold_reading(&entry->held[i], &input, &found.readings[i], &given->attach, error)) {
            return bore_outfit_blame(work->def->character_name, error);
        }
        bore_mount_record_clip(&entry->held[i].mount, work->clip_names, work->def->clip_count,
                               entry->held[i].mount.low_ready.joint_count > 0 ? BORE_REST_POSE : entry->preview);
        entry->hold.preset_count++;
        if (found.count > 1) {
            tell_apart(&entry->held[i], i == given->preset);
        }
    }
    entry->hold.preset = given->preset == BORE_AUTOMATIC ? 0 : given->preset;
    const bore_preset *taken = entry->held ? bore_outfit_preset(work->outfit, weapon, entry->hold.preset) : NULL;
    if (taken && input.clip && taken->mount.low_ready.joint_count > 0) {
        bore_outfit_drop_clip(work, weapon);
    }
    return entry->held != NULL;
}

/// Weapons that have the same gun hold it as the first of them does.
static bool share_gun(const bore_outfitter *work, int32_t weapon, bore_error *error) {
    bore_outfit_hold *hold = &work->outfit->entries[weapon].hold;
    const bore_outfit_hold *first = &work->outfit->entries[hold->gun].hold;
    int32_t asked = work->def->weapons[weapon].preset;
    hold->preset_count = first->preset_count;
    hold->preset = first->preset;
    hold->mount = first->mount;
    return asked == BORE_AUTOMATIC || asked == first->preset ||
           bore_fail(error, BORE_INVALID,
                     "weapons[%d] shares its gun, and so its preset, with weapons[%d]. Choose the preset there.",
                     weapon, hold->gun);
}

static bool is_name_taken(const bore_rig_file *file, const char *name) {
    for (int32_t i = 0; i < file->mount_count; i++) {
        if (strcmp(file->mounts[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/// Two separate guns' nodes may have one name, such as "Cube". The second's mount gets a number.
static int32_t add_mount(bore_rig_file *file, const bore_mount_def *proposed) {
    bore_mount_def *mount = &file->mounts[file->mount_count];
    *mount = *proposed;
    for (int number = 2; mount->attachment.joint.name[0] && is_name_taken(file, mount->name); number++) {
        bore_format(mount->name, sizeof mount->name, "%s %d", proposed->name, number);
    }
    return file->mount_count++;
}

static bool is_same_hold(const bore_mount_def *a, const bore_mount_def *b) {
    return a == b || (!a->attachment.joint.name[0] && !b->attachment.joint.name[0] &&
                      strcmp(a->muzzle.joint.name, b->muzzle.joint.name) == 0 && strcmp(a->clip, b->clip) == 0);
}

/// A weapon finds its mount in a saved file by name, so a mount takes the name of a weapon that would find another's.
static bool name_mounts_for_weapons(const bore_outfitter *work, bore_error *error) {
    bore_rig_file *file = &work->outfit->file;
    bore_mount_request found[BORE_MAX_WEAPONS];
    for (int32_t weapon = 0; weapon < work->def->weapon_count; weapon++) {
        found[weapon] = bore_outfit_request(work->def, weapon);
    }
    if (!bore_match_mounts(file, work->character.skeleton, found, work->def->weapon_count, error)) {
        return false;
    }
    for (int32_t weapon = 0; weapon < work->def->weapon_count; weapon++) {
        const bore_outfit_hold *hold = &work->outfit->entries[weapon].hold;
        bore_mount_def *own = &file->mounts[hold->mount];
        if (hold->weapon && hold->weapon->name[0] && !is_same_hold(own, &file->mounts[found[weapon].mount])) {
            memset(own->name, 0, sizeof own->name);
            bore_format(own->name, sizeof own->name, "%s", hold->weapon->name);
        }
    }
    return true;
}

static bool propose_mount(const bore_outfitter *work, int32_t weapon, bore_error *error) {
    const bore_outfit_weapon *given = &work->def->weapons[weapon];
    bore_outfit_hold *hold = &work->outfit->entries[weapon].hold;
    if (given->gun && hold->gun != weapon) {
        return share_gun(work, weapon, error);
    }
    if (!(given->gun ? hold_separate_gun(work, weapon, error) : find_own_gun(work, weapon, error)) ||
        !check_preset(work->def, given->preset, hold->preset_count, error)) {
        return false;
    }
    const bore_preset *taken = bore_outfit_preset(work->outfit, weapon, hold->preset);
    bore_warn_of_doubts(&taken->evidence, &work->character.warnings);
    hold->mount = add_mount(&work->outfit->file, &taken->mount);
    return true;
}

bool bore_outfit_propose_mounts(const bore_outfitter *work, bore_error *error) {
    _Static_assert((int)BORE_MAX_WEAPONS <= (int)BORE_MAX_MOUNTS, "each weapon may need a mount of its own");
    bore_outfit *outfit = work->outfit;
    bore_table_defaults(&bore_rig_file_table, &outfit->file);
    for (int32_t weapon = 0; weapon < outfit->entry_count; weapon++) {
        if (!propose_mount(work, weapon, error)) {
            return false;
        }
    }
    outfit->file.rig = bore_outfit_preset(outfit, 0, outfit->entries[0].hold.preset)->rig;
    return name_mounts_for_weapons(work, error);
}
