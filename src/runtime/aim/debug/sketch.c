// Writes debug shapes to the caller's buffer.
#include "runtime/aim/debug/sketch.h"

#include "runtime/aim/clearance/crossing.h"

// Sizes in metres, at scale 1.
#define POINT_RADIUS_M 0.01F
#define AXIS_LENGTH_M 0.1F

// For what the eye, the sights and the error alone are drawn in.
enum {
    GREEN = 0x22c03c,
    BLUE = 0x2f6fed,
    YELLOW = 0xf0d722,
};

static const struct {
    const char *name;
    uint32_t colour;
} roles[] = {
    [BORE_DEBUG_TRACKING_LIMITS] = {"Tracking limits", 0x8a94a6},
    [BORE_DEBUG_CLAMP] = {"Pivot clamp", 0xe06a00},
    [BORE_DEBUG_STAND_IN] = {"Stand-in target", BLUE},
    [BORE_DEBUG_EYE_LINE] = {"Eye to target", GREEN},
    [BORE_DEBUG_SIGHTS] = {"Sights", BLUE},
    [BORE_DEBUG_FORWARD] = {"Forward", 0xff2d95},
    [BORE_DEBUG_RIGHT] = {"Right", 0xe0252b},
    [BORE_DEBUG_UP] = {"Up", 0x6fe3e8},
    [BORE_DEBUG_ERROR] = {"Remaining error", YELLOW},
    [BORE_DEBUG_BODY_SHAPES] = {"Body shapes", 0x0f7680},
    [BORE_DEBUG_CONTACTS] = {"Contact points", 0x9a3cc0},
    [BORE_DEBUG_SOLIDS] = {"Gun solids", 0xb98cf0},
    [BORE_DEBUG_SHOULDER] = {"Butt and shoulder", 0xff8f70},
    [BORE_DEBUG_WALL] = {"Wall", 0x8c5a3c},
    [BORE_DEBUG_LEGS] = {"Legs and feet", 0xc2ab8c},
    [BORE_DEBUG_WAIST] = {"Waist range", 0xa3195b},
    [BORE_DEBUG_GAZE] = {"Gaze", 0xffa8d8},
    [BORE_DEBUG_SLIDE] = {"Hand slide", 0xe838f0},
};

const char *bore_debug_role_name(bore_debug_role role) {
    return (size_t)role < BORE_COUNT_OF(roles) ? roles[role].name : NULL;
}

static void add(bore_sketch *self, bore_debug_kind kind, vec3 start, vec3 end, vec3 centre) {
    if (self->count < self->capacity) {
        self->shapes[self->count] = (bore_debug_shape){kind,
                                                       self->role,
                                                       roles[self->role].colour,
                                                       vec3_add(start, self->origin),
                                                       vec3_add(end, self->origin),
                                                       vec3_add(centre, self->origin),
                                                       kind == BORE_DEBUG_POINT ? POINT_RADIUS_M * self->size : 0};
    }
    self->count++;
}

void bore_sketch_point(bore_sketch *self, vec3 position) {
    add(self, BORE_DEBUG_POINT, position, position, position);
}

void bore_sketch_line(bore_sketch *self, vec3 start, vec3 end) {
    add(self, BORE_DEBUG_LINE, start, end, vec3_lerp(start, end, 0.5F));
}

void bore_sketch_arc(bore_sketch *self, vec3 centre, vec3 axis, vec3 start, float angle) {
    const float just_under = 0.999F; // So that rounding doesn't give a whole turn a fifth piece.
    int pieces = 1 + lane_to_int(lane_clamp(lane_abs(angle) * (just_under * 2 / PI), 0, 4));
    vec3 radius = vec3_reject(vec3_sub(start, centre), axis);
    centre = vec3_sub(start, radius);
    for (int piece = 1; piece <= pieces; piece++) {
        vec3 end = vec3_add(centre, quat_rotate(quat_about(axis, angle * (float)piece / (float)pieces), radius));
        add(self, BORE_DEBUG_ARC, start, end, centre);
        start = end;
    }
}

void bore_sketch_axes(bore_sketch *self, rigid pose, float handedness) {
    static const bore_debug_role axis_roles[] = {BORE_DEBUG_FORWARD, BORE_DEBUG_RIGHT, BORE_DEBUG_UP};
    float length = AXIS_LENGTH_M * self->size;
    const vec3 ends[] = {{length, 0, 0}, {0, length, 0}, {0, 0, length}};
    for (int i = 0; i < 3; i++) {
        self->role = axis_roles[i];
        bore_sketch_line(self, pose.position, rigid_point(pose, pointing_vector(handedness, ends[i])));
    }
}

