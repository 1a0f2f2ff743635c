// A panel with two labelled axes and a grid.
#include "cli/picture/plot.h"

#include <math.h>

enum {
    // The room round the axes, in pixels.
    LEFT = 64,
    RIGHT = 20,
    TOP = 36,
    BOTTOM = 44,
    CLOSEST_X_TICKS = 44,
    CLOSEST_Y_TICKS = 26,
};

/// In steps: a value this near a tick is on it.
static const double TICK_ROUNDING = 1e-6;

/// Keeps marks at the edge of an equal plot off its frame.
static const double EQUAL_MARGIN = 1.12;

/// The least that an equal plot spans, so that a lone point has a grid round it.
static const double SMALLEST_EQUAL_SPAN = 0.5;

#define TICK_STYLE TEXT_STYLE(11, COLOUR_MUTED)
#define TITLE_STYLE TEXT_STYLE(12, COLOUR_INK) " text-anchor=\"middle\""

void plot_include(plot_axis *axis, double value) {
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
}

/// The least of 1, 2 or 5 times a power of ten that keeps ticks `closest` pixels apart.
static double tick_step(const plot_axis *axis, float pixels, float closest) {
    double least = fmax((axis->high - axis->low) * closest / pixels, axis->counts ? 1 : 0);
    double power = pow(10, floor(log10(least)));
    if (least > 2 * power) {
        return least > 5 * power ? 10 * power : 5 * power;
    }
    return least > power ? 2 * power : power;
}

svg_point plot_point(const plot *chart, double x, double y) {
    const svg_box *area = &chart->area;
    return (svg_point){area->x + area->width * (float)((x - chart->x.low) / (chart->x.high - chart->x.low)),
                       area->y + area->height * (float)((chart->y.high - y) / (chart->y.high - chart->y.low))};
}

static void draw_ticks(const plot *chart, const plot_axis *axis, double step) {
    bool along_x = axis == &chart->x;
    int last = (int)floor(axis->high / step + TICK_ROUNDING);
    for (int tick = (int)ceil(axis->low / step - TICK_ROUNDING); tick <= last; tick++) {
        double value = tick * step;
        svg_point from = plot_point(chart, along_x ? value : chart->x.low, along_x ? chart->y.low : value);
        svg_point to = plot_point(chart, along_x ? value : chart->x.high, along_x ? chart->y.high : value);
        svg_line(chart->svg, from, to, tick == 0 ? "stroke=\"" COLOUR_GHOST "\"" : "stroke=\"#e6eaf0\"");
        svg_point at = along_x ? (svg_point){from.x, from.y + 16} : (svg_point){from.x - 6, from.y + 4};
        svg_text(chart->svg, at, along_x ? TICK_STYLE " text-anchor=\"middle\"" : TICK_STYLE " text-anchor=\"end\"",
                 SIZE_MAX, "%g", value);
    }
}

static void draw_axes(const plot *chart, svg_box box, double x_step, double y_step) {
    const svg_box *area = &chart->area;
    page_begin_panel(chart->svg, box);
    svg_rect(chart->svg, *area, "fill=\"#fff\" stroke=\"#dde2ea\"");
    draw_ticks(chart, &chart->x, x_step);
    draw_ticks(chart, &chart->y, y_step);
    svg_text(chart->svg, (svg_point){area->x + area->width / 2, box.height - 10}, TITLE_STYLE, SIZE_MAX, "%s",
             chart->x.title);
    svg_text(chart->svg, (svg_point){-area->y - area->height / 2, 22}, TITLE_STYLE " transform=\"rotate(-90)\"",
             SIZE_MAX, "%s", chart->y.title);
}

static plot lay_out(buffer *svg, svg_box box, plot_axis x, plot_axis y) {
    return (plot){svg, {LEFT, TOP, box.width - LEFT - RIGHT, box.height - TOP - BOTTOM}, x, y};
}

/// An axis with one value, or too little more for a float to show, gets a unit's length.
static plot_axis with_length(plot_axis axis) {
    if (axis.high - axis.low <= TICK_ROUNDING * fmax(fabs(axis.high), 1)) {
        axis.high = axis.low + 1;
    }
    return axis;
}

