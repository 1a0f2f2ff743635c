// The public calls of outfitting, and the order of its steps.
#include "authoring/outfit/outfit.h"

#include "authoring/setup/partner_clips.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/files.h"
#include "math/hash.h"
#include "runtime/pose/skeleton.h"

#include <string.h>

enum {
    MAX_REMEMBERED_WARNINGS = 64
};

/// Set-up runs for each weapon, and would say the same of the character each time.
typedef struct warning_filter {
    bore_warnings host;
    int32_t count;
    uint64_t seen[MAX_REMEMBERED_WARNINGS];
} warning_filter;

static void warn_once(void *user, const char *message) {
    warning_filter *filter = user;
    uint64_t hash = hash_bytes(0, message, strlen(message));
    for (int32_t i = 0; i < filter->count; i++) {
        if (filter->seen[i] == hash) {
            return;
        }
    }
    if (filter->count < MAX_REMEMBERED_WARNINGS) {
        filter->seen[filter->count++] = hash;
    }
    filter->host.report(filter->host.user, message);
}

static void choose_clips(const bore_outfitter *work) {
    const bore_outfit_def *def = work->def;
    for (int32_t i = 0; i < def->clip_count; i++) {
        work->clip_names[i] = bore_clip_name(def->clips[i]);
    }
    for (int32_t i = 0; i < def->weapon_count; i++) {
        bore_outfit_entry *entry = &work->outfit->entries[i];
        if (def->weapons[i].weapon) {
            entry->weapon = *def->weapons[i].weapon;
            entry->hold.weapon = &entry->weapon;
        }
        entry->hold.gun = bore_outfit_first_with_gun(def, i);
    }
    bore_outfit_choose_clips(work);
}

/// Every mount is compared with the character, and with the separate gun of each weapon that took it.
static bool fits(const bore_outfitter *work, bore_error *why) {
    const bore_outfit *outfit = work->outfit;
    bore_setup_input character = work->character;
    character.warnings = (bore_warnings){0};
    for (int32_t mount = 0; mount < outfit->file.mount_count; mount++) {
        if (!bore_setup_check_fit(&outfit->file.rig, &outfit->file.mounts[mount], &character, NULL, why)) {
            return false;
        }
    }
    character.mesh_count = character.hidden_mesh_count = 0; // They have been compared.
    for (int32_t i = 0; i < outfit->entry_count; i++) {
        const bore_mount_def *mount = &outfit->file.mounts[outfit->entries[i].hold.mount];
        if (!work->def->weapons[i].gun || !mount->attachment.joint.name[0]) {
            continue;
        }
        bore_setup_input gun = *work->def->weapons[i].gun;
        gun.warnings = character.warnings;
        gun.allocator = character.allocator;
        if (!bore_setup_check_fit(&outfit->file.rig, mount, &character, &gun, why)) {
            return false;
        }
    }
    return true;
}

/// Returns BORE_OK where the mount was made for the weapon's separate gun.
static bore_status try_gun(const bore_outfitter *work, int32_t mount, int32_t weapon) {
    const bore_rig_file *file = &work->outfit->file;
    bore_setup_input character = work->character, gun = *work->def->weapons[weapon].gun;
    character.mesh_count = character.hidden_mesh_count = 0;
    gun.warnings = character.warnings = (bore_warnings){0};
    gun.allocator = character.allocator;
    bore_error why = {0};
    return bore_setup_check_fit(&file->rig, &file->mounts[mount], &character, &gun, &why) ? BORE_OK : why.status;
}

/// Many guns have a node called "Cube" or "RootNode". So a gun that doesn't fit the mount that names led to takes one
/// whose measurements it does fit.
static bool match_by_shape(const bore_outfitter *work, int32_t weapon, int32_t *mount, bore_error *error) {
    const bore_outfit_weapon *given = &work->def->weapons[weapon];
    const bore_rig_file *file = work->def->rig_file;
    if (!given->gun || given->preset != BORE_AUTOMATIC || given->muzzle != BORE_AUTOMATIC) {
        return true;
    }
    int32_t tried[BORE_MAX_MOUNTS] = {*mount}, count = 1;
    for (int32_t i = 0; i < file->mount_count; i++) {
        const bore_mount_def *other = &file->mounts[i];
        if (i != *mount && other->attachment.joint.name[0] && other->gun.length > 0) {
            tried[count++] = i;
        }
    }
    for (int32_t i = 0; count > 1 && i < count; i++) {
        bore_status status = try_gun(work, tried[i], weapon);
        if (status == BORE_OUT_OF_MEMORY) {
            return bore_fail(error, status, "There is too little memory to compare a gun with its mount.");
        }
        if (status == BORE_OK) {
            *mount = tried[i];
            break;
        }
    }
    return true;
}

