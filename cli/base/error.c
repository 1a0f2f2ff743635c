// The command's own errors and warnings.
#include "cli/base/error.h"

#include <string.h>

bool fail(bore_error *error, bore_status status, const char *format, ...) {
    // Built apart, so that an argument may point into the old message.
    bore_error failure = {.status = status};
    va_list values;
    va_start(values, format);
    text_format_list(failure.message, sizeof failure.message, format, values);
    va_end(values);
    if (error) {
        *error = failure;
    }
    return false;
}

bool fail_within(bore_error *error, const char *format, ...) {
    if (!error) {
        return false;
    }
    char message[sizeof error->message] = "";
    va_list values;
    va_start(values, format);
    text_format_list(message, sizeof message, format, values);
    va_end(values);
    text_append(message, sizeof message, "%s", error->message);
    memcpy(error->message, message, sizeof message);
    return false;
}

void give_warning(const bore_warnings *warnings, const char *format, ...) {
    bore_error warning;
    va_list values;
    va_start(values, format);
    text_format_list(warning.message, sizeof warning.message, format, values);
    va_end(values);
    if (warnings && warnings->report) {
        warnings->report(warnings->user, warning.message);
    }
}

static void ignore(void *user, const char *message) {
    (void)user;
    (void)message;
}

bore_warnings ignored_warnings(void) {
    return (bore_warnings){ignore, NULL};
}