plot plot_begin(buffer *svg, svg_box box, plot_axis x, plot_axis y) {
    plot chart = lay_out(svg, box, with_length(x), with_length(y));
    double y_step = tick_step(&chart.y, chart.area.height, CLOSEST_Y_TICKS);
    chart.y.low = y_step * floor(chart.y.low / y_step + TICK_ROUNDING);
    chart.y.high = y_step * (floor(chart.y.high / y_step + TICK_ROUNDING) + 1);
    draw_axes(&chart, box, tick_step(&chart.x, chart.area.width, CLOSEST_X_TICKS), y_step);
    return chart;
}

static void span_about_middle(plot_axis *axis, double span) {
    double middle = (axis->low + axis->high) / 2;
    axis->low = middle - span / 2;
    axis->high = middle + span / 2;
}

plot plot_begin_equal(buffer *svg, svg_box box, plot_axis x, plot_axis y) {
    plot chart = lay_out(svg, box, x, y);
    double units_per_pixel = EQUAL_MARGIN * fmax((x.high - x.low) / chart.area.width,
                                                 fmax(y.high - y.low, SMALLEST_EQUAL_SPAN) / chart.area.height);
    span_about_middle(&chart.x, units_per_pixel * chart.area.width);
    span_about_middle(&chart.y, units_per_pixel * chart.area.height);
    double step = tick_step(&chart.y, chart.area.height, CLOSEST_Y_TICKS + 6);
    draw_axes(&chart, box, step, step);
    return chart;
}

void plot_band(const plot *chart, double from_x, double to_x, const char *style) {
    float from = plot_point(chart, from_x, 0).x, to = plot_point(chart, to_x, 0).x;
    svg_rect(chart->svg, (svg_box){from, chart->area.y, fmaxf(to - from, 1), chart->area.height}, style);
}

void plot_level(const plot *chart, double y, const char *text) {
    svg_point right = plot_point(chart, chart->x.high, y);
    svg_line(chart->svg, plot_point(chart, chart->x.low, y), right, "stroke=\"" COLOUR_MUTED "\"" DASHED);
    svg_text(chart->svg, (svg_point){right.x - 4, right.y - 5}, TICK_STYLE " text-anchor=\"end\"", SIZE_MAX, "%s",
             text);
}

void plot_note(const plot *chart, const char *text) {
    svg_text(chart->svg, (svg_point){chart->area.x + 10, chart->area.y + 22}, TEXT_STYLE(14, COLOUR_MUTED), SIZE_MAX,
             "%s", text);
}

plot_trace plot_trace_begin(const plot *chart) {
    buffer_add(chart->svg, "<polyline points=\"");
    return (plot_trace){.chart = chart};
}

static void add_column(const plot_trace *trace) {
    bool top_first = trace->top.x < trace->bottom.x;
    svg_point points[] = {trace->first, top_first ? trace->top : trace->bottom, top_first ? trace->bottom : trace->top,
                          trace->last};
    for (size_t i = 0; i < 4 && trace->gathering; i++) {
        if (i == 0 || points[i].x != points[i - 1].x || points[i].y != points[i - 1].y) {
            buffer_add(trace->chart->svg, "%.1f,%.1f ", points[i].x, points[i].y);
        }
    }
}

void plot_trace_add(plot_trace *trace, double x, double y) {
    svg_point at = plot_point(trace->chart, x, y);
    if (!trace->gathering || floorf(at.x) != floorf(trace->first.x)) {
        add_column(trace);
        *trace = (plot_trace){trace->chart, at, at, at, at, true};
    }
    trace->top = at.y < trace->top.y ? at : trace->top;
    trace->bottom = at.y > trace->bottom.y ? at : trace->bottom;
    trace->last = at;
}

void plot_trace_end(plot_trace *trace, const char *style) {
    add_column(trace);
    if (trace->gathering) { // Twice over, a lone point still shows.
        buffer_add(trace->chart->svg, "%.1f,%.1f", trace->last.x, trace->last.y);
    }
    buffer_add(trace->chart->svg, "\" fill=\"none\" %s/>\n", style);
}
