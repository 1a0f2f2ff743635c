// Sets up gaze: finds the joints of the eyes.
#include "authoring/figure/gaze.h"

#include "base/error.h"

static bool is_under(const bore_survey *survey, int32_t joint, int32_t head) {
    return joint != head && lies_within(survey, joint, head);
}

/// Of the joints that are named as an eye on that side, the one with the most flesh, and of equals the first. An end
/// marker or a pupil hangs from its eye, and so has no more flesh and comes later.
static int32_t eye_by_name(const bore_survey *survey, const bore_figure *figure, int32_t head, float side) {
    const float least_aside = 0.005F; // Of an arm's length. One joint between the eyes is no eyeball, but steers both.
    int32_t best = BORE_NO_JOINT;
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t joint = survey->order[i];
        vec3 offset = vec3_sub(rest_position(survey, joint), rest_position(survey, head));
        bool moves_nothing = survey->joints[head].vertices_within > 0 && survey->joints[joint].vertices_within == 0;
        if (!bore_survey_is_part(survey, joint, WORD_EYE) || !is_under(survey, joint, head) ||
            side * vec3_dot(offset, figure->right) < least_aside * figure->arm_length || moves_nothing) {
            continue;
        }
        if (best == BORE_NO_JOINT || survey->joints[joint].vertices_within > survey->joints[best].vertices_within) {
            best = joint;
        }
    }
    return best;
}

void bore_fill_gaze(const bore_survey *survey, const bore_figure *figure, const bore_body_def *body,
                    bore_gaze_def *gaze) {
    gaze->enabled = body->look_count > 0;
    gaze->eye_count = 0;
    if (!gaze->enabled) {
        return;
    }
    int32_t head = bore_survey_find(survey, &body->look[body->look_count - 1].joint);
    int32_t first = BORE_NO_JOINT;
    for (int i = 0; i < BORE_MAX_EYES; i++) {
        int32_t eye = bore_survey_mapped(survey, i == 0 ? "right" : "left", "Eye");
        if (eye == BORE_NO_JOINT) {
            eye = eye_by_name(survey, figure, head, i == 0 ? 1 : -1);
        }
        if (is_under(survey, eye, head) && !lies_within(survey, eye, first) && !lies_within(survey, first, eye)) {
            gaze->eyes[gaze->eye_count++] = bore_skeleton_reference(survey->skeleton, eye);
            first = eye;
        }
    }
}

static bool fill_gaze_rig(const bore_survey *survey, bore_rig_def *rig, bore_error *error) {
    bore_figure figure;
    if (!bore_find_figure(survey, BORE_NO_JOINT, &figure, error)) {
        return false;
    }
    bore_rig_def found = bore_default_rig_def();
    found.space = figure.space;
    bore_fill_body(survey, &figure, &found.body);
    bore_fill_gaze(survey, &figure, &found.body, &found.gaze);
    if (!found.gaze.enabled) {
        return bore_fail(error, BORE_INVALID, "Set-up found no head. List the neck and the head in a rig's body.look.");
    }
    found.eye = bore_find_eye(survey, &figure, true, vec3_zero(), vec3_zero());
    *rig = found;
    return true;
}

bool bore_setup_gaze(const bore_setup_input *input, bore_rig_def *rig, bore_error *error) {
    if (!input || !input->skeleton || !rig) {
        return bore_fail(error, BORE_INVALID, "Setting up gaze needs an input with a skeleton, and a rig to fill.");
    }
    bore_survey survey;
    bool found = bore_survey_make(&survey, input, error) && fill_gaze_rig(&survey, rig, error);
    bore_survey_release(&survey);
    return found;
}
