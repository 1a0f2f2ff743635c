// Fills in errors and reports warnings.
#ifndef BORE_BASE_ERROR_H
#define BORE_BASE_ERROR_H

#include "base/text.h"
#include "boresight/base.h"

#define BORE_MESSAGE_SIZE sizeof(((bore_error *)0)->message)

/// Fills in `error`, which may be NULL, and returns false so that a caller can return it in turn.
BORE_FORMAT(3, 4) bool bore_fail(bore_error *error, bore_status status, const char *format, ...);

/// Puts words before the message that a callee left, such as the setting that it was about. Returns false.
BORE_FORMAT(2, 3) bool bore_fail_within(bore_error *error, const char *format, ...);

/// `warnings` may be NULL.
BORE_FORMAT(2, 3) void bore_warn(const bore_warnings *warnings, const char *format, ...);

/// A handler that does nothing, for reading text again once its warnings have been given.
bore_warnings bore_ignored_warnings(void);

#endif
