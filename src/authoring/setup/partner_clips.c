// An exporter writes a clip for each armature, so arms and a gun that were animated together arrive apart. Two clips
// are partners where one moves the arms and the other only what they hold, their names say the same action, and each
// is the other's best match.
#include "authoring/setup/partner_clips.h"

#include "authoring/figure/figure.h"
#include "base/error.h"
#include "base/memory.h"
#include "runtime/anim/clip_fit.h"

#include <string.h>

enum {
    NO_CLIP = -1,
    MOST_CLIPS = 1024, // Each is compared with each.
};

#define WORDS_ACTION                                                                                                   \
    (WORD_AIM | WORD_SHOOT | WORD_ADS | WORD_FIRE | WORD_IDLE | WORD_RELOAD | WORD_EMPTY | WORD_EQUIP | WORD_UNEQUIP | \
     WORD_INSPECT | WORD_WALK | WORD_SPRINT | WORD_ENTER | WORD_EXIT | WORD_CYCLE)

typedef enum role {
    MOVES_NEITHER,
    MOVES_ARMS,
    MOVES_GUN,
} role;

typedef struct entry {
    const bore_clip *clip;
    bore_words action;
    role role;
    int32_t choice;
} entry;

typedef struct pairer {
    const bore_setup_input *character;
    int32_t count;
    entry *entries;
    int32_t *drivers; // For each joint, one more than the index of the last clip that was marked as driving it.
} pairer;

static void mark_joints(const pairer *self, int32_t index) {
    const bore_clip *clip = self->entries[index].clip;
    for (int32_t i = 0; i < bore_clip_track_count(clip); i++) {
        self->drivers[bore_clip_track(clip, i)->joint] = index + 1;
    }
}

static bool is_apart_from_marked(const pairer *self, const bore_clip *clip, int32_t marked) {
    for (int32_t i = 0; i < bore_clip_track_count(clip); i++) {
        if (self->drivers[bore_clip_track(clip, i)->joint] == marked + 1) {
            return false;
        }
    }
    return true;
}

// Most models have no two such clips, and this spares them the search for their arms.
static bool has_clips_apart(const pairer *self) {
    for (int32_t i = 0; i < self->count; i++) {
        mark_joints(self, i);
        for (int32_t other = 0; other < i; other++) {
            if (self->entries[other].action == self->entries[i].action &&
                is_apart_from_marked(self, self->entries[other].clip, i)) {
                return true;
            }
        }
    }
    return false;
}

// A clip for the camera alone moves nothing that is seen.
static role role_of(const bore_survey *survey, const bore_figure *figure, const bore_clip *clip) {
    role found = MOVES_NEITHER;
    for (int32_t i = 0; i < bore_clip_track_count(clip); i++) {
        int32_t joint = bore_clip_track(clip, i)->joint;
        bool is_above_arms = false;
        for (const bore_limb *arm = figure->arms.at; arm < figure->arms.at + figure->arms.count; arm++) {
            if (joint == arm->upper || joint == arm->lower || joint == arm->hand) {
                return MOVES_ARMS;
            }
            is_above_arms = is_above_arms || lies_within(survey, arm->upper, joint);
        }
        found = !is_above_arms && survey->joints[joint].vertices_within > 0 ? MOVES_GUN : found;
    }
    return found;
}

// What else is wrong with the character goes wrong again in set-up itself, which reports it.
static bool find_roles(const pairer *self, bore_error *error) {
    bore_setup_input input = *self->character;
    input.warnings = (bore_warnings){0};
    input.clip = NULL;
    bore_error problem = {0};
    bore_survey survey;
    bore_figure figure;
    bool is_viewmodel = bore_survey_make(&survey, &input, &problem) &&
                        bore_find_figure(&survey, BORE_NO_JOINT, &figure, &problem) && figure.is_viewmodel;
    for (entry *one = self->entries; is_viewmodel && one < self->entries + self->count; one++) {
        one->role = role_of(&survey, &figure, one->clip);
    }
    bore_survey_release(&survey);
    return problem.status != BORE_OUT_OF_MEMORY || bore_fail(error, problem.status, "%s", problem.message);
}

// The letters that two names share at their start and at their end, as "AK_Arms_Reload" and "AK_Gun_Reload" do.
static int shared_letters(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b), least = a_length < b_length ? a_length : b_length;
    size_t start = 0, end = 0;
    least = least < BORE_NAME_SIZE ? least : BORE_NAME_SIZE;
    while (start < least && bore_fold(a[start]) == bore_fold(b[start])) {
        start++;
    }
    while (start + end < least && bore_fold(a[a_length - 1 - end]) == bore_fold(b[b_length - 1 - end])) {
        end++;
    }
    return (int)(start + end);
}

