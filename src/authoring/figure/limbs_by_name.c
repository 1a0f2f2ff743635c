// Finds arms and legs from a humanoid map and from joints' names.
#include "authoring/figure/figure.h"

enum {
    MAX_CLIMB = 16, // Joints between two of an arm's: twist joints, and an importer's pivots for each.
};

static void add_mapped(const bore_survey *survey, bore_limbs *limbs, const char *side, const char *const roles[3]) {
    int32_t upper = bore_survey_mapped(survey, side, roles[0]), lower = bore_survey_mapped(survey, side, roles[1]);
    int32_t hand = bore_survey_mapped(survey, side, roles[2]);
    if (upper != lower && lower != hand && lies_within(survey, lower, upper) &&
        (hand == BORE_NO_JOINT || lies_within(survey, hand, lower))) {
        bore_limbs_add(limbs, survey, upper, lower, hand);
    }
}

// A name such as "Arm_Hand" or "RightArmForeArm" means its outermost part.
static bool is_arm_part(const bore_survey *survey, int32_t joint, bore_words parts, bore_words farther_out) {
    return bore_survey_is_part(survey, joint, parts) && !(survey->joints[joint].words & (farther_out | WORD_LEG));
}

static bool is_hand(const bore_survey *survey, int32_t joint) {
    return is_arm_part(survey, joint, WORD_HAND, WORDS_WEAPON);
}

static bool is_forearm(const bore_survey *survey, int32_t joint) {
    return is_arm_part(survey, joint, WORD_FOREARM, WORD_HAND);
}

static bool is_upper_arm(const bore_survey *survey, int32_t joint) {
    return is_arm_part(survey, joint, WORD_UPPER_ARM | WORD_ARM,
                       WORD_HAND | WORD_FOREARM | WORD_CLAVICLE | WORD_SHOULDER);
}

// The arm whose forearm is `joint` or the nearest above it. A bone that is split in two counts from its first half,
// and a shoulder is the upper arm only where nothing else is.
static bool add_named_arm(const bore_survey *survey, bore_limbs *arms, int32_t joint, int32_t hand) {
    int32_t lower = BORE_NO_JOINT, upper = BORE_NO_JOINT;
    for (int steps = 0; joint != BORE_NO_JOINT && steps < 2 * MAX_CLIMB; steps++) {
        if (upper == BORE_NO_JOINT && is_forearm(survey, joint)) {
            lower = joint;
        } else if (lower != BORE_NO_JOINT && is_upper_arm(survey, joint)) {
            if (upper == BORE_NO_JOINT ||
                !(survey->joints[upper].words & WORD_UPPER_ARM & ~survey->joints[joint].words)) {
                upper = joint;
            }
        } else if (bore_survey_is_part(survey, joint, WORD_SHOULDER | WORD_CLAVICLE | WORDS_TRUNK)) {
            if (upper == BORE_NO_JOINT && (survey->joints[joint].words & WORD_SHOULDER)) {
                upper = joint;
            }
            break;
        }
        joint = survey->joints[joint].parent;
    }
    if (upper == BORE_NO_JOINT || lower == BORE_NO_JOINT) {
        return false;
    }
    bore_limbs_add(arms, survey, upper, lower, hand);
    return true;
}

// Whether a joint has another long branch than `child`'s, as a chest has and an elbow hasn't.
static bool is_fork(const bore_survey *survey, int32_t joint, int32_t child) {
    const float rival_share = 0.6F;
    float reach = survey->joints[child].reach + rest_distance(survey, joint, child);
    int steps = 0;
    for (int32_t other = survey->joints[joint].first_child; other >= 0; other = survey->joints[other].next_sibling) {
        if (++steps > BORE_MAX_LIMBS || (other != child && survey->joints[other].reach > rival_share * reach)) {
            return true;
        }
    }
    return false;
}

static int32_t top_of_arm(const bore_survey *survey, int32_t hand) {
    int32_t top = hand;
    for (int steps = 0; steps < MAX_CLIMB; steps++) {
        int32_t parent = survey->joints[top].parent;
        if (parent == BORE_NO_JOINT || (survey->joints[parent].words & WORD_CLAVICLE)) {
            break;
        }
        if (!bore_survey_is_part(survey, parent, WORDS_ARM) &&
            ((survey->joints[parent].words & (WORDS_TRUNK | WORD_ROOT | WORD_CONTROL)) ||
             is_fork(survey, parent, top))) {
            break;
        }
        top = parent;
    }
    return top;
}