static bool take_saved_mounts(const bore_outfitter *work, bore_error *error) {
    bore_outfit *outfit = work->outfit;
    const bore_outfit_def *def = work->def;
    bore_mount_request requests[BORE_MAX_WEAPONS];
    for (int32_t i = 0; i < def->weapon_count; i++) {
        requests[i] = bore_outfit_request(def, i);
        requests[i].muzzle = def->weapons[i].muzzle;
        requests[i].mount = def->weapons[i].preset;
    }
    if (!bore_table_check(&bore_rig_file_table, def->rig_file, "", error) ||
        !bore_match_mounts(def->rig_file, def->character.skeleton, requests, def->weapon_count, error)) {
        return bore_outfit_blame(def->rig_file_name, error);
    }
    if (!bore_rig_file_copy(&outfit->file, def->rig_file, &outfit->allocator, error)) {
        return false;
    }
    bore_match_units(&outfit->file, def->character.skeleton);
    for (int32_t i = 0; i < def->weapon_count; i++) {
        if (!match_by_shape(work, i, &requests[i].mount, error)) {
            return false;
        }
        outfit->entries[i].hold.mount = outfit->entries[i].hold.preset = requests[i].mount;
        if (def->weapons[i].gun && !outfit->file.mounts[requests[i].mount].attachment.joint.name[0]) {
            bore_fail(error, BORE_INVALID,
                      "The mount has no attachment.joint for the gun. Name one, or leave out the rig file to have the "
                      "gun set up.");
            return bore_outfit_blame(def->rig_file_name, error);
        }
    }
    return fits(work, &outfit->misfit) || outfit->misfit.status != BORE_OUT_OF_MEMORY ||
           bore_fail(error, BORE_OUT_OF_MEMORY, "%s", outfit->misfit.message);
}

static bool stance_has_arms(const bore_skeleton *skeleton, const bore_rig_def *rig, const bore_stance_def *stance) {
    for (int32_t arm = 0; arm < rig->arm_count; arm++) {
        int32_t upper = bore_skeleton_find(skeleton, rig->arms[arm].upper.name, NULL);
        for (int32_t i = 0; i < stance->joint_count; i++) {
            if (bore_skeleton_find(skeleton, stance->joints[i].joint.name, NULL) == upper) {
                return true;
            }
        }
    }
    return false;
}

static bool finish_hold(const bore_outfitter *work, int32_t weapon, bore_error *error) {
    const bore_outfit_weapon *given = &work->def->weapons[weapon];
    const bore_rig_file *file = &work->outfit->file;
    bore_outfit_hold *hold = &work->outfit->entries[weapon].hold;
    const bore_mount_def *mount = &file->mounts[hold->mount];
    const bore_attachment_def *place = &mount->attachment;
    if (!bore_skeleton_resolve(work->character.skeleton, &place->joint, "attachment.joint", &hold->attach_joint,
                               error)) {
        return bore_outfit_blame(work->def->rig_file_name, error);
    }
    hold->attach_local = (bore_transform){place->translation, place->rotation, place->scale};
    hold->stance_has_arms = stance_has_arms(work->character.skeleton, &file->rig, &mount->stance);
    if (hold->stance_has_arms && !given->weapon && given->clip == BORE_AUTOMATIC && !hold->is_mounts_clip) {
        hold->clip = BORE_REST_POSE; // That clip was picked only to pose the arms.
    }
    return !given->weapon || bore_outfit_prune_slots(work, weapon, error);
}

static bool create_shooter(const bore_outfitter *work, bore_error *error) {
    bore_outfit *outfit = work->outfit;
    bore_shooter_def def = bore_default_shooter_def();
    def.weapon_count = outfit->entry_count;
    for (int32_t i = 0; i < outfit->entry_count; i++) {
        const bore_outfit_hold *hold = &outfit->entries[i].hold;
        def.weapons[i] = (bore_shooter_weapon){hold->weapon, &outfit->file.mounts[hold->mount]};
    }
    def.skeleton = work->character.skeleton;
    def.rig = &outfit->file.rig;
    def.clip_count = work->def->clip_count;
    def.clips = work->def->clips;
    def.camera = work->def->camera;
    def.swap_fade_s = work->def->swap_fade_s;
    def.max_width = work->def->max_width;
    def.warnings = work->character.warnings;
    def.allocator = outfit->allocator;
    outfit->shooter = bore_shooter_create(&def, error);
    return outfit->shooter != NULL;
}

static bool make(const bore_outfitter *work, bore_error *error) {
    const bore_outfit_def *def = work->def;
    if (def->rig_file && !take_saved_mounts(work, error)) {
        return false;
    }
    choose_clips(work);
    if (!def->rig_file && !bore_outfit_propose_mounts(work, error)) {
        return false;
    }
    for (int32_t i = 0; i < def->weapon_count; i++) {
        if (!finish_hold(work, i, error)) {
            return false;
        }
    }
    return def->without_shooter || create_shooter(work, error);
}

