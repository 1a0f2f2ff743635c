// Splits a name into words and looks them up.
#include "runtime/names/words.h"

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

enum {
    MAX_LETTERS = 128, // Of a name that are read.
    MAX_JOINED = 3,    // Words that may spell one entry, as "upper", "arm" do.
};

typedef struct entry {
    bore_words meaning;
    const char *spellings; // Each followed by a space.
} entry;

static const entry VOCABULARY[] = {
    {WORD_LEFT, "l left lf lft lt "},
    {WORD_RIGHT, "r right rt rgt "},
    {WORD_CONTROL, "ik fk pole target ctrl ctl control controller mch org vis wgt tweak orient effector goal pv vb "
                   "assimpfbx driver "},
    {WORD_CONTROL | WORD_GRIP, "handle "},
    {WORD_TWIST, "twist roll "},
    {WORD_EXTRA, "end nub leaf top corrective correctiveroot cor share sharebone helper hlp sec adj bulge jiggle "
                 "breast bust pad pauldron armor armour glove gauntlet watch bracelet lid eyelid brow lash "},
    {WORD_EXTRA | WORD_LOOSE, "hair tail wing ear skirt cape cloak coat cloth sleeve ribbon horn antler antenna fin "
                              "backpack rucksack jetpack "},
    {WORD_SOCKET, "socket slot handslot attach attachment mount holder hold prop "},
    {WORD_CLAVICLE, "clavicle collar collarbone clav scapula "},
    {WORD_SHOULDER, "shoulder shldr "},
    {WORD_UPPER_ARM, "upperarm uparm armupper humerus bicep "},
    {WORD_ARM, "arm "},
    {WORD_FOREARM, "lowerarm lowarm loarm armlower forearm elbow radius ulna "},
    {WORD_HAND, "hand wrist "},
    {WORD_FINGER, "finger fingers index middle ring pinky little palm metacarpal carpal "},
    {WORD_FINGER | WORD_THUMB, "thumb "},
    {WORD_HIPS, "hips hip pelvis "},
    {WORD_SPINE, "spine chest torso abdomen waist ribcage "},
    {WORD_NECK, "neck "},
    {WORD_HEAD, "head "},
    {WORD_EYE, "eye eyeball "},
    {WORD_CAMERA, "pov camera cam view eyes "},
    {WORD_LEG, "leg thigh upleg upperleg lowerleg femur knee shin calf "},
    {WORD_FOOT, "foot ankle "},
    {WORD_ROOT, "root armature rig skeleton "},
    {WORD_MUZZLE, "muzzle firepoint "},
    {WORD_BARREL, "barrel "},
    {WORD_GUN, "gun firearm blaster crossbow cannon launcher smg uzi railgun flamethrower "},
    {WORD_GUN | WORD_ONE_HANDED, "pistol handgun revolver glock deagle beretta "},
    {WORD_GUN | WORD_TWO_HANDED, "rifle shotgun carbine musket sniper minigun machinegun lmg bazooka rpg ak akm m4 m16 "
                                 "mp5 ar15 "},
    {WORD_BOW, "bow longbow shortbow "},
    {WORD_ARROW, "arrow "},
    {WORD_WEAPON, "weapon wpn "},
    {WORD_MELEE, "knife dagger sword blade axe hammer mace club spear staff shield torch throwable grenade bomb mug "
                 "book spellbook melee "},
    {WORD_EFFECT, "flash muzzleflash fx vfx smoke tracer beam "},
    {WORD_SIGHT, "sight sights ironsight ironsights "},
    {WORD_SIGHT | WORD_FRONT, "frontsight foresight sightfront "},
    {WORD_SIGHT | WORD_REAR, "rearsight backsight sightrear "},
    {WORD_FRONT, "front "},
    {WORD_REAR, "rear back "},
    {WORD_GRIP, "grip maingrip "},
    {WORD_FOREGRIP, "foregrip frontgrip supportgrip verticalgrip handguard forend foreend forestock "},
    {WORD_STOCK, "stock buttstock butt "},
    {WORD_MECHANISM, "charging charge carry carrying safety mag magazine ammo bullet cartridge "},
    {WORD_MECHANISM | WORD_CYCLE, "bolt cocking "},
    {WORD_CYCLE, "pump pumping pumpaction boltaction cycle rechamber cock "},
    {WORD_STOWED | WORD_UNEQUIP, "holster "},
    {WORD_STOWED, "holstered sheath stowed quiver "},
    {WORD_ONE_HANDED, "1h 1handed onehanded "},
    {WORD_TWO_HANDED, "2h 2handed twohanded "},
    {WORD_AIM, "aim aiming "},
    {WORD_AIM | WORD_ADS, "ads "},
    {WORD_SHOOT | WORD_FIRE, "shoot shooting fire firing shot "},
    {WORD_SHOOT | WORD_RANGED, "ranged "},
    {WORD_STEADY | WORD_IDLE, "idle stand standing "},
    {WORD_STEADY, "neutral loop forward center centre "},
    {WORD_BUSY | WORD_RELOAD, "reload reloading "},
    {WORD_BUSY | WORD_EQUIP, "equip draw unholster "},
    {WORD_BUSY | WORD_UNEQUIP, "unequip putaway "},
    {WORD_BUSY | WORD_INSPECT, "inspect "},
    {WORD_BUSY | WORD_WALK, "walk walking "},
    {WORD_BUSY | WORD_SPRINT, "run running sprint sprinting "},
    {WORD_BUSY | WORD_ASKEW, "up down "},
    {WORD_BUSY | WORD_BODILY, "strafe crouch prone jump death die hit jog falling sit sitting lie swim dance dodge "},
    {WORD_EMPTY, "empty dry "},
    {WORD_ENTER, "enter in start "},
    {WORD_EXIT, "exit out stop "},
    {WORD_UNARMED, "unarmed punch spell spellcast "},
};

