// Checks set-up's input, and measures its joints and vertices.
#include "authoring/figure/survey.h"

#include "authoring/figure/shown.h"
#include "base/error.h"
#include "base/memory.h"
#include "runtime/anim/clip_fit.h"
#include "runtime/pose/space.h"

#include <string.h>

static bool is_joint(const bore_survey *survey, int32_t joint) {
    return joint >= 0 && joint < survey->joint_count;
}

static const char *skin_fault(const bore_survey *survey, const bore_mesh *mesh) {
    if (!mesh->skin_joints || !mesh->inverse_binds ||
        (mesh->vertex_count > 0 && (!mesh->influences || !mesh->weights))) {
        return "has a skin, so it needs skin_joints, inverse_binds, influences and weights";
    }
    for (int32_t i = 0; i < mesh->skin_joint_count; i++) {
        if (!is_joint(survey, mesh->skin_joints[i])) {
            return "has a skin joint that isn't in the skeleton";
        }
    }
    for (size_t i = 0; i < (size_t)mesh->vertex_count * BORE_MESH_INFLUENCES; i++) {
        if (mesh->influences[i] >= mesh->skin_joint_count && mesh->weights[i] != 0) {
            return "has an influence past the end of skin_joints";
        }
    }
    return NULL;
}

static const char *mesh_fault(const bore_survey *survey, const bore_mesh *mesh) {
    if (mesh->vertex_count < 0 || mesh->triangle_count < 0 || mesh->skin_joint_count < 0) {
        return "has a negative count";
    }
    if ((mesh->vertex_count > 0 && !mesh->positions) || (mesh->triangle_count > 0 && !mesh->indices)) {
        return "lacks the positions or indices that its counts promise";
    }
    if (!is_joint(survey, mesh->joint) && (mesh->skin_joint_count == 0 || mesh->joint != BORE_NO_JOINT)) {
        return "is held by a joint that isn't in the skeleton";
    }
    for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++) {
        if (mesh->indices[i] >= (uint32_t)mesh->vertex_count) {
            return "has an index past the end of its positions";
        }
    }
    return mesh->skin_joint_count > 0 ? skin_fault(survey, mesh) : NULL;
}

static bool check_hidden(const bore_survey *survey, int64_t *vertex_count, bore_error *error) {
    const bore_setup_input *input = survey->input;
    if (input->hidden_mesh_count < 0 || (input->hidden_mesh_count > 0 && !input->hidden_meshes) ||
        input->hidden_joint_count < 0 || (input->hidden_joint_count > 0 && !input->hidden_joints)) {
        return bore_fail(error, BORE_INVALID, "hidden_meshes and hidden_joints must point to as many as their counts.");
    }
    for (int32_t i = 0; i < input->hidden_joint_count; i++) {
        if (!is_joint(survey, input->hidden_joints[i])) {
            return bore_fail(error, BORE_INVALID, "hidden_joints[%d] isn't in the skeleton.", i);
        }
    }
    for (int32_t i = 0; i < input->hidden_mesh_count; i++) {
        const char *fault = mesh_fault(survey, &input->hidden_meshes[i]);
        if (fault) {
            return bore_fail(error, BORE_INVALID, "hidden_meshes[%d] %s.", i, fault);
        }
        *vertex_count += input->hidden_meshes[i].vertex_count;
    }
    return true;
}

