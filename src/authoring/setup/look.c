// Finds a character and its weapons, each in the light of the other, and the clip that holds its gun ready.
#include "authoring/setup/look.h"

#include "authoring/evidence/evidence.h"
#include "base/memory.h"

// Arms that are bladed, or modelled with another axis up, mislead about the facing. The gun that they hold doesn't.
static void face_along_gun(const bore_survey *survey, bore_figure *figure, const bore_weapon *weapon) {
    const float plain_cosine = 0.8F; // 37 degrees, so that the two can't be nearest to one axis.
    if (!figure->is_viewmodel || !bore_weapon_is_seen_gun(weapon) || !weapon->held[weapon->owner]) {
        return;
    }
    vec3 forward = bore_nearest_cardinal(weapon->muzzle.forward), up = bore_nearest_cardinal(weapon->muzzle.up);
    if (vec3_dot(forward, weapon->muzzle.forward) < plain_cosine || vec3_dot(up, weapon->muzzle.up) < plain_cosine ||
        (vec3_dot(forward, figure->forward) > 0 && vec3_dot(up, figure->up) > 0)) {
        return;
    }
    // A clip may keep the arms lowered for most of its length, so another up needs the rest pose's word too.
    vec3 up_at_rest = quat_unrotate(turn_from_rest(survey, weapon->joint), weapon->muzzle.up);
    if (vec3_dot(up, figure->up) <= 0 && vec3_dot(up, up_at_rest) < plain_cosine) {
        return;
    }
    bore_turn_figure(survey, figure, forward, up);
    bore_conclude(&figure->evidence, BORE_TOPIC_FACING, BORE_CERTAINTY_LIKELY,
                  "The arms face the way that their gun points, with its top up.");
}

bool bore_look_at_character(bore_survey *survey, int32_t muzzle, bore_character_seen *seen, bore_error *error) {
    bore_figure *figure = &seen->figure;
    if (!bore_find_figure(survey, muzzle, figure, error)) {
        return false;
    }
    seen->preview_time_s = bore_choose_preview(survey, figure, BORE_NO_JOINT, vec3_zero());
    if (!bore_find_weapons(survey, figure, muzzle, &seen->weapons, error)) {
        return false;
    }
    const bore_weapon *best = &seen->weapons.at[0];
    if (!best->has_mesh || !(survey->input->clip || figure->is_viewmodel)) {
        return true;
    }
    face_along_gun(survey, figure, best);
    // A visible barrel tells the moment better than hands do.
    seen->preview_time_s = bore_choose_preview(survey, figure, best->joint, best->muzzle.forward);
    return bore_find_weapons(survey, figure, muzzle, &seen->weapons, error);
}

typedef enum readiness {
    NO_GUN,
    GUN_APART,
    GUN_HELD,
    GUN_READY, // Held throughout, upright and pointing ahead.
} readiness;

// A clip that is meant to be added to another takes a loose hand away from its arm.
static bool are_arms_whole(const bore_survey *survey, const bore_figure *figure) {
    const float longest_forearm = 0.8F; // Of the whole arm.
    for (const bore_limb *arm = figure->arms.at; arm < figure->arms.at + figure->arms.count; arm++) {
        vec3 elbow = survey->posed[limb_last_joint(arm)].origin;
        if (arm->has_loose_hand && arm->lower != BORE_NO_JOINT &&
            vec3_distance(elbow, limb_end(arm, survey->posed)) > longest_forearm * arm->length) {
            return false;
        }
    }
    return true;
}

// A clip for the arms or the gun alone may have found no partner. Leaves the survey at the end.
static bool stays_in_hand(bore_survey *survey, const bore_figure *figure, const bore_weapon *gun) {
    const int moments = 16, fewest_in_hand = 12; // The hand may let go to work a bolt.
    const float slack = 0.08F;                   // In arm lengths.
    const bore_limb *arm = &figure->arms.at[gun->trigger_arm];
    bore_matrix to_gun = matrix_inverse(&survey->posed[gun->joint]);
    vec3 start = bore_palm_of(survey, arm), grip = matrix_point(&to_gun, start);
    int in_hand = 0;
    bool hand_moves = false, gun_moves = false;
    vec3 gun_start = matrix_point(&survey->posed[gun->joint], grip);
    for (int i = 0; survey->input->clip && i < moments; i++) {
        bore_survey_pose_at(survey, bore_clip_duration_s(survey->input->clip) * i / (moments - 1));
        vec3 palm = bore_palm_of(survey, arm), on_gun = matrix_point(&survey->posed[gun->joint], grip);
        gun_moves = gun_moves || vec3_differs(on_gun, gun_start);
        in_hand += vec3_distance(on_gun, palm) < slack * arm->length;
        hand_moves = hand_moves || vec3_differs(palm, start);
    }
    return !survey->input->clip || in_hand >= (hand_moves && gun_moves ? fewest_in_hand : moments);
}

static const bore_weapon *first_gun(const bore_weapons *weapons) {
    for (const bore_weapon *weapon = weapons->at; weapon < weapons->at + weapons->count; weapon++) {
        if (bore_weapon_is_seen_gun(weapon) && !(weapon->words & WORD_STOWED)) {
            return weapon;
        }
    }
    return NULL;
}