// Japanese rigs, as MMD names them, have no separators. Longer entries come before their beginnings.
static const entry JAPANESE[] = {
    {WORD_LEFT, "左"},     {WORD_RIGHT, "右"},     {WORD_CONTROL, "ＩＫ"}, {WORD_TWIST, "捩"},     {WORD_EXTRA, "先"},
    {WORD_SHOULDER, "肩"}, {WORD_FOREARM, "前腕"}, {WORD_ARM, "腕"},       {WORD_FOREARM, "ひじ"}, {WORD_FOREARM, "肘"},
    {WORD_HAND, "手首"},   {WORD_FINGER, "指"},    {WORD_SPINE, "上半身"}, {WORD_HIPS, "下半身"},  {WORD_FOOT, "足首"},
    {WORD_LEG, "足"},      {WORD_LEG, "ひざ"},     {WORD_NECK, "首"},      {WORD_HEAD, "頭"},      {WORD_EXTRA, "両目"},
    {WORD_EYE, "目"},      {WORD_GUN, "銃"},
};

// A name's words in lower case, with nothing between them.
typedef struct split_name {
    char letters[MAX_LETTERS];
    size_t starts[MAX_LETTERS + 1];
    size_t count;
} split_name;

typedef enum character_kind {
    SEPARATOR,
    DIGIT,
    LOWER,
    UPPER,
} character_kind;

static character_kind kind_of(char c) {
    if (c >= 'a' && c <= 'z') {
        return LOWER;
    }
    if (c >= 'A' && c <= 'Z') {
        return UPPER;
    }
    return c >= '0' && c <= '9' ? DIGIT : SEPARATOR;
}

// In "IKHand" the last capital of the run starts a word.
static bool starts_word(character_kind before, character_kind here, character_kind after) {
    if (before == UPPER && here == UPPER) {
        return after == LOWER;
    }
    return before != here && !(before == UPPER && here == LOWER);
}

static void split(const char *name, split_name *words) {
    size_t length = 0;
    character_kind before = SEPARATOR;
    words->count = 0;
    for (const char *at = name; *at && length < MAX_LETTERS; at++) {
        character_kind here = kind_of(*at);
        if (here != SEPARATOR) {
            if (starts_word(before, here, kind_of(at[1]))) {
                words->starts[words->count++] = length;
            }
            words->letters[length++] = (char)(here == UPPER ? *at - 'A' + 'a' : *at);
        }
        before = here;
    }
    words->starts[words->count] = length;
}

