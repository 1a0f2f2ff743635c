// Records the clip that a mount was made for, and has each weapon held in it.
#include "boresight/mounts.h"

#include "base/error.h"
#include "boresight/states.h"
#include "runtime/anim/clip_reference.h"
#include "runtime/anim/clip_words.h"

#include <string.h>

typedef struct matching {
    const bore_rig_file *file;
    const char *const *names;
    int32_t name_count;
} matching;

void bore_mount_record_clip(bore_mount_def *mount, const char *const *names, int32_t count, int32_t clip) {
    memset(mount->clip, 0, sizeof mount->clip);
    if (clip == BORE_REST_POSE) {
        bore_format(mount->clip, sizeof mount->clip, "%s", BORE_REST_POSE_NAME);
    } else if (names && clip >= 0 && clip < count) {
        bore_clip_reference(names, clip, mount->clip);
    }
}

static bool ends_prefix(char byte) {
    return byte == '|' || byte == '/';
}

/// The length that is left without the punctuation at the end.
static size_t trimmed(const char *name, size_t length) {
    for (; length > 0; length--) {
        char last = bore_fold(name[length - 1]);
        if ((last >= 'a' && last <= 'z') || bore_is_digit(last) || ends_prefix(last) ||
            (unsigned char)last > INT8_MAX) {
            break;
        }
    }
    return length;
}

/// Importers change punctuation, and add or drop a prefix: "Armature|Aim.001" may become "moves/Aim_001".
static bool is_renamed(const char *a, const char *b) {
    size_t in_a = trimmed(a, strlen(a)), in_b = trimmed(b, strlen(b));
    if (in_a == 0 || in_b == 0) {
        return false;
    }
    while (in_a > 0 && in_b > 0 && bore_fold(a[in_a - 1]) == bore_fold(b[in_b - 1])) {
        in_a = trimmed(a, in_a - 1);
        in_b = trimmed(b, in_b - 1);
    }
    // Two prefixes of one kind that differ tell clips apart, as in "Rifle|Idle" and "Pistol|Idle".
    return (in_a == 0 || ends_prefix(a[in_a - 1])) && (in_b == 0 || ends_prefix(b[in_b - 1]));
}

/// Godot names the clip of a file of animations "FILE/CLIP", where other importers name it for the file alone.
static bool names_file_of(const char *file, const char *clip) {
    char start[BORE_NAME_SIZE];
    size_t length = strcspn(clip, "/");
    return clip[length] && bore_format(start, sizeof start, "%.*s", (int)length, clip) && is_renamed(file, start);
}

static bool is_named_for_file(const char *a, const char *b) {
    return !strchr(a, '/') != !strchr(b, '/') && (names_file_of(a, b) || names_file_of(b, a));
}

/// Counts the clips whose names are like `recorded`, and gives the last.
static int32_t count_alike(const matching *all, const char *recorded, bool (*is_like)(const char *, const char *),
                           int32_t *found) {
    int32_t count = 0;
    for (int32_t i = 0; i < all->name_count; i++) {
        if (all->names[i] && is_like(all->names[i], recorded)) {
            *found = i;
            count++;
        }
    }
    return count;
}

/// An index, BORE_REST_POSE, or BORE_AUTOMATIC where no one clip has the name.
static int32_t find_recorded(const matching *all, const char *recorded) {
    if (bore_same_folded(recorded, BORE_REST_POSE_NAME)) {
        return BORE_REST_POSE;
    }
    int32_t found = bore_find_clip_reference(all->names, all->name_count, recorded);
    if (found >= 0) {
        return found;
    }
    int32_t count = count_alike(all, recorded, is_renamed, &found);
    count = count > 0 ? count : count_alike(all, recorded, is_named_for_file, &found);
    return count == 1 ? found : BORE_AUTOMATIC;
}

static int32_t idle_of(const matching *all, const bore_weapon_def *weapon) {
    return weapon ? bore_setup_match_clip(all->names, all->name_count, weapon->name, &weapon->animation, BORE_SLOT_IDLE)
                  : -1;
}

static bool is_open(const bore_clip_request *request, int32_t mount) {
    return request->mount == mount && request->clip == BORE_AUTOMATIC &&
           (!request->weapon || bore_slot_has_usual_name(&request->weapon->animation, BORE_SLOT_IDLE));
}

/// Of the weapons that share a mount, it was made for one whose idle is its clip already, or else for the first.
static int32_t replaced_idle(const matching *all, const bore_clip_request *requests, int32_t count, int32_t clip) {
    for (int32_t i = 0; clip >= 0 && i < count; i++) {
        if (is_open(&requests[i], requests->mount) && idle_of(all, requests[i].weapon) == clip) {
            return clip;
        }
    }
    return idle_of(all, requests->weapon);
}

/// Set-up passes over an idle that doesn't aim, and makes a stance to go over it.
static bool goes_under_stance(const matching *all, const bore_mount_def *mount, int32_t idle) {
    return idle >= 0 && mount->low_ready.joint_count > 0 && !all->file->rig.viewmodel.enabled &&
           bore_setup_pick_clip(&all->names[idle], 1) < 0;
}

static void hold_in(const matching *all, bore_clip_request *request, int32_t clip) {
    request->clip = clip;
    if (request->weapon && (clip < 0 || clip != idle_of(all, request->weapon))) {
        char *slot = request->weapon->animation.slots[BORE_SLOT_IDLE].clip;
        memset(slot, 0, BORE_NAME_SIZE);
        if (clip >= 0) {
            bore_clip_reference(all->names, clip, slot);
        }
    }
}

/// `requests` begin with the first that is open for its mount.
static void match_mount(const matching *all, bore_clip_request *requests, int32_t count,
                        const bore_warnings *warnings) {
    int32_t index = requests->mount;
    const bore_mount_def *mount = &all->file->mounts[index];
    char recorded[BORE_NAME_SIZE];
    bore_format(recorded, sizeof recorded, "%.*s", BORE_NAME_SIZE - 1, mount->clip);
    int32_t clip = find_recorded(all, recorded);
    if (clip == BORE_AUTOMATIC) {
        bore_warn(warnings,
                  "The rig was made for the clip \"%s\", which the character doesn't have, so the pose may differ. Add "
                  "that clip, or change mounts[%d].clip.",
                  recorded, index);
        return;
    }
    int32_t replaced = replaced_idle(all, requests, count, clip);
    for (bore_clip_request *request = requests; request < requests + count; request++) {
        int32_t idle = is_open(request, index) ? idle_of(all, request->weapon) : -1;
        if (is_open(request, index) && (idle < 0 || idle == replaced)) {
            hold_in(all, request, clip == BORE_REST_POSE && goes_under_stance(all, mount, idle) ? idle : clip);
        }
    }
}

void bore_match_clips(const bore_rig_file *file, const char *const *names, int32_t name_count,
                      bore_clip_request *requests, int32_t count, const bore_warnings *warnings) {
    const matching all = {file, names, names ? name_count : 0};
    for (int32_t mount = 0; file && requests && mount < file->mount_count && mount < BORE_MAX_MOUNTS; mount++) {
        int32_t first = 0;
        while (first < count && !is_open(&requests[first], mount)) {
            first++;
        }
        if (first < count && file->mounts[mount].clip[0]) {
            match_mount(&all, requests + first, count - first, warnings);
        }
    }
}
