// The four engines' spaces with their axes written out, and values that no game should send.
#ifndef TEST_SPRAY_SPACES_H
#define TEST_SPRAY_SPACES_H

#include "boresight/frame.h"
#include "support/test.h"

#include <float.h>

#define DEGREE 0.017453292519943295

typedef struct engine {
    bore_space (*space)(void);
    bore_vec3 forward, right, up;
} engine;

enum {
    ENGINE_COUNT = 4,
    WILD_COUNT = 9,
};

static const engine engines[ENGINE_COUNT] = {
    {bore_space_gltf, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}},
    {bore_space_godot, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
    {bore_space_unity, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
    {bore_space_unreal, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

static const float wild_values[WILD_COUNT] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e-42F, 0, -1, 1};

static inline double dot(bore_vec3 a, bore_vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

#define assert_along(axes, vector, ahead, across, above, tolerance) \
    do {                                                            \
        assert_near(dot(vector, (axes).forward), ahead, tolerance); \
        assert_near(dot(vector, (axes).right), across, tolerance);  \
        assert_near(dot(vector, (axes).up), above, tolerance);      \
    } while (0)

#endif
