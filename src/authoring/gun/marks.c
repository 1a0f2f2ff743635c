// An empty node marks a point; a node with meshes on it or under it marks a part.
#include "authoring/gun/marks.h"

#include "authoring/gun/profile.h"

static bore_gun_part part_named(bore_words words, bool is_point) {
    if (words & (WORD_MECHANISM | WORD_EFFECT)) {
        return BORE_PART_COUNT;
    }
    if (words & WORD_MUZZLE) {
        return BORE_PART_MUZZLE;
    }
    if ((words & WORD_SIGHT) && (words & (WORD_FRONT | WORD_REAR))) {
        return (words & WORD_FRONT) ? BORE_PART_FRONT_SIGHT : BORE_PART_REAR_SIGHT;
    }
    // A left grip is a place for the left hand, or else one panel of a pistol's grip.
    if ((words & WORD_FOREGRIP) ||
        ((words & WORD_GRIP) && (words & (is_point ? WORD_FRONT | WORD_LEFT : WORD_FRONT)))) {
        return BORE_PART_FOREGRIP;
    }
    if (words & WORD_GRIP) {
        return BORE_PART_GRIP;
    }
    return (words & WORD_STOCK) ? BORE_PART_STOCK : BORE_PART_COUNT;
}

// Leaves in the survey's marks the part that each joint's vertices belong to.
static void assign_parts(const bore_survey *survey) {
    for (int32_t joint = 0; joint < survey->joint_count; joint++) {
        survey->marks[joint] = (int32_t)part_named(survey->joints[joint].words, false);
    }
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        if (mesh->skin_joint_count == 0 && survey->marks[mesh->joint] == BORE_PART_COUNT) {
            survey->marks[mesh->joint] = (int32_t)part_named(bore_words_of(mesh->name), false);
        }
    }
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t joint = survey->order[i], parent = survey->joints[joint].parent;
        if (survey->marks[joint] == BORE_PART_COUNT && parent != BORE_NO_JOINT) {
            survey->marks[joint] = survey->marks[parent];
        }
    }
}

static void find_parts(bore_gun_mark *marks, const bore_survey *survey, const bore_gun_surface *surface) {
    const float largest_share = 0.7F; // Anything larger is the gun itself, with a name such as "ShortStock".
    assign_parts(survey);
    for (int32_t i = 0; i < surface->count; i++) {
        int32_t part = survey->marks[surface->owners[i]];
        if (part != BORE_PART_COUNT) {
            bore_box_add(&marks[part].box, surface->points[i]);
        }
    }
    for (int part = 0; part < BORE_PART_COUNT; part++) {
        if (vec3_length(box_size(&marks[part].box)) > largest_share * vec3_length(box_size(&surface->box))) {
            marks[part].box = (bore_box){0};
        }
    }
}

void bore_gun_marks_find(bore_gun_mark marks[BORE_PART_COUNT], const bore_survey *survey,
                         const bore_gun_surface *surface) {
    const float farthest = 2; // In the gun's own size. A node that is farther off marks nothing on it.
    for (int part = 0; part < BORE_PART_COUNT; part++) {
        marks[part] = (bore_gun_mark){0};
    }
    find_parts(marks, survey, surface);
    bore_matrix from_scene = matrix_inverse(&surface->to_scene);
    for (int32_t joint = 0; joint < survey->joint_count; joint++) {
        const bore_joint_facts *facts = &survey->joints[joint];
        bore_gun_part part = part_named(facts->words, true);
        bool holds_only_flash = facts->vertex_count == 0 && (facts->words_below & WORD_EFFECT);
        if (part == BORE_PART_COUNT || marks[part].is_point || facts->holds_mesh ||
            (facts->vertices_within > 0 && !(part == BORE_PART_MUZZLE && holds_only_flash))) {
            continue;
        }
        vec3 point = matrix_point(&from_scene, rest_position(survey, joint));
        if (surface->count > 0 ? vec3_length(point) < farthest : vec3_is_finite(point)) {
            marks[part] = (bore_gun_mark){{point, point, true}, true};
        }
    }
}
