// What this compiler and processor family offer for vector code.
#ifndef BORE_MATH_TARGET_H
#define BORE_MATH_TARGET_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Boresight needs exact float arithmetic. Build it without -ffast-math, -Ofast or -ffinite-math-only."
#endif

#if defined(__has_builtin)
#if __has_builtin(__builtin_shufflevector) && (defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))
#define BORE_HAS_VECTORS 1
#endif
#endif

#endif
