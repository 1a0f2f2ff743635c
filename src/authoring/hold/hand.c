// Measures a hand in the rest pose: which way it lies, and where its palm's skin is.
#include "authoring/hold/digits.h"
#include "runtime/pose/space.h"

// A grown person's proportions, for what a rig doesn't show.
#define HAND_PER_ARM 0.34F
#define FINGER_RADIUS_PER_HAND 0.048F
#define PALM_DEPTH_PER_HAND 0.085F // From the bones to the skin.

static vec3 mean_knuckle(const bore_hand *hand) {
    vec3 sum = vec3_zero();
    for (int32_t i = 0; i < hand->finger_count; i++) {
        sum = vec3_add(sum, hand->fingers[i].points[0]);
    }
    return vec3_scale(sum, 1 / (float)hand->finger_count);
}

static float longest_finger_reach(const bore_hand *hand) {
    float longest = 0;
    for (int32_t i = 0; i < hand->finger_count; i++) {
        const bore_digit *finger = &hand->fingers[i];
        float reach = vec3_distance(hand->wrist, finger->points[0]);
        for (int32_t bone = 0; bone < finger->bone_count; bone++) {
            reach += vec3_length(digit_bone(finger, bone));
        }
        longest = lane_max(longest, reach);
    }
    return longest;
}

static vec3 across(const bore_hand *hand, vec3 v) {
    return vec3_reject(v, hand->fingerwards);
}

// The thumb's side without looking at it: as the fingers' curl implies, or else ahead, which it is both in a T with
// the palms down and with the arms hanging and the palms in. Arms that point ahead have it on top.
static vec3 likely_thumb_side(const bore_figure *figure, const bore_hand *hand) {
    const float telling_curl = 0.25F; // A sine.
    vec3 curl = vec3_zero();
    for (int32_t i = 0; i < hand->finger_count; i++) {
        const bore_digit *finger = &hand->fingers[i];
        curl = vec3_add(curl, across(hand, vec3_normalize(digit_bone(finger, finger->bone_count - 1))));
    }
    if (vec3_length(curl) > telling_curl * (float)hand->finger_count) {
        return vec3_scale(vec3_cross(hand->fingerwards, curl), hand->chirality);
    }
    bool points_ahead = lane_abs(vec3_dot(hand->fingerwards, figure->forward)) > AHEAD_COSINE;
    return across(hand, points_ahead ? figure->up : figure->forward);
}

static void sort_fingers(bore_hand *hand, vec3 thumb_side) {
    for (int32_t i = 1; i < hand->finger_count; i++) {
        bore_digit finger = hand->fingers[i];
        int32_t at = i;
        for (; at > 0 && vec3_dot(vec3_sub(finger.points[0], hand->fingers[at - 1].points[0]), thumb_side) > 0; at--) {
            hand->fingers[at] = hand->fingers[at - 1];
        }
        hand->fingers[at] = finger;
    }
}

// A thumb hangs out of the palm's plane, so it only settles the side. The row of knuckles gives the plane itself.
static void find_palm_facing(const bore_figure *figure, bore_hand *hand) {
    const float most_thumb_droop = 45 * RADIANS_PER_DEGREE;
    vec3 side = vec3_normalize_or(likely_thumb_side(figure, hand), vec3_perpendicular(hand->fingerwards));
    if (hand->thumb.bone_count > 0) {
        vec3 thumb = vec3_normalize_or(across(hand, vec3_sub(hand->thumb.points[1], hand->wrist)), side);
        side = vec3_angle(thumb, side) > most_thumb_droop ? thumb : side;
    }
    sort_fingers(hand, side);
    if (hand->finger_count > 1) {
        vec3 row = vec3_sub(hand->fingers[0].points[0], hand->fingers[hand->finger_count - 1].points[0]);
        side = vec3_normalize_or(across(hand, row), side);
    }
    hand->palm_facing = vec3_scale(vec3_cross(side, hand->fingerwards), hand->chirality);
}

// How the marked joints' skin spreads: x is out of the palm, and y is along fingerwards x palm_facing.
typedef struct skin_spread {
    float reach;                   // From the wrist, along the fingers.
    float count, x, y, xx, xy, yy; // Sums over its vertices, in hand lengths.
} skin_spread;

