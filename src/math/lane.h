// The `lane` type: a float for each of BORE_LANES characters, used with ordinary operators.
//
// At width 1, the default, a lane is a plain float. A file that defines BORE_LANES as 4, 8 or 16 before its first
// include gets a compiler vector type. Every operation here is exact or correctly rounded, and treats NaN and signed
// zero alike at every width, which is why all widths give the same bits. Intrinsics live in this header alone.
#ifndef BORE_MATH_LANE_H
#define BORE_MATH_LANE_H

#include "math/target.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef BORE_LANES
#define BORE_LANES 1
#endif

#if defined(BORE_SMALL)
// WebAssembly's C convention copies each struct through memory. Swift's passes a vector's numbers as arguments.
// The word `inline` would have clang copy far more, for twice the code and a fifth more speed. Functions that stay
// whole compress better, and wasm-opt merges the copies that several sources have.
#define LANE_INLINE static __attribute__((swiftcall, unused))
#define LANE_FUNCTION static __attribute__((swiftcall, noinline, unused))
#define LANE_RARE static __attribute__((noinline, minsize, unused))
#elif defined(BORE_HAS_GNU_EXTENSIONS)
// Unoptimised, each inlined copy keeps its own variables, and at width 16 those overflow Windows' stack of 1 MiB. The
// checks ask for the same, since a sanitizer would instrument every copy, which is slow to compile.
#if defined(BORE_NO_FORCED_INLINING) || !defined(__OPTIMIZE__)
#define LANE_INLINE static inline __attribute__((unused))
#else
#define LANE_INLINE static inline __attribute__((always_inline, unused))
#endif
#define LANE_FUNCTION static inline __attribute__((unused))
#define LANE_RARE static __attribute__((noinline, unused))
#else
#define LANE_INLINE static inline
#define LANE_FUNCTION static inline
#define LANE_RARE static
#endif

// Masks are combined with & and | at every width, since && and || don't apply to vectors.
#if defined(__has_warning)
#if __has_warning("-Wbitwise-instead-of-logical")
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif
#endif

#if BORE_LANES == 1

typedef float lane;
typedef int32_t lane_int;

#else

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

typedef float lane __attribute__((vector_size(4 * BORE_LANES)));
typedef int32_t lane_int __attribute__((vector_size(4 * BORE_LANES)));
typedef float lane_quad __attribute__((vector_size(16)));

#if BORE_LANES == 4 && defined(__SSE2__)
#define LANE_X86(name) _mm_##name
#elif BORE_LANES == 8 && defined(__AVX2__)
#define LANE_X86(name) _mm256_##name
#elif BORE_LANES == 16 && defined(__AVX512F__)
#define LANE_X86(name) _mm512_##name
#endif

#endif

/// What comparing lanes gives. Combine masks with & and |, and invert them with mask_not.
typedef lane_int mask;

/// Four lanes: what four floats that lie side by side for each character become.
#if defined(BORE_PACKED) // See packed.h.
typedef float packed __attribute__((vector_size(16)));
typedef union lane4 {
    packed all;
    struct {
        lane a, b, c, d;
    };
} lane4;
#else
typedef struct lane4 {
    lane a, b, c, d;
} lane4;
#endif

