#include "classes/reporter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *copy_of(const void *bytes, size_t size) {
    void *copy = malloc(size > 0 ? size : 1);
    return copy && size > 0 ? memcpy(copy, bytes, size) : copy;
}

static void keep_warning(void *user, const char *message) {
    reporter *self = user;
    char *kept = self->warning_count < MAX_WARNINGS ? copy_of(message, strlen(message) + 1) : NULL;
    if (kept) {
        self->warnings[self->warning_count++] = kept;
    }
}

bore_warnings reporter_reset(reporter *self) {
    while (self->warning_count > 0) {
        free(self->warnings[--self->warning_count]);
    }
    self->error = (bore_error){0};
    return (bore_warnings){keep_warning, self};
}

bool reporter_fail(reporter *self, bore_status status, const char *message) {
    self->error = (bore_error){.status = status};
    snprintf(self->error.message, sizeof self->error.message, "%s", message);
    return false;
}

void reporter_get_error(const gd_call *call) {
    gd_return_text(call, ((reporter *)call->self)->error.message);
}

void reporter_get_warnings(const gd_call *call) {
    const reporter *self = call->self;
    gd_string *strings = gd_return_items(call, self->warning_count);
    for (int32_t i = 0; strings && i < self->warning_count; i++) {
        gd_assign_string(&strings[i], self->warnings[i]);
    }
}
