// Fills in the mannequin's errors. It is linked into the command, which can't call the library's private functions.
#ifndef BORE_MANNEQUIN_FAILURE_H
#define BORE_MANNEQUIN_FAILURE_H

#include "boresight/base.h"

#include <stdio.h>

/// `error` may be NULL. Returns false.
static inline bool fail_with(bore_error *error, bore_status status, const char *message) {
    if (error) {
        *error = (bore_error){.status = status};
        (void)snprintf(error->message, sizeof error->message, "%s", message);
    }
    return false;
}

#endif
