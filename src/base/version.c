#include "boresight/base.h"

const char *bore_version(void) {
    return BORE_VERSION;
}
