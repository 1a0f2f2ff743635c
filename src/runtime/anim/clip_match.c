// Finds the clip for a weapon's slot: by the name that the slot gives, or by what the clips' names say.
#include "boresight/states.h"

#include "base/text.h"
#include "runtime/anim/clip_reference.h"
#include "runtime/anim/clip_words.h"

#include <string.h>

#define WORDS_HANDED (WORD_ONE_HANDED | WORD_TWO_HANDED)
#define WORDS_FAMILY (WORD_GUN | WORD_BOW | WORD_RANGED | WORDS_HANDED)
#define WORDS_GAIT (WORD_WALK | WORD_SPRINT)

/// A clip whose name has one of these suits only a slot that asks for it.
#define WORDS_ACTION                                                                                           \
    (WORD_FIRE | WORD_RELOAD | WORD_EMPTY | WORD_EQUIP | WORD_UNEQUIP | WORD_INSPECT | WORD_ADS | WORD_ENTER | \
     WORD_EXIT | WORDS_GAIT | WORD_ASKEW | WORD_BODILY | WORD_UNARMED | WORD_MELEE | WORDS_SIDE | WORD_REAR)

typedef struct slot_rule {
    const char *default_name;
    bore_words needs;  ///< All of these.
    bore_words allows; ///< Other actions that do no harm.
} slot_rule;

static const slot_rule RULES[BORE_SLOT_COUNT] = {
    [BORE_SLOT_HOLSTER] = {"WeaponHolster", WORD_UNEQUIP, 0},
    [BORE_SLOT_EQUIP] = {"WeaponEquip", WORD_EQUIP, 0},
    [BORE_SLOT_RELOAD_EMPTY] = {"WeaponReloadEmpty", WORD_RELOAD | WORD_EMPTY, 0},
    [BORE_SLOT_RELOAD] = {"WeaponReload", WORD_RELOAD, 0},
    [BORE_SLOT_FIRE] = {"WeaponFire", WORD_FIRE, 0},
    [BORE_SLOT_ADS_ENTER] = {"WeaponADSEnter", WORD_AIM | WORD_ENTER, WORD_ADS},
    [BORE_SLOT_ADS_EXIT] = {"WeaponADSExit", WORD_AIM | WORD_EXIT, WORD_ADS},
    [BORE_SLOT_INSPECT] = {"WeaponInspect", WORD_INSPECT, 0},
    [BORE_SLOT_ADS_IDLE] = {"WeaponADSIdle", WORD_ADS, 0},
    [BORE_SLOT_SPRINT] = {"WeaponSprint", WORD_SPRINT, 0},
    [BORE_SLOT_WALK] = {"WeaponWalk", WORD_WALK, 0},
    [BORE_SLOT_IDLE] = {"WeaponIdle", 0, WORD_FIRE},
    [BORE_SLOT_CYCLE] = {"WeaponCycle", WORD_CYCLE, 0},
};

typedef struct clip_list {
    const char *const *names;
    int32_t count;
    const char *weapon_name;
    const char *idle_name; ///< As the weapon's slot has it.
    bore_words all_words;  ///< Of every clip together.
    bool has_armed_clip;
} clip_list;

static const char *without_prefix(const char *name) {
    const char *bar = strrchr(name, '|');
    return bar ? bar + 1 : name;
}

// The part just before the last bar: "Rifle", in "Armature|Rifle|Fire".
static void read_prefix(const char *name, char prefix[BORE_NAME_SIZE]) {
    const char *end = without_prefix(name);
    end -= end != name;
    const char *start = end;
    while (start != name && start[-1] != '|') {
        start--;
    }
    bore_format(prefix, BORE_NAME_SIZE, "%.*s", (int)(end - start), start);
}

static bool has_own_idle(const clip_list *clips, const char *owner) {
    char prefix[BORE_NAME_SIZE];
    for (int32_t i = 0; *owner && i < clips->count; i++) {
        if (clips->names[i] && bore_same_folded(without_prefix(clips->names[i]), clips->idle_name)) {
            read_prefix(clips->names[i], prefix);
            if (bore_same_folded(prefix, owner)) {
                return true;
            }
        }
    }
    return false;
}

