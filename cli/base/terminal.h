// All that the command prints. Every line is escaped (buffer.h), so a name from a file can't steer the terminal.
#ifndef BORE_CLI_BASE_TERMINAL_H
#define BORE_CLI_BASE_TERMINAL_H

#include "cli/base/error.h"

/// One line on standard output.
PRINTF_LIKE(1, 2) void print_line(const char *format, ...);
void print_blank_line(void);

/// A label in a column of its own, then text that wraps beside it.
PRINTF_LIKE(2, 3) void print_field(const char *label, const char *format, ...);

/// One line on standard error, after the program's name.
PRINTF_LIKE(1, 2) void print_problem(const char *format, ...);

/// What to put after a message of the library's that names a field for which the command has an option; or "".
const char *option_hint(const char *message);

/// Prints the library's warnings on standard error.
bore_warnings terminal_warnings(void);

/// The ending of a noun of which there are `count`.
const char *plural(int32_t count);

/// Seconds from an arbitrary start.
double clock_s(void);

/// A line on standard error that counts up during long work, where that is a terminal.
typedef struct progress {
    const char *activity;
    int32_t total;
    bool enabled, shown;
    double next_draw_s;
} progress;

progress progress_start(const char *activity, int32_t total);
void progress_update(progress *line, int32_t done);
void progress_finish(const progress *line);

#endif
