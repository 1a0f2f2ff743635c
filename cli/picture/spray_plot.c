// A plot of directions in degrees.
#include "cli/picture/spray_plot.h"

#include "cli/base/memory.h"
#include "cli/run/firing.h"

#include <math.h>

enum {
    RIM_POINTS = 73,
    MAX_NUMBERS = 64,
    NUMBER_SIZE = 11, ///< Of the font.
    MANY_DOTS = 300,  ///< More than this are drawn smaller.
};

static const double RADIANS_PER_DEGREE = M_PI / 180;

void spray_scene_add_cone(spray_scene *shown, bore_spray_point centre, float half_angle_deg, const char *style) {
    for (const drawn_cone *cone = shown->cones; cone < shown->cones + shown->cone_count; cone++) {
        if (cone->centre.yaw == centre.yaw && cone->centre.pitch == centre.pitch &&
            cone->half_angle_deg == half_angle_deg) {
            return;
        }
    }
    if (half_angle_deg > 0 && shown->cone_count < MAX_DRAWN_CONES) {
        shown->cones[shown->cone_count++] = (drawn_cone){centre, half_angle_deg, style};
    }
}

/// A point on the rim of a cone about straight ahead, pitched up and then turned right. Away from the level, the rim
/// spans more yaw than pitch, as the hits do.
static bore_spray_point rim_point(const drawn_cone *cone, int index) {
    double round = 2 * M_PI * index / (RIM_POINTS - 1);
    double half = cone->half_angle_deg * RADIANS_PER_DEGREE, pitch = cone->centre.pitch * RADIANS_PER_DEGREE;
    double forward = cos(half), right = sin(half) * sin(round), up = sin(half) * cos(round);
    bore_spray_point point =
        direction_angles((bore_offset){(float)(forward * cos(pitch) - up * sin(pitch)), (float)right,
                                       (float)(forward * sin(pitch) + up * cos(pitch))});
    point.yaw += cone->centre.yaw;
    return point;
}

static void include_points(plot_axis axes[2], const bore_spray_point *points, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        plot_include(&axes[0], points[i].yaw);
        plot_include(&axes[1], points[i].pitch);
    }
}

static svg_point place(const plot *chart, bore_spray_point point) {
    return plot_point(chart, point.yaw, point.pitch);
}

static void draw_line(const plot *chart, const bore_spray_point *points, int32_t count, const char *style) {
    svg_point line[BORE_MAX_SPRAY_POINTS];
    for (int32_t i = 0; i < count; i++) {
        line[i] = place(chart, points[i]);
    }
    svg_polyline(chart->svg, line, (size_t)count, style);
}

static void draw_dots(const plot *chart, const bore_spray_point *points, int32_t count, float radius,
                      const char *style) {
    buffer_add(chart->svg, "<g %s>\n", style);
    for (int32_t i = 0; i < count; i++) {
        svg_circle(chart->svg, place(chart, points[i]), count > MANY_DOTS ? radius / 2 : radius, "");
    }
    buffer_add(chart->svg, "</g>\n");
}

/// The numbers drawn so far, each by its middle.
typedef struct numbering {
    const plot *chart;
    const bore_pattern *path;
    svg_point middles[MAX_NUMBERS];
    float width; ///< Of the longest.
    int count;
} numbering;

static bool is_within(svg_point a, svg_point b, float across, float down) {
    return fabsf(a.x - b.x) < across && fabsf(a.y - b.y) < down;
}

static bool is_clear(const numbering *numbers, svg_point middle, bool of_dots) {
    for (int i = 0; i < numbers->count; i++) {
        if (is_within(middle, numbers->middles[i], numbers->width + 3, NUMBER_SIZE)) {
            return false;
        }
    }
    for (int32_t i = 0; of_dots && i < numbers->path->point_count; i++) {
        if (is_within(middle, place(numbers->chart, numbers->path->points_deg[i]), numbers->width / 2 + 2, 7)) {
            return false;
        }
    }
    return true;
}

static bool runs_level(const bore_pattern *path, int32_t index) {
    bore_spray_point before = path->points_deg[index > 0 ? index - 1 : 0];
    bore_spray_point after = path->points_deg[index + 1 < path->point_count ? index + 1 : index];
    return fabsf(after.yaw - before.yaw) > fabsf(after.pitch - before.pitch);
}