void bore_sketch_window(bore_sketch *self, rigid pose, float handedness, bore_angles min, bore_angles max,
                        float radius_m) {
    vec3 up = quat_up(pose.rotation);
    for (int corner = 0; corner < 2; corner++) {
        // Two edges leave each of two opposite corners.
        bore_angles from = corner == 0 ? min : max;
        bore_angles to = corner == 0 ? max : min;
        float from_pitch = lane_clamp(from.pitch, -PI / 2, PI / 2);
        float to_pitch = lane_clamp(to.pitch, -PI / 2, PI / 2);
        quat facing = quat_mul(pose.rotation, pointing_turn(handedness, (angles){from.yaw, from_pitch, 0}));
        vec3 start = vec3_along(pose.position, quat_forward(facing), radius_m * self->size);
        bore_sketch_arc(self, pose.position, up, start, (from.yaw - to.yaw) * handedness);
        bore_sketch_arc(self, pose.position, vec3_cross(quat_forward(facing), quat_up(facing)), start,
                        to_pitch - from_pitch);
    }
}

void bore_sketch_cone(bore_sketch *self, vec3 apex, vec3 direction, float angle, float radius_m) {
    vec3 edge = quat_rotate(quat_about(vec3_perpendicular(direction), angle), direction);
    for (int side = 0; side < 4; side++) {
        vec3 rim =
            vec3_along(apex, quat_rotate(quat_about(direction, (float)side * PI / 2), edge), radius_m * self->size);
        bore_sketch_line(self, apex, rim);
        bore_sketch_arc(self, apex, direction, rim, PI / 2);
    }
}

void bore_sketch_box(bore_sketch *self, rigid pose, vec3 centre, vec3 half_size) {
    vec3 corners[8];
    for (int i = 0; i < 8; i++) { // Each bit of a corner's index is its side along one axis.
        vec3 side = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        corners[i] = rigid_point(pose, vec3_add(centre, vec3_mul(half_size, side)));
        for (int bit = 1; bit <= i; bit *= 2) {
            if (i & bit) {
                bore_sketch_line(self, corners[i - bit], corners[i]);
            }
        }
    }
}

static void sketch_capsule(bore_sketch *self, const bore_shape *shape, const placed *joint) {
    vec3 base = placed_point(joint, shape->start);
    vec3 cap = placed_point(joint, vec3_along(shape->start, shape->axis, shape->length));
    vec3 axis = vec3_normalize_or(vec3_sub(cap, base), quat_up(joint->rotation));
    float radius = shape->radius * lane_abs(joint->scale);
    vec3 side = vec3_perpendicular(axis);
    for (int quarter = 0; quarter < 4; quarter++) {
        vec3 next = vec3_cross(axis, side);
        vec3 rim = vec3_along(base, side, radius);
        vec3 far_rim = vec3_along(cap, side, radius);
        bore_sketch_arc(self, base, axis, rim, PI / 2);
        bore_sketch_arc(self, base, next, rim, PI / 2);
        bore_sketch_arc(self, cap, next, far_rim, -PI / 2);
        if (shape->length > 0) {
            bore_sketch_arc(self, cap, axis, far_rim, PI / 2);
            bore_sketch_line(self, rim, far_rim);
        }
        side = next;
    }
}

/// The edge between two faces is the line where their planes meet, as far as all the other planes allow.
static void sketch_edge(bore_sketch *self, const bore_plane *planes, int32_t count, int32_t a, int32_t b,
                        const placed *joint) {
    const float least_sine = 1e-3F;
    const float least_length = 1e-4F; // At scale 1. Faces that share only a corner give an edge of about no length.
    vec3 along = vec3_cross(planes[a].normal, planes[b].normal);
    float squared = vec3_dot(along, along);
    if (squared < least_sine * least_sine) {
        return;
    }
    vec3 mix = vec3_sub(vec3_scale(planes[b].normal, planes[a].offset), vec3_scale(planes[a].normal, planes[b].offset));
    vec3 on_both = vec3_scale(vec3_cross(mix, along), 1 / squared);
    crossing within = whole_line();
    for (int32_t i = 0; i < count; i++) {
        if (i != a && i != b) {
            within = cut_by_plane(within, vec3_dot(on_both, planes[i].normal) - planes[i].offset,
                                  vec3_dot(along, planes[i].normal));
        }
    }
    if ((within.leave - within.enter) * lane_sqrt(squared) * lane_abs(joint->scale) > least_length * self->size) {
        bore_sketch_line(self, placed_point(joint, vec3_along(on_both, along, within.enter)),
                         placed_point(joint, vec3_along(on_both, along, within.leave)));
    }
}

void bore_sketch_body_shape(bore_sketch *self, const bore_shapes *shapes, const bore_shape *shape,
                            const placed *joint) {
    if (shape->plane_count == 0) {
        sketch_capsule(self, shape, joint);
    }
    for (int32_t a = 0; a < shape->plane_count; a++) {
        for (int32_t b = a + 1; b < shape->plane_count; b++) {
            sketch_edge(self, &shapes->planes[shape->first_plane], shape->plane_count, a, b, joint);
        }
    }
}
