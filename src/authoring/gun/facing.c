// Each of the 24 ways in which a gun can lie along its axes is scored by how like an upright gun it then looks.
#include "authoring/gun/facing.h"

#include "authoring/gun/attach_settings.h"
#include "authoring/gun/grips.h"
#include "base/error.h"

enum {
    WAYS = 6, // Directions along the axes, in the order of bore_axis_hint.
    ANY_WAY = -1,
};

static const vec3 DIRECTIONS[WAYS] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

// A way that leads by less than this is a guess.
static const float LEAST_LEAD = 0.15F;

static const char GIVE_BOTH[] = "give attach.forward and attach.up, the ways that its barrel and its top point in its "
                                "own file: for example attach.forward=-z and attach.up=+y.";

typedef struct evidence {
    const bore_gun_surface *surface;
    bore_gun_profile *profile;
    bore_gun_mark marks[BORE_PART_COUNT];
    float lopsidedness[3]; // Across each axis.
    int forward, up;       // What the settings say, or ANY_WAY.
} evidence;

typedef struct facing {
    int forward, up;
    float score;
} facing;

static bore_matrix frame_of(int forward, int up) {
    return (bore_matrix){
        vec3_cross(DIRECTIONS[up], DIRECTIONS[forward]), DIRECTIONS[up], DIRECTIONS[forward], {0, 0, 0}};
}

// The gun's axis nearest to a direction in the scene, other than the axis of the way `taken`.
static int way_of(const bore_gun_surface *surface, bore_axis_hint hint, int taken) {
    int best = ANY_WAY;
    float most = 0;
    for (int way = 0; hint != BORE_HINT_AUTO && way < WAYS; way++) {
        float along = vec3_dot(matrix_vector(&surface->to_scene, DIRECTIONS[way]), DIRECTIONS[hint - 1]);
        if ((taken == ANY_WAY || way / 2 != taken / 2) && (best == ANY_WAY || along > most)) {
            best = way, most = along;
        }
    }
    return best;
}

// How far the middles of the cells stray from one plane, as a share of their width: 0 where the two sides are alike.
static float lopsidedness_of(const bore_gun_profile *profile) {

    float stray = 0, widths = 0;
    for (int i = 0; i < profile->row_count * profile->column_count; i++) {
        const bore_box *box = &profile->cells[i / profile->column_count][i % profile->column_count].box;
        if (box->filled) {
            stray += lane_abs(box_centre(box).x - profile->centre.x), widths += box_size(box).x + profile->cell_size;
        }
    }
    return stray / widths;
}

static float contrast(float a, float b) {
    return a + b > 0 ? (a - b) / (a + b) : 0;
}

// The muzzle is the thinner end, but a crossbow's limbs are in its front half.
static float pointedness(const bore_gun_profile *profile) {
    const float end_share = 0.1F, tip_share = 0.03F, worth_of_limbs = 3;
    if (profile->has_limbs) {
        bore_box back = bore_profile_stretch(profile, 0, 0.35F), front = bore_profile_stretch(profile, 0.65F, 1);
        return worth_of_limbs * contrast(box_size(&front).x, box_size(&back).x);
    }
    bore_box back = bore_profile_stretch(profile, 0, end_share),
             front = bore_profile_stretch(profile, 1 - end_share, 1);
    bore_box tip = bore_profile_stretch(profile, 1 - tip_share, 1), butt = bore_profile_stretch(profile, 0, tip_share);
    return (contrast(box_size(&back).y, box_size(&front).y) + contrast(box_size(&butt).y, box_size(&tip).y)) / 2;
}

// Most of a gun hangs under its bore, and its back end does too.
static float droop(const bore_gun_profile *profile) {
    const float back_share = 0.15F;
    bore_box back = bore_profile_stretch(profile, 0, back_share);
    return (2 * profile->tip.y - profile->centre.y - box_centre(&back).y) / profile->height;
}

// How much of a stretch has a slanting centre line, from 0 to 1. A step, as at a sight, counts for little.
static float slant(const bore_gun_profile *profile, int first, int count) {
    const float full_slope = 0.15F;
    float sum = 0;
    for (int i = first; i < first + count; i++) {
        float rise = box_centre(&profile->columns[i + 1]).y - box_centre(&profile->columns[i]).y;
        sum += lane_saturate(lane_abs(rise) / (full_slope * profile->cell_size));
    }
    return count > 0 ? sum / (float)count : 0;
}

// A barrel is level, where a stock or a grip slants. A crossbow's stirrup slants too.
static float levelness(const bore_gun_profile *profile) {
    int count = (profile->column_count - 3) / 4;
    return profile->has_limbs ? 0 : slant(profile, 1, count) - slant(profile, profile->column_count - 2 - count, count);
}

