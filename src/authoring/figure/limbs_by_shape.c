// Finds arms and legs where names say too little. Limbs are twin branches of one joint: legs are the twins that lead
// away from the rest of the body, and arms the twins that spread from its other end, best of all with fingers.
#include "authoring/figure/figure.h"
#include "runtime/pose/space.h"

enum {
    MAX_BRANCHES = 32, // Of one joint that are compared.
    MAX_PAIRS = 64,
};

typedef struct pair {
    int32_t tops[2];
    float reach;
    vec3 start, end; // Midway between the two tops, and between the two tips.
    bool fingered;
} pair;

typedef struct pair_list {
    int32_t count;
    pair at[MAX_PAIRS];
} pair_list;

static bool may_be_limb(const bore_survey *survey, int32_t joint) {
    const bore_joint_facts *facts = &survey->joints[joint];
    bool is_fleshless = facts->skinned && facts->vertices_within == 0;
    if (facts->reach <= 0 || is_fleshless) {
        return false;
    }
    const bore_joint_facts *next = &survey->joints[facts->main_child];
    bool is_wing = (next->words & WORD_EXTRA) && next->reach > 0;
    return !is_wing && !(facts->words & (WORD_CONTROL | WORD_EXTRA | WORD_FINGER | WORDS_WEAPON | WORD_NECK));
}

static vec3 tip_of(const bore_survey *survey, int32_t joint) {
    return rest_position(survey, survey->joints[joint].tip);
}

// How far two branches are from being twins, as a share of their length. Lengths hold in any pose; where the tips lie
// only settles which of four branches belong together.
static float mismatch(const bore_survey *survey, int32_t a, int32_t b) {
    const bore_joint_facts *first = &survey->joints[a], *second = &survey->joints[b];
    float difference = lane_abs(first->reach - second->reach) + lane_abs(rest_distance(survey, a, first->main_child) -
                                                                         rest_distance(survey, b, second->main_child));
    if (first->parent != BORE_NO_JOINT) {
        const float weight_of_place = 0.05F;
        difference += weight_of_place * lane_abs(rest_distance(survey, first->parent, first->tip) -
                                                 rest_distance(survey, first->parent, second->tip));
    }
    return difference / lane_max(first->reach, second->reach);
}

// A full list keeps the longest.
static void add_pair(const bore_survey *survey, pair_list *pairs, int32_t a, int32_t b) {
    pair twins = {
        {a, b},
        survey->joints[a].reach,
        vec3_lerp(rest_position(survey, a), rest_position(survey, b), 0.5F),
        vec3_lerp(tip_of(survey, a), tip_of(survey, b), 0.5F),
        bore_find_finger_fan(survey, a) != BORE_NO_JOINT && bore_find_finger_fan(survey, b) != BORE_NO_JOINT,
    };
    if (pairs->count < MAX_PAIRS) {
        pairs->at[pairs->count++] = twins;
        return;
    }
    pair *shortest = pairs->at;
    for (int32_t i = 1; i < MAX_PAIRS; i++) {
        shortest = pairs->at[i].reach < shortest->reach ? &pairs->at[i] : shortest;
    }
    if (twins.reach > shortest->reach) {
        *shortest = twins;
    }
}

static void pair_siblings(const bore_survey *survey, pair_list *pairs, int32_t first) {
    const float most_mismatch = 0.12F;
    int32_t branches[MAX_BRANCHES], count = 0;
    for (int32_t joint = first; joint >= 0 && count < MAX_BRANCHES; joint = survey->joints[joint].next_sibling) {
        if (may_be_limb(survey, joint)) {
            branches[count++] = joint;
        }
    }
    while (count >= 2) {
        int32_t best_a = 0, best_b = 0;
        float least = most_mismatch;
        for (int32_t a = 0; a < count; a++) {
            for (int32_t b = a + 1; b < count; b++) {
                float value = mismatch(survey, branches[a], branches[b]);
                if (value < least) {
                    least = value, best_a = a, best_b = b;
                }
            }
        }
        if (best_a == best_b) {
            return;
        }
        add_pair(survey, pairs, branches[best_a], branches[best_b]);
        branches[best_b] = branches[--count];
        branches[best_a] = branches[--count];
    }
}