/// Fills in `played` with the character's clips, each with any partner's tracks too.
static bool join_clips(const bore_outfitter *work, const bore_clip *const *given, const bore_clip **played,
                       bore_error *error) {
    bore_outfit *outfit = work->outfit;
    int32_t count = work->def->clip_count;
    outfit->joined_clips = (bore_clip **)bore_allocate(&outfit->allocator, (size_t)count, sizeof(bore_clip *), error);
    if (!outfit->joined_clips) {
        return false;
    }
    outfit->clip_count = count;
    bool sound = bore_join_partner_clips(&work->character, given, count, outfit->joined_clips, error);
    for (int32_t i = 0; i < count; i++) {
        played[i] = outfit->joined_clips[i] ? outfit->joined_clips[i] : given[i];
    }
    return sound;
}

bore_outfit *bore_outfit_create(const bore_outfit_def *def, bore_error *error) {
    if (!bore_outfit_check_def(def, error)) {
        return NULL;
    }
    const bore_allocator *allocator = &def->character.allocator;
    bore_outfit *outfit =
        bore_allocate(allocator, 1, sizeof *outfit + (size_t)def->weapon_count * sizeof(bore_outfit_entry), error);
    if (!outfit) {
        return NULL;
    }
    outfit->allocator = *allocator;
    outfit->entry_count = def->weapon_count;

    warning_filter filter = {.host = def->character.warnings};
    const bore_clip **clips =
        (const bore_clip **)bore_allocate(allocator, (size_t)def->clip_count, sizeof(bore_clip *), error);
    bore_outfit_def as_played = *def;
    as_played.clips = clips;
    bore_outfitter work = {.def = &as_played, .outfit = outfit, .character = def->character};
    work.character.clip = NULL;
    work.character.muzzle = (bore_joint){0};
    work.character.warnings = (bore_warnings){filter.host.report ? warn_once : NULL, &filter};
    work.clip_names = bore_allocate(allocator, (size_t)def->clip_count, sizeof *work.clip_names, error);
    bool made = clips && work.clip_names && join_clips(&work, def->clips, clips, error) && make(&work, error);
    bore_release(allocator, (void *)clips);
    bore_release(allocator, (void *)work.clip_names);
    if (!made) {
        bore_outfit_destroy(outfit);
        return NULL;
    }
    return outfit;
}

void bore_outfit_destroy(bore_outfit *outfit) {
    if (!outfit) {
        return;
    }
    bore_shooter_destroy(outfit->shooter);
    for (int32_t i = 0; i < outfit->entry_count; i++) {
        bore_setup_destroy(outfit->entries[i].setup);
        for (int32_t k = 0; outfit->entries[i].held && k < outfit->entries[i].hold.preset_count; k++) {
            bore_preset_release(&outfit->entries[i].held[k]);
        }
        bore_release(&outfit->allocator, outfit->entries[i].held);
    }
    for (int32_t i = 0; i < outfit->clip_count; i++) {
        bore_clip_destroy(outfit->joined_clips[i]);
    }
    bore_release(&outfit->allocator, (void *)outfit->joined_clips);
    bore_rig_file_release(&outfit->file);
    bore_release(&outfit->allocator, outfit);
}

const bore_shooter *bore_outfit_shooter(const bore_outfit *outfit) {
    return outfit->shooter;
}

const bore_outfit_hold *bore_outfit_weapon_hold(const bore_outfit *outfit, int32_t weapon) {
    return weapon >= 0 && weapon < outfit->entry_count ? &outfit->entries[weapon].hold : NULL;
}

// The pose, and so the hands, can trail the gun's own `weapon` by one swap's fade.
int32_t bore_outfit_gun_in_hand(const bore_outfit *outfit, const bore_shooter_result *result) {
    const bore_outfit_hold *hold = bore_outfit_weapon_hold(outfit, result->posed_weapon);
    return hold ? hold->gun : -1;
}

const bore_rig_file *bore_outfit_rig_file(const bore_outfit *outfit) {
    return &outfit->file;
}

const char *bore_outfit_misfit(const bore_outfit *outfit) {
    return outfit->misfit.status == BORE_OK ? NULL : outfit->misfit.message;
}

const bore_preset *bore_outfit_preset(const bore_outfit *outfit, int32_t weapon, int32_t index) {
    const bore_outfit_hold *hold = bore_outfit_weapon_hold(outfit, weapon);
    if (!hold || index < 0 || index >= hold->preset_count) {
        return NULL;
    }
    return hold->gun >= 0 ? &outfit->entries[hold->gun].held[index]
                          : bore_setup_preset(outfit->entries[weapon].setup, index);
}