static void add_arm_of_hand(const bore_survey *survey, bore_limbs *arms, int32_t hand) {
    if (add_named_arm(survey, arms, survey->joints[hand].parent, hand)) {
        return;
    }
    int32_t top = top_of_arm(survey, hand);
    if (top != hand) {
        bore_limbs_add_chain(arms, survey, top, hand);
    }
}

// A forearm whose hand has no telling name has one all the same where a joint stands about a forearm's length on.
static void add_arm_of_forearm(const bore_survey *survey, bore_limbs *arms, int32_t forearm) {
    int32_t hand = survey->joints[forearm].main_child;
    while (hand != BORE_NO_JOINT && (survey->joints[hand].words & (WORD_FOREARM | WORD_TWIST | WORD_CONTROL))) {
        hand = survey->joints[hand].main_child;
    }
    if (hand != BORE_NO_JOINT && ((survey->joints[hand].words & (WORD_EXTRA | WORD_FINGER)) ||
                                  (!survey->joints[hand].skinned && survey->joints[hand].first_child < 0))) {
        hand = BORE_NO_JOINT;
    }
    add_named_arm(survey, arms, forearm, hand);
}

static void add_arm_of_upper(const bore_survey *survey, bore_limbs *arms, int32_t upper) {
    if (!bore_limbs_under(arms, survey, upper)) {
        bore_limbs_add_chain(arms, survey, upper, BORE_NO_JOINT);
    }
}

// Parents come first, so of a wrist and a hand under it, the wrist is taken.
static void add_arms(const bore_survey *survey, bore_limbs *arms, bool (*is_start)(const bore_survey *, int32_t),
                     void (*add)(const bore_survey *, bore_limbs *, int32_t)) {
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t joint = survey->order[i];
        if (!is_start(survey, joint)) {
            continue;
        }
        int32_t known = bore_limbs_holding(arms, survey, joint);
        if (known < 0 || (is_start == is_hand && !lies_within(survey, joint, arms->at[known].hand))) {
            add(survey, arms, joint);
        }
    }
}

// A foreleg that ends in a hand is an arm already.
static void add_legs(const bore_survey *survey, const bore_limbs *arms, bore_limbs *legs) {
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t joint = survey->order[i], parent = survey->joints[joint].parent;
        if (!bore_survey_is_part(survey, joint, WORD_LEG) || bore_limbs_holding(legs, survey, joint) >= 0 ||
            bore_limbs_under(arms, survey, joint)) {
            continue;
        }
        bool starts_at_knee = parent != BORE_NO_JOINT && (survey->joints[parent].words & WORDS_SIDE) &&
                              !(survey->joints[parent].words_below & WORDS_ARM);
        int32_t foot = joint;
        while (foot != BORE_NO_JOINT && !bore_survey_is_part(survey, foot, WORD_FOOT)) {
            foot = survey->joints[foot].main_child;
        }
        bore_limbs_add_chain(legs, survey, starts_at_knee ? parent : joint, foot == joint ? BORE_NO_JOINT : foot);
    }
}

void bore_find_limbs_by_name(const bore_survey *survey, bore_figure *figure) {
    static const char *const arm_roles[] = {"UpperArm", "LowerArm", "Hand"};
    static const char *const leg_roles[] = {"UpperLeg", "LowerLeg", "Foot"};
    static const char *const sides[] = {"right", "left"};
    for (int side = 0; side < 2; side++) {
        add_mapped(survey, &figure->arms, sides[side], arm_roles);
        add_mapped(survey, &figure->legs, sides[side], leg_roles);
    }
    if (figure->arms.count == 0) {
        add_arms(survey, &figure->arms, is_hand, add_arm_of_hand);
        add_arms(survey, &figure->arms, is_forearm, add_arm_of_forearm);
        add_arms(survey, &figure->arms, is_upper_arm, add_arm_of_upper);
    }
    if (figure->legs.count == 0) {
        add_legs(survey, &figure->arms, &figure->legs);
    }
}