static bool pair_holds(const bore_survey *survey, const pair *outer, int32_t joint) {
    return lies_within(survey, joint, outer->tops[0]) || lies_within(survey, joint, outer->tops[1]);
}

// Twins that hold long twins are whole bodies, and short twins inside twins are fingers or toes. Neither are limbs.
static void keep_limb_pairs(const bore_survey *survey, pair_list *pairs) {
    const float longest_finger = 0.35F;
    bool dropped[MAX_PAIRS] = {false};
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t outer = 0; outer < pairs->count; outer++) {
            for (int32_t inner = 0; inner < pairs->count && !dropped[outer]; inner++) {
                if (inner == outer || !pair_holds(survey, &pairs->at[outer], pairs->at[inner].tops[0])) {
                    continue;
                }
                if (pass == 1) {
                    dropped[inner] = true;
                } else if (pairs->at[inner].reach > longest_finger * pairs->at[outer].reach) {
                    dropped[outer] = true;
                }
            }
        }
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < pairs->count; i++) {
        if (!dropped[i]) {
            pairs->at[kept++] = pairs->at[i];
        }
    }
    pairs->count = kept;
}

// How far a pair leads away from the place where the other limbs start.
static float lead_from(const pair *twins, vec3 others) {
    const float farthest_trunk = 3; // In lengths of the pair; past that is another character.
    vec3 away = vec3_sub(twins->start, others);
    if (vec3_length(away) > farthest_trunk * twins->reach) {
        return 0;
    }
    return vec3_dot(vec3_sub(twins->end, twins->start), vec3_normalize(away));
}

// With nothing else to go by, legs are what hangs down. That finds a quadruped's too: its hind legs, if not both pairs.
static float leg_likeness(const bore_survey *survey, const bore_figure *figure, const pair_list *pairs,
                          const pair *twins) {
    const float least_lead = 0.55F, least_hang = 0.7F, worth_of_hanging = 0.5F;
    float lead = 0;
    if (figure->arms.count > 0) {
        lead = lead_from(twins, bore_limbs_start(&figure->arms, survey->rest));
    }
    for (int32_t i = 0; figure->arms.count == 0 && i < pairs->count; i++) {
        lead = lane_max(lead, lead_from(twins, pairs->at[i].start));
    }
    float hang = vec3_dot(vec3_sub(twins->start, twins->end), bore_axis_vector(survey->input->space.up));
    return (lead > least_lead * twins->reach ? lead : 0) +
           (hang > least_hang * twins->reach && !twins->fingered ? worth_of_hanging * hang : 0);
}

static void add_pair_of_limbs(const bore_survey *survey, const pair *twins, bore_limbs *limbs) {
    bore_limbs_add_chain(limbs, survey, twins->tops[0], BORE_NO_JOINT);
    bore_limbs_add_chain(limbs, survey, twins->tops[1], BORE_NO_JOINT);
}

static bool is_taken(const bore_survey *survey, const bore_limbs *limbs, int32_t top) {
    return bore_limbs_under(limbs, survey, top) || bore_limbs_holding(limbs, survey, top) >= 0;
}

static void find_legs(const bore_survey *survey, const pair_list *pairs, bore_figure *figure) {
    const pair *best = NULL;
    float most = 0;
    for (int32_t i = 0; i < pairs->count; i++) {
        const pair *twins = &pairs->at[i];
        float likeness = leg_likeness(survey, figure, pairs, twins);
        if (likeness > most && !is_taken(survey, &figure->arms, twins->tops[0])) {
            most = likeness, best = twins;
        }
    }
    if (best) {
        add_pair_of_limbs(survey, best, &figure->legs);
    }
}

