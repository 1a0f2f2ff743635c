// The triangles are sorted once into a tree of boxes, which then only has to follow the vertices.
#include "solid.h"

#include "support/test.h"

#include <float.h>
#include <stdlib.h>

enum {
    LEAF_TRIANGLES = 8,
    DEEPEST_TREE = 32,
    DIRECTIONS = 26,
};

typedef struct triangle {
    uint32_t corners[3];
    float key; ///< What it was last sorted by.
} triangle;

typedef struct branch {
    float low[3], high[3];
    int32_t first, count; ///< Of its triangles.
    int32_t child;        ///< The first of two, which come after it; 0 for a leaf.
} branch;

struct solid {
    const bore_vec3 *vertices;
    triangle *triangles;
    branch *branches;
    int32_t triangle_count, branch_count;
};

// The judge's are out of line, which the inner loops can't afford.
static inline double dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline point cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline point corner_from(const solid *self, int32_t index, int corner, point origin) {
    bore_vec3 v = self->vertices[self->triangles[index].corners[corner]];
    return (point){v.x - origin.x, v.y - origin.y, v.z - origin.z};
}

static inline void widen(branch *box, const float low[3], const float high[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = low[axis] < box->low[axis] ? low[axis] : box->low[axis];
        box->high[axis] = high[axis] > box->high[axis] ? high[axis] : box->high[axis];
    }
}

static branch fitted(const solid *self, branch box) {
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = FLT_MAX, box.high[axis] = -FLT_MAX;
    }
    for (int32_t i = 0; box.child != 0 && i < 2; i++) {
        widen(&box, self->branches[box.child + i].low, self->branches[box.child + i].high);
    }
    for (int32_t i = box.first; box.child == 0 && i < box.first + box.count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            bore_vec3 v = self->vertices[self->triangles[i].corners[corner]];
            const float at[3] = {v.x, v.y, v.z};
            widen(&box, at, at);
        }
    }
    return box;
}

static int by_key(const void *a, const void *b) {
    float first = ((const triangle *)a)->key, second = ((const triangle *)b)->key;
    return (first > second) - (first < second);
}

/// Halves a branch across its longest side.
static void split(solid *self, branch *box) {
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        longest = box->high[axis] - box->low[axis] > box->high[longest] - box->low[longest] ? axis : longest;
    }
    triangle *own = &self->triangles[box->first];
    for (int32_t i = 0; i < box->count; i++) {
        bore_vec3 v = self->vertices[own[i].corners[0]];
        own[i].key = (const float[]){v.x, v.y, v.z}[longest];
    }
    qsort(own, (size_t)box->count, sizeof *own, by_key);
    int32_t half = box->count / 2;
    box->child = self->branch_count;
    self->branches[self->branch_count++] = (branch){.first = box->first, .count = half};
    self->branches[self->branch_count++] = (branch){.first = box->first + half, .count = box->count - half};
}

solid *solid_create(const bore_vec3 *vertices, const uint32_t *indices, int32_t triangle_count) {
    assert_true(triangle_count > 0);
    solid *self = test_malloc(sizeof *self);
    *self = (solid){vertices, test_calloc((size_t)triangle_count, sizeof(triangle)),
                    test_calloc((size_t)triangle_count, sizeof(branch)), triangle_count, 1};
    for (int32_t i = 0; i < triangle_count; i++) {
        memcpy(self->triangles[i].corners, &indices[(size_t)i * 3], sizeof self->triangles[i].corners);
    }
    self->branches[0].count = triangle_count;
    for (int32_t i = 0; i < self->branch_count; i++) {
        self->branches[i] = fitted(self, self->branches[i]);
        if (self->branches[i].count > LEAF_TRIANGLES) {
            split(self, &self->branches[i]);
        }
    }
    return self;
}

void solid_destroy(solid *self) {
    test_free(self->triangles);
    test_free(self->branches);
    test_free(self);
}

void solid_refit(solid *self) {
    for (int32_t i = self->branch_count; i-- > 0;) {
        self->branches[i] = fitted(self, self->branches[i]);
    }
}

/// Whether the ray, none of whose direction's parts is 0, is in the box anywhere past `beyond`.
static bool ray_meets(const branch *box, point from, point along, double beyond) {
    const double origin[3] = {from.x, from.y, from.z}, direction[3] = {along.x, along.y, along.z};
    double enters = beyond, leaves = DBL_MAX;
    for (int axis = 0; axis < 3; axis++) {
        bool rises = direction[axis] > 0;
        double in = ((rises ? box->low : box->high)[axis] - origin[axis]) / direction[axis];
        double out = ((rises ? box->high : box->low)[axis] - origin[axis]) / direction[axis];
        enters = in > enters ? in : enters;
        leaves = out < leaves ? out : leaves;
    }
    return enters <= leaves;
}

/// How far along the ray it crosses a triangle; at most 0 where it doesn't.
static double crossing(const solid *self, int32_t index, point from, point along) {
    point a = corner_from(self, index, 0, from), b = corner_from(self, index, 1, from);
    point c = corner_from(self, index, 2, from);
    double u = dot(cross(b, c), along), v = dot(cross(c, a), along), w = dot(cross(a, b), along);
    bool is_within = u * v >= 0 && v * w >= 0 && w * u >= 0 && u + v + w != 0;
    return is_within ? dot(a, cross(b, c)) / (u + v + w) : 0;
}