static bool check_arrays(const bore_survey *survey, bore_error *error) {
    const bore_setup_input *input = survey->input;
    if (input->mesh_count < 0 || (input->mesh_count > 0 && !input->meshes)) {
        return bore_fail(error, BORE_INVALID, "meshes must point to mesh_count meshes.");
    }
    if (input->humanoid_count < 0 || (input->humanoid_count > 0 && !input->humanoid)) {
        return bore_fail(error, BORE_INVALID, "humanoid must point to humanoid_count entries.");
    }
    int64_t vertex_count = 0;
    if (!check_hidden(survey, &vertex_count, error)) {
        return false;
    }
    for (int32_t i = 0; i < input->mesh_count; i++) {
        const char *fault = mesh_fault(survey, &input->meshes[i]);
        if (fault) {
            return bore_fail(error, BORE_INVALID, "meshes[%d] %s.", i, fault);
        }
        vertex_count += input->meshes[i].vertex_count;
    }
    if (vertex_count > INT32_MAX / 2) {
        return bore_fail(error, BORE_TOO_LARGE, "Set-up reads at most %d vertices; pass fewer meshes.", INT32_MAX / 2);
    }
    for (int32_t i = 0; i < input->humanoid_count; i++) {
        if (!input->humanoid[i].role || !is_joint(survey, input->humanoid[i].joint)) {
            return bore_fail(error, BORE_INVALID, "humanoid[%d] needs a role, and a joint of the skeleton.", i);
        }
    }
    return true;
}

// The index into the skin of the vertex's heaviest influence.
static int32_t main_influence(const bore_mesh *mesh, int32_t vertex) {
    size_t first = (size_t)vertex * BORE_MESH_INFLUENCES, best = first;
    for (size_t i = first + 1; i < first + BORE_MESH_INFLUENCES; i++) {
        if (mesh->weights[i] > mesh->weights[best]) {
            best = i;
        }
    }
    return mesh->influences[best] < mesh->skin_joint_count ? mesh->influences[best] : 0;
}

int32_t bore_vertex_owner(const bore_mesh *mesh, int32_t vertex) {
    return mesh->skin_joint_count > 0 ? mesh->skin_joints[main_influence(mesh, vertex)] : mesh->joint;
}

bore_matrix bore_vertex_to_owner(const bore_mesh *mesh, int32_t vertex) {
    return mesh->skin_joint_count > 0 ? mesh->inverse_binds[main_influence(mesh, vertex)] : matrix_identity();
}

vec3 bore_vertex_position(const bore_mesh *mesh, int32_t vertex, const bore_matrix *matrices) {
    bore_matrix to_owner = bore_vertex_to_owner(mesh, vertex);
    return matrix_point(&matrices[bore_vertex_owner(mesh, vertex)], matrix_point(&to_owner, mesh->positions[vertex]));
}

bore_box bore_survey_bounds(const bore_survey *survey, int32_t joint, const bore_matrix *frame) {
    bore_matrix to_frame = matrix_inverse(frame);
    bore_box box = {0};
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            if (bore_vertex_owner(mesh, v) == joint) {
                bore_box_add(&box, matrix_point(&to_frame, bore_vertex_position(mesh, v, survey->rest)));
            }
        }
    }
    return box;
}

// A word that nearly every joint has is the character's or the exporter's, and says nothing about any of them.
static void drop_shared_words(bore_survey *survey) {
    const int32_t fewest_joints = 6;
    static const bore_words suspects[] = {WORD_CONTROL, WORD_EXTRA, WORD_SOCKET, WORD_ROOT, WORD_CAMERA,
                                          WORD_GUN,     WORD_BOW,   WORD_WEAPON, WORD_MELEE};
    for (size_t i = 0; i < BORE_COUNT_OF(suspects); i++) {
        int32_t parts = 0, with_word = 0;
        for (int32_t joint = 0; joint < survey->joint_count; joint++) {
            bore_words words = survey->joints[joint].words;
            bool is_part = (words & (WORDS_ARM | WORDS_TRUNK | WORD_LEG)) && !survey->joints[joint].holds_mesh;
            parts += is_part;
            with_word += is_part && (words & suspects[i]);
        }
        for (int32_t joint = 0; parts >= fewest_joints && with_word == parts && joint < survey->joint_count; joint++) {
            survey->joints[joint].words &= ~suspects[i];
        }
    }
}