/// Puts a point's number on a free side of it, across the path if it can. Returns whether there was one.
static bool number_point(numbering *numbers, int32_t index, bool clear_of_dots) {
    float reach = numbers->width / 2 + 5;
    const svg_point sides[] = {{reach, 0}, {-reach, 0}, {0, -10}, {0, 11}};
    svg_point at = place(numbers->chart, numbers->path->points_deg[index]);
    for (size_t i = 0; i < COUNT_OF(sides) && numbers->count < MAX_NUMBERS; i++) {
        svg_point side = sides[(i + (runs_level(numbers->path, index) ? 2 : 0)) % COUNT_OF(sides)];
        svg_point middle = {at.x + side.x, at.y + side.y};
        if (is_clear(numbers, middle, clear_of_dots)) {
            numbers->middles[numbers->count++] = middle;
            svg_text(numbers->chart->svg, (svg_point){middle.x, middle.y + 4},
                     TEXT_STYLE(11, COLOUR_INK) " text-anchor=\"middle\"", SIZE_MAX, "%d", index + 1);
            return true;
        }
    }
    return false;
}

static bool repeats_earlier(const bore_pattern *path, int32_t index) {
    const bore_spray_point *point = &path->points_deg[index];
    for (const bore_spray_point *earlier = path->points_deg; earlier < point; earlier++) {
        if (earlier->yaw == point->yaw && earlier->pitch == point->pitch) {
            return true;
        }
    }
    return false;
}

/// Numbers the first point, and of the others as many as have room. A place keeps the number of its first visit.
static void number_path(const plot *chart, const bore_pattern *path) {
    char longest[BORE_NAME_SIZE];
    text_format(longest, sizeof longest, "%d", path->point_count);
    numbering numbers = {.chart = chart, .path = path, .width = text_width(longest, NUMBER_SIZE)};
    bool crowded = path->point_count > MANY_DOTS;
    int32_t stride = path->point_count < MAX_NUMBERS ? 1 : 5 * (1 + path->point_count / (5 * MAX_NUMBERS / 2));
    if (!number_point(&numbers, 0, true)) {
        number_point(&numbers, 0, false);
    }
    for (int32_t i = stride - 1; i < path->point_count; i += stride) {
        if (i > 0 && !repeats_earlier(path, i) && !number_point(&numbers, i, true) && crowded) {
            number_point(&numbers, i, false);
        }
    }
}

void spray_plot_draw(buffer *svg, const spray_scene *shown, float width, const char *caption) {
    const bore_pattern *path = &shown->path;
    plot_axis axes[2] = {{.title = "Yaw, to the right (°)"}, {.title = "Pitch, up (°)"}};
    bore_spray_point rims[MAX_DRAWN_CONES][RIM_POINTS];
    for (int32_t i = 0; i < shown->cone_count; i++) {
        for (int k = 0; k < RIM_POINTS; k++) {
            rims[i][k] = rim_point(&shown->cones[i], k);
        }
        include_points(axes, rims[i], RIM_POINTS);
    }
    include_points(axes, path->points_deg, path->point_count);
    include_points(axes, shown->hits, shown->hit_count);

    plot chart = plot_begin_equal(svg, (svg_box){0, 0, width, PANEL_HEIGHT}, axes[0], axes[1]);
    for (int32_t i = 0; i < shown->cone_count; i++) {
        draw_line(&chart, rims[i], RIM_POINTS, shown->cones[i].style);
    }
    draw_dots(&chart, shown->hits, shown->hit_count, 4.5F, "fill=\"" COLOUR_BORE "\" fill-opacity=\"0.55\"");
    if (path->point_count > 0) {
        draw_line(&chart, path->points_deg, path->point_count, STYLE_PATH " stroke-opacity=\"0.6\"");
        draw_dots(&chart, path->points_deg, path->point_count, 2.75F, "fill=\"" COLOUR_ARMS "\"");
        number_path(&chart, path);
    }
    if (shown->note) {
        plot_note(&chart, shown->note);
    }
    page_end_panel(svg, caption);
}
