// Finds the fingers and thumb among the joints under a hand, and how thick they are.
#include "authoring/hold/digits.h"

enum {
    MAX_CHAIN = 6, // Joints: a carpal, a metacarpal, three bones and an end marker.
    MAX_DIGITS = BORE_MAX_FINGERS + 1,
};

// A line of joints from the palm outwards, which may start with bones of the palm itself.
typedef struct chain {
    int32_t count;
    int32_t joints[MAX_CHAIN];
    vec3 points[MAX_CHAIN + 1];
    float radius; // 0 where it has no skin.
    bool named_thumb;
} chain;

static bool is_held(const bore_survey *survey, int32_t joint) {
    const bore_joint_facts *facts = &survey->joints[joint];
    if (facts->holds_mesh || (facts->words & (WORDS_WEAPON | WORD_SOCKET | WORD_CONTROL))) {
        return true;
    }
    bool is_rigid_mesh = survey->joints[facts->parent].skinned && !facts->skinned && facts->vertex_count > 0;
    return is_rigid_mesh && !(facts->words & (WORD_FINGER | WORD_HAND));
}

void bore_mark_hand(const bore_survey *survey, int32_t hand) {
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t joint = survey->order[i], parent = survey->joints[joint].parent;
        survey->marks[joint] = joint == hand || (parent >= 0 && survey->marks[parent] && !is_held(survey, joint));
    }
}

// A joint such as a second hand joint or a pad, where its own name or the other fingers' says that it is no finger.
static bool is_named_otherwise(const bore_survey *survey, int32_t hand, int32_t joint) {
    const bore_joint_facts *facts = &survey->joints[joint];
    if (facts->words & (WORD_EXTRA | WORD_TWIST)) {
        return true;
    }
    bool has_three_joints = facts->main_child != BORE_NO_JOINT && facts->main_child != facts->tip;
    if (has_three_joints || ((facts->words | facts->words_below) & WORD_FINGER)) {
        return false;
    }
    return (facts->words & WORD_HAND) || (survey->joints[hand].words_below & WORD_FINGER);
}

static bool starts_chain(const bore_survey *survey, int32_t hand, int32_t joint) {
    const float least_branch = 0.15F; // Of the hand's reach. Shorter ones are correctives.
    const bore_joint_facts *facts = &survey->joints[joint];
    if (joint == hand || !survey->marks[joint] || is_named_otherwise(survey, hand, joint)) {
        return false;
    }
    float hand_reach = survey->joints[hand].reach;
    if (facts->parent != hand) {
        return survey->joints[facts->parent].main_child != joint && facts->reach > least_branch * hand_reach;
    }
    // A digit of one bone has no reach of its own, and shows by its skin or its name.
    bool shows = facts->vertex_count > 0 || (facts->words & WORD_FINGER);
    bool all_are_single = survey->joints[hand].tip == survey->joints[hand].main_child;
    return facts->reach > least_branch * hand_reach || (shows && (all_are_single || (facts->words & WORD_THUMB)));
}

// The skin that a joint owns, as a rod from the joint. Vertices near its axis only cap it, and count for little.
typedef struct rod {
    vec3 end;
    float radius;
} rod;

static rod skin_rod(const bore_survey *survey, int32_t joint, vec3 direction) {
    vec3 start = rest_position(survey, joint);
    float length = 0, radii = 0, weights = 0;
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            if (bore_vertex_owner(mesh, v) != joint) {
                continue;
            }
            vec3 offset = vec3_sub(bore_vertex_position(mesh, v, survey->rest), start);
            if (!vec3_is_finite(offset)) {
                continue;
            }
            length = lane_max(length, vec3_dot(offset, direction));
            float radius = vec3_length(vec3_reject(offset, direction));
            radii += radius * radius * radius;
            weights += radius * radius;
        }
    }
    return (rod){vec3_along(start, direction, length), weights > 0 ? radii / weights : 0};
}

// Without an end marker, the last bone runs through its skin, or else on from the bone before.
static vec3 unmarked_tip(const bore_survey *survey, int32_t last) {
    const float last_bone_share = 0.8F; // Of the one before, in a person.
    vec3 start = rest_position(survey, last);
    vec3 before = vec3_sub(start, rest_position(survey, survey->joints[last].parent));
    bore_box skin = bore_survey_bounds(survey, last, &survey->rest[last]);
    if (!skin.filled) {
        return vec3_along(start, before, last_bone_share);
    }
    vec3 middle = matrix_vector(&survey->rest[last], box_centre(&skin));
    return skin_rod(survey, last, vec3_normalize(vec3_along(middle, before, 0.25F))).end;
}

static chain follow_chain(const bore_survey *survey, int32_t first) {
    chain line = {0};
    for (int32_t joint = first; joint != BORE_NO_JOINT && survey->marks[joint] && line.count < MAX_CHAIN;
         joint = survey->joints[joint].main_child) {
        line.named_thumb |= (survey->joints[joint].words & WORD_THUMB) != 0;
        line.points[line.count] = rest_position(survey, joint);
        line.joints[line.count++] = joint;
    }
    int32_t last = line.joints[line.count - 1];
    const bore_joint_facts *end = &survey->joints[last];
    bool is_bare = end->vertices_within == 0 && survey->joints[first].vertices_within > 0;
    if (line.count > 1 && (is_bare || (end->words & WORD_EXTRA))) {
        line.count--;
    } else {
        line.points[line.count] = unmarked_tip(survey, last);
    }
    int32_t middle = line.count > 1 ? line.count - 2 : 0;
    vec3 direction = vec3_normalize(vec3_sub(line.points[middle + 1], line.points[middle]));
    line.radius = skin_rod(survey, line.joints[middle], direction).radius;
    return line;
}