LANE_INLINE lane_int lane_to_bits(lane value) {
    lane_int bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

LANE_INLINE lane lane_from_bits(lane_int bits) {
    lane value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/// Floats that lie side by side, at any alignment.
LANE_INLINE lane lane_load(const void *floats) {
    lane values;
    memcpy(&values, floats, sizeof values);
    return values;
}

LANE_INLINE mask mask_not(mask condition) {
    return condition == 0;
}

LANE_INLINE mask mask_none(void) {
    return (mask){0};
}

#if BORE_LANES == 1

LANE_INLINE lane lane_of(float value) {
    return value;
}

LANE_INLINE lane lane_select(mask condition, lane when_true, lane when_false) {
    return condition ? when_true : when_false;
}

LANE_INLINE lane lane_sqrt(lane value) {
    return sqrtf(value);
}

/// A bit for each character, the first lowest.
LANE_INLINE uint32_t mask_to_set(mask condition) {
    return condition != 0;
}

/// `bits` where the condition holds, and 0 elsewhere.
LANE_INLINE lane_int mask_to_bits(mask condition, int32_t bits) {
    return condition ? bits : 0;
}

/// Truncates. The value must already be within range.
LANE_INLINE lane_int lane_to_int(lane value) {
    return (lane_int)value;
}

LANE_INLINE lane lane_from_int(lane_int value) {
    return (lane)value;
}

LANE_INLINE float lane_get(lane value, int index) {
    (void)index;
    return value;
}

LANE_INLINE void lane_put(lane *value, int index, float part) {
    (void)index;
    *value = part;
}

/// Reads the four floats at `offset` bytes into each character's record.
LANE_INLINE lane4 lane_gather(const char *const records[BORE_LANES], size_t offset) {
#if defined(BORE_PACKED)
    packed values;
    memcpy(&values, records[0] + offset, sizeof values);
    return (lane4){.all = values};
#else
    lane4 values;
    memcpy(&values, records[0] + offset, sizeof values);
    return values;
#endif
}

/// Writes four floats at `offset` bytes into the record of each character in the set `chosen`.
LANE_INLINE void lane_scatter(char *const records[BORE_LANES], size_t offset, lane4 values, uint32_t chosen) {
    if (chosen) {
        memcpy(records[0] + offset, &values, sizeof values);
    }
}

#else

LANE_INLINE lane lane_of(float value) {
    return value - (lane){0};
}

LANE_INLINE lane lane_select(mask condition, lane when_true, lane when_false) {
#if BORE_LANES == 8 && defined(LANE_X86)
    return _mm256_blendv_ps(when_false, when_true, lane_from_bits(condition));
#else
    return lane_from_bits((condition & lane_to_bits(when_true)) | (~condition & lane_to_bits(when_false)));
#endif
}

LANE_INLINE lane lane_sqrt(lane value) {
#if defined(LANE_X86)
    return LANE_X86(sqrt_ps)(value);
#elif BORE_LANES == 4 && defined(__aarch64__)
    return vsqrtq_f32(value);
#elif BORE_LANES == 4 && defined(__wasm_simd128__)
    return (lane)wasm_f32x4_sqrt((v128_t)value);
#else
    for (int i = 0; i < BORE_LANES; i++) {
        value[i] = sqrtf(value[i]);
    }
    return value;
#endif
}

LANE_INLINE uint32_t mask_to_set(mask condition) {
#if BORE_LANES == 16 && defined(LANE_X86)
    return _mm512_test_epi32_mask((__m512i)condition, (__m512i)condition);
#elif defined(LANE_X86)
    return (uint32_t)LANE_X86(movemask_ps)(lane_from_bits(condition));
#elif BORE_LANES == 4 && defined(__wasm_simd128__)
    return (uint32_t)wasm_i32x4_bitmask((v128_t)condition);
#else
    uint32_t set = 0;
    for (int i = 0; i < BORE_LANES; i++) {
        set |= (uint32_t)(condition[i] & 1) << i;
    }
    return set;
#endif
}

LANE_INLINE lane_int mask_to_bits(mask condition, int32_t bits) {
    return condition & bits;
}

LANE_INLINE lane_int lane_to_int(lane value) {
    return __builtin_convertvector(value, lane_int);
}

LANE_INLINE lane lane_from_int(lane_int value) {
    return __builtin_convertvector(value, lane);
}

LANE_INLINE float lane_get(lane value, int index) {
    return value[index];
}

LANE_INLINE void lane_put(lane *value, int index, float part) {
    (*value)[index] = part;
}

// A shuffle's indices for one block of four, repeated for every block. An index of BORE_LANES or more is the second
// operand's.
#define LANE_BLOCK(at, i, j, k, l) (at) + (i), (at) + (j), (at) + (k), (at) + (l)
#if BORE_LANES == 4
#define LANE_BLOCKS(...) LANE_BLOCK(0, __VA_ARGS__)
#elif BORE_LANES == 8
#define LANE_BLOCKS(...) LANE_BLOCK(0, __VA_ARGS__), LANE_BLOCK(4, __VA_ARGS__)
#else
#define LANE_BLOCKS(...) \
    LANE_BLOCK(0, __VA_ARGS__), LANE_BLOCK(4, __VA_ARGS__), LANE_BLOCK(8, __VA_ARGS__), LANE_BLOCK(12, __VA_ARGS__)
#endif

/// Transposes each 4 x 4 block.
LANE_INLINE lane4 lane_transpose(lane4 rows) {
    lane ab_low = VECTOR_SHUFFLE(lane_int, rows.a, rows.b, LANE_BLOCKS(0, BORE_LANES, 1, BORE_LANES + 1));
    lane cd_low = VECTOR_SHUFFLE(lane_int, rows.c, rows.d, LANE_BLOCKS(0, BORE_LANES, 1, BORE_LANES + 1));
    lane ab_high = VECTOR_SHUFFLE(lane_int, rows.a, rows.b, LANE_BLOCKS(2, BORE_LANES + 2, 3, BORE_LANES + 3));
    lane cd_high = VECTOR_SHUFFLE(lane_int, rows.c, rows.d, LANE_BLOCKS(2, BORE_LANES + 2, 3, BORE_LANES + 3));
    return (lane4){
        VECTOR_SHUFFLE(lane_int, ab_low, cd_low, LANE_BLOCKS(0, 1, BORE_LANES, BORE_LANES + 1)),
        VECTOR_SHUFFLE(lane_int, ab_low, cd_low, LANE_BLOCKS(2, 3, BORE_LANES + 2, BORE_LANES + 3)),
        VECTOR_SHUFFLE(lane_int, ab_high, cd_high, LANE_BLOCKS(0, 1, BORE_LANES, BORE_LANES + 1)),
        VECTOR_SHUFFLE(lane_int, ab_high, cd_high, LANE_BLOCKS(2, 3, BORE_LANES + 2, BORE_LANES + 3)),
    };
}

LANE_INLINE lane_quad lane_quad_load(const char *address) {
    lane_quad quad;
    memcpy(&quad, address, sizeof quad);
    return quad;
}

/// One row for the transpose: four floats from every fourth record.
LANE_INLINE lane lane_row_load(const char *const *records, size_t offset) {
#if BORE_LANES == 8 && defined(LANE_X86)
    return _mm256_set_m128(lane_quad_load(records[4] + offset), lane_quad_load(records[0] + offset));
#elif BORE_LANES == 16 && defined(LANE_X86)
    lane row = _mm512_castps128_ps512(lane_quad_load(records[0] + offset));
    row = _mm512_insertf32x4(row, lane_quad_load(records[4] + offset), 1);
    row = _mm512_insertf32x4(row, lane_quad_load(records[8] + offset), 2);
    return _mm512_insertf32x4(row, lane_quad_load(records[12] + offset), 3);
#else
    lane row;
    for (size_t at = 0; at < BORE_LANES; at += 4) {
        memcpy((float *)&row + at, records[at] + offset, sizeof(lane_quad));
    }
    return row;
#endif
}

LANE_INLINE void lane_quad_store(char *record, size_t offset, lane_quad quad, uint32_t chosen) {
    if (chosen & 1) {
        memcpy(record + offset, &quad, sizeof quad);
    }
}

LANE_INLINE void lane_row_store(char *const *records, size_t offset, lane row, uint32_t chosen) {
    lane_quad_store(records[0], offset, VECTOR_FOUR(lane_quad, row, 0), chosen);
#if BORE_LANES >= 8
    lane_quad_store(records[4], offset, VECTOR_FOUR(lane_quad, row, 4), chosen >> 4);
#endif
#if BORE_LANES == 16
    lane_quad_store(records[8], offset, VECTOR_FOUR(lane_quad, row, 8), chosen >> 8);
    lane_quad_store(records[12], offset, VECTOR_FOUR(lane_quad, row, 12), chosen >> 12);
#endif
}

LANE_INLINE lane4 lane_gather(const char *const records[BORE_LANES], size_t offset) {
    return lane_transpose((lane4){lane_row_load(records, offset), lane_row_load(records + 1, offset),
                                  lane_row_load(records + 2, offset), lane_row_load(records + 3, offset)});
}

LANE_INLINE void lane_rows_store(char *const records[BORE_LANES], size_t offset, lane4 rows, uint32_t chosen) {
    lane_row_store(records, offset, rows.a, chosen);
    lane_row_store(records + 1, offset, rows.b, chosen >> 1);
    lane_row_store(records + 2, offset, rows.c, chosen >> 2);
    lane_row_store(records + 3, offset, rows.d, chosen >> 3);
}

LANE_INLINE void lane_scatter(char *const records[BORE_LANES], size_t offset, lane4 values, uint32_t chosen) {
    const uint32_t everyone = (1U << BORE_LANES) - 1;
    lane4 rows = lane_transpose(values);
    if (chosen == everyone) { // The usual case compiles to stores with no tests between them.
        lane_rows_store(records, offset, rows, everyone);
    } else {
        lane_rows_store(records, offset, rows, chosen);
    }
}

#endif

/// Whether the condition holds for any character. Use it only to skip work whose result `lane_select` would drop.
LANE_INLINE bool mask_any(mask condition) {
    return mask_to_set(condition) != 0;
}

/// `b` where either is NaN.
LANE_INLINE lane lane_min(lane a, lane b) {
#if defined(LANE_X86)
    return LANE_X86(min_ps)(a, b);
#elif BORE_LANES == 4 && defined(__wasm_simd128__)
    return (lane)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return lane_select(a < b, a, b);
#endif
}

/// `b` where either is NaN.
LANE_INLINE lane lane_max(lane a, lane b) {
#if defined(LANE_X86)
    return LANE_X86(max_ps)(a, b);
#elif BORE_LANES == 4 && defined(__wasm_simd128__)
    return (lane)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return lane_select(a > b, a, b);
#endif
}

/// `low` where the value is NaN.
LANE_INLINE lane lane_clamp(lane value, lane low, lane high) {
    return lane_min(lane_max(value, low), high);
}

LANE_INLINE lane lane_saturate(lane value) {
    return lane_clamp(value, lane_of(0), lane_of(1));
}

LANE_INLINE lane lane_at_least(lane value, float low) {
    return lane_max(value, lane_of(low));
}

LANE_INLINE lane lane_at_most(lane value, float high) {
    return lane_min(value, lane_of(high));
}

LANE_INLINE lane lane_abs(lane value) {
#if BORE_LANES == 1
    return fabsf(value);
#else
    return lane_from_bits(lane_to_bits(value) & INT32_MAX);
#endif
}

/// `value`, negated where `sign` has its sign bit set.
LANE_INLINE lane lane_flip(lane value, lane sign) {
    return lane_from_bits(lane_to_bits(value) ^ (lane_to_bits(sign) & INT32_MIN));
}

LANE_INLINE mask lane_is_finite(lane value) {
    return lane_abs(value) <= FLT_MAX;
}

LANE_INLINE lane lane_lerp(lane from, lane to, lane fraction) {
    return from + (to - from) * fraction;
}

/// 0 up to `from` and 1 past `to`, with level ends.
LANE_INLINE lane lane_smoothstep(lane value, float from, float to) {
    lane t = lane_saturate((value - from) / (to - from));
    return t * t * (3.0F - 2.0F * t);
}

/// The nearest whole number, for magnitudes under 2^22: adding 1.5 * 2^23 leaves no room for a fraction.
LANE_INLINE lane lane_round(lane value) {
    const float shift = 12582912.0F;
    return (value + shift) - shift;
}

#endif
