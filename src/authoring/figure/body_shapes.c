// Fits the shapes that keep a weapon out of the trunk, head and thighs.
#include "authoring/figure/figure.h"
#include "runtime/aim/clearance/shapes.h"

enum {
    MOST_PARTS = BORE_MAX_SHAPES,
    DIRECTIONS = 26,
    FACE_BUDGET = BORE_MAX_PLANES * 7 / 8, // The rest is left for shapes that are added by hand.
    NO_PART = -1,
};
_Static_assert(2 * (int)BORE_MAX_BODY_LINKS <= (int)MOST_PARTS, "Each link of the body may get a shape.");

// Forward, right and up: toward a cube's faces, corners and edges. A hull that must be smaller takes the first ones.
static const vec3 OUTWARD[DIRECTIONS] = {
    {1, 0, 0},   {-1, 0, 0}, {0, 1, 0},   {0, -1, 0},  {0, 0, 1},    {0, 0, -1},  {1, 1, 1},  {1, -1, 1},  {1, 1, -1},
    {1, -1, -1}, {-1, 1, 1}, {-1, -1, 1}, {-1, 1, -1}, {-1, -1, -1}, {1, 1, 0},   {1, -1, 0}, {-1, 1, 0},  {-1, -1, 0},
    {1, 0, 1},   {1, 0, -1}, {0, 1, 1},   {0, -1, 1},  {0, 1, -1},   {0, -1, -1}, {-1, 0, 1}, {-1, 0, -1},
};

// The flesh that one joint carries, in the rest pose, along the figure's forward, right and up.
typedef struct part {
    int32_t joint;
    bool has_flesh;
    vec3 outermost[DIRECTIONS];
    float extents[DIRECTIONS]; // How far each of those lies along its direction.
} part;

typedef struct trunk {
    const bore_survey *survey;
    const bore_figure *figure;
    bore_matrix to_model, to_figure;
    int32_t count, spine_count, link_count;
    part parts[MOST_PARTS]; // The links from the waist up, then the hips, thighs and clavicles.
} trunk;

static void add_part(trunk *self, int32_t joint) {
    if (joint != BORE_NO_JOINT && self->count < MOST_PARTS) {
        self->parts[self->count++].joint = joint;
    }
}

static void add_parts(trunk *self, const bore_link_def *links, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        add_part(self, bore_survey_find(self->survey, &links[i].joint));
    }
}

static void add_other_parts(trunk *self) {
    const bore_figure *figure = self->figure;
    self->link_count = self->count;
    if (self->spine_count == 0) {
        return;
    }
    for (int32_t i = 0; i < figure->arms.count; i++) {
        add_part(self, bore_find_clavicle(self->survey, figure, &figure->arms.at[i]));
    }
    add_part(self, figure->hips);
    for (int32_t i = 0; i < figure->legs.count; i++) {
        add_part(self, figure->legs.at[i].lower != BORE_NO_JOINT ? figure->legs.at[i].upper : BORE_NO_JOINT);
    }
}

// Marks each joint with the part that its vertices count toward: a breast's are the chest's and a jaw's the head's.
// Limbs move by themselves, and hair, cloth and props are no obstacle.
static void mark_parts(const trunk *self) {
    const bore_survey *survey = self->survey;
    for (int32_t i = 0; i < survey->joint_count; i++) {
        int32_t joint = survey->order[i];
        const bore_joint_facts *facts = &survey->joints[joint];
        bool is_apart = facts->parent == BORE_NO_JOINT || (facts->words & (WORD_LOOSE | WORD_SOCKET | WORDS_WEAPON)) ||
                        bore_limbs_holding(&self->figure->arms, survey, joint) >= 0 ||
                        bore_limbs_holding(&self->figure->legs, survey, joint) >= 0;
        survey->marks[joint] = is_apart ? NO_PART : survey->marks[facts->parent];
        for (int32_t k = 0; k < self->count; k++) {
            if (self->parts[k].joint == joint) {
                survey->marks[joint] = k;
            }
        }
    }
}

