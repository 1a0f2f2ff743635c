// Asks an x86-64 processor for its widest vectors. The compilers' own way to ask, __builtin_cpu_supports, keeps its
// answer in a global of their run-time library, which a Microsoft toolchain doesn't link.
#ifndef BORE_BATCH_PROCESSOR_H
#define BORE_BATCH_PROCESSOR_H

#include <cpuid.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    FEATURES_LEAF = 1,
    EXTENDED_FEATURES_LEAF = 7,
    SAVES_256_BITS = 0x06, ///< In XCR0: the XMM registers, and the upper halves of YMM.
    SAVES_512_BITS = 0xE6, ///< Those, the masks, the upper halves of ZMM, and ZMM 16 to 31.
};

typedef struct cpuid_answer {
    uint32_t eax, ebx, ecx, edx;
} cpuid_answer;

static inline cpuid_answer ask_cpuid(uint32_t leaf) {
    cpuid_answer answer;
    __cpuid_count(leaf, 0, answer.eax, answer.ebx, answer.ecx, answer.edx);
    return answer;
}

/// XCR0: the registers that the system keeps across a change of thread. Reading it faults without OSXSAVE.
static inline uint32_t saved_registers(void) {
    uint32_t low = 0, high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

static inline bool has_all(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

/// The most floats in a vector that both the processor and the system support: 4, 8 or 16.
static inline int32_t processor_width(void) {
    if (ask_cpuid(0).eax < EXTENDED_FEATURES_LEAF || !has_all(ask_cpuid(FEATURES_LEAF).ecx, bit_OSXSAVE | bit_AVX)) {
        return 4;
    }
    uint32_t saved = saved_registers(), features = ask_cpuid(EXTENDED_FEATURES_LEAF).ebx;
    if (!has_all(saved, SAVES_256_BITS) || !has_all(features, bit_AVX2)) {
        return 4;
    }
    return has_all(saved, SAVES_512_BITS) && has_all(features, bit_AVX512F | bit_AVX512DQ) ? 16 : 8;
}

#endif
