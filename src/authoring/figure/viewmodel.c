// Tells first-person arms from a body, and finds the joints that they turn about the eye.
#include "authoring/figure/figure.h"

#include "runtime/pose/space.h"

#include <string.h>

static bool has_skin_within(const bore_survey *survey, int32_t joint) {
    return joint != BORE_NO_JOINT && survey->joints[joint].skinned && survey->joints[joint].vertices_within > 0;
}

bool bore_could_be_head(const bore_survey *survey, const bore_figure *figure, int32_t joint) {
    const float farthest_aside = 0.35F; // In arm lengths, from over the middle of the shoulders.
    if (joint == BORE_NO_JOINT || (survey->input->mesh_count > 0 && survey->joints[joint].vertices_within == 0)) {
        return false;
    }
    vec3 up = bore_axis_vector(survey->input->space.up);
    vec3 offset = vec3_sub(rest_position(survey, joint), bore_limbs_start(&figure->arms, survey->rest));
    return vec3_dot(offset, up) > 0 &&
           (figure->arms.count == 1 || vec3_length(vec3_reject(offset, up)) < farthest_aside * figure->arm_length);
}

// First-person arms are often cut from a whole skeleton, so where there is a skin, it tells what is really there.
bool bore_is_viewmodel(const bore_survey *survey, const bore_figure *figure) {
    const bore_limb *arm = &figure->arms.at[0];
    bool shows_arms = has_skin_within(survey, arm->upper) || has_skin_within(survey, arm->lower) ||
                      has_skin_within(survey, arm->hand);
    for (int32_t i = 0; i < figure->legs.count; i++) {
        if (!shows_arms || survey->joints[figure->legs.at[i].upper].vertices_within > 0) {
            return false;
        }
    }
    if (arm->has_loose_hand) { // No other way of aiming would take the hand along.
        return true;
    }
    if (figure->head != BORE_NO_JOINT) {
        return shows_arms && survey->joints[figure->head].vertices_within == 0;
    }
    return figure->camera != BORE_NO_JOINT || !bore_survey_is_part(survey, figure->chest, WORDS_TRUNK) ||
           ((shows_arms || survey->joints[figure->chest].skinned) && survey->joints[figure->chest].vertex_count == 0);
}

// Marks each joint with the number of its children that carry something, or with MUST_MOVE.
enum {
    MUST_MOVE = BORE_MAX_JOINTS + 1
};

// All that is seen moves, down to a cartridge that waits out of view; but not a floor or a backdrop.
static void mark_rigid_meshes(const bore_survey *survey, const bore_figure *figure) {
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        bore_box box = {0};
        for (int32_t v = 0; mesh->skin_joint_count == 0 && v < mesh->vertex_count; v++) {
            bore_box_add(&box, bore_vertex_position(mesh, v, survey->posed));
        }
        if (box.filled && vec3_distance(box.low, box.high) < LONGEST_GUN * figure->arm_length) {
            survey->marks[mesh->joint] = MUST_MOVE;
        }
    }
}

static void mark_carriers(const bore_survey *survey, const bore_figure *figure, int32_t weapon) {
    int32_t *marks = survey->marks;
    memset(marks, 0, (size_t)survey->joint_count * sizeof *marks);
    for (int32_t i = 0; i < figure->arms.count; i++) {
        marks[figure->arms.at[i].upper] = MUST_MOVE;
    }
    marks[weapon] = MUST_MOVE;
    mark_rigid_meshes(survey, figure);
    for (int32_t i = survey->joint_count - 1; i >= 0; i--) {
        int32_t joint = survey->order[i];
        const bore_joint_facts *facts = &survey->joints[joint];
        if (facts->skinned) {
            marks[joint] = MUST_MOVE;
        }
        if (marks[joint] > 0 && facts->parent != BORE_NO_JOINT) {
            marks[facts->parent]++;
        }
    }
}

// Takes the highest marked joints that `fixed` isn't under. Fails where they are too many, or leave out a mesh.
static bool list_roots(const bore_survey *survey, int32_t weapon, int32_t fixed, bore_viewmodel_def *viewmodel) {
    int32_t last = BORE_NO_JOINT, count = 0;
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t top = survey->order[i];
        if (survey->marks[top] < 2 || lies_within(survey, top, last)) {
            continue;
        }
        if (!lies_within(survey, fixed, top) && count < BORE_MAX_ROOTS) {
            viewmodel->roots[count++] = bore_skeleton_reference(survey->skeleton, top);
            last = top;
        } else if (!lies_within(survey, fixed, top) || top == weapon || survey->joints[top].vertex_count > 0) {
            return false;
        }
    }
    viewmodel->root_count = count;
    return true;
}

void bore_fill_viewmodel(const bore_survey *survey, const bore_figure *figure, int32_t weapon, bore_rig_def *rig) {
    int32_t eye = bore_survey_find(survey, &rig->eye.joint);
    bore_viewmodel_def about_joint = rig->viewmodel, about_point = rig->viewmodel;
    mark_carriers(survey, figure, weapon);
    if (list_roots(survey, weapon, eye, &about_joint)) {
        rig->viewmodel = about_joint;
    } else if (eye != BORE_NO_JOINT && list_roots(survey, weapon, BORE_NO_JOINT, &about_point)) {
        rig->viewmodel = about_point;
        rig->eye = (bore_eye_def){.position = matrix_point(&survey->posed[eye], rig->eye.position)};
    }
    rig->viewmodel.enabled = true; // With too many roots to list, the solver's default stands.
}