static void read_meshes(bore_survey *survey) {
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        for (int32_t i = 0; i < mesh->skin_joint_count; i++) {
            survey->joints[mesh->skin_joints[i]].skinned = true;
        }
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            survey->joints[bore_vertex_owner(mesh, v)].vertex_count++;
        }
    }
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        if (mesh->joint == BORE_NO_JOINT || survey->joints[mesh->joint].skinned) {
            continue;
        }
        bore_joint_facts *holder = &survey->joints[mesh->joint];
        holder->holds_mesh = mesh->skin_joint_count > 0;
        if (!(holder->words & (WORDS_ARM | WORDS_TRUNK | WORD_FINGER))) {
            holder->words |= bore_words_of(mesh->name) & (WORDS_WEAPON | WORD_ONE_HANDED | WORD_TWO_HANDED);
        }
    }
}

static void read_names(bore_survey *survey) {
    for (int32_t joint = 0; joint < survey->joint_count; joint++) {
        bore_words words = bore_words_of(bore_skeleton_name(survey->skeleton, joint));
        if ((words & WORD_HIPS) && (words & WORDS_SIDE)) { // A hip with a side is the top of a leg.
            words ^= WORD_HIPS;
        }
        if (survey->marks[joint]) { // It is passed over, and so is no gun and marks nothing on one.
            words &= ~(WORDS_WEAPON | WORD_SIGHT | WORD_GRIP | WORD_FOREGRIP | WORD_STOCK);
        }
        survey->joints[joint] = (bore_joint_facts){
            .words = words,
            .parent = bore_skeleton_parent(survey->skeleton, joint),
            .first_child = BORE_NO_JOINT,
            .main_child = BORE_NO_JOINT,
            .tip = joint,
            .is_passed_over = survey->marks[joint],
        };
    }
    read_meshes(survey);
    drop_shared_words(survey);
    for (int32_t i = 0; i < survey->input->humanoid_count; i++) {
        survey->joints[survey->input->humanoid[i].joint].words = bore_words_of(survey->input->humanoid[i].role);
    }
}

// An optimiser such as gltfpack moves a node's skinned meshes to nameless children, and leaves the name behind. That
// node is then still only there for its meshes, and still says what they are.
static void pass_name_to_meshes(bore_survey *survey, bore_joint_facts *facts) {
    bool only_wraps = facts->first_child != BORE_NO_JOINT && !facts->skinned && facts->vertex_count == 0;
    for (int32_t child = facts->first_child; only_wraps && child >= 0; child = survey->joints[child].next_sibling) {
        only_wraps = survey->joints[child].holds_mesh && !bore_skeleton_name(survey->skeleton, child)[0];
    }
    for (int32_t child = facts->first_child; only_wraps && child >= 0; child = survey->joints[child].next_sibling) {
        survey->joints[child].words |= facts->words;
    }
    facts->holds_mesh = facts->holds_mesh || only_wraps;
}

// Children before parents, so that each joint is complete when its parent takes it in.
static void link_joints(bore_survey *survey) {
    survey->first_root = BORE_NO_JOINT;
    for (int32_t i = survey->joint_count - 1; i >= 0; i--) {
        int32_t joint = survey->order[i];
        bore_joint_facts *facts = &survey->joints[joint];
        facts->vertices_within += facts->vertex_count;
        facts->holds_mesh = facts->holds_mesh && facts->first_child == BORE_NO_JOINT;
        pass_name_to_meshes(survey, facts);
        int32_t *first = facts->parent < 0 ? &survey->first_root : &survey->joints[facts->parent].first_child;
        facts->next_sibling = *first;
        *first = joint;
        if (facts->parent < 0 || facts->holds_mesh) {
            continue;
        }
        bore_joint_facts *parent = &survey->joints[facts->parent];
        parent->words_below |= facts->words | facts->words_below;
        parent->vertices_within += facts->vertices_within;
        float reach = facts->reach + rest_distance(survey, joint, facts->parent);
        bool is_prop = (facts->words & (WORDS_WEAPON | WORD_SOCKET)) ||
                       (parent->skinned && !facts->skinned && facts->vertex_count > 0);
        if (!is_prop && reach >= parent->reach) {
            parent->reach = reach;
            parent->main_child = joint;
            parent->tip = facts->tip;
        }
    }
}

