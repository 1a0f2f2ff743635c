// Tells whether a rig was made for this character. Joint names alone don't say: every Mixamo character has the same.
#include "authoring/fit/fit.h"
#include "base/error.h"

static bore_bone_def measure_bone(const bore_survey *survey, int32_t joint) {
    int32_t parent = survey->joints[joint].parent;
    vec3 start = rest_position(survey, parent == BORE_NO_JOINT ? joint : parent);
    return (bore_bone_def){bore_skeleton_reference(survey->skeleton, joint),
                           bore_skeleton_rest_pose(survey->skeleton)[joint].translation,
                           vec3_sub(rest_position(survey, joint), start), bore_joint_bounds(survey, joint)};
}

static float length_m(const bore_bone_def *bone, const bore_rig_def *rig) {
    return vec3_length(bone->offset) / rig->space.units_per_metre;
}

static int32_t millimetres(float metres) {
    return lane_to_int(lane_at_most(1000 * metres, 1e9F) + 0.5F);
}

static void record_bone(const bore_survey *survey, const bore_joint *name, bore_rig_def *rig) {
    const float shortest_m = 0.005F; // A shorter bone's direction is mostly rounding.
    const float largest = 1e9F;      // That a setting may hold.
    int32_t joint = bore_survey_find(survey, name);
    if (joint == BORE_NO_JOINT || rig->made_for_count == BORE_MAX_MEASURED_BONES) {
        return;
    }
    bore_bone_def bone = measure_bone(survey, joint);
    if (length_m(&bone, rig) > shortest_m && vec3_length(bone.offset) < largest &&
        vec3_length(bone.translation) < largest) {
        rig->made_for[rig->made_for_count++] = bone;
    }
}

void bore_record_bones(const bore_survey *survey, bore_rig_def *rig) {
    const bore_body_def *body = &rig->body;
    if (body->look_count > 0) {
        record_bone(survey, &body->look[body->look_count - 1].joint, rig);
    }
    if (body->spine_count > 0) {
        record_bone(survey, &body->spine[body->spine_count - 1].joint, rig);
    }
    for (int32_t i = 0; i < rig->arm_count; i++) {
        record_bone(survey, &rig->arms[i].upper, rig);
        record_bone(survey, &rig->arms[i].lower, rig);
        record_bone(survey, &rig->arms[i].hand, rig);
    }
}

// Exports of one character differ in how the arms hang, so only the bones of the trunk tell which way it stands.
static bool is_turned(const bore_survey *survey, const bore_rig_def *rig, int32_t joint, vec3 then, vec3 now) {
    const float least_cosine = 0.5F; // 60°: more than a stance turns the trunk, and less than a change of axes.
    for (int32_t i = 0; i < rig->arm_count; i++) {
        int32_t shoulder = bore_survey_find(survey, &rig->arms[i].upper);
        if (shoulder != BORE_NO_JOINT && shoulder != joint && lies_within(survey, joint, shoulder)) {
            return false;
        }
    }
    return vec3_dot(then, now) < least_cosine * vec3_length(then) * vec3_length(now);
}

static bool check_bone(const bore_survey *survey, const bore_rig_def *rig, const bore_bone_def *then,
                       bore_error *error) {
    static const char remedy[] = "Set this character up afresh; or if the rig is corrected for it, empty made_for";
    int32_t joint = bore_survey_find(survey, &then->joint);
    if (joint == BORE_NO_JOINT) {
        return bore_fail(error, BORE_INVALID, "The rig was made for another character, which has a joint \"%s\". %s.",
                         then->joint.name, remedy);
    }
    bore_bone_def now = measure_bone(survey, joint);
    if (!nearly_same(length_m(&now, rig), length_m(then, rig))) {
        return bore_fail(error, BORE_INVALID,
                         "The rig was made for another character: \"%s\" was %d mm from its parent, and here is %d mm. "
                         "%s.",
                         then->joint.name, millimetres(length_m(then, rig)), millimetres(length_m(&now, rig)), remedy);
    }
    if (!bore_bounds_agree(then->bounds, now.bounds)) {
        return bore_fail(error, BORE_INVALID,
                         "The rig was made for another character: the skin on \"%s\" has another shape here. %s.",
                         then->joint.name, remedy);
    }
    if (vec3_distance(now.translation, then->translation) > FIT_TOLERANCE * vec3_length(then->translation)) {
        return bore_fail(
            error, BORE_INVALID,
            "The rig was made for another character, or another export of it: the parent of \"%s\" has other "
            "axes or units here. %s.",
            then->joint.name, remedy);
    }
    return !is_turned(survey, rig, joint, then->offset, now.offset) ||
           bore_fail(error, BORE_INVALID,
                     "The rig was made for another character, or another export of it: this one stands or faces "
                     "another way at \"%s\". %s.",
                     then->joint.name, remedy);
}