// A hull from a hat's brim to the jaw would fill the hollow of the cheek, where a stock lies. No gun rises to the brim,
// so from about the eyes up, the head counts only as far out as a bare one reaches.
static vec3 within_bare_head(const bore_figure *figure, vec3 position) {
    const float lowest_brim = 0.15F, widest = 0.55F, farthest_brow = 0.25F; // From the eyes, in widths of the face.
    const bore_face *face = &figure->face;
    vec3 offset = vec3_sub(position, vec3_lerp(face->left_eye, face->right_eye, 0.5F));
    if (face->width == 0 || face->sign == BORE_FACE_ODD_OUTLINE ||
        vec3_dot(offset, figure->up) < -lowest_brim * face->width) {
        return position;
    }
    vec3 right = vec3_normalize_or(vec3_sub(face->right_eye, face->left_eye), figure->right);
    vec3 ahead = vec3_normalize(vec3_reject(figure->forward, right));
    float aside = vec3_dot(offset, right);
    position = vec3_along(position, right, lane_clamp(aside, -widest * face->width, widest * face->width) - aside);
    return vec3_along(position, ahead, lane_at_most(farthest_brow * face->width - vec3_dot(offset, ahead), 0));
}

static void add_flesh(trunk *self, int32_t index, vec3 position) {
    if (index == NO_PART || !vec3_is_finite(position)) {
        return;
    }
    part *flesh = &self->parts[index];
    vec3 point = matrix_point(&self->to_figure,
                              flesh->joint == self->figure->head ? within_bare_head(self->figure, position) : position);
    for (int i = 0; i < DIRECTIONS; i++) {
        float extent = vec3_dot(point, OUTWARD[i]);
        if (!flesh->has_flesh || extent > flesh->extents[i]) {
            flesh->outermost[i] = point;
            flesh->extents[i] = extent;
        }
    }
    flesh->has_flesh = true;
}

// Two parts share the middle of an edge between them, or a coarse mesh would leave a gap between their hulls.
static void add_seams(trunk *self, const bore_mesh *mesh, const uint32_t corners[3]) {
    const bore_survey *survey = self->survey;
    int32_t parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = survey->marks[bore_vertex_owner(mesh, (int32_t)corners[i])];
    }
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        if (parts[from] != parts[to]) {
            vec3 middle = vec3_lerp(bore_vertex_position(mesh, (int32_t)corners[from], survey->rest),
                                    bore_vertex_position(mesh, (int32_t)corners[to], survey->rest), 0.5F);
            add_flesh(self, parts[from], middle);
            add_flesh(self, parts[to], middle);
        }
    }
}

static void add_mesh(trunk *self, const bore_mesh *mesh) {
    bool has_part = false;
    for (int32_t v = 0; v < mesh->vertex_count; v++) {
        int32_t index = self->survey->marks[bore_vertex_owner(mesh, v)];
        if (index != NO_PART) {
            add_flesh(self, index, bore_vertex_position(mesh, v, self->survey->rest));
            has_part = true;
        }
    }
    for (size_t i = 0; has_part && i < (size_t)mesh->triangle_count; i++) {
        add_seams(self, mesh, &mesh->indices[3 * i]);
    }
}

// The part of `offset` that is square to each of some unit axes, which are square to each other.
static vec3 beyond_axes(vec3 offset, const vec3 *axes, int count) {
    for (int i = 0; i < count; i++) {
        offset = vec3_reject(offset, axes[i]);
    }
    return offset;
}

// The points must leave their first one, then a line through it, then a plane.
static bool has_volume(const bore_shape_def *hull) {
    const float thinnest = 0.02F; // Of its length.
    vec3 axes[3] = {0};
    float length = 0;
    for (int found = 0; found < 3; found++) {
        vec3 farthest = vec3_zero();
        for (int32_t i = 1; i < hull->point_count; i++) {
            vec3 offset = beyond_axes(vec3_sub(hull->points[i], hull->points[0]), axes, found);
            farthest = vec3_length(offset) > vec3_length(farthest) ? offset : farthest;
        }
        length = lane_max(length, vec3_length(farthest));
        if (!(vec3_length(farthest) > thinnest * length)) {
            return false;
        }
        axes[found] = vec3_normalize(farthest);
    }
    return true;
}