bool bore_survey_make(bore_survey *survey, const bore_setup_input *input, bore_error *error) {
    *survey = (bore_survey){.input = input, .skeleton = input->skeleton};
    survey->joint_count = bore_skeleton_joint_count(input->skeleton);
    survey->order = bore_skeleton_order(input->skeleton);
    if (!bore_space_check(&input->space, error) || !check_arrays(survey, error) ||
        !bore_clip_check_fit(input->clip, survey->joint_count, error)) {
        return false;
    }
    size_t count = (size_t)survey->joint_count;
    survey->joints = bore_allocate(&input->allocator, count, sizeof *survey->joints, error);
    survey->marks = bore_allocate(&input->allocator, count, sizeof *survey->marks, error);
    survey->pose = bore_allocate(&input->allocator, count, sizeof *survey->pose, error);
    survey->rest = bore_allocate(&input->allocator, 2 * count, sizeof *survey->rest, error);
    if (!survey->joints || !survey->marks || !survey->pose || !survey->rest || !bore_survey_keep_shown(survey, error)) {
        return false;
    }
    survey->posed = survey->rest + count;
    bore_skeleton_to_model(input->skeleton, bore_skeleton_rest_pose(input->skeleton), survey->rest);
    read_names(survey);
    link_joints(survey);
    bore_survey_pose_at(survey, input->clip ? bore_clip_duration_s(input->clip) / 2 : 0);
    for (size_t joint = 0; joint < count; joint++) {
        const bore_matrix *posed = &survey->posed[joint];
        if (!vec3_is_finite(matrix_point(posed, (vec3){1, 1, 1}))) {
            return bore_fail(error, BORE_INVALID, "Joint \"%s\" isn't finite in the preview pose; check its transform.",
                             bore_skeleton_reference(input->skeleton, (int32_t)joint).name);
        }
    }
    return true;
}

void bore_survey_release(bore_survey *survey) {
    const bore_allocator own = survey->input->allocator, *allocator = &own; // The input may be about to go.
    bore_release(allocator, survey->joints);
    bore_release(allocator, survey->marks);
    bore_release(allocator, survey->pose);
    bore_release(allocator, survey->rest);
    bore_release(allocator, survey->shown);
}

void bore_survey_pose_at(bore_survey *survey, double time_s) {
    const bore_setup_input *input = survey->input;
    const bore_transform *start =
        input->preview_pose && !input->clip ? input->preview_pose : bore_skeleton_rest_pose(input->skeleton);
    memcpy(survey->pose, start, (size_t)survey->joint_count * sizeof *start);
    if (input->clip) {
        bore_clip_sample(input->clip, time_s, survey->pose);
    }
    bore_skeleton_to_model(input->skeleton, survey->pose, survey->posed);
}

int32_t bore_survey_find(const bore_survey *survey, const bore_joint *joint) {
    return joint->name[0] ? bore_skeleton_find(survey->skeleton, joint->name, NULL) : BORE_NO_JOINT;
}

int32_t bore_survey_mapped(const bore_survey *survey, const char *side, const char *role) {
    char wanted[BORE_NAME_SIZE];
    bore_format(wanted, sizeof wanted, "%s%s", side, role);
    for (int32_t i = 0; i < survey->input->humanoid_count; i++) {
        if (bore_same_folded(survey->input->humanoid[i].role, wanted)) {
            return survey->input->humanoid[i].joint;
        }
    }
    return BORE_NO_JOINT;
}

int32_t bore_survey_common_ancestor(const bore_survey *survey, int32_t a, int32_t b) {
    while (a != BORE_NO_JOINT && !lies_within(survey, b, a)) {
        a = survey->joints[a].parent;
    }
    return a;
}

bool bore_survey_is_part(const bore_survey *survey, int32_t joint, bore_words parts) {
    const bore_words not_the_part = WORD_CONTROL | WORD_TWIST | WORD_EXTRA | WORD_SOCKET | WORD_FINGER | WORD_AIM;
    if (joint == BORE_NO_JOINT || survey->joints[joint].holds_mesh) {
        return false;
    }
    bore_words words = survey->joints[joint].words;
    return (words & parts) && !(words & not_the_part);
}
