// A panel with two labelled axes and a grid, on which to draw values.
#ifndef BORE_CLI_PICTURE_PLOT_H
#define BORE_CLI_PICTURE_PLOT_H

#include "cli/picture/page.h"

#define LINE_STYLE(colour) "stroke=\"" colour "\" stroke-width=\"1.8\""
#define DASHED " stroke-dasharray=\"5 4\""

enum {
    HALF_PANEL_HEIGHT = (PANEL_HEIGHT - GUTTER) / 2,
};

typedef struct plot_axis {
    const char *title; ///< With its unit.
    double low, high;  ///< What it must show.
    bool counts;       ///< Its ticks are whole numbers.
} plot_axis;

typedef struct plot {
    buffer *svg;
    svg_box area; ///< Within the axes, in the panel's pixels.
    plot_axis x, y;
} plot;

/// Widens an axis to hold a value.
void plot_include(plot_axis *axis, double value);

/// Opens a panel, which page_end_panel closes. The y axis runs on to round numbers.
plot plot_begin(buffer *svg, svg_box box, plot_axis x, plot_axis y);

/// The same, with both axes widened until a unit is as long on one as on the other.
plot plot_begin_equal(buffer *svg, svg_box box, plot_axis x, plot_axis y);

svg_point plot_point(const plot *chart, double x, double y);

/// Shades the plot's whole height between two values of x.
void plot_band(const plot *chart, double from_x, double to_x, const char *style);

/// A named, dashed line across the plot at one value of y.
void plot_level(const plot *chart, double y, const char *text);

/// Words in the corner of a plot that has nothing to show.
void plot_note(const plot *chart, const char *text);

/// A line through any number of values, given in order of x. It keeps only the ends and extremes of each column of
/// pixels, so its size is bounded and no spike is lost.
typedef struct plot_trace {
    const plot *chart;
    svg_point first, top, bottom, last; ///< Of the column being gathered.
    bool gathering;
} plot_trace;

plot_trace plot_trace_begin(const plot *chart);
void plot_trace_add(plot_trace *trace, double x, double y);
void plot_trace_end(plot_trace *trace, const char *style);

#endif