// A hull of n points has at most 2n - 4 faces.
static bool fit_hull(const trunk *self, const part *flesh, const bore_matrix *to_joint, bore_shape_def *shape) {
    const float same_point = 0.01F; // In arm lengths.
    const float swelling = 1.03F;   // Rounded flesh bulges past the faces between its outermost points.
    int32_t most_points = (FACE_BUDGET / self->count + 4) / 2;
    vec3 kept[DIRECTIONS];
    shape->type = BORE_SHAPE_HULL;
    for (int i = 0; i < DIRECTIONS && shape->point_count < most_points; i++) {
        bool is_new = true;
        for (int32_t k = 0; k < shape->point_count; k++) {
            is_new = is_new && vec3_distance(kept[k], flesh->outermost[i]) > same_point * self->figure->arm_length;
        }
        if (!is_new) {
            continue;
        }
        kept[shape->point_count] = flesh->outermost[i];
        shape->points[shape->point_count++] =
            matrix_point(to_joint, matrix_point(&self->to_model, flesh->outermost[i]));
    }
    vec3 centre = vec3_zero();
    for (int32_t k = 0; k < shape->point_count; k++) {
        centre = vec3_along(centre, shape->points[k], 1 / (float)shape->point_count);
    }
    for (int32_t k = 0; k < shape->point_count; k++) {
        shape->points[k] = vec3_lerp(centre, shape->points[k], swelling);
    }
    return has_volume(shape);
}

// A capsule along the bone, as thick as a slim person is from front to back.
static bool guess_capsule(const trunk *self, int32_t index, const bore_matrix *to_joint, bore_shape_def *shape) {
    const float torso_radius_m = 0.1F, neck_radius_m = 0.05F, head_radius_m = 0.09F, head_rise_m = 0.08F;
    const bore_figure *figure = self->figure;
    float scale = figure->arm_length / HUMAN_ARM_M, radius_m = neck_radius_m;
    vec3 start = rest_position(self->survey, self->parts[index].joint);
    vec3 end = index + 1 < self->link_count ? rest_position(self->survey, self->parts[index + 1].joint) : start;
    if (self->parts[index].joint == figure->head) {
        radius_m = head_radius_m;
        start = end = vec3_along(start, figure->up, head_rise_m * scale);
    } else if (index < self->spine_count) {
        radius_m = torso_radius_m;
        if (index == self->spine_count - 1) { // Its round end stops at the neck.
            end = vec3_along(end, vec3_normalize_or(vec3_sub(start, end), vec3_zero()),
                             lane_min(radius_m * scale, vec3_distance(start, end)));
        }
    }
    shape->type = BORE_SHAPE_CAPSULE;
    shape->position = matrix_point(to_joint, start);
    shape->end = matrix_point(to_joint, end);
    shape->radius = radius_m * scale * vec3_length(matrix_vector(to_joint, figure->forward));
    return shape->radius > 0;
}

void bore_fit_body_shapes(const bore_survey *survey, const bore_figure *figure, const bore_body_def *body,
                          bore_clearance_def *clearance) {
    trunk self = {.survey = survey, .figure = figure};
    self.to_model = (bore_matrix){figure->forward, figure->right, figure->up, vec3_zero()};
    self.to_figure = matrix_inverse(&self.to_model);
    add_parts(&self, body->spine, body->spine_count);
    self.spine_count = self.count;
    add_parts(&self, body->look, body->look_count);
    add_other_parts(&self);
    mark_parts(&self);
    for (int32_t m = 0; m < survey->input->mesh_count; m++) {
        add_mesh(&self, &survey->input->meshes[m]);
    }

    // A small body's flesh gives less.
    clearance->give_m *= lane_at_most(figure->arm_length / figure->space.units_per_metre / HUMAN_ARM_M, 1);
    bool has_flesh = false;
    for (int32_t i = 0; i < self.count; i++) {
        has_flesh = has_flesh || self.parts[i].has_flesh;
    }
    for (int32_t i = 0; i < (has_flesh ? self.count : self.link_count); i++) {
        bore_matrix to_joint = matrix_inverse(&survey->rest[self.parts[i].joint]);
        bore_shape_def shape = clearance->shapes[clearance->shape_count];
        shape.joint = bore_skeleton_reference(survey->skeleton, self.parts[i].joint);
        if (has_flesh ? fit_hull(&self, &self.parts[i], &to_joint, &shape)
                      : guess_capsule(&self, i, &to_joint, &shape)) {
            clearance->shapes[clearance->shape_count++] = shape;
        }
    }
}