/// A point of a clearance hull, in model space.
typedef struct probe {
    vec3 point;
    float tolerance;
    bool is_on_skin;
} probe;

enum {
    PROBES_A_HULL = 6,
    FEWEST_FITTED_POINTS = 9, ///< A hull that was typed, such as a box's corners, has fewer.
    MOST_PROBES = PROBES_A_HULL * BORE_MAX_SHAPES,
};

static int32_t place_probes(const bore_survey *survey, const bore_clearance_def *clearance, probe *probes) {
    const float tolerance_share = 0.05F; // Of the hull's width.
    int32_t count = 0;
    for (int32_t s = 0; s < clearance->shape_count; s++) {
        const bore_shape_def *shape = &clearance->shapes[s];
        int32_t joint = bore_survey_find(survey, &shape->joint);
        if (shape->type != BORE_SHAPE_HULL || shape->point_count < FEWEST_FITTED_POINTS || joint == BORE_NO_JOINT ||
            survey->joints[joint].vertex_count == 0) {
            continue;
        }
        bore_box box = {0};
        for (int32_t i = 0; i < shape->point_count; i++) {
            bore_box_add(&box, matrix_point(&survey->rest[joint], shape->points[i]));
        }
        for (int32_t i = 0; i < PROBES_A_HULL; i++) {
            probes[count++] = (probe){matrix_point(&survey->rest[joint], shape->points[i]),
                                      tolerance_share * vec3_distance(box.low, box.high), false};
        }
    }
    return count;
}

static void touch_probes(probe *probes, int32_t count, vec3 skin) {
    for (int32_t i = 0; i < count; i++) {
        vec3 offset = vec3_sub(probes[i].point, skin);
        probes[i].is_on_skin |= vec3_dot(offset, offset) <= probes[i].tolerance * probes[i].tolerance;
    }
}

// Set-up takes a hull's points from the vertices, and from the middles of edges between two joints' vertices.
static void touch_mesh(const bore_survey *survey, const bore_mesh *mesh, probe *probes, int32_t count) {
    for (int32_t v = 0; v < mesh->vertex_count; v++) {
        touch_probes(probes, count, bore_vertex_position(mesh, v, survey->rest));
    }
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        int32_t from = (int32_t)mesh->indices[i], to = (int32_t)mesh->indices[i - i % 3 + (i + 1) % 3];
        if (bore_vertex_owner(mesh, from) != bore_vertex_owner(mesh, to)) {
            touch_probes(probes, count,
                         vec3_lerp(bore_vertex_position(mesh, from, survey->rest),
                                   bore_vertex_position(mesh, to, survey->rest), 0.5F));
        }
    }
}

// This needs nothing but the shapes, so it serves a rig that has no `made_for`.
static bool check_skin(const bore_survey *survey, const bore_rig_def *rig, bore_error *error) {
    probe probes[MOST_PROBES];
    int32_t count = place_probes(survey, &rig->clearance, probes);
    for (int32_t m = 0; count > 0 && m < survey->input->mesh_count; m++) {
        touch_mesh(survey, &survey->input->meshes[m], probes, count);
    }
    int32_t adrift = 0;
    for (int32_t i = 0; i < count; i++) {
        adrift += !probes[i].is_on_skin;
    }
    return 3 * adrift <= count ||
           bore_fail(error, BORE_INVALID,
                     "The rig was made for another character: its clearance.shapes don't lie on this one's skin. Set "
                     "this character up afresh.");
}

bool bore_check_body_fit(const bore_survey *survey, const bore_rig_def *rig, bore_error *error) {
    for (int32_t i = 0; i < rig->made_for_count; i++) {
        if (!check_bone(survey, rig, &rig->made_for[i], error)) {
            return false;
        }
    }
    return check_skin(survey, rig, error);
}
