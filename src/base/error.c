// Fills in errors and reports warnings.
#include "base/error.h"

#include <string.h>

bool bore_fail(bore_error *error, bore_status status, const char *format, ...) {
    if (!error) {
        return false;
    }
    // Built apart, so that an argument may point into the old message.
    bore_error failure = {.status = status};
    bore_text text = bore_text_in(failure.message, sizeof failure.message);
    va_list arguments;
    va_start(arguments, format);
    bore_text_add_list(&text, format, arguments);
    va_end(arguments);
    *error = failure;
    return false;
}

bool bore_fail_within(bore_error *error, const char *format, ...) {
    if (!error) {
        return false;
    }
    char message[sizeof error->message] = "";
    bore_text text = bore_text_in(message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    bore_text_add_list(&text, format, arguments);
    va_end(arguments);
    bore_text_add(&text, "%s", error->message);
    memcpy(error->message, message, sizeof message);
    return false;
}

void bore_warn(const bore_warnings *warnings, const char *format, ...) {
    if (!warnings || !warnings->report) {
        return;
    }
    char message[BORE_MESSAGE_SIZE];
    bore_text text = bore_text_in(message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    bore_text_add_list(&text, format, arguments);
    va_end(arguments);
    warnings->report(warnings->user, message);
}

static void ignore(void *user, const char *message) {
    (void)user;
    (void)message;
}

bore_warnings bore_ignored_warnings(void) {
    return (bore_warnings){ignore, NULL};
}
