// Chooses the clip, and the moment of it, that show a weapon raised.
#include "authoring/figure/figure.h"

enum {
    MOMENTS = 33,
};

typedef struct moment {
    float raised;              // How far ahead the hands are, in arm lengths.
    vec3 hands[BORE_MAX_ARMS]; // A point just past each, so that a turn of the wrist counts as a move.
    float astray;              // How far the bore is from pointing ahead.
} moment;

static double time_of(const bore_survey *survey, int index) {
    return bore_clip_duration_s(survey->input->clip) * index / (MOMENTS - 1);
}

static moment measure(const bore_survey *survey, const bore_figure *figure) {
    moment now = {.raised = -1};
    for (int32_t i = 0; i < figure->arms.count; i++) {
        const bore_limb *arm = &figure->arms.at[i];
        const bore_matrix *hand = &survey->posed[limb_last_joint(arm)];
        vec3 end = limb_end(arm, survey->posed), held = vec3_sub(end, survey->posed[arm->upper].origin);
        now.raised = lane_max(now.raised, vec3_dot(held, figure->forward) / arm->length);
        now.hands[i] = vec3_along(end, vec3_normalize(matrix_vector(hand, (vec3){1, 1, 1})), 0.5F * arm->length);
    }
    return now;
}

static float difference(const moment *a, const moment *b) {
    float sum = 0;
    for (int i = 0; i < BORE_MAX_ARMS; i++) {
        sum += vec3_distance(a->hands[i], b->hands[i]);
    }
    return sum;
}

// Of the moments with a hand about as far ahead as it gets, takes the best aimed, or with no bore to go by the most
// typical. Either passes over a recoil.
double bore_choose_preview(bore_survey *survey, const bore_figure *figure, int32_t joint, vec3 bore) {
    const float nearly_raised = 0.15F;
    if (!survey->input->clip) {
        return 0;
    }
    bore_matrix to_local = joint != BORE_NO_JOINT ? matrix_inverse(&survey->posed[joint]) : matrix_identity();
    vec3 local_bore = matrix_vector(&to_local, bore);
    moment moments[MOMENTS];
    float raised_from = -2;
    for (int i = 0; i < MOMENTS; i++) {
        bore_survey_pose_at(survey, time_of(survey, i));
        moments[i] = measure(survey, figure);
        if (joint != BORE_NO_JOINT) {
            moments[i].astray =
                vec3_distance(vec3_normalize(matrix_vector(&survey->posed[joint], local_bore)), figure->forward);
        }
        raised_from = lane_max(raised_from, moments[i].raised - nearly_raised);
    }
    int best = -1;
    float least = 0;
    for (int i = 0; i < MOMENTS; i++) {
        float sum = moments[i].astray;
        for (int other = 0; joint == BORE_NO_JOINT && other < MOMENTS; other++) {
            sum += moments[other].raised >= raised_from ? difference(&moments[i], &moments[other]) : 0;
        }
        if (moments[i].raised >= raised_from && (best < 0 || sum < least)) {
            least = sum, best = i;
        }
    }
    double time_s = time_of(survey, best < 0 ? 0 : best);
    bore_survey_pose_at(survey, time_s);
    return time_s;
}
