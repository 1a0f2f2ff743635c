// The pictures of `weapon` and `pattern`.
#include "cli/picture/weapon_pictures.h"
#include "cli/base/memory.h"
#include "cli/picture/spray_plot.h"
#include "cli/settings/weapon_figures.h"

#include <math.h>

enum {
    SPRAY_WIDTH = 660,
    SIDE_LEFT = SPRAY_WIDTH + GUTTER,
    SIDE_WIDTH = ROW_WIDTH - SIDE_LEFT,
    SPRINT_MPS = 8, ///< The least speed that a plot runs to.
};

#define STYLE_AIMED LINE_STYLE(COLOUR_SIGHTS) DASHED

/// The spray of a burst's first shots, with the first fire mode's cones at its start and end.
static void draw_spray(buffer *svg, const bore_weapon_def *weapon) {
    int32_t length = weapon_spray_length(weapon);
    spray_scene shown = {.note = length == 0 ? "No spray" : NULL};
    bore_pattern *path = &shown.path;
    int32_t first_count = weapon->spray.first_shot_on_aim ? 0 : 1;
    for (int32_t count = first_count; count <= length && path->point_count < BORE_MAX_SPRAY_POINTS; count++) {
        bore_angles offset = bore_spray_offset(&weapon->spray, count);
        path->points_deg[path->point_count++] = (bore_spray_point){offset.yaw, offset.pitch};
    }
    const bore_fire_mode_def *mode = &weapon->fire_modes[0];
    const int32_t ends[] = {0, path->point_count > 0 ? path->point_count - 1 : 0};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        bore_spray_point centre = bore_pattern_point(path, ends[i]);
        bore_spread_input input = {.earlier_shots = weapon->spray.per_pellet ? ends[i] / mode->pellets : ends[i]};
        spray_scene_add_cone(&shown, centre, bore_spread_cone_deg(&mode->spread, &input), STYLE_CONE);
        input.ads = weapon->ads.fov_deg > 0 ? 1 : 0;
        spray_scene_add_cone(&shown, centre, bore_spread_cone_deg(&mode->spread, &input), STYLE_AIMED);
    }
    spray_plot_draw(svg, &shown, SPRAY_WIDTH, "Spray, with the cones of its first and last shots");
}

/// The cone is a straight line up to the mode's full speed, and level from there.
static void draw_cone_line(const plot *chart, const bore_weapon_def *weapon, int32_t mode, bool aimed) {
    const float speeds_mps[] = {0, weapon->fire_modes[mode].spread.moving_speed_mps, (float)chart->x.high};
    svg_point points[COUNT_OF(speeds_mps)];
    for (size_t i = 0; i < COUNT_OF(speeds_mps); i++) {
        points[i] = plot_point(chart, speeds_mps[i], weapon_cone_deg(weapon, mode, speeds_mps[i], aimed));
    }
    svg_polyline(chart->svg, points, COUNT_OF(points), aimed ? STYLE_AIMED : STYLE_CONE);
    if (weapon->fire_mode_count > 1) { // Each mode has a place of its own, as their lines may coincide.
        svg_text(chart->svg, (svg_point){points[2].x - 4 - 48 * (float)mode, points[2].y - 6},
                 TEXT_STYLE(11, COLOUR_INK) " text-anchor=\"end\"", SIZE_MAX, "mode %d", mode);
    }
}

static void draw_cones_by_speed(buffer *svg, const bore_weapon_def *weapon) {
    plot_axis speed = {.title = "Ground speed (m/s)", .high = SPRINT_MPS}, cone = {.title = "Half-angle (°)"};
    for (int32_t mode = 0; mode < weapon->fire_mode_count; mode++) {
        mode_figures figures = weapon_mode_figures(weapon, mode);
        plot_include(&speed, 1.25 * weapon->fire_modes[mode].spread.moving_speed_mps);
        plot_include(&cone, fmaxf(figures.moving_cone_deg, figures.aimed_moving_cone_deg));
    }
    plot chart = plot_begin(svg, (svg_box){SIDE_LEFT, 0, SIDE_WIDTH, PANEL_HEIGHT}, speed, cone);
    for (int32_t mode = 0; mode < weapon->fire_mode_count; mode++) {
        draw_cone_line(&chart, weapon, mode, false);
        if (weapon->ads.fov_deg > 0) {
            draw_cone_line(&chart, weapon, mode, true);
        }
    }
    page_end_panel(svg, "Cone against speed");
}

