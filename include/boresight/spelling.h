// "Did you mean", as the library's own messages work it out, for a host that takes names from people.
#ifndef BORESIGHT_SPELLING_H
#define BORESIGHT_SPELLING_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The index of the name that `typed` was most likely meant to be, or -1 where none is near. It allows for letter case,
/// a few slips and a piece left off. The earlier name wins a tie.
BORE_API int32_t bore_nearest_name(const char *typed, const char *const *names, int32_t name_count);

#ifdef __cplusplus
}
#endif

#endif
