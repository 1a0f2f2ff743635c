// The settings of a body shape, and the capsule or planes that it compiles to.
#include "runtime/aim/clearance/shapes.h"

#include "base/error.h"

static const char *const types[] = {"sphere", "capsule", "tapered_capsule", "box", "hull", NULL};
static const bore_row point_item = BORE_FLOATS_ITEM(3, "", -1e9, 1e9);

static const bore_row rows[] = {
    BORE_ENUM(bore_shape_def, type, types, BORE_SHAPE_SPHERE, "Which of the other keys apply."),
    BORE_JOINT(bore_shape_def, joint, "The joint that carries it. Every length is in its coordinates."),
    BORE_POINT(bore_shape_def, position, (0, 0, 0), "The centre of a sphere or box, or where a capsule starts."),
    BORE_POINT(bore_shape_def, end, (0, 0, 0), "Where a capsule ends."),
    BORE_FLOAT(bore_shape_def, radius, "", 0, 0, 1e9, "Of a sphere or capsule."),
    BORE_FLOAT(bore_shape_def, end_radius, "", 0, 0, 1e9, "Of a tapered capsule, which counts as its larger radius."),
    BORE_FLOATS(bore_shape_def, half_size, "", (0, 0, 0), 0, 1e9, "Of a box, along its own axes."),
    BORE_ROTATION(bore_shape_def, rotation, "Of a box, as a quaternion: x, y, z, w."),
    BORE_LIST(bore_shape_def, points, point_count, point_item, "Of a convex hull: at least four, not in one plane."),
};
const bore_table bore_shape_table = BORE_TABLE(bore_shape_def, rows);

typedef struct shaping {
    bore_planner *planner;
    bore_shapes *shapes;
    bore_shape *shape;
    bore_key key;
} shaping;

static void add_plane(shaping *self, vec3 normal, float offset) {
    if (self->shapes->plane_count == BORE_MAX_PLANES) {
        BORE_PLANNER_FAIL(self->planner, "%s: the boxes and hulls have more than %d faces in all. Use fewer points.",
                          self->key.text, BORE_MAX_PLANES);
        return;
    }
    self->shapes->planes[self->shapes->plane_count++] =
        (bore_plane){normal, offset, 1 / lane_at_least(offset - vec3_dot(normal, self->shape->start), TINY_SQUARED)};
    self->shape->plane_count++;
}

static void make_capsule(shaping *self, const bore_shape_def *def) {
    vec3 span = def->type == BORE_SHAPE_SPHERE ? vec3_zero() : vec3_sub(def->end, def->position);
    self->shape->start = def->position;
    self->shape->axis = vec3_normalize(span);
    self->shape->length = vec3_dot(span, self->shape->axis);
    self->shape->radius =
        def->type == BORE_SHAPE_TAPERED_CAPSULE ? lane_max(def->radius, def->end_radius) : def->radius;
    if (self->shape->radius == 0) {
        BORE_PLANNER_FAIL(self->planner, "%s.radius is 0. Give it a size.", self->key.text);
    }
}

static void make_box(shaping *self, const bore_shape_def *def) {
    const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (def->half_size.x == 0 || def->half_size.y == 0 || def->half_size.z == 0 ||
        quat_dot(def->rotation, def->rotation) < TINY_SQUARED) {
        BORE_PLANNER_FAIL(self->planner,
                          "%s: a box needs three half_size values above 0, and a rotation that isn't all zeros.",
                          self->key.text);
        return;
    }
    self->shape->start = def->position;
    self->shape->radius = vec3_length(def->half_size);
    for (int i = 0; i < 3; i++) {
        vec3 normal = quat_rotate(quat_normalize(def->rotation), axes[i]);
        float half = vec3_dot(def->half_size, axes[i]);
        add_plane(self, normal, vec3_dot(normal, def->position) + half);
        add_plane(self, vec3_negate(normal), -vec3_dot(normal, def->position) + half);
    }
}

