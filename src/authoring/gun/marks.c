// An empty node marks a point; a node with meshes on it or under it marks a part.
#include "authoring/gun/marks.h"

#include "authoring/gun/profile.h"
#include "base/memory.h"

static bool has_word(const char *name, const char *words) {
    return name && bore_words_in_common(name, words, 0) > 0;
}

// A flash hider is part of the barrel.
static bool names_effect(const char *name) {
    bore_words words = bore_words_of(name);
    return (words & WORD_EFFECT) && !(words & WORD_GUN) && !has_word(name, "hider suppressor guard eliminator");
}

bool bore_is_effect(const bore_survey *survey, const bore_mesh *mesh) {
    return names_effect(mesh->name) ||
           (mesh->joint >= 0 && names_effect(bore_skeleton_name(survey->skeleton, mesh->joint)));
}

static bore_gun_part part_named(const char *name, bool is_point) {
    static const struct {
        bore_gun_part part;
        const char *words;
    } lesser_parts[] = {
        {BORE_PART_TRIGGER, "trigger"},
        {BORE_PART_OPTIC, "scope optic optics acog holo holographic reflex reddot collimator eyepiece ocular"},
        {BORE_PART_MAGAZINE, "mag magazine clip"},
        {BORE_PART_BIPOD, "bipod tripod"},
        {BORE_PART_CARTRIDGE, "bullet bullets cartridge casing shell shells grenade projectile"},
        {BORE_PART_BARREL, "barrel barrels silencer suppressor"},
    };
    bore_words words = bore_words_of(name);
    if (!(words & (WORD_MECHANISM | WORD_EFFECT))) {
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
        if (words & (WORD_GRIP | WORD_STOCK)) {
            return (words & WORD_GRIP) ? BORE_PART_GRIP : BORE_PART_STOCK;
        }
    }
    for (size_t i = 0; !is_point && i < BORE_COUNT_OF(lesser_parts); i++) {
        bool only_holds_it = lesser_parts[i].part == BORE_PART_OPTIC && has_word(name, "mount rail riser");
        if (!only_holds_it && has_word(name, lesser_parts[i].words)) {
            return lesser_parts[i].part;
        }
    }
    return BORE_PART_COUNT;
}

void bore_mark_gun_parts(const bore_survey *survey) {
    for (int32_t joint = 0; joint < survey->joint_count; joint++) {
        survey->marks[joint] = (int32_t)part_named(bore_skeleton_name(survey->skeleton, joint), false);
    }
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        if (mesh->skin_joint_count == 0 && survey->marks[mesh->joint] == BORE_PART_COUNT) {
            survey->marks[mesh->joint] = (int32_t)part_named(mesh->name, false);
        }
    }
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t joint = survey->order[i], parent = survey->joints[joint].parent;
        if (survey->marks[joint] == BORE_PART_COUNT && parent != BORE_NO_JOINT) {
            survey->marks[joint] = survey->marks[parent];
        }
    }
}

static void bound_parts(const bore_gun_mesh *mesh, bore_box boxes[BORE_PART_COUNT + 1]) {
    for (int32_t t = 0; t < mesh->count; t++) {
        for (int i = 0; i < 3; i++) {
            bore_box_add(&boxes[mesh->triangles[t].part], mesh->triangles[t].corners[i]);
        }
    }
}

void bore_unmark_whole_gun(bore_gun_mesh *mesh) {
    const float largest_share = 0.7F;
    bore_box whole = bore_gun_mesh_bounds(mesh), boxes[BORE_PART_COUNT + 1] = {0};
    bound_parts(mesh, boxes);
    for (bore_gun_triangle *triangle = mesh->triangles; triangle < mesh->triangles + mesh->count; triangle++) {
        if (vec3_length(box_size(&boxes[triangle->part])) > largest_share * vec3_length(box_size(&whole))) {
            triangle->part = BORE_PART_COUNT;
        }
    }
}

void bore_gun_marks_of_parts(bore_gun_mark marks[BORE_PART_COUNT], const bore_gun_surface *surface) {
    bore_box boxes[BORE_PART_COUNT + 1] = {0};
    bound_parts(&surface->mesh, boxes);
    for (int part = 0; part < BORE_PART_COUNT; part++) {
        marks[part] = (bore_gun_mark){boxes[part], false};
    }
}

void bore_gun_marks_find(bore_gun_mark marks[BORE_PART_COUNT], const bore_survey *survey,
                         const bore_gun_surface *surface) {
    const float farthest = 2; // In the gun's own size. A node that is farther off marks nothing on it.
    bore_gun_marks_of_parts(marks, surface);
    bore_matrix from_scene = matrix_inverse(&surface->to_scene);
    for (int32_t joint = 0; joint < survey->joint_count; joint++) {
        const bore_joint_facts *facts = &survey->joints[joint];
        bore_gun_part part = part_named(bore_skeleton_name(survey->skeleton, joint), true);
        bool holds_only_flash = facts->vertex_count == 0 && (facts->words_below & WORD_EFFECT);
        if (part == BORE_PART_COUNT || marks[part].is_point || facts->holds_mesh || facts->is_passed_over ||
            (facts->vertices_within > 0 && !(part == BORE_PART_MUZZLE && holds_only_flash))) {
            continue;
        }
        vec3 point = matrix_point(&from_scene, rest_position(survey, joint));
        if (surface->count > 0 ? vec3_length(point) < farthest : vec3_is_finite(point)) {
            marks[part] = (bore_gun_mark){{point, point, true}, true};
        }
    }
}
