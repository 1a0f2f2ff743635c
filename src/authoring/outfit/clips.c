// Chooses the clip that each weapon is held in, and keeps out those that would hide its gun.
#include "authoring/outfit/outfit.h"

#include "authoring/setup/aiming_pose.h"
#include "authoring/setup/look.h"
#include "base/error.h"
#include "base/memory.h"
#include "runtime/anim/clip_reference.h"

#include <string.h>

static int32_t match_slot(const bore_outfitter *work, const bore_weapon_def *weapon, bore_slot slot) {
    return bore_setup_match_clip(work->clip_names, work->def->clip_count, weapon->name, &weapon->animation, slot);
}

static bool names_its_idle(const bore_weapon_def *weapon) {
    bore_animation_def usual = bore_default_animation_def();
    return strcmp(weapon->animation.slots[BORE_SLOT_IDLE].clip, usual.slots[BORE_SLOT_IDLE].clip) != 0;
}

/// Whether the clip has the weapon up: it fills one of the weapon's slots, is named for aiming, or is a viewmodel's.
static bool is_weapon_clip(const bore_outfitter *work, const bore_weapon_def *weapon, int32_t clip) {
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        if (match_slot(work, weapon, (bore_slot)slot) == clip) {
            return true;
        }
    }
    if (work->def->rig_file) {
        return work->def->rig_file->rig.viewmodel.enabled ||
               bore_choose_aiming_clip(&work->character, &work->def->clips[clip], 1) == 0;
    }
    bore_setup_input input = work->character;
    input.clip = work->def->clips[clip];
    return bore_setup_clip_aims(&input);
}

static void choose_clip(const bore_outfitter *work, int32_t weapon) {
    bore_outfit_entry *entry = &work->outfit->entries[weapon];
    bore_outfit_hold *hold = &entry->hold;
    int32_t idle = hold->weapon ? match_slot(work, hold->weapon, BORE_SLOT_IDLE) : -1;
    bool idle_is_named = hold->weapon && names_its_idle(hold->weapon);
    bool plays_named_idle = idle_is_named && idle >= 0;

    hold->clip = work->def->weapons[weapon].clip;
    if (hold->clip == BORE_AUTOMATIC) {
        int32_t found = idle >= 0 ? idle
                                  : (work->def->weapons[weapon].gun ? bore_choose_aiming_clip : bore_setup_choose_clip)(
                                        &work->character, work->def->clips, work->def->clip_count);
        if (idle >= 0 && !idle_is_named && !work->def->weapons[weapon].gun) {
            found = bore_prefer_ready_clip(&work->character, work->def->clips, work->def->clip_count, idle);
        }
        hold->clip = found >= 0 ? found : BORE_REST_POSE;
    } else if (hold->weapon && hold->clip >= 0 && hold->clip != idle) {
        hold->is_locomotion = plays_named_idle || !is_weapon_clip(work, hold->weapon, hold->clip);
    }
    int32_t preview = plays_named_idle || (hold->is_locomotion && idle >= 0) ? idle : hold->clip;
    entry->preview = preview;

    // Where nothing was asked for and nothing found, the slot keeps its name for the shooter to warn of.
    bool replaces_idle = work->def->weapons[weapon].clip == BORE_REST_POSE || (hold->clip >= 0 && hold->clip != idle);
    if (hold->weapon && replaces_idle && !hold->is_locomotion && !idle_is_named) {
        char *slot = entry->weapon.animation.slots[BORE_SLOT_IDLE].clip;
        slot[0] = 0;
        if (hold->clip >= 0) {
            bore_clip_reference(work->clip_names, hold->clip, slot);
        }
    }
}

void bore_outfit_choose_clips(const bore_outfitter *work) {
    const bore_outfit_def *def = work->def;
    bore_outfit_entry *entries = work->outfit->entries;
    bore_clip_request requests[BORE_MAX_WEAPONS];
    for (int32_t i = 0; i < def->weapon_count; i++) {
        requests[i] = (bore_clip_request){entries[i].hold.weapon ? &entries[i].weapon : NULL, entries[i].hold.mount,
                                          def->weapons[i].clip};
    }
    bore_match_clips(def->rig_file, work->clip_names, def->clip_count, requests, def->weapon_count,
                     &work->character.warnings);
    for (int32_t i = 0; i < def->weapon_count; i++) {
        entries[i].hold.is_mounts_clip = requests[i].clip != def->weapons[i].clip;
        if (entries[i].hold.is_mounts_clip) {
            entries[i].preview = entries[i].hold.clip = requests[i].clip;
        } else {
            choose_clip(work, i);
        }
    }
}

