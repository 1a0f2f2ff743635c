// Writes SVG elements into a buffer.
#include "cli/picture/svg.h"

#include <stdint.h>

/// Adds printable text as XML character data.
static void add_content(buffer *svg, const char *text, size_t max_characters) {
    for (size_t characters = 0; *text; text++) {
        bool starts_character = ((unsigned char)*text & 0xc0) != 0x80;
        if (starts_character && characters++ == max_characters) {
            buffer_add(svg, "…");
            return;
        }
        if (*text == '<' || *text == '>' || *text == '&') {
            buffer_add(svg, "&#%d;", *text);
        } else {
            buffer_add_bytes(svg, text, 1);
        }
    }
}

void svg_begin(buffer *svg, float width, float height, const char *title) {
    buffer_add(svg,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" "
               "font-family=\"system-ui, 'Segoe UI', Helvetica, Arial, sans-serif\" stroke-linecap=\"round\" "
               "stroke-linejoin=\"round\">\n<title>",
               width, height, width, height);
    buffer printable = {0};
    buffer_add_printable(&printable, title);
    add_content(svg, buffer_text(&printable), SIZE_MAX);
    buffer_free(&printable);
    buffer_add(svg, "</title>\n");
}

void svg_end(buffer *svg) {
    buffer_add(svg, "</svg>\n");
}

void svg_begin_window(buffer *svg, svg_box box) {
    buffer_add(svg, "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\">\n", box.x, box.y, box.width, box.height);
}

void svg_end_window(buffer *svg) {
    svg_end(svg);
}

void svg_rect(buffer *svg, svg_box box, const char *style) {
    buffer_add(svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" %s/>\n", box.x, box.y, box.width,
               box.height, style);
}

void svg_line(buffer *svg, svg_point from, svg_point to, const char *style) {
    svg_polyline(svg, (svg_point[]){from, to}, 2, style);
}

void svg_polyline(buffer *svg, const svg_point *points, size_t count, const char *style) {
    buffer_add(svg, "<polyline points=\"");
    for (size_t i = 0; i < count; i++) {
        buffer_add(svg, "%s%.1f,%.1f", i > 0 ? " " : "", points[i].x, points[i].y);
    }
    buffer_add(svg, "\" fill=\"none\" %s/>\n", style);
}

void svg_circle(buffer *svg, svg_point centre, float radius, const char *style) {
    buffer_add(svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" %s/>\n", centre.x, centre.y, radius, style);
}

void svg_text(buffer *svg, svg_point at, const char *style, size_t max_characters, const char *format, ...) {
    buffer printable = {0};
    va_list values;
    va_start(values, format);
    buffer_add_printable_list(&printable, format, values);
    va_end(values);
    buffer_add(svg, "<text x=\"%.1f\" y=\"%.1f\" %s>", at.x, at.y, style);
    add_content(svg, buffer_text(&printable), max_characters);
    buffer_add(svg, "</text>\n");
    svg->failed |= printable.failed;
    buffer_free(&printable);
}