// 0 for clips that can't be partners. Names that say no action need the same length to go by. Otherwise the gun's clip
// may be the shorter, as an idle of one frame is.
static int match_of(const entry *arms, const entry *gun) {
    const double frame_s = 0.05, longest_share = 1.1;
    double arms_s = bore_clip_duration_s(arms->clip), gun_s = bore_clip_duration_s(gun->clip);
    bool last_alike = gun_s < arms_s + frame_s && arms_s < gun_s + frame_s;
    if (arms->role != MOVES_ARMS || gun->role != MOVES_GUN || arms->action != gun->action ||
        !(last_alike || (arms->action && gun_s < longest_share * arms_s))) {
        return 0;
    }
    return 1 + last_alike + 2 * shared_letters(bore_clip_name(arms->clip), bore_clip_name(gun->clip));
}

// NO_CLIP where two match equally well.
static int32_t choose_partner(const pairer *self, int32_t index) {
    const entry *own = &self->entries[index];
    int32_t choice = NO_CLIP;
    int best = 0;
    mark_joints(self, index);
    for (int32_t i = 0; i < self->count; i++) {
        const entry *other = &self->entries[i];
        int match = own->role == MOVES_ARMS ? match_of(own, other) : match_of(other, own);
        if (match > 0 && match >= best && is_apart_from_marked(self, other->clip, index)) {
            choice = match > best ? i : NO_CLIP;
            best = match;
        }
    }
    return choice;
}

static bore_clip *join(const pairer *self, const bore_clip *own, const bore_clip *partner, bore_error *error) {
    const bore_allocator *allocator = &self->character->allocator;
    int32_t own_count = bore_clip_track_count(own), count = own_count + bore_clip_track_count(partner);
    bore_track *tracks = bore_allocate(allocator, (size_t)count, sizeof *tracks, error);
    if (!tracks) {
        return NULL;
    }
    for (int32_t i = 0; i < count; i++) {
        tracks[i] = i < own_count ? *bore_clip_track(own, i) : *bore_clip_track(partner, i - own_count);
    }
    double own_s = bore_clip_duration_s(own), partner_s = bore_clip_duration_s(partner);
    bore_clip_def def = {.name = bore_clip_name(own),
                         .joint_count = bore_skeleton_joint_count(self->character->skeleton),
                         .track_count = count,
                         .tracks = tracks,
                         .duration_s = own_s > partner_s ? own_s : partner_s,
                         .allocator = *allocator,
                         .is_only_clip = bore_clip_is_only(own)};
    bore_clip *clip = bore_clip_create(&def, error);
    bore_release(allocator, tracks);
    return clip;
}

static bool join_partners(const pairer *self, bore_clip **joined, bore_error *error) {
    for (int32_t i = 0; i < self->count; i++) {
        self->entries[i].choice = choose_partner(self, i);
    }
    for (int32_t i = 0; i < self->count; i++) {
        int32_t choice = self->entries[i].choice;
        if (choice != NO_CLIP && self->entries[choice].choice == i &&
            !(joined[i] = join(self, self->entries[i].clip, self->entries[choice].clip, error))) {
            return false;
        }
    }
    return true;
}

bool bore_join_partner_clips(const bore_setup_input *character, const bore_clip *const *clips, int32_t count,
                             bore_clip **joined, bore_error *error) {
    bool may_have_any = count > 1 && count <= MOST_CLIPS && character->mesh_count > 0;
    int32_t joint_count = bore_skeleton_joint_count(character->skeleton);
    for (int32_t i = 0; may_have_any && i < count; i++) {
        may_have_any = bore_clip_check_fit(clips[i], joint_count, NULL);
    }
    if (!may_have_any) {
        return true;
    }
    const bore_allocator *allocator = &character->allocator;
    pairer self = {character, count, bore_allocate(allocator, (size_t)count, sizeof *self.entries, error),
                   bore_allocate(allocator, (size_t)joint_count, sizeof *self.drivers, error)};
    bool sound = self.entries && self.drivers;
    for (int32_t i = 0; sound && i < count; i++) {
        self.entries[i] = (entry){.clip = clips[i], .action = bore_words_of(bore_clip_name(clips[i])) & WORDS_ACTION};
    }
    sound = sound && (!has_clips_apart(&self) || (find_roles(&self, error) && join_partners(&self, joined, error)));
    bore_release(allocator, self.drivers);
    bore_release(allocator, self.entries);
    return sound;
}