static skin_spread measure_skin(const bore_survey *survey, const bore_hand *hand) {
    vec3 sideways = vec3_cross(hand->fingerwards, hand->palm_facing);
    skin_spread sums = {0};
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            vec3 offset = vec3_sub(bore_vertex_position(mesh, v, survey->rest), hand->wrist);
            if (!survey->marks[bore_vertex_owner(mesh, v)] || !vec3_is_finite(offset)) {
                continue;
            }
            float x = vec3_dot(offset, hand->palm_facing) / hand->length, y = vec3_dot(offset, sideways) / hand->length;
            sums = (skin_spread){lane_max(sums.reach, vec3_dot(offset, hand->fingerwards)),
                                 sums.count + 1,
                                 sums.x + x,
                                 sums.y + y,
                                 sums.xx + x * x,
                                 sums.xy + x * y,
                                 sums.yy + y * y};
        }
    }
    return sums;
}

// The angle about the fingers from palm_facing to the skin's thinnest direction, or 0 where it isn't flat.
static float angle_to_thinnest(skin_spread skin) {
    const float least_flatness = 0.35F; // A section 1.4 times as wide as it is thick.
    float xx = skin.xx - skin.x * skin.x / skin.count, yy = skin.yy - skin.y * skin.y / skin.count;
    float xy = skin.xy - skin.x * skin.y / skin.count;
    bool is_flat = lane_sqrt((yy - xx) * (yy - xx) + 4 * xy * xy) > least_flatness * (xx + yy);
    return is_flat ? lane_atan2(-2 * xy, yy - xx) / 2 : 0;
}

// Where the line through the origin along `direction` crosses a triangle, as a distance along it.
static bool crosses(const vec3 corners[3], vec3 direction, float *distance) {
    float weights[3], total = 0, sum = 0;
    for (int i = 0; i < 3; i++) {
        weights[i] = vec3_dot(vec3_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), direction);
        total += weights[i];
        sum += weights[i] * vec3_dot(corners[i], direction);
    }
    if (!(total != 0 && weights[0] / total >= 0 && weights[1] / total >= 0 && weights[2] / total >= 0)) {
        return false;
    }
    *distance = sum / total;
    return true;
}

static bool is_digit(const bore_digit *digit, int32_t joint, int32_t from_bone) {
    for (int32_t bone = from_bone; bone < digit->bone_count; bone++) {
        if (digit->joints[bone] == joint) {
            return true;
        }
    }
    return false;
}

// Curled fingers and a folded thumb may lie over the palm.
static bool is_palm(const bore_survey *survey, const bore_hand *hand, int32_t joint) {
    bool is_part = survey->marks[joint] && !is_digit(&hand->thumb, joint, 1);
    for (int32_t i = 0; is_part && i < hand->finger_count; i++) {
        is_part = !is_digit(&hand->fingers[i], joint, 1);
    }
    return is_part;
}

// How far the palm's skin is from each of some points among its bones; 0 where there is none.
static void find_skin_depths(const bore_survey *survey, const bore_hand *hand, const vec3 *insides, int32_t count,
                             bool with_thumb, float *depths) {
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        for (int32_t t = 0; t < mesh->triangle_count; t++) {
            const uint32_t *indices = &mesh->indices[(size_t)t * 3];
            int32_t owner = bore_vertex_owner(mesh, (int32_t)indices[0]);
            if (!is_palm(survey, hand, owner) || (!with_thumb && is_digit(&hand->thumb, owner, 0))) {
                continue;
            }
            vec3 at[3];
            for (int i = 0; i < 3; i++) {
                at[i] = bore_vertex_position(mesh, (int32_t)indices[i], survey->rest);
            }
            for (int32_t i = 0; i < count; i++) {
                vec3 corners[3] = {vec3_sub(at[0], insides[i]), vec3_sub(at[1], insides[i]),
                                   vec3_sub(at[2], insides[i])};
                float distance = 0;
                if (crosses(corners, hand->palm_facing, &distance) && distance < hand->length) {
                    depths[i] = lane_max(distance, depths[i]);
                }
            }
        }
    }
}

static float palm_depth(const bore_survey *survey, const bore_hand *hand, vec3 inside) {
    float depth = 0;
    find_skin_depths(survey, hand, &inside, 1, true, &depth);
    return depth > 0 ? depth : PALM_DEPTH_PER_HAND * hand->length;
}

