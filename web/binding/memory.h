// Memory in the module, for JavaScript to put structs, arrays and text in.
#ifndef BORE_WEB_MEMORY_H
#define BORE_WEB_MEMORY_H

#include <boresight/base.h>

/// Zeroed; or NULL.
BORE_API void *bore_web_allocate(size_t size);
BORE_API void bore_web_release(void *memory);

#endif
