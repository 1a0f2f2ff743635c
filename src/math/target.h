// Holds the compiler to exact float arithmetic, and says what it offers for vector code. Every source that computes
// with floats includes this ahead of its first function.
#ifndef BORE_MATH_TARGET_H
#define BORE_MATH_TARGET_H

#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Boresight needs exact float arithmetic. Build it without -ffast-math, -Ofast or -ffinite-math-only. \
In CMake, the rest of a project can keep them: target_compile_options(boresight PRIVATE -fno-fast-math)"
#endif

// 16 widens only the half-precision types.
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Boresight needs floats without excess precision. On x86, build it with -msse2 -mfpmath=sse."
#endif

// The flags of cmake/Options.cmake, for a build that lacks them. clang ignores its pragma under -ffp-contract=fast.
#if !defined(BORE_EXACT_FLAGS)
#if defined(__clang__)
#if defined(__x86_64__) // Not every target has this one.
#pragma float_control(precise, on)
#endif
#pragma clang fp reassociate(off)
#pragma clang fp contract(off)
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-unsafe-math-optimizations", "no-associative-math", "no-reciprocal-math")
#pragma GCC optimize("signed-zeros", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif
#endif

// clang-cl has these too, though it doesn't define __GNUC__.
#if defined(__GNUC__) || defined(__clang__)
#define BORE_HAS_GNU_EXTENSIONS 1
#endif

#if defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__)
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 9)
#define BORE_HAS_VECTORS 1
#if defined(__SSE2__) // Where packed.h is known to be faster than plain floats.
#define BORE_CAN_PACK 1
#endif
#endif
#endif

// VECTOR_SHUFFLE picks elements of two vectors by index, where `indices` is an integer vector type of their size.
// VECTOR_FOUR takes the four from `at` as the smaller type `four`.
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12)
#define VECTOR_SHUFFLE(indices, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#define VECTOR_FOUR(four, a, at) __builtin_shufflevector(a, a, at, (at) + 1, (at) + 2, (at) + 3)
#else
#define VECTOR_SHUFFLE(indices, a, b, ...) __builtin_shuffle(a, b, (indices){__VA_ARGS__})
#define VECTOR_FOUR(four, a, at) ((four){(a)[at], (a)[(at) + 1], (a)[(at) + 2], (a)[(at) + 3]})
#endif

#endif