// Samples the palm on a grid from its heel to the knuckles. The ball of the thumb is left out, as it turns away.
static void find_pads(const bore_survey *survey, bore_hand *hand, vec3 knuckles) {
    const float heel_share = 0.35F;  // Of the way to the knuckles.
    const float half_breadth = 0.2F; // In hand lengths.
    vec3 sideways = vec3_scale(vec3_cross(hand->fingerwards, hand->palm_facing), half_breadth * hand->length);
    vec3 insides[BORE_PALM_ROWS * BORE_PALM_COLUMNS];
    float depths[BORE_PALM_ROWS * BORE_PALM_COLUMNS] = {0};
    int32_t count = 0;
    for (int row = 0; row < BORE_PALM_ROWS; row++) {
        vec3 middle = vec3_lerp(hand->wrist, knuckles, lane_lerp(heel_share, 1, (float)row / (BORE_PALM_ROWS - 1)));
        for (int column = 0; column < BORE_PALM_COLUMNS; column++) {
            insides[count++] = vec3_along(middle, sideways, 2 * (float)column / (BORE_PALM_COLUMNS - 1) - 1);
        }
    }
    find_skin_depths(survey, hand, insides, count, false, depths);
    for (int32_t i = 0; i < count; i++) {
        if (depths[i] > 0) {
            hand->pads[hand->pad_count++] = vec3_along(insides[i], hand->palm_facing, depths[i]);
        }
    }
}

// A mitten's one finger is far wider than it is thick, so its skin overstates the radius.
static void settle_radii(bore_hand *hand) {
    const float thickest = 1.6F;
    float usual = FINGER_RADIUS_PER_HAND * hand->length, sum = 0;
    for (int32_t i = 0; i <= hand->finger_count; i++) {
        bore_digit *digit = i < hand->finger_count ? &hand->fingers[i] : &hand->thumb;
        digit->radius = digit->radius > 0 ? lane_min(digit->radius, thickest * usual) : usual;
        sum += i < hand->finger_count ? digit->radius : 0;
    }
    hand->finger_radius = hand->finger_count > 0 ? sum / (float)hand->finger_count : usual;
}

static void measure_with_fingers(const bore_survey *survey, const bore_figure *figure, bore_hand *hand) {
    const float palm_share = 0.75F; // Of the way to the knuckles: the hollow in which a handle lies.
    vec3 knuckles = mean_knuckle(hand);
    hand->fingerwards = vec3_normalize_or(vec3_sub(knuckles, hand->wrist), hand->fingerwards);
    hand->length = longest_finger_reach(hand);
    find_palm_facing(figure, hand);
    vec3 inside = vec3_lerp(hand->wrist, knuckles, palm_share);
    hand->palm = vec3_along(inside, hand->palm_facing, palm_depth(survey, hand, inside));
    find_pads(survey, hand, knuckles);
}

// A hand that is thicker than an open one is modelled as a fist, and has its palm within.
static void measure_without_fingers(const bore_survey *survey, const bore_figure *figure, bore_hand *hand) {
    const float deepest_palm = 0.18F; // In hand lengths.
    find_palm_facing(figure, hand);
    skin_spread skin = measure_skin(survey, hand);
    if (skin.reach > 0) {
        hand->length = skin.reach;
        hand->palm_facing = quat_rotate(quat_about(hand->fingerwards, angle_to_thinnest(skin)), hand->palm_facing);
    }
    vec3 inside = vec3_along(hand->wrist, hand->fingerwards, hand->length / 2);
    float depth = lane_min(palm_depth(survey, hand, inside), deepest_palm * hand->length);
    hand->palm = vec3_along(inside, hand->palm_facing, depth);
}

bool bore_measure_hand(const bore_survey *survey, const bore_figure *figure, const bore_limb *arm, bore_hand *hand,
                       bore_error *error) {
    (void)error;
    *hand = (bore_hand){
        .joint = limb_last_joint(arm),
        .is_right = arm->is_right,
        .wrist = limb_end(arm, survey->rest),
        .length = HAND_PER_ARM * arm->length,
        .chirality = bore_space_handedness(&figure->space) * (arm->is_right ? 1.0F : -1.0F),
    };
    vec3 elbow = rest_position(survey, arm->lower != BORE_NO_JOINT ? arm->lower : arm->upper);
    hand->fingerwards = vec3_normalize_or(vec3_sub(hand->wrist, elbow), figure->forward);
    if (arm->hand == BORE_NO_JOINT) {
        find_palm_facing(figure, hand);
        hand->palm = hand->wrist;
    } else {
        bore_find_digits(survey, hand);
        if (hand->finger_count > 0) {
            measure_with_fingers(survey, figure, hand);
        } else {
            measure_without_fingers(survey, figure, hand);
        }
    }
    settle_radii(hand);
    bore_fit_flesh(survey, hand);
    return true;
}