/// The ray's last crossing, or `beyond` where that is farther.
static double last_crossing(const solid *self, point from, point along, double beyond) {
    int32_t waiting[DEEPEST_TREE] = {0};
    for (int count = 1; count > 0;) {
        const branch *box = &self->branches[waiting[--count]];
        if (!ray_meets(box, from, along, beyond)) {
            continue;
        }
        if (box->child != 0) {
            waiting[count++] = box->child;
            waiting[count++] = box->child + 1;
            continue;
        }
        for (int32_t i = box->first; i < box->first + box->count; i++) {
            beyond = fmax(beyond, crossing(self, i, from, along));
        }
    }
    return beyond;
}

/// The share of all directions that the surface covers, signed by its facing: 1 inside a closed one, and 0 outside.
/// Each triangle's solid angle is by Van Oosterom and Strackee's formula.
static double winding_number(const solid *self, point p) {
    double half_angles = 0;
    for (int32_t i = 0; i < self->triangle_count; i++) {
        point a = corner_from(self, i, 0, p), b = corner_from(self, i, 1, p), c = corner_from(self, i, 2, p);
        double to_a = sqrt(dot(a, a)), to_b = sqrt(dot(b, b)), to_c = sqrt(dot(c, c));
        half_angles +=
            atan2(dot(a, cross(b, c)), to_a * to_b * to_c + dot(a, b) * to_c + dot(b, c) * to_a + dot(c, a) * to_b);
    }
    return half_angles / (360 * DEGREE);
}

/// Toward a face, an edge or a corner of a cube, and just askew so as not to run along a model's own edges.
static point direction_at(int index) {
    int cell = index < DIRECTIONS / 2 ? index : index + 1; // Of 27, leaving out the middle one.
    int x = cell % 3, y = cell / 3 % 3, z = cell / 9;
    return point_unit((point){x - 0.9993, y - 1.0011, z - 0.9983});
}

double solid_depth(const solid *self, point p, double at_least) {
    const double least_winding = 0.7; // A body without its arms is open at the shoulders.
    double depth = DBL_MAX;
    for (int i = 0; i < DIRECTIONS && depth > at_least; i++) {
        depth = fmin(depth, last_crossing(self, p, direction_at(i), at_least));
    }
    return depth > at_least && fabs(winding_number(self, p)) >= least_winding ? depth : at_least;
}

static double distance_to_triangle(const solid *self, int32_t index, point p) {
    point at[3] = {corner_from(self, index, 0, p), corner_from(self, index, 1, p), corner_from(self, index, 2, p)};
    point normal = cross(point_sub(at[1], at[0]), point_sub(at[2], at[0]));
    bool is_over_face = dot(normal, normal) > 0;
    double to_edge = DBL_MAX;
    for (int i = 0; i < 3; i++) {
        point edge = point_sub(at[(i + 1) % 3], at[i]);
        double share = fmin(fmax(-dot(at[i], edge) / (dot(edge, edge) + DBL_MIN), 0), 1);
        to_edge = fmin(to_edge, point_length(point_add(at[i], point_scale(edge, share))));
        is_over_face = is_over_face && dot(cross(at[i], edge), normal) >= 0;
    }
    return is_over_face ? fabs(dot(at[0], point_unit(normal))) : to_edge;
}

double solid_distance(const solid *self, point p, double at_most) {
    const double at[3] = {p.x, p.y, p.z};
    int32_t waiting[DEEPEST_TREE] = {0};
    for (int count = 1; count > 0;) {
        const branch *box = &self->branches[waiting[--count]];
        bool is_near = true;
        for (int axis = 0; axis < 3; axis++) {
            is_near = is_near && at[axis] > box->low[axis] - at_most && at[axis] < box->high[axis] + at_most;
        }
        if (is_near && box->child != 0) {
            waiting[count++] = box->child;
            waiting[count++] = box->child + 1;
        }
        for (int32_t i = box->first; is_near && box->child == 0 && i < box->first + box->count; i++) {
            at_most = fmin(at_most, distance_to_triangle(self, i, p));
        }
    }
    return at_most;
}

static double area_of(const solid *self, int32_t index) {
    point first = corner_from(self, index, 0, (point){0});
    return point_length(cross(corner_from(self, index, 1, first), corner_from(self, index, 2, first))) / 2;
}

void solid_scatter(const solid *self, point *points, int32_t count) {
    const double steps[2] = {0.7548776662, 0.5698402910}; // Powers of the plastic number, which fill a square evenly.
    double total = 0;
    for (int32_t i = 0; i < self->triangle_count; i++) {
        total += area_of(self, i);
    }
    int32_t index = -1;
    double covered = 0;
    for (int32_t i = 0; i < count; i++) {
        while (index < 0 || (covered < total * (i + 0.5) / count && index + 1 < self->triangle_count)) {
            covered += area_of(self, ++index);
        }
        double u = fmod((i + 1) * steps[0], 1), v = fmod((i + 1) * steps[1], 1);
        if (u + v > 1) {
            u = 1 - u, v = 1 - v;
        }
        point first = corner_from(self, index, 0, (point){0});
        points[i] = point_add(first, point_add(point_scale(corner_from(self, index, 1, first), u),
                                               point_scale(corner_from(self, index, 2, first), v)));
    }
}
