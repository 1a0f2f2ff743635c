// The picture of `check`.
#include "cli/picture/check_picture.h"

#include "cli/memory.h"
#include "cli/picture/plot.h"

#include <math.h>

enum {
    MAP_WIDTH = (ROW_WIDTH - GUTTER) / 2,
};

#define AREA(colour) "fill=\"" colour "\" stroke=\"" colour "\" stroke-width=\"0.5\""
#define SWATCH(colour) "stroke=\"" colour "\" stroke-width=\"12\""
#define SHADE(colour) AREA(colour), SWATCH(colour)
#define DOTTED " stroke-linecap=\"round\" stroke-dasharray=\"0.1 7\""

/// A cell takes the first that applies. The first of all is for faults, and the last for the rest.
static const struct {
    uint32_t flags;
    const char *area, *swatch, *text;
} shades[] = {
    {0, SHADE(COLOUR_BORE), "fault"},
    {BORE_AIM_ANGLE_LIMITED, SHADE("#d5dbe5"), "past tracking"},
    {BORE_AIM_OUT_OF_REACH, SHADE("#8a56b8"), "hand off"},
    {BORE_AIM_CLAMPED, SHADE(COLOUR_BODY), "clamped"},
    {BORE_AIM_OFF_SIGHTS, SHADE("#f0d95c"), "off sights"},
    {BORE_AIM_LIMITS, SHADE("#c9a58a"), "other limit"},
    {BORE_AIM_REACH_SHIFTED | BORE_AIM_DRAWN_BACK | BORE_AIM_PUSHED, SHADE("#a9d3f2"), "exact, shifted"},
    {0, SHADE("#bfe8d6"), "exact"},
};

static size_t shade_of(const check_cell *cell) {
    size_t shade = 0;
    while (!cell->faults && shade + 1 < COUNT_OF(shades) && !(cell->flags & shades[shade].flags)) {
        shade++;
    }
    return shade;
}

static svg_box box_of(const plot *chart, check_range range) {
    const double half = CELL_DEG / 2.0;
    svg_point from = plot_point(chart, fmax(range.left - half, -180), fmin(range.up + half, 90));
    svg_point to = plot_point(chart, fmin(range.right + half, 180), fmax(range.down - half, -90));
    return (svg_box){from.x, from.y, to.x - from.x, to.y - from.y};
}

/// Draws each run of one shade as one box, and returns a bit for each shade used.
static uint32_t draw_row(const plot *chart, const check_cell *cells, int pitch_deg) {
    uint32_t used = 0;
    for (int first = 0, last = 0; last < YAW_CELLS; last++) {
        size_t shade = shade_of(&cells[first]);
        if (last + 1 == YAW_CELLS || shade_of(&cells[last + 1]) != shade) {
            check_range run = {cell_yaw_deg(first), cell_yaw_deg(last), pitch_deg, pitch_deg};
            svg_rect(chart->svg, box_of(chart, run), shades[shade].area);
            used |= 1U << shade;
            first = last + 1;
        }
    }
    return used;
}

static void draw_marks(const plot *chart, const check_cell *cell, svg_point at) {
    const double deep_m = 0.1; // Where a dot fills its cell.
    double depth_m = cell->figures[FIGURE_PENETRATION_M];
    if (depth_m > check_bounds[FIGURE_PENETRATION_M]) {
        svg_circle(chart->svg, at, (float)(0.6 + 1.2 * fmin(depth_m / deep_m, 1)), "fill=\"" COLOUR_MUTED "\"");
    }
    if (cell->figures[FIGURE_STEP_DEG] > MAX_STEP_DEG || cell->figures[FIGURE_LIMITED_STEP_DEG] > MAX_STEP_DEG) {
        svg_line(chart->svg, (svg_point){at.x - 4, at.y}, (svg_point){at.x + 4, at.y}, LINE_STYLE(COLOUR_INK));
    }
    if (cell->faults & (1U << FIGURE_STEP_DEG | 1U << FIGURE_LIMITED_STEP_DEG)) { // A lone cell is easy to miss.
        svg_circle(chart->svg, at, 7, "fill=\"none\" " LINE_STYLE(COLOUR_BORE));
    }
}

static uint32_t draw_map(buffer *svg, svg_box box, const check_map *map, const check_findings *found) {
    plot chart = plot_begin(svg, box, (plot_axis){"Yaw, to the right (°)", -180, 180, false},
                            (plot_axis){"Pitch, up (°)", -90, 90, false});
    uint32_t used = 0;
    for (int row = 0; row < PITCH_CELLS; row++) {
        used |= draw_row(&chart, map->cells[row], cell_pitch_deg(row));
    }
    for (int row = 0; row < PITCH_CELLS; row++) {
        for (int i = 0; i < YAW_CELLS; i++) {
            draw_marks(&chart, &map->cells[row][i], plot_point(&chart, cell_yaw_deg(i), cell_pitch_deg(row)));
        }
    }
    if (found->works_ahead) {
        svg_rect(svg, box_of(&chart, found->working), "fill=\"none\" " LINE_STYLE(COLOUR_SIGHTS) DASHED);
    }
    page_end_panel(svg, phrase_of("Target %s, at %.3g m", map->name, (double)map->distance_m).text);
    return used;
}

void draw_check(buffer *svg, const character *actor, const check_sweep *sweep, const check_findings *found) {
    phrase range = found->works_ahead ? phrase_range(found->working) : phrase_of("none round straight ahead");
    page_begin(svg, actor->path, phrase_of("Faults: %d. Working range: %s.", found->fault_count, range.text).text);
    uint32_t used = 0;
    for (int i = 0; i < sweep->map_count; i++) {
        svg_box box = {i % 2 ? MAP_WIDTH + GUTTER : 0, i >= 2 ? HALF_PANEL_HEIGHT + GUTTER : 0, MAP_WIDTH,
                       sweep->map_count > 2 ? HALF_PANEL_HEIGHT : PANEL_HEIGHT};
        used |= draw_map(svg, box, &sweep->maps[i], found);
    }
    legend_entry legend[COUNT_OF(shades) + 3] = {
        {found->works_ahead ? LINE_STYLE(COLOUR_SIGHTS) DASHED : NULL, "all holds"},
        {sweep->has_shapes ? "stroke=\"" COLOUR_MUTED "\" stroke-width=\"3.5\"" DOTTED : NULL, "in the body"},
        {LINE_STYLE(COLOUR_INK), "step over 4°"},
    };
    for (size_t i = 0; i < COUNT_OF(shades); i++) {
        legend[i + 3] = (legend_entry){used >> i & 1 ? shades[i].swatch : NULL, shades[i].text};
    }
    page_legend(svg, legend, COUNT_OF(legend));
    phrase values[FIGURE_COUNT];
    statistic figures[FIGURE_COUNT];
    for (check_figure i = 0; i < FIGURE_COUNT; i++) {
        values[i] = phrase_peak(sweep, i);
        figures[i] = (statistic){figure_labels[i], values[i].text};
    }
    page_statistics(svg, figures, FIGURE_COUNT);
    svg_end(svg);
}