// Where two weapons each have an idle under their own prefix, neither borrows the other's clips, which hold another
// gun.
static bool is_anothers(const clip_list *clips, const char *name) {
    char prefix[BORE_NAME_SIZE];
    read_prefix(name, prefix);
    return !bore_same_folded(prefix, clips->weapon_name) && has_own_idle(clips, clips->weapon_name) &&
           has_own_idle(clips, prefix);
}

static int32_t find_named(const clip_list *clips, const bore_slot_def *slot) {
    char wanted[BORE_NAME_SIZE], prefix[BORE_NAME_SIZE];
    bore_format(wanted, sizeof wanted, "%.*s", BORE_NAME_SIZE - 1, slot->clip);
    int32_t first = -1;
    for (int32_t i = 0; *wanted && i < clips->count; i++) {
        const char *name = clips->names[i];
        if (!name || !(bore_same_folded(name, wanted) || bore_same_folded(without_prefix(name), wanted))) {
            continue;
        }
        read_prefix(name, prefix);
        if (bore_same_folded(prefix, clips->weapon_name)) {
            return i;
        }
        first = first < 0 && (bore_same_folded(name, wanted) || !is_anothers(clips, name)) ? i : first;
    }
    return first < 0 ? bore_find_clip_reference(clips->names, clips->count, wanted) : first;
}

bore_words bore_clip_words(const char *name) {
    if (!name) {
        return 0;
    }
    char prefix[BORE_NAME_SIZE];
    read_prefix(name, prefix);
    return bore_words_of(name) | (bore_words_of(prefix) & WORDS_FAMILY);
}

static bool is_armed(bore_words words) {
    return !(words & WORD_MELEE) &&
           ((words & (WORD_GUN | WORD_BOW | WORD_RANGED)) || (words & (WORD_AIM | WORD_ADS)) == WORD_AIM);
}

// A viewmodel's clips all hold the weapon, so none says so. It reloads, and does nothing that needs a whole body.
static bool seems_viewmodel(const clip_list *clips) {
    return !clips->has_armed_clip && (clips->all_words & (WORD_RELOAD | WORD_BODILY | WORD_UNARMED)) == WORD_RELOAD;
}

// Aiming is best; then standing with the weapon, or in the pose that fires it; then any idle, if nothing is armed.
static int idle_merit(const clip_list *clips, bore_words words) {
    int steady = (words & WORD_STEADY) != 0;
    if (words & WORD_FIRE) {
        return (words & WORD_IDLE) ? 2 : 0;
    }
    if (words & WORD_AIM) {
        return 4 + steady;
    }
    if (!(words & WORD_IDLE)) {
        return 0;
    }
    return is_armed(words) || (words & WORD_WEAPON) ? 3 : !clips->has_armed_clip;
}

// From 0, for a clip that doesn't suit the slot, to 5.
static int slot_merit(const clip_list *clips, bore_words words, bore_slot slot) {
    const slot_rule *rule = &RULES[slot];
    if ((words & rule->needs) != rule->needs || (words & WORDS_ACTION & ~(rule->needs | rule->allows))) {
        return 0;
    }
    if (slot == BORE_SLOT_IDLE) {
        return idle_merit(clips, words);
    }
    if (slot == BORE_SLOT_CYCLE && (words & (WORD_IDLE | WORD_AIM))) { // There "pump" or "bolt" names the gun.
        return 0;
    }
    if (rule->needs & WORDS_GAIT) {
        return is_armed(words) || (words & WORD_WEAPON) || seems_viewmodel(clips);
    }
    return (words & WORD_IDLE) ? 2 : 1;
}

// How many words two names share, besides those for what a clip does.
static int kinship(const char *a, const char *b) {
    return bore_words_in_common(a, b, WORDS_ACTION | WORD_AIM | WORD_STEADY);
}

// A fist can pump too, and a bolt may be lightning. So the clip must be a weapon's, or its name say nothing else.
static bool works_an_action(const clip_list *clips, const char *name) {
    bore_words words = bore_clip_words(name);
    const char *own = without_prefix(name);
    return is_armed(words) || (words & WORD_WEAPON) || seems_viewmodel(clips) ||
           bore_words_in_common(own, own, WORD_CYCLE) == 0;
}

