// The armed mannequin's GLB, as the build wrote it with embed.c.
#ifndef BORE_MANNEQUIN_BUILT_H
#define BORE_MANNEQUIN_BUILT_H

#include <stddef.h>
#include <stdint.h>

extern const uint64_t bore_built_mannequin[];
extern const size_t bore_built_mannequin_size; ///< In bytes.

#endif