// The share of the front fifth that is holes. A wire stock has a large one, and a barrel none.
static float hollowness(const bore_gun_profile *profile) {
    float holes = 0, all = 0;
    for (int row = 0; row < profile->row_count; row++) {
        for (int column = profile->column_count * 4 / 5; column < profile->column_count; column++) {
            holes += cell_is_enclosed(&profile->cells[row][column]) ? 1 : 0;
            all += profile->cells[row][column].is_outside ? 0 : 1;
        }
    }
    return all > 0 ? holes / all : 0;
}

// Named nodes count for more than any look: each is expected toward one end, or toward the top or the bottom.
static float agreement_with_marks(const evidence *known, const bore_matrix *frame) {
    static const vec3 expected[BORE_PART_COUNT] = {
        [BORE_PART_MUZZLE] = {0, 0, 8}, [BORE_PART_FRONT_SIGHT] = {0, 3, 4}, [BORE_PART_REAR_SIGHT] = {0, 3, 0},
        [BORE_PART_STOCK] = {0, 0, -6}, [BORE_PART_GRIP] = {0, -3, -2},      [BORE_PART_FOREGRIP] = {0, 0, 2},
    };
    const bore_gun_profile *profile = known->profile;
    float sum = 0;
    for (int part = 0; part < BORE_PART_COUNT; part++) {
        bore_box mark = box_in_frame(&known->marks[part].box, frame);
        vec3 offset = vec3_sub(box_centre(&mark), box_centre(&profile->box));
        if (mark.filled) {
            sum += expected[part].y * lane_clamp(offset.y / profile->height, -0.5F, 0.5F) +
                   expected[part].z * offset.z / lane_max(profile->length, profile->height);
        }
    }
    return sum;
}

// A gun's two sides are alike, and it is longer than it is tall or, but for a crossbow, wide.
static float build_score(const evidence *known, int forward, int up) {
    const float worth_of_symmetry = 12, worth_of_length = 4;
    vec3 size = box_size(&known->surface->box);
    float length = lane_abs(vec3_dot(size, DIRECTIONS[forward])), height = lane_abs(vec3_dot(size, DIRECTIONS[up]));
    return worth_of_length * lane_min(contrast(length, height), 0.1F) -
           worth_of_symmetry * known->lopsidedness[3 - forward / 2 - up / 2];
}

static float look_score(const evidence *known, int forward, int up) {
    const float worth_of_grip = 3, worth_of_holes = 5, worth_of_droop = 0.7F;
    bore_matrix frame = frame_of(forward, up);
    bore_profile_draw(known->profile, known->surface, &frame);
    const bore_gun_profile *profile = known->profile;
    return worth_of_grip * bore_pistol_grip_merit(profile) + pointedness(profile) + levelness(profile) +
           worth_of_droop * droop(profile) - worth_of_holes * hollowness(profile) + agreement_with_marks(known, &frame);
}

// The ways that the settings allow and that are worth a look, with their scores. Returns how many.
static int score_facings(evidence *known, facing *facings) {
    const float hopeless_lag = 1;
    for (int axis = 0; axis < 3; axis++) {
        bore_matrix frame = frame_of(2 * ((axis + 1) % 3), 2 * ((axis + 2) % 3));
        bore_profile_draw(known->profile, known->surface, &frame);
        known->lopsidedness[axis] = lopsidedness_of(known->profile);
    }
    int count = 0, kept = 0;
    float most = 0;
    for (int i = 0; i < WAYS * WAYS; i++) {
        int forward = i / WAYS, up = i % WAYS;
        if (forward / 2 == up / 2 || (known->forward != ANY_WAY && forward != known->forward) ||
            (known->up != ANY_WAY && up != known->up)) {
            continue;
        }
        facings[count] = (facing){forward, up, build_score(known, forward, up)};
        most = count == 0 ? facings[0].score : lane_max(most, facings[count].score);
        count++;
    }
    for (int i = 0; i < count; i++) {
        facing way = facings[i];
        if (way.score >= most - hopeless_lag) {
            facings[kept++] = (facing){way.forward, way.up, way.score + look_score(known, way.forward, way.up)};
        }
    }
    return kept;
}

static bool is_character(const bore_survey *survey) {
    const int32_t fewest_parts = 4; // A gun may have a "hammer head", or a crossbow two "arms".
    int32_t parts = 0;
    for (int32_t joint = 0; joint < survey->joint_count; joint++) {
        const bore_joint_facts *facts = &survey->joints[joint];
        parts += facts->vertices_within > 0 &&
                 bore_survey_is_part(survey, joint, WORDS_ARM | WORDS_TRUNK | WORD_LEG | WORD_FOOT);
    }
    return parts >= fewest_parts;
}

