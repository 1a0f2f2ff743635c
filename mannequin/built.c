#include "built.h"

#include "failure.h"
#include "mannequin.h"

#include <stdlib.h>
#include <string.h>

void *bore_mannequin_built_glb(size_t *size, bore_error *error) {
#ifdef BORE_CROSS_COMPILED // The build couldn't run the generator.
    return bore_mannequin_glb(size, error);
#else
    void *bytes = malloc(bore_built_mannequin_size);
    if (!bytes) {
        fail_with(error, BORE_OUT_OF_MEMORY, "There isn't enough memory for the mannequin.");
        return NULL;
    }
    *size = bore_built_mannequin_size;
    return memcpy(bytes, bore_built_mannequin, *size);
#endif
}
