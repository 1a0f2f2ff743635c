// Writes SVG elements into a buffer. A `style` is the program's own attribute text; all other text is escaped.
#ifndef BORE_CLI_PICTURE_SVG_H
#define BORE_CLI_PICTURE_SVG_H

#include "cli/base/buffer.h"

/// In pixels, with y running down.
typedef struct svg_point {
    float x, y;
} svg_point;

typedef struct svg_box {
    float x, y, width, height;
} svg_box;

void svg_begin(buffer *svg, float width, float height, const char *title);
void svg_end(buffer *svg);

/// Starts a group whose origin is the box's corner, and which shows nothing outside the box.
void svg_begin_window(buffer *svg, svg_box box);
void svg_end_window(buffer *svg);

void svg_rect(buffer *svg, svg_box box, const char *style);
void svg_line(buffer *svg, svg_point from, svg_point to, const char *style);
void svg_polyline(buffer *svg, const svg_point *points, size_t count, const char *style);
void svg_circle(buffer *svg, svg_point centre, float radius, const char *style);

/// Text with its baseline at `at`. Past `max_characters` it ends in an ellipsis.
PRINTF_LIKE(5, 6)
void svg_text(buffer *svg, svg_point at, const char *style, size_t max_characters, const char *format, ...);

#endif
