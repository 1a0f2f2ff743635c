// All that the command prints. A failed write to standard output is caught once, as the program ends.
#include "cli/base/terminal.h"

#include "cli/base/buffer.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    LABEL_COLUMNS = 13,
    TEXT_COLUMNS = 84, ///< With the label, a line stays under 100.
};

/// Work that is over sooner shows no progress at all.
static const double PROGRESS_INTERVAL_S = 0.2;

PRINTF_LIKE(3, 0) static void print_escaped(FILE *stream, const char *prefix, const char *format, va_list values) {
    buffer line = {0};
    buffer_add_printable_list(&line, format, values);
    (void)fprintf(stream, "%s%s\n", prefix, line.failed ? "(out of memory)" : buffer_text(&line));
    buffer_free(&line);
}

void print_line(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_escaped(stdout, "", format, values);
    va_end(values);
}

void print_blank_line(void) {
    (void)putchar('\n');
}

void print_problem(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_escaped(stderr, "boresight: ", format, values);
    va_end(values);
}

/// How many bytes of `text` go on one line: whole words, and at least one.
static size_t line_length(const char *text) {
    size_t length = strcspn(text, " ");
    while (text[length]) {
        size_t longer = length + 1 + strcspn(text + length + 1, " ");
        if (longer > TEXT_COLUMNS) {
            break;
        }
        length = longer;
    }
    return length;
}

void print_field(const char *label, const char *format, ...) {
    buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_add_printable_list(&text, format, values);
    va_end(values);
    for (const char *rest = buffer_text(&text); *rest; rest += strspn(rest, " ")) {
        size_t length = line_length(rest);
        print_line("%-*s %.*s", LABEL_COLUMNS, label, (int)length, rest);
        label = "";
        rest += length;
    }
    buffer_free(&text);
}

const char *option_hint(const char *message) {
    return strstr(message, " set allow_outside ") ? " The option for that is --allow-outside." : "";
}

static void print_warning(void *user, const char *message) {
    (void)user;
    print_problem("warning: %s%s", message, option_hint(message));
}

bore_warnings terminal_warnings(void) {
    return (bore_warnings){.report = print_warning};
}

const char *plural(int32_t count) {
    return count == 1 ? "" : "s";
}

double clock_s(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress progress_start(const char *activity, int32_t total) {
    return (progress){
        .activity = activity,
        .total = total,
        .enabled = isatty(STDERR_FILENO),
        .next_draw_s = clock_s() + PROGRESS_INTERVAL_S,
    };
}

void progress_update(progress *line, int32_t done) {
    if (line->enabled && clock_s() >= line->next_draw_s) {
        (void)fprintf(stderr, "\r%s %d of %d (%.0f%%)", line->activity, done, line->total, 100.0 * done / line->total);
        line->shown = true;
        line->next_draw_s = clock_s() + PROGRESS_INTERVAL_S;
    }
}

void progress_finish(const progress *line) {
    if (line->shown) {
        (void)fputs("\r\x1b[K", stderr);
    }
}