// The clip whose family every proposal keeps to: one that a slot names; or else the one nearest to the weapon's name,
// and of those the best idle, in two hands for choice. NULL where no clip names a weapon.
static const char *choose_family(const clip_list *clips, const bore_animation_def *animation) {
    static const bore_slot main_slots[] = {BORE_SLOT_IDLE, BORE_SLOT_FIRE, BORE_SLOT_RELOAD};
    for (size_t i = 0; i < sizeof main_slots / sizeof *main_slots; i++) {
        int32_t named = find_named(clips, &animation->slots[main_slots[i]]);
        if (named >= 0 && is_armed(bore_clip_words(clips->names[named]))) {
            return clips->names[named];
        }
    }
    bore_words suggested = bore_words_of(clips->weapon_name) & (WORDS_HANDED | WORD_BOW);
    const char *best = NULL;
    int most = 0;
    for (int32_t i = 0; i < clips->count; i++) {
        bore_words words = bore_clip_words(clips->names[i]);
        int as_idle = slot_merit(clips, words, BORE_SLOT_IDLE);
        if (!is_armed(words) || !(as_idle || slot_merit(clips, words, BORE_SLOT_FIRE))) {
            continue;
        }
        int nearness = 2 * kinship(clips->names[i], clips->weapon_name) + ((words & suggested) != 0);
        int merit = 1 + 16 * nearness + 2 * as_idle + ((words & WORD_TWO_HANDED) != 0);
        if (merit > most) {
            most = merit, best = clips->names[i];
        }
    }
    return best;
}

static bool is_another_weapon(bore_words words, bore_words family) {
    const bore_words kinds = WORDS_HANDED | WORD_BOW;
    return (words & kinds) && (family & kinds) && (words & kinds) != (family & kinds);
}

// Of equals the shortest name is the plainest: Shoot, before Shooting or Shoot_Burst.
static int32_t propose(const clip_list *clips, const char *family, bore_slot slot) {
    bore_words family_words = bore_clip_words(family);
    int32_t best = -1;
    int most = 0;
    for (int32_t i = 0; i < clips->count; i++) {
        const char *name = clips->names[i];
        bore_words words = bore_clip_words(name);
        int merit = slot_merit(clips, words, slot);
        if (merit == 0 || is_another_weapon(words, family_words) ||
            (slot == BORE_SLOT_CYCLE && !works_an_action(clips, name))) {
            continue;
        }
        merit += family ? 8 * kinship(name, family) : 0;
        bool is_better = best < 0 || merit > most || (merit == most && strlen(name) < strlen(clips->names[best]));
        if (is_better && !is_anothers(clips, name)) {
            most = merit, best = i;
        }
    }
    return best;
}

bool bore_slot_has_usual_name(const bore_animation_def *animation, bore_slot slot) {
    return bore_same_folded(animation->slots[slot].clip, RULES[slot].default_name);
}

int32_t bore_setup_match_clip(const char *const *names, int32_t count, const char *weapon_name,
                              const bore_animation_def *animation, bore_slot slot) {
    if (!names || !animation || (unsigned)slot >= BORE_SLOT_COUNT) {
        return -1;
    }
    char idle[BORE_NAME_SIZE];
    bore_format(idle, sizeof idle, "%.*s", BORE_NAME_SIZE - 1, animation->slots[BORE_SLOT_IDLE].clip);
    clip_list clips = {.names = names,
                       .count = count,
                       .weapon_name = weapon_name ? weapon_name : "",
                       .idle_name = without_prefix(idle)};
    int32_t named = find_named(&clips, &animation->slots[slot]);
    if (named >= 0 || !bore_slot_has_usual_name(animation, slot)) {
        return named;
    }
    for (int32_t i = 0; i < count; i++) {
        bore_words words = bore_clip_words(names[i]);
        clips.all_words |= words;
        clips.has_armed_clip = clips.has_armed_clip || is_armed(words);
    }
    return propose(&clips, choose_family(&clips, animation), slot);
}
