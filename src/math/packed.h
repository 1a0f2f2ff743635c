// The vector and quaternion primitives for one character, with x, y, z and w side by side in one register.
//
// A file that defines BORE_PACKED before its first include gets these in place of those in vec3.h and quat.h. Each
// part goes through the same operations in the same order as there, so the bits are the same. A vec3's fourth part is
// never read. These types aren't the public ones, and can't be passed to another file.
#ifndef BORE_MATH_PACKED_H
#define BORE_MATH_PACKED_H

#include "boresight/base.h"
#include "math/lane.h"

#include <xmmintrin.h>

_Static_assert(BORE_LANES == 1, "a register holds either one character's parts or one part of several characters");

// So that (vec3){x, y, z} reads as at every other width. It fills `all`, and so stays in a register.
#pragma GCC diagnostic ignored "-Wmissing-braces"

typedef int32_t packed_int __attribute__((vector_size(16)));

typedef union vec3 {
    packed all;
    struct {
        float x, y, z;
    };
} vec3;

typedef union quat {
    packed all;
    struct {
        float x, y, z, w;
    };
} quat;

/// Shuffles as integers, for which SSE2 needs no copy first.
#define PACKED_PICK(parts, ...) \
    ((packed)VECTOR_SHUFFLE(packed_int, (packed_int)(parts), (packed_int)(parts), __VA_ARGS__))

LANE_INLINE packed packed_negate_w(packed parts) {
    return (packed)((packed_int)parts ^ (packed_int){0, 0, 0, INT32_MIN});
}

LANE_INLINE vec3 quad_vec3(lane4 values) {
    return (vec3){.all = values.all};
}

LANE_INLINE vec3 quad_last_vec3(lane4 values) {
    return (vec3){.all = PACKED_PICK(values.all, 1, 2, 3, 3)};
}

LANE_INLINE vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){.all = a.all + b.all};
}

LANE_INLINE vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){.all = a.all - b.all};
}

LANE_INLINE vec3 vec3_mul(vec3 a, vec3 b) {
    return (vec3){.all = a.all * b.all};
}

LANE_INLINE vec3 vec3_negate(vec3 v) {
    return (vec3){.all = -v.all};
}

LANE_INLINE vec3 vec3_scale(vec3 v, lane factor) {
    return (vec3){.all = v.all * factor};
}

LANE_INLINE vec3 vec3_select(mask condition, vec3 when_true, vec3 when_false) {
    return (vec3){.all = condition ? when_true.all : when_false.all};
}

LANE_INLINE mask vec3_differs(vec3 a, vec3 b) {
    return (_mm_movemask_ps(_mm_cmpneq_ps(a.all, b.all)) & 7) != 0;
}

LANE_INLINE mask vec3_parts_differ(vec3 v) {
    return vec3_differs(v, (vec3){.all = PACKED_PICK(v.all, 1, 2, 0, 3)});
}

LANE_INLINE lane largest_part(vec3 v) {
    packed sizes = (packed)((packed_int)v.all & INT32_MAX);
    return lane_max(sizes[0], lane_max(sizes[1], sizes[2]));
}

LANE_INLINE lane vec3_dot(vec3 a, vec3 b) {
    packed terms = a.all * b.all;
    return terms[0] + PACKED_PICK(terms, 1, 1, 3, 3)[0] + PACKED_PICK(terms, 2, 3, 2, 3)[0];
}

LANE_INLINE vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){.all = PACKED_PICK(a.all, 1, 2, 0, 3) * PACKED_PICK(b.all, 2, 0, 1, 3) -
                         PACKED_PICK(a.all, 2, 0, 1, 3) * PACKED_PICK(b.all, 1, 2, 0, 3)};
}

LANE_INLINE quat quad_quat(lane4 values) {
    return (quat){.all = values.all};
}

LANE_INLINE lane4 quat_quad(quat q) {
    return (lane4){.all = q.all};
}

LANE_INLINE quat quat_from_parts(vec3 vector, lane w) {
    packed wwww = {w, w, w, w};
    packed zzww = VECTOR_SHUFFLE(packed_int, vector.all, wwww, 2, 2, 4, 4);
    return (quat){.all = VECTOR_SHUFFLE(packed_int, vector.all, zzww, 0, 1, 4, 6)};
}

LANE_INLINE vec3 quat_vector(quat q) {
    return (vec3){.all = q.all};
}

/// Where a hot path reads `q.w`, gcc may split the union and rejoin it through memory, which stalls.
LANE_INLINE lane quat_w(quat q) {
    return q.all[3];
}

LANE_INLINE quat quat_select(mask condition, quat when_true, quat when_false) {
    return (quat){.all = condition ? when_true.all : when_false.all};
}

LANE_INLINE lane quat_dot(quat a, quat b) {
    packed terms = a.all * b.all;
    packed pairs = terms + PACKED_PICK(terms, 1, 0, 3, 2);
    return (pairs + PACKED_PICK(pairs, 2, 3, 0, 1))[0];
}

LANE_INLINE quat quat_scale(quat q, lane factor) {
    return (quat){.all = q.all * factor};
}

LANE_INLINE quat quat_inverse(quat q) {
    return (quat){.all = (packed)((packed_int)q.all ^ (packed_int){INT32_MIN, INT32_MIN, INT32_MIN, 0})};
}

LANE_INLINE quat quat_mul(quat a, quat b) {
    packed first = PACKED_PICK(a.all, 3, 3, 3, 3) * b.all;
    packed second = PACKED_PICK(a.all, 0, 1, 2, 0) * PACKED_PICK(b.all, 3, 3, 3, 0);
    packed third = PACKED_PICK(a.all, 1, 2, 0, 1) * PACKED_PICK(b.all, 2, 0, 1, 1);
    packed fourth = PACKED_PICK(a.all, 2, 0, 1, 2) * PACKED_PICK(b.all, 1, 2, 0, 2);
    return (quat){.all = (first + packed_negate_w(second)) + packed_negate_w(third - packed_negate_w(fourth))};
}

LANE_INLINE quat quat_turned_about_y(quat q) {
    return (quat){.all = PACKED_PICK(q.all, 2, 3, 0, 1) * (packed){-1, 1, 1, -1}};
}

LANE_INLINE vec3 quat_forward(quat q) {
    packed sums = PACKED_PICK(q.all, 1, 0, 0, 0) * PACKED_PICK(q.all, 1, 1, 2, 2) +
                  PACKED_PICK(q.all, 2, 3, 3, 3) * PACKED_PICK(q.all, 2, 2, 1, 1) * (packed){1, 1, -1, 0};
    return (vec3){.all = sums * (packed){-2, 2, 2, 0} + (packed){1, -0.0F, -0.0F, 0}};
}

LANE_INLINE vec3 quat_up(quat q) {
    packed sums = PACKED_PICK(q.all, 0, 1, 0, 0) * PACKED_PICK(q.all, 2, 2, 0, 0) +
                  PACKED_PICK(q.all, 3, 3, 1, 1) * PACKED_PICK(q.all, 1, 0, 1, 1) * (packed){1, -1, 1, 0};
    return (vec3){.all = sums * (packed){2, 2, -2, 0} + (packed){-0.0F, -0.0F, 1, 0}};
}

#endif
