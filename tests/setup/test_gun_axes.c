// A gun's axes are found from its faces, however it was turned, cut into triangles or packed.
#include "authoring/gun/axes.h"
#include "math/quat.h"
#include "support/test.h"

#include <math.h>

/// About the plane x = 0. Four sides make a box.
typedef struct tube {
    vec3 from, to;
    float radius, end_radius;
    int sides, rings;
} tube;

typedef struct saving {
    quat turn;
    float grid_m; ///< 0 leaves the positions as they are.
} saving;

static vec3 corner_of(const tube *part, int side, int ring, const saving *how) {
    float share = (float)ring / (float)part->rings, radius = part->radius + share * (part->end_radius - part->radius);
    float angle = 2 * PI * ((float)side + (part->sides == 4 ? 0.5F : 0)) / (float)part->sides;
    vec3 across = {1, 0, 0}, over = vec3_normalize(vec3_cross(vec3_sub(part->to, part->from), across));
    vec3 out = vec3_along(vec3_scale(over, cosf(angle)), across, sinf(angle));
    vec3 point = quat_rotate(how->turn, vec3_along(vec3_lerp(part->from, part->to, share), out, radius));
    float grid = how->grid_m;
    return grid > 0
               ? (vec3){roundf(point.x / grid) * grid, roundf(point.y / grid) * grid, roundf(point.z / grid) * grid}
               : point;
}

static double degrees_off(const bore_matrix *axes, vec3 direction) {
    float least = lane_min(vec3_length(vec3_cross(axes->x, direction)), vec3_length(vec3_cross(axes->y, direction)));
    return asin(lane_min(least, vec3_length(vec3_cross(axes->z, direction)))) * DEGREES_PER_RADIAN;
}

// Each gun lies along Z before it is turned.
static void assert_found(const tube *parts, size_t count, saving how, double within_deg) {
    static bore_gun_faces faces;
    faces = (bore_gun_faces){0};
    for (const tube *part = parts; part < parts + count; part++) {
        for (int i = 0; i < part->sides * part->rings; i++) {
            int side = i % part->sides, ring = i / part->sides;
            vec3 quad[] = {corner_of(part, side, ring, &how), corner_of(part, side + 1, ring, &how),
                           corner_of(part, side, ring + 1, &how), corner_of(part, side + 1, ring + 1, &how)};
            bore_gun_faces_offer(&faces, quad);
            bore_gun_faces_offer(&faces, quad + 1);
        }
    }
    bore_matrix modelled = matrix_identity(), axes = bore_gun_axes(&faces, &modelled);
    assert_at_most(degrees_off(&axes, quat_rotate(how.turn, (vec3){0, 0, 1})), within_deg);
    assert_at_most(degrees_off(&axes, quat_rotate(how.turn, (vec3){1, 0, 0})), within_deg);
}

static void assert_found_however_saved(const tube *parts, size_t count, double packed_deg) {
    const float packed_m = 2.0F / 16383; // gltfpack's 14 bits, over a whole character.
    const double seen_deg = 0.1;         // Under 2 mm over a rifle's length.
    const quat turns[] = {quat_about((vec3){1, 0, 0}, 0.033F), quat_about((vec3){0, 0, 1}, 0.3F),
                          quat_about((vec3){0.6F, 0.48F, -0.64F}, 2)};
    assert_found(parts, count, (saving){quat_identity(), 0}, 0);
    assert_found(parts, count, (saving){quat_identity(), packed_m}, 0);
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        assert_found(parts, count, (saving){turns[i], 0}, seen_deg);
        assert_found(parts, count, (saving){turns[i], packed_m}, packed_deg);
    }
}

TEST(a_tapered_barrels_edges_dont_tilt_the_bore) {
    const tube rifle[] = {
        {{0, 0, 0.3F}, {0, 0, 0.8F}, 0.016F, 0.008F, 48, 1},
        {{0, 0, 0}, {0, 0, 0.3F}, 0.03F, 0.03F, 4, 1},
        {{0, -0.01F, 0}, {0, -0.06F, -0.25F}, 0.02F, 0.04F, 4, 1},
        {{0, 0, 0.06F}, {0, -0.12F, 0.02F}, 0.02F, 0.02F, 4, 1},
    };
    assert_found_however_saved(rifle, 4, 0.1);
}

TEST(a_dense_gun_needs_no_long_edge) {
    const tube rifle[] = {
        {{0, 0, 0.3F}, {0, 0, 0.8F}, 0.012F, 0.012F, 12, 60},
        {{0, 0, -0.2F}, {0, 0, 0.3F}, 0.035F, 0.035F, 4, 60},
        {{0, 0, 0.06F}, {0, -0.14F, 0.02F}, 0.02F, 0.02F, 12, 20},
    };
    assert_found_however_saved(rifle, 3, 0.42); // Half a step of the packed grid, over a face 8.3 mm long.
}

TEST(a_launchers_facets_dont_roll_it) {
    const tube launcher[] = {
        {{0, 0, 0}, {0, 0, 1.1F}, 0.06F, 0.06F, 12, 1},
        {{0, -0.06F, 0.5F}, {0, -0.17F, 0.48F}, 0.022F, 0.022F, 4, 1},
        {{0, -0.06F, 0.75F}, {0, -0.17F, 0.75F}, 0.022F, 0.022F, 4, 1},
    };
    assert_found_however_saved(launcher, 3, 0.1);
}

TEST(a_broad_raked_stock_or_grip_doesnt_tilt_the_bore) {
    const tube musket[] = {
        {{0, 0, 0.1F}, {0, 0, 0.7F}, 0.007F, 0.007F, 8, 1},
        {{0, 0, 0}, {0, 0, 0.1F}, 0.02F, 0.02F, 4, 1},
        {{0, 0, 0}, {0, -0.09F, -0.33F}, 0.06F, 0.06F, 4, 1},
    };
    const tube pistol[] = {
        {{0, 0, 0}, {0, 0, 0.2F}, 0.006F, 0.006F, 8, 1},
        {{0, 0, 0}, {0, -0.1F, -0.035F}, 0.028F, 0.028F, 4, 1},
    };
    assert_found_however_saved(musket, 3, 0.1);
    assert_found_however_saved(pistol, 2, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tapered_barrels_edges_dont_tilt_the_bore),
        cmocka_unit_test(a_dense_gun_needs_no_long_edge),
        cmocka_unit_test(a_launchers_facets_dont_roll_it),
        cmocka_unit_test(a_broad_raked_stock_or_grip_doesnt_tilt_the_bore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
