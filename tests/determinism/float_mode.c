#include "float_mode.h"

#include <float.h>
#include <stdint.h>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

bool flush_subnormals(bool flush) {
#if defined(__SSE2__)
    const unsigned flush_to_zero = 1U << 15, denormals_are_zero = 1U << 6;
    const unsigned bits = flush_to_zero | denormals_are_zero;
    _mm_setcsr(flush ? _mm_getcsr() | bits : _mm_getcsr() & ~bits);
#elif defined(__aarch64__)
    const uint64_t flush_to_zero = 1U << 24;
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    control = flush ? control | flush_to_zero : control & ~flush_to_zero;
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
#endif
    volatile float tiny = FLT_MIN;
    tiny = tiny * 0.5F;
    return (tiny == 0) == flush;
}