/// Adds the plane through `corner` if no point lies beyond it and some lie within, unless it is there already.
static void offer_face(shaping *self, const bore_shape_def *def, vec3 corner, vec3 normal, float flat) {
    const float same_direction = 1e-5F;
    float highest = 0;
    float lowest = 0;
    for (int32_t i = 0; i < def->point_count && highest <= flat; i++) {
        float height = vec3_dot(normal, vec3_sub(def->points[i], corner));
        highest = lane_max(highest, height);
        lowest = lane_min(lowest, height);
    }
    bool is_new = highest <= flat && lowest < -flat;
    for (int32_t i = self->shape->first_plane; is_new && i < self->shapes->plane_count; i++) {
        is_new = vec3_distance(self->shapes->planes[i].normal, normal) > same_direction;
    }
    if (is_new) {
        add_plane(self, normal, vec3_dot(normal, corner) + highest);
    }
}

/// The ellipsoid has the proportions of the points' bounds, and a margin for the faces' tolerances.
static void bound_hull(bore_shape *shape, const bore_shape_def *def) {
    const float margin = 1.002F;
    float least = 0.01F * shape->radius, farthest = 0;
    vec3 bounds = {least, least, least};
    for (int32_t i = 0; i < def->point_count; i++) {
        vec3 offset = vec3_sub(def->points[i], shape->start);
        bounds = (vec3){lane_max(bounds.x, lane_abs(offset.x)), lane_max(bounds.y, lane_abs(offset.y)),
                        lane_max(bounds.z, lane_abs(offset.z))};
    }
    vec3 per_bounds = {1 / bounds.x, 1 / bounds.y, 1 / bounds.z};
    for (int32_t i = 0; i < def->point_count; i++) {
        farthest = lane_max(farthest, vec3_length(vec3_mul(vec3_sub(def->points[i], shape->start), per_bounds)));
    }
    shape->per_reach = vec3_scale(per_bounds, 1 / (farthest * margin));
}

/// With so few points, trying the plane through every three is quick enough, and has no special cases.
static void make_hull(shaping *self, const bore_shape_def *def) {
    const float flatness = 1e-5F; // Of the hull's size: points this near to a plane are on it.
    const vec3 *points = def->points;
    float size = 0;
    for (int32_t i = 0; i < def->point_count; i++) {
        size = lane_max(size, vec3_distance(points[i], points[0]));
        self->shape->start = vec3_along(self->shape->start, points[i], 1 / (float)def->point_count);
    }
    for (int32_t i = 0; i < def->point_count; i++) {
        self->shape->radius = lane_max(self->shape->radius, vec3_distance(points[i], self->shape->start));
    }
    for (int32_t a = 0; a < def->point_count; a++) {
        for (int32_t b = a + 1; b < def->point_count; b++) {
            for (int32_t c = b + 1; c < def->point_count; c++) {
                vec3 across = vec3_cross(vec3_normalize(vec3_sub(points[b], points[a])),
                                         vec3_normalize(vec3_sub(points[c], points[a])));
                if (vec3_length(across) > flatness) {
                    offer_face(self, def, points[a], vec3_normalize(across), size * flatness);
                    offer_face(self, def, points[a], vec3_negate(vec3_normalize(across)), size * flatness);
                }
            }
        }
    }
    if (self->shape->plane_count < 4) {
        BORE_PLANNER_FAIL(self->planner, "%s.points enclose nothing. Give at least four that aren't in one plane.",
                          self->key.text);
        return;
    }
    bound_hull(self->shape, def);
}

int32_t bore_add_shape(bore_planner *planner, bore_shapes *shapes, const bore_shape_def *def) {
    shaping self = {planner, shapes, &shapes->at[shapes->count], bore_key_of("clearance.shapes[%d]", shapes->count)};
    shapes->count++;
    *self.shape = (bore_shape){.slot = BORE_NO_SLOT, .first_plane = (int16_t)shapes->plane_count};
    int32_t joint = bore_planner_require(planner, &def->joint, bore_key_of("%s.joint", self.key.text).text);
    if (def->type == BORE_SHAPE_BOX) {
        make_box(&self, def);
    } else if (def->type == BORE_SHAPE_HULL) {
        make_hull(&self, def);
    } else {
        make_capsule(&self, def);
    }
    return joint;
}