// A figure with its arms out is much like a crossbow, but it has two legs where that has one stock.
static bool has_legs(const evidence *known, const bore_matrix *frame) {
    const float shin_from = 0.08F, shin_to = 0.2F, gap_share = 0.1F;
    const bore_gun_profile *profile = known->profile;
    bore_box shins = bore_profile_stretch(profile, shin_from, shin_to);
    for (int32_t i = 0; i < known->surface->count; i++) {
        vec3 point = known->surface->points[i];
        float share = profile_share(profile, vec3_dot(point, frame->z));
        if (share > shin_from && share < shin_to &&
            lane_abs(vec3_dot(point, frame->x) - box_centre(&shins).x) <= gap_share * box_size(&shins).x / 2) {
            return false;
        }
    }
    return true;
}

static bool has_gun_build(const evidence *known, const bore_matrix *frame) {
    const float widest_share = 0.45F, tallest_share = 0.7F; // Only a grip makes a gun taller than that.
    const bore_gun_profile *profile = known->profile;
    bore_profile_draw(known->profile, known->surface, frame);
    if (profile->height > tallest_share * profile->length && bore_pistol_grip_merit(profile) == 0) {
        return false;
    }
    return profile->mean_width < widest_share * profile->length && !(profile->has_limbs && has_legs(known, frame));
}

// The setting that would make the gun's `way` its direction.
static const char *word_for(const evidence *known, int way) {
    int hint = 1;
    while (hint < WAYS && way_of(known->surface, (bore_axis_hint)hint, ANY_WAY) != way) {
        hint++;
    }
    return bore_axis_hint_words[hint];
}

static bool check_lead(const evidence *known, const facing *facings, int count, facing best, bore_error *error) {
    bool doubts_forward = false, doubts_up = false;
    for (int i = 0; i < count; i++) {
        bool is_close = facings[i].score > best.score - LEAST_LEAD;
        doubts_forward |= is_close && facings[i].forward != best.forward;
        doubts_up |= is_close && facings[i].up != best.up;
    }
    if (doubts_forward && doubts_up) {
        return bore_fail(error, BORE_AMBIGUOUS,
                         "The model's shape doesn't show which way it points. If it is a gun, %s", GIVE_BOTH);
    }
    if (doubts_forward) {
        return bore_fail(error, BORE_AMBIGUOUS,
                         "The gun's shape doesn't show which end is the muzzle. Give attach.forward, the way that its "
                         "barrel points in its own file: for example attach.forward=%s.",
                         word_for(known, best.forward));
    }
    if (doubts_up) {
        return bore_fail(error, BORE_AMBIGUOUS,
                         "The gun's shape doesn't show which side is its top. Give attach.up, the way that its top "
                         "points in its own file: for example attach.up=%s.",
                         word_for(known, best.up));
    }
    return true;
}

bool bore_find_gun_facing(bore_matrix *frame, const bore_survey *survey, const bore_gun_surface *surface,
                          const bore_attach_def *attach, bore_gun_profile *profile, bore_error *error) {
    evidence known = {.surface = surface, .profile = profile, .forward = way_of(surface, attach->forward, ANY_WAY)};
    known.up = way_of(surface, attach->up, known.forward);
    if (known.forward != ANY_WAY && known.up != ANY_WAY) {
        *frame = frame_of(known.forward, known.up);
        return true;
    }
    if (surface->count == 0) {
        return bore_fail(error, BORE_INVALID,
                         "The gun's file has no mesh that can be read; Draco meshes can't be. Export it with a plain "
                         "mesh, or %s",
                         GIVE_BOTH);
    }
    if (is_character(survey)) {
        return bore_fail(error, BORE_INVALID, "The model to attach is a character. Attach a gun instead, or %s",
                         GIVE_BOTH);
    }
    bore_gun_marks_find(known.marks, survey, surface);
    facing facings[WAYS * WAYS] = {0};
    int count = score_facings(&known, facings);
    facing best = facings[0];
    for (int i = 1; i < count; i++) {
        best = facings[i].score > best.score ? facings[i] : best;
    }
    *frame = frame_of(best.forward, best.up);
    bool is_vouched_for = known.forward != ANY_WAY || known.marks[BORE_PART_MUZZLE].box.filled;
    if (!is_vouched_for && !has_gun_build(&known, frame)) {
        return bore_fail(error, BORE_INVALID, "The model to attach isn't shaped like a gun. If it is one, %s",
                         GIVE_BOTH);
    }
    return check_lead(&known, facings, count, best, error);
}