void bore_outfit_drop_clip(const bore_outfitter *work, int32_t gun) {
    int32_t clip = work->outfit->entries[gun].preview;
    for (int32_t i = 0; i < work->def->weapon_count; i++) {
        const bore_outfit_weapon *given = &work->def->weapons[i];
        bore_outfit_entry *entry = &work->outfit->entries[i];
        bool was_asked_for = given->clip != BORE_AUTOMATIC || (given->weapon && names_its_idle(given->weapon));
        if (entry->hold.gun == gun && entry->preview == clip && !was_asked_for) {
            entry->preview = entry->hold.clip = BORE_REST_POSE;
            memset(entry->weapon.animation.slots[BORE_SLOT_IDLE].clip, 0, BORE_NAME_SIZE);
        }
    }
}

const bore_clip *bore_outfit_preview(const bore_outfitter *work, const bore_outfit_entry *entry) {
    return entry->preview >= 0 ? work->def->clips[entry->preview] : NULL;
}

static bool is_scaled_away(const bore_skeleton *skeleton, const bore_transform *pose, int32_t joint) {
    for (; joint != BORE_NO_JOINT; joint = bore_skeleton_parent(skeleton, joint)) {
        if (pose[joint].scale.x == 0 || pose[joint].scale.y == 0 || pose[joint].scale.z == 0) {
            return true;
        }
    }
    return false;
}

/// A model with several guns scales those that a clip doesn't use to nothing. An equip or a holster may rightly hide
/// its own gun at one end, so the start, middle and end must all do so. `pose` is room for one.
static bool hides_throughout(const bore_outfitter *work, const bore_outfit_entry *entry, const bore_clip *clip,
                             int32_t muzzle, bore_transform *pose) {
    const bore_skeleton *skeleton = work->character.skeleton;
    memcpy(pose, bore_skeleton_rest_pose(skeleton), (size_t)bore_skeleton_joint_count(skeleton) * sizeof *pose);
    if (entry->preview >= 0) {
        bore_clip_sample(bore_outfit_preview(work, entry), 0, pose);
    }
    for (int half = 0; half <= 2; half++) {
        bore_clip_sample(clip, bore_clip_duration_s(clip) * half / 2, pose);
        if (!is_scaled_away(skeleton, pose, muzzle)) {
            return false;
        }
    }
    return true;
}

/// Few models have clips for raising and lowering the sights, which the solver does anyway. With none, those states
/// would only restart the idle clip. A name that was typed stays, for the shooter to warn of.
static bool is_usual_ads_transition(const bore_slot_def *def, int slot) {
    bore_animation_def usual = bore_default_animation_def();
    return (slot == BORE_SLOT_ADS_ENTER || slot == BORE_SLOT_ADS_EXIT) &&
           strcmp(def->clip, usual.slots[slot].clip) == 0;
}

bool bore_outfit_prune_slots(const bore_outfitter *work, int32_t weapon, bore_error *error) {
    bore_outfit *outfit = work->outfit;
    bore_outfit_entry *entry = &outfit->entries[weapon];
    const bore_skeleton *skeleton = work->character.skeleton;
    const bore_mount_def *mount = &outfit->file.mounts[entry->hold.mount];
    bore_transform *pose =
        bore_allocate(&outfit->allocator, (size_t)bore_skeleton_joint_count(skeleton), sizeof *pose, error);
    if (!pose) {
        return false;
    }
    int32_t muzzle = bore_skeleton_find(skeleton, mount->muzzle.joint.name, NULL);
    bore_animation_def kept = entry->weapon.animation; // Emptying a slot would change what the others match.
    const char *hiding = NULL;
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        int32_t clip = match_slot(work, &entry->weapon, (bore_slot)slot);
        if (clip < 0 && slot == BORE_SLOT_RELOAD_EMPTY && kept.slots[slot].clip[0]) {
            clip = match_slot(work, &entry->weapon, BORE_SLOT_RELOAD); // As the shooter does.
        }
        if (clip < 0 && entry->hold.clip >= 0 && is_usual_ads_transition(&kept.slots[slot], slot)) {
            kept.slots[slot] = (bore_slot_def){0};
        }
        if (clip >= 0 && slot != BORE_SLOT_IDLE &&
            hides_throughout(work, entry, work->def->clips[clip], muzzle, pose)) {
            hiding = work->clip_names[clip];
            kept.slots[slot] = (bore_slot_def){0};
        }
    }
    entry->weapon.animation = kept;
    bore_release(&outfit->allocator, pose);
    if (hiding) {
        bore_warn(&work->character.warnings,
                  "Clips such as \"%s\" hide the gun that is aimed, \"%s\", so they aren't played. Choose a clip or "
                  "a mount that shows the weapon's own gun.",
                  hiding, mount->name);
    }
    return true;
}