static readiness readiness_of(bore_survey *survey, const bore_character_seen *seen) {
    const float level_cosine = 0.94F; // 20 degrees.
    const bore_weapon *best = &seen->weapons.at[0];
    if (bore_weapon_is_seen_gun(best) && best->held[best->owner] && are_arms_whole(survey, &seen->figure)) {
        bool is_ready = vec3_dot(best->muzzle.forward, seen->figure.forward) > level_cosine &&
                        vec3_dot(best->muzzle.up, seen->figure.up) > AHEAD_COSINE;
        return is_ready && stays_in_hand(survey, &seen->figure, best) ? GUN_READY : GUN_HELD;
    }
    return first_gun(&seen->weapons) ? GUN_APART : NO_GUN;
}

// What goes wrong here goes wrong again in set-up itself, which reports it.
static readiness try_clip(bore_setup_input *input, const bore_clip *clip, bore_character_seen *seen) {
    input->clip = clip;
    bore_survey survey;
    bool is_seen = bore_survey_make(&survey, input, NULL) && bore_look_at_character(&survey, BORE_NO_JOINT, seen, NULL);
    readiness found = is_seen ? readiness_of(&survey, seen) : NO_GUN;
    bore_survey_release(&survey);
    return found;
}

static bool is_viewmodel(const bore_setup_input *input, bore_figure *figure) {
    bore_survey survey;
    bool found = bore_survey_make(&survey, input, NULL) && bore_find_figure(&survey, BORE_NO_JOINT, figure, NULL);
    bore_survey_release(&survey);
    return found && figure->is_viewmodel;
}

typedef enum clip_turn {
    IDLES, // Aiming would undo the recoil of a clip that fires.
    THE_NAMED,
    THE_NAMELESS,
    TURN_COUNT,
} clip_turn;

static clip_turn turn_of(const bore_clip *clip, bool is_named) {
    bore_words words = bore_words_of(bore_clip_name(clip));
    bool is_other_business = words & (WORD_BUSY | WORD_MELEE | WORD_UNARMED | WORD_STOWED);
    if (!is_other_business && (words & WORD_IDLE) && !(words & (WORD_SHOOT | WORD_EMPTY | WORD_ADS))) {
        return IDLES;
    }
    return is_named ? THE_NAMED : (is_other_business ? TURN_COUNT : THE_NAMELESS);
}

// A file may have been saved at any frame of its animation.
static bool aims_level(const bore_character_seen *seen) {
    const float level_cosine = 0.9986F; // 3 degrees.
    return vec3_dot(seen->weapons.at[0].muzzle.forward, seen->figure.forward) > level_cosine;
}

static int32_t search(bore_setup_input *input, const bore_clip *const *clips, int32_t count, int32_t named,
                      bore_character_seen *seen) {
    int tries_left = 8; // Each costs about as much as set-up does.
    readiness most = try_clip(input, named >= 0 ? clips[named] : NULL, seen);
    int32_t best = named;
    // A clip whose name says nothing may be one long take of every action, so a rest pose that aims is the better.
    int turn_count = most == GUN_READY && (named >= 0 || aims_level(seen)) ? THE_NAMELESS : TURN_COUNT;
    for (int turn = 0; most != NO_GUN && turn < turn_count; turn++) {
        for (int32_t i = 0; i < count && tries_left > 0; i++) {
            if ((int)turn_of(clips[i], i == named) != turn) {
                continue;
            }
            tries_left--;
            readiness found = i == best ? most : try_clip(input, clips[i], seen);
            if (found == GUN_READY) {
                return i;
            }
            if (found > most) {
                most = found, best = i;
            }
        }
    }
    return best;
}

static int32_t search_for_same_gun(bore_setup_input *input, const bore_clip *const *clips, int32_t count,
                                   int32_t matched, bore_character_seen *seen) {
    readiness as_matched = try_clip(input, clips[matched], seen);
    const bore_weapon *found = as_matched == NO_GUN ? NULL : first_gun(&seen->weapons);
    if (!found || (as_matched >= GUN_HELD && turn_of(clips[matched], true) == IDLES)) {
        return matched;
    }
    int32_t gun = found->title, best = search(input, clips, count, matched, seen);
    bool is_better =
        best != matched && try_clip(input, clips[best], seen) == GUN_READY && seen->weapons.at[0].title == gun;
    return is_better ? best : matched;
}

static bore_setup_input quiet_and_still(const bore_setup_input *character) {
    bore_setup_input input = *character;
    input.warnings = (bore_warnings){0};
    input.clip = NULL;
    return input;
}

int32_t bore_choose_ready_clip(const bore_setup_input *character, const bore_clip *const *clips, int32_t count,
                               int32_t named) {
    bore_setup_input input = quiet_and_still(character);
    bore_character_seen *seen =
        count > 0 && input.mesh_count > 0 ? bore_allocate(&input.allocator, 1, sizeof *seen, NULL) : NULL;
    int32_t best =
        seen && (named < 0 || is_viewmodel(&input, &seen->figure)) ? search(&input, clips, count, named, seen) : named;
    bore_release(&input.allocator, seen);
    return best;
}

int32_t bore_prefer_ready_clip(const bore_setup_input *character, const bore_clip *const *clips, int32_t count,
                               int32_t matched) {
    bore_setup_input input = quiet_and_still(character);
    bore_character_seen *seen =
        count > 1 && input.mesh_count > 0 ? bore_allocate(&input.allocator, 1, sizeof *seen, NULL) : NULL;
    int32_t best = seen && is_viewmodel(&input, &seen->figure)
                       ? search_for_same_gun(&input, clips, count, matched, seen)
                       : matched;
    bore_release(&input.allocator, seen);
    return best;
}
