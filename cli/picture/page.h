// The sheet that a picture stands on: a heading, a row of three panels, a legend and a row of figures.
#ifndef BORE_CLI_PICTURE_PAGE_H
#define BORE_CLI_PICTURE_PAGE_H

#include "cli/picture/svg.h"

// The colours stay apart for readers who confuse red and green.
#define COLOUR_INK "#1c2330"
#define COLOUR_MUTED "#5b6575"
#define COLOUR_GHOST "#9aa7bd"
#define COLOUR_BORE "#d6341f"
#define COLOUR_ARMS "#0a6fd1"
#define COLOUR_BODY "#e39400"
#define COLOUR_SIGHTS "#008f6b"
#define COLOUR_LEGS "#8c5a3c"
#define COLOUR_SOLIDS "#a855e8"

#define TEXT_STYLE(size, colour) "font-size=\"" #size "\" fill=\"" colour "\""
#define BOLD " font-weight=\"600\""

enum {
    PANEL_COUNT = 3,
    PANEL_WIDTH = 400,
    PANEL_HEIGHT = 480,
    GUTTER = 12,
    ROW_WIDTH = PANEL_COUNT * PANEL_WIDTH + (PANEL_COUNT - 1) * GUTTER,
    MAX_LABELS = 16,
    MAX_OBSTACLES = 96,
    LABEL_SIZE = 96,
};

typedef struct label {
    svg_point at;
    const char *colour;
    char text[LABEL_SIZE];
} label;

/// A panel being drawn, in its own pixels. Its labels wait until the end, when all that they must avoid is known.
typedef struct panel {
    buffer *svg;
    label labels[MAX_LABELS];
    svg_box obstacles[MAX_OBSTACLES];
    int label_count, obstacle_count;
} panel;

typedef struct legend_entry {
    const char *style; ///< Of the sample of line. An entry without one is left out.
    const char *text;
} legend_entry;

typedef struct statistic {
    const char *caption;
    const char *value;
} statistic;

void page_begin(buffer *svg, const char *title, const char *subtitle);
void page_legend(buffer *svg, const legend_entry *entries, size_t count);
void page_statistics(buffer *svg, const statistic *figures, size_t count);

/// An estimate, since the viewer picks the font.
float text_width(const char *text, float font_size);

/// Opens a window on a panel's background. `box` is within the row of panels, ROW_WIDTH by PANEL_HEIGHT.
void page_begin_panel(buffer *svg, svg_box box);

/// Names the open panel, and closes it.
void page_end_panel(buffer *svg, const char *caption);

panel panel_begin(buffer *svg, int index);

/// A dot, which labels keep clear of. `colour` is an SVG colour.
void panel_dot(panel *area, svg_point at, float radius, const char *colour);

/// Names the point `at`, with a line to words placed clear of dots and other labels.
void panel_label(panel *area, svg_point at, const char *colour, const char *text);

/// Adds the labels, the caption and a bar that gives the scale, and closes the panel.
void panel_end(panel *area, const char *caption, float pixels_per_metre);

#endif
