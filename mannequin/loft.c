// Smooth closed shapes: rings of vertices between two poles.
#include "loft.h"

#include "base/memory.h"

typedef struct loft {
    surface_pen pen;
    float squareness;
    uint32_t sides, rings_per_section;
} loft;

// Bigger shapes get more vertices, so that outlines look about equally round.
static loft plan_loft(surface_pen pen, const loft_section *sections, size_t count, float squareness) {
    const float finger_below = 0.014F;
    const float limb_below = 0.07F;
    float radius = 0;
    for (size_t i = 0; i < count; i++) {
        radius = lane_max(radius, lane_max(sections[i].half_x, sections[i].half_z));
    }
    if (radius < finger_below) {
        return (loft){pen, squareness, 12, 2};
    }
    return radius < limb_below ? (loft){pen, squareness, 20, 2} : (loft){pen, squareness, 32, 3};
}

static loft_section pole_of(loft_section section) {
    section.half_x = section.half_z = 0;
    return section;
}

static void add_pole(const loft *shape, loft_section section) {
    surface_vertex vertex = {.position = {0, section.y, section.centre_z}};
    bore_vertex_bind(&vertex, joint_on(shape->pen.side, section.joint), 1);
    bore_pen_vertex(&shape->pen, vertex);
}

// The ring at `t`, from 0 to 1, along the piece of spline that three neighbouring sections control.
static void add_ring(const loft *shape, const loft_section controls[3], float t) {
    float basis[3] = {0.5F * (1 - t) * (1 - t), 0.5F + t * (1 - t), 0.5F * t * t};
    loft_section ring = {0};
    surface_vertex vertex = {0};
    for (int i = 0; i < 3; i++) {
        ring.y += basis[i] * controls[i].y;
        ring.half_x += basis[i] * controls[i].half_x;
        ring.half_z += basis[i] * controls[i].half_z;
        ring.centre_z += basis[i] * controls[i].centre_z;
        bore_vertex_bind(&vertex, joint_on(shape->pen.side, controls[i].joint), basis[i]);
    }
    for (uint32_t i = 0; i < shape->sides; i++) {
        sine_cosine around = lane_sincos(2 * PI * (float)i / (float)shape->sides);
        // The rounded box is the curve x^4 + z^4 = 1.
        float x2 = around.sine * around.sine, z2 = around.cosine * around.cosine;
        float swell = lane_lerp(1, 1 / lane_sqrt(lane_sqrt(x2 * x2 + z2 * z2)), shape->squareness);
        vertex.position =
            (vec3){ring.half_x * swell * around.sine, ring.y, ring.centre_z + ring.half_z * swell * around.cosine};
        bore_pen_vertex(&shape->pen, vertex);
    }
}

static void join_rings(const loft *shape, uint32_t first_pole, uint32_t ring_count) {
    uint32_t sides = shape->sides;
    uint32_t last_pole = first_pole + 1 + ring_count * sides;
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t here = first_pole + 1 + i;
        uint32_t next = first_pole + 1 + (i + 1) % sides;
        bore_pen_triangle(&shape->pen, first_pole, next, here);
        for (uint32_t ring = 1; ring < ring_count; ring++, here += sides, next += sides) {
            bore_pen_triangle(&shape->pen, here, next, next + sides);
            bore_pen_triangle(&shape->pen, here, next + sides, here + sides);
        }
        bore_pen_triangle(&shape->pen, here, next, last_pole);
    }
}

void bore_loft(surface_pen pen, const loft_section *sections, size_t count, float squareness) {
    loft shape = plan_loft(pen, sections, count, squareness);
    uint32_t first_pole = bore_pen_next(&pen);
    add_pole(&shape, sections[0]);
    for (size_t i = 0; i < count; i++) {
        bool last = i + 1 == count;
        loft_section controls[3] = {i == 0 ? pole_of(sections[i]) : sections[i - 1], sections[i],
                                    last ? pole_of(sections[i]) : sections[i + 1]};
        for (uint32_t step = 0; step < shape.rings_per_section + last; step++) {
            add_ring(&shape, controls, (float)step / (float)shape.rings_per_section);
        }
    }
    add_pole(&shape, sections[count - 1]);
    join_rings(&shape, first_pole, (uint32_t)count * shape.rings_per_section + 1);
}

void bore_loft_capsule(surface_pen pen, float length, float start_radius, float end_radius, int joint) {
    // The spline of a regular octagon is very nearly its inscribed circle. This is half a side, for a radius of 1.
    const float corner = 0.41421356F;
    const loft_section sections[] = {
        {-start_radius, corner * start_radius, corner * start_radius, 0, joint},
        {-corner * start_radius, start_radius, start_radius, 0, joint},
        {length + corner * end_radius, end_radius, end_radius, 0, joint},
        {length + end_radius, corner * end_radius, corner * end_radius, 0, joint},
    };
    bore_loft(pen, sections, BORE_COUNT_OF(sections), 0);
}

void bore_loft_ball(surface_pen pen, float radius, int joint) {
    bore_loft_capsule(pen, 0, radius, radius, joint);
}