// The index of the chain that is named as a thumb, or else stops well short of the others; or -1.
static int32_t find_thumb(const chain *chains, int32_t count, vec3 wrist) {
    const float most_thumb_reach = 0.8F; // Of the longest finger's. A little finger has about 0.85.
    vec3 along = vec3_zero();
    for (int32_t i = 0; i < count; i++) {
        if (chains[i].named_thumb) {
            return i;
        }
        along = vec3_add(along, vec3_sub(chains[i].points[chains[i].count], wrist));
    }
    int32_t shortest = -1;
    float least = 0, most = 0;
    for (int32_t i = 0; i < count; i++) {
        const chain *line = &chains[i];
        vec3 outer_part =
            vec3_lerp(line->points[line->count > 1 ? line->count - 2 : 0], line->points[line->count], 0.5F);
        float reach = vec3_dot(vec3_sub(outer_part, wrist), along);
        most = lane_max(most, reach);
        if (shortest < 0 || reach < least) {
            shortest = i;
            least = reach;
        }
    }
    return least < most_thumb_reach * most ? shortest : -1;
}

// The index of a finger's first joint past the palm.
static int32_t find_knuckle(const chain *line, vec3 wrist) {
    const float least_palm_share = 0.36F; // Of the way to the tip. A metacarpal starts at 0.2, a knuckle at 0.5.
    float reach = vec3_distance(wrist, line->points[0]);
    for (int32_t i = 0; i < line->count; i++) {
        reach += vec3_distance(line->points[i], line->points[i + 1]);
    }
    int32_t knuckle = 0;
    while (knuckle + 1 < line->count && vec3_distance(wrist, line->points[knuckle]) < least_palm_share * reach) {
        knuckle++;
    }
    return knuckle;
}

static bore_digit digit_from(const chain *line, int32_t first) {
    bore_digit digit = {.radius = line->radius, .points[0] = line->points[first]};
    for (int32_t i = first; i < line->count && digit.bone_count < BORE_DIGIT_BONES; i++) {
        digit.joints[digit.bone_count++] = line->joints[i];
        digit.points[digit.bone_count] = line->points[i + 1];
    }
    return digit;
}

void bore_find_digits(const bore_survey *survey, bore_hand *hand) {
    bore_mark_hand(survey, hand->joint);
    chain chains[MAX_DIGITS];
    int32_t count = 0;
    for (int32_t i = 0; i < survey->joint_count && count < MAX_DIGITS; i++) {
        if (starts_chain(survey, hand->joint, survey->order[i])) {
            chains[count++] = follow_chain(survey, survey->order[i]);
        }
    }
    int32_t thumb = find_thumb(chains, count, hand->wrist);
    for (int32_t i = 0; i < count; i++) {
        if (i == thumb) {
            hand->thumb = digit_from(&chains[i], 0);
        } else if (hand->finger_count < BORE_MAX_FINGERS) {
            hand->fingers[hand->finger_count++] = digit_from(&chains[i], find_knuckle(&chains[i], hand->wrist));
        }
    }
}

// The capsule is as thick as the skin is towards `padwards`, and stops where the skin does. Skin that is far from the
// digit's own thickness belongs to something else, such as a cuff, or is too coarse to tell.
static bore_flesh fit_bone(const bore_survey *survey, const bore_digit *digit, int32_t bone, vec3 padwards) {
    const float thinnest = 0.5F, thickest = 2; // Of the digit's radius.
    vec3 span = digit_bone(digit, bone), along = vec3_normalize(span);
    vec3 pad = vec3_normalize_or(vec3_reject(padwards, along), vec3_perpendicular(along));
    vec3 side = vec3_cross(along, pad);
    float length = vec3_length(span);
    bore_box skin = {0};
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            if (bore_vertex_owner(mesh, v) != digit->joints[bone]) {
                continue;
            }
            vec3 offset = vec3_sub(bore_vertex_position(mesh, v, survey->rest), digit->points[bone]);
            // The first bone's skin fans out into the palm.
            if (vec3_is_finite(offset) && (bone > 0 || vec3_dot(offset, along) > length / 2)) {
                bore_box_add(&skin, (vec3){vec3_dot(offset, along), vec3_dot(offset, pad), vec3_dot(offset, side)});
            }
        }
    }
    float radius = (skin.high.y - skin.low.y) / 2;
    if (!skin.filled || radius < thinnest * digit->radius || radius > thickest * digit->radius) {
        return (bore_flesh){vec3_zero(), span, digit->radius};
    }
    vec3 start = vec3_along(vec3_scale(pad, box_centre(&skin).y), side, box_centre(&skin).z);
    float reach = bone + 1 < digit->bone_count ? length : lane_at_least(skin.high.x - radius, 0);
    return (bore_flesh){start, vec3_along(start, along, reach), radius};
}

void bore_fit_flesh(const bore_survey *survey, bore_hand *hand) {
    // A thumb's pad faces across the palm as much as out of it.
    vec3 thumb_pad = vec3_along(hand->palm_facing, vec3_cross(hand->fingerwards, hand->palm_facing), -hand->chirality);
    for (int32_t i = 0; i <= hand->finger_count; i++) {
        bool is_thumb = i == hand->finger_count;
        bore_digit *digit = is_thumb ? &hand->thumb : &hand->fingers[i];
        for (int32_t bone = 0; bone < digit->bone_count; bone++) {
            digit->flesh[bone] = fit_bone(survey, digit, bone, is_thumb ? thumb_pad : hand->palm_facing);
        }
    }
}
