// Memory that settings own: it grows as lists are read or set, and is released all at once.
#ifndef BORE_BASE_STORAGE_H
#define BORE_BASE_STORAGE_H

#include "base/memory.h"

/// Allocates in `storage`, which must stay where it is meanwhile.
bore_allocator bore_storage_allocator(bore_storage *storage);

/// Leaves it empty, and ready for more.
void bore_storage_release(bore_storage *storage);

#endif