static bore_words look_up(const char *word, size_t length) {
    for (size_t i = 0; i < BORE_COUNT_OF(VOCABULARY); i++) {
        for (const char *at = VOCABULARY[i].spellings; *at;) {
            const char *end = strchr(at, ' ');
            if ((size_t)(end - at) == length && memcmp(at, word, length) == 0) {
                return VOCABULARY[i].meaning;
            }
            at = end + 1;
        }
    }
    return 0;
}

// A side written into a limb's word, as in "lefthand" or "ARMR".
static bore_words look_up_sided(const char *word, size_t length) {
    const bore_words limbs = WORDS_ARM | WORD_LEG | WORD_FOOT | WORD_EYE;
    static const size_t side_lengths[] = {1, sizeof "left" - 1, sizeof "right" - 1};
    for (size_t i = 0; i < BORE_COUNT_OF(side_lengths) && side_lengths[i] < length; i++) {
        size_t side = side_lengths[i], rest = length - side;
        bore_words before = look_up(word, side) & WORDS_SIDE, after = look_up(word + rest, side) & WORDS_SIDE;
        if (before && (look_up(word + side, rest) & limbs)) {
            return before | look_up(word + side, rest);
        }
        if (after && (look_up(word, rest) & limbs)) {
            return after | look_up(word, rest);
        }
    }
    return 0;
}

// Reads the longest entry that starts at word `*next`, and moves past it.
static bore_words read_entry(const split_name *words, size_t *next) {
    size_t first = *next;
    const char *start = words->letters + words->starts[first];
    for (size_t joined = MAX_JOINED; joined > 0; joined--) {
        if (first + joined > words->count) {
            continue;
        }
        bore_words meaning = look_up(start, words->starts[first + joined] - words->starts[first]);
        if (meaning) {
            *next += joined;
            return meaning;
        }
    }
    *next += 1;
    return look_up_sided(start, words->starts[first + 1] - words->starts[first]);
}

static bore_words japanese_words(const char *name) {
    bore_words meaning = 0;
    for (const char *at = name; *at;) {
        size_t step = 1;
        for (size_t i = 0; step == 1 && kind_of(*at) == SEPARATOR && i < BORE_COUNT_OF(JAPANESE); i++) {
            size_t length = strlen(JAPANESE[i].spellings);
            if (strncmp(at, JAPANESE[i].spellings, length) == 0) {
                meaning |= JAPANESE[i].meaning;
                step = length;
            }
        }
        at += step;
    }
    return meaning;
}

static const char *without_namespace(const char *name) {
    const char *start = name;
    for (const char *at = name; *at; at++) {
        if ((*at == ':' || *at == '|') && kind_of(at[1]) >= LOWER) {
            start = at + 1;
        }
    }
    return start;
}

bore_words bore_words_of(const char *name) {
    if (!name) {
        return 0;
    }
    split_name words;
    split(without_namespace(name), &words);
    bore_words meaning = japanese_words(name);
    for (size_t next = 0; next < words.count;) {
        meaning |= read_entry(&words, &next);
    }
    return meaning;
}

static bool has_word(const split_name *words, const char *word, size_t length) {
    for (size_t i = 0; i < words->count; i++) {
        if (words->starts[i + 1] - words->starts[i] == length &&
            memcmp(words->letters + words->starts[i], word, length) == 0) {
            return true;
        }
    }
    return false;
}

int bore_words_in_common(const char *a, const char *b, bore_words ignored) {
    split_name ours, theirs;
    split(a, &ours);
    split(b, &theirs);
    int shared = 0;
    for (size_t i = 0; i < ours.count; i++) {
        const char *word = ours.letters + ours.starts[i];
        size_t length = ours.starts[i + 1] - ours.starts[i];
        shared += has_word(&theirs, word, length) && !(look_up(word, length) & ignored);
    }
    return shared;
}