static phrase phrase_or_none(float figure, const char *unit) {
    return figure >= 0 ? phrase_of("%.3g%s", figure, unit) : phrase_of("none");
}

void draw_weapon(buffer *svg, const bore_weapon_def *weapon, float base_fov_deg) {
    const legend_entry legend[] = {
        {STYLE_PATH, "spray"},
        {STYLE_CONE, "cone from the hip"},
        {weapon->ads.fov_deg > 0 ? STYLE_AIMED : NULL, "cone when aimed"},
    };
    mode_figures mode = weapon_mode_figures(weapon, 0);
    const phrase values[] = {
        phrase_or_none(mode.cone_deg, "°"),
        phrase_or_none(mode.aimed_cone_deg, "°"),
        phrase_or_none(weapon_zoom(weapon, base_fov_deg), "×"),
        phrase_or_none(mode.time_to_empty_s, " s"),
        phrase_or_none(mode.bloom.to_cap_s, " s"),
        phrase_or_none(mode.bloom.recovery_s, " s"),
    };
    const statistic figures[] = {
        {"Cone", values[0].text},          {"Cone when aimed", values[1].text},  {"Zoom", values[2].text},
        {"Time to empty", values[3].text}, {"Bloom to its cap", values[4].text}, {"Bloom recovery", values[5].text},
    };
    phrase subtitle =
        phrase_of("Fire: %s. Spray: %s.", phrase_fire_mode(&weapon->fire_modes[0]).text, phrase_spray(weapon).text);
    page_begin(svg, weapon_name(weapon), subtitle.text);
    draw_spray(svg, weapon);
    draw_cones_by_speed(svg, weapon);
    page_legend(svg, legend, COUNT_OF(legend));
    page_statistics(svg, figures, COUNT_OF(figures));
    svg_end(svg);
}

static void draw_by_shot(buffer *svg, const bore_pattern *pattern, bool of_yaw) {
    pattern_extent extent = pattern_extent_of(pattern);
    plot_axis shots = {"Shot", 1, pattern->point_count, true}, angle = {.title = of_yaw ? "Right (°)" : "Up (°)"};
    plot_include(&angle, of_yaw ? extent.low.yaw : extent.low.pitch);
    plot_include(&angle, of_yaw ? extent.high.yaw : extent.high.pitch);
    svg_box box = {SIDE_LEFT, of_yaw ? HALF_PANEL_HEIGHT + GUTTER : 0, SIDE_WIDTH, HALF_PANEL_HEIGHT};
    plot chart = plot_begin(svg, box, shots, angle);
    plot_trace trace = plot_trace_begin(&chart);
    for (int32_t i = 0; i < pattern->point_count; i++) {
        plot_trace_add(&trace, i + 1, of_yaw ? pattern->points_deg[i].yaw : pattern->points_deg[i].pitch);
    }
    plot_trace_end(&trace, STYLE_PATH);
    page_end_panel(svg, of_yaw ? "Yaw, shot by shot" : "Pitch, shot by shot");
}

void draw_pattern(buffer *svg, const bore_pattern *pattern, const char *name) {
    spray_scene shown = {.path = *pattern, .note = pattern->point_count == 0 ? "No points" : NULL};
    pattern_extent extent = pattern_extent_of(pattern);
    const phrase values[] = {
        phrase_of("%d", pattern->point_count),
        phrase_of("%.3g° to %.3g°", extent.low.yaw, extent.high.yaw),
        phrase_of("%.3g° to %.3g°", extent.low.pitch, extent.high.pitch),
    };
    const statistic figures[] = {
        {"Points", values[0].text},
        {"Yaw", values[1].text},
        {"Pitch", values[2].text},
        {"Past the end", pattern->loop ? "starts again" : "stays on the last"},
    };
    page_begin(svg, name, "A spray pattern: each shot's offset from the aim");
    spray_plot_draw(svg, &shown, SPRAY_WIDTH, "Points");
    draw_by_shot(svg, pattern, false);
    draw_by_shot(svg, pattern, true);
    page_legend(svg, &(legend_entry){STYLE_PATH, "spray, numbered where there is room"}, 1);
    page_statistics(svg, figures, COUNT_OF(figures));
    svg_end(svg);
}