// Whether a branch starts well above the legs, on their body, and ends off to one side.
static bool stands_like_arm(const bore_survey *survey, const bore_limbs *legs, int32_t top) {
    const float least_rise = 0.2F, least_spread = 0.15F, shortest = 0.25F, most_aside = 0.75F, steepest = 0.7F;
    if (legs->count == 0) { // Then anything will do but a branch that grows upward, as a plant's does.
        vec3 growth = vec3_normalize(vec3_sub(tip_of(survey, top), rest_position(survey, top)));
        return vec3_dot(growth, bore_axis_vector(survey->input->space.up)) < steepest;
    }
    vec3 hips = bore_limbs_start(legs, survey->rest);
    vec3 up = vec3_normalize(vec3_sub(hips, bore_limbs_end(legs, survey->rest)));
    vec3 start = vec3_sub(rest_position(survey, top), hips);
    float reach = survey->joints[top].reach, leg = legs->at[0].length;
    return !is_taken(survey, legs, top) && reach > shortest * leg && vec3_dot(start, up) > least_rise * leg &&
           vec3_length(vec3_reject(start, up)) < most_aside * lane_max(leg, reach) &&
           vec3_length(vec3_reject(vec3_sub(tip_of(survey, top), hips), up)) > least_spread * reach;
}

static float arm_likeness(const bore_survey *survey, const bore_figure *figure, const pair *twins) {
    const float worth_of_fingers = 4, least_share = 0.6F;
    const bore_joint_facts *top = &survey->joints[twins->tops[0]];
    // Without legs or fingers to go by, arms have three joints and are most of the skeleton, as fins are not.
    bool stands_alone = top->main_child != top->tip && (twins->fingered || top->parent == BORE_NO_JOINT ||
                                                        twins->reach > least_share * survey->joints[top->parent].reach);
    if (!stands_like_arm(survey, &figure->legs, twins->tops[0]) || (figure->legs.count == 0 && !stands_alone)) {
        return 0;
    }
    float spread = vec3_distance(tip_of(survey, twins->tops[0]), tip_of(survey, twins->tops[1]));
    return (twins->reach + spread) * (twins->fingered ? worth_of_fingers : 1);
}

static void find_paired_arms(const bore_survey *survey, const pair_list *pairs, bore_figure *figure) {
    const float second_pair_share = 0.7F;
    const pair *best = NULL;
    float most = 0;
    for (int32_t i = 0; i < pairs->count; i++) {
        float likeness = arm_likeness(survey, figure, &pairs->at[i]);
        if (likeness > most) {
            most = likeness, best = &pairs->at[i];
        }
    }
    for (int32_t i = 0; best && i < pairs->count; i++) {
        const pair *twins = &pairs->at[i];
        bool same_chest = survey->joints[twins->tops[0]].parent == survey->joints[best->tops[0]].parent;
        if ((same_chest || twins->fingered) && arm_likeness(survey, figure, twins) > second_pair_share * most) {
            add_pair_of_limbs(survey, twins, &figure->arms);
        }
    }
}

// An arm without a twin is known by its fingers. The last branch found is the one nearest to them.
static void find_lone_arm(const bore_survey *survey, bore_figure *figure) {
    int32_t best = BORE_NO_JOINT;
    for (int32_t i = 0; i < survey->joint_count && figure->legs.count > 0; i++) {
        int32_t joint = survey->order[i], parent = survey->joints[joint].parent;
        if (parent == BORE_NO_JOINT || !may_be_limb(survey, joint) || !stands_like_arm(survey, &figure->legs, joint)) {
            continue;
        }
        if ((survey->joints[joint].words | survey->joints[joint].words_below) & (WORDS_TRUNK | WORD_LEG)) {
            continue;
        }
        if ((best == BORE_NO_JOINT || parent == best) && bore_find_finger_fan(survey, joint) != BORE_NO_JOINT &&
            survey->joints[survey->joints[parent].first_child].next_sibling != BORE_NO_JOINT) {
            best = joint;
        }
    }
    if (best != BORE_NO_JOINT) {
        bore_limbs_add_chain(&figure->arms, survey, best, BORE_NO_JOINT);
    }
}

void bore_find_limbs_by_shape(const bore_survey *survey, bore_figure *figure) {
    pair_list pairs = {0};
    pair_siblings(survey, &pairs, survey->first_root);
    for (int32_t i = 0; i < survey->joint_count; i++) {
        pair_siblings(survey, &pairs, survey->joints[survey->order[i]].first_child);
    }
    keep_limb_pairs(survey, &pairs);
    if (figure->legs.count == 0) {
        find_legs(survey, &pairs, figure);
    }
    if (figure->arms.count == 0) {
        find_paired_arms(survey, &pairs, figure);
    }
    if (figure->arms.count == 0) {
        find_lone_arm(survey, figure);
    }
}
