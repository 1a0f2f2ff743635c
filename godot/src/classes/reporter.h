// What the classes that can fail have in common: they keep the library's last error, and its warnings.
#ifndef BORE_GODOT_REPORTER_H
#define BORE_GODOT_REPORTER_H

#include "engine/call.h"

#include <boresight/base.h>

enum {
    MAX_WARNINGS = 64
};

/// The start of such a class's instance.
typedef struct reporter {
    gd_instance instance;
    bore_error error;
    int32_t warning_count;
    char *warnings[MAX_WARNINGS];
} reporter;

/// Forgets what was reported, and returns where the library should send new warnings.
bore_warnings reporter_reset(reporter *self);

/// Sets the error, and returns false.
bool reporter_fail(reporter *self, bore_status status, const char *message);

void reporter_get_error(const gd_call *call);
void reporter_get_warnings(const gd_call *call);

// clang-format off
#define REPORTER_METHODS \
    {.name = "get_error", .run = reporter_get_error, .returns = {.type = GD_STRING}}, \
    {.name = "get_warnings", .run = reporter_get_warnings, .returns = {.type = GD_STRINGS}}
// clang-format on

/// A copy to release with free; or NULL where memory ran out. A size of 0 gives a pointer too.
void *copy_of(const void *bytes, size_t size);

#endif
