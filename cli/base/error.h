// The command's own errors and warnings, in the library's types.
#ifndef BORE_CLI_BASE_ERROR_H
#define BORE_CLI_BASE_ERROR_H

#include "boresight/base.h"
#include "cli/base/text.h"

/// Fills in `error`, which may be NULL, and returns false so that a caller can return it in turn.
PRINTF_LIKE(3, 4) bool fail(bore_error *error, bore_status status, const char *format, ...);

/// Puts words before the message that a callee left, such as the option that it was about. Returns false.
PRINTF_LIKE(2, 3) bool fail_within(bore_error *error, const char *format, ...);

/// `warnings` may be NULL.
PRINTF_LIKE(2, 3) void give_warning(const bore_warnings *warnings, const char *format, ...);

/// A handler that does nothing, for reading text again once its warnings have been given.
bore_warnings ignored_warnings(void);

#endif
