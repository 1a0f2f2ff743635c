// A surface of triangles whose vertices move, and how deep a point lies inside it. It may have holes and overlaps.
#ifndef TEST_POSTURE_SOLID_H
#define TEST_POSTURE_SOLID_H

#include "support/judge.h"

typedef struct solid solid;

/// Copies `indices`, three a triangle, and borrows `vertices`.
solid *solid_create(const bore_vec3 *vertices, const uint32_t *indices, int32_t triangle_count);
void solid_destroy(solid *self);

/// Call it whenever the vertices have moved.
void solid_refit(solid *self);

/// The greater of `at_least` and the point's depth: how far it must go, along the best of 26 directions, to be past
/// every triangle. A point outside has none. The higher `at_least` is, the sooner this returns.
double solid_depth(const solid *self, point p, double at_least);

/// The lesser of `at_most` and the distance to the nearest triangle, from either side.
double solid_distance(const solid *self, point p, double at_most);

/// Spreads points evenly over the surface.
void solid_scatter(const solid *self, point *points, int32_t count);

#endif
