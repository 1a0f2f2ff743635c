// The sheet that a picture stands on.
#include "cli/picture/page.h"

#include "cli/base/memory.h"

#include <math.h>
#include <string.h>

enum {
    MARGIN = 24,
    PAGE_WIDTH = 2 * MARGIN + ROW_WIDTH,
    PANELS_TOP = 84,
    LEGEND_BASELINE = PANELS_TOP + PANEL_HEIGHT + 28,
    STATISTICS_TOP = LEGEND_BASELINE + 18,
    PAGE_HEIGHT = STATISTICS_TOP + 78,
    PANEL_INSET = 14,
    CAPTION_HEIGHT = 30,
    LABEL_HEIGHT = 18,
    LABEL_GAP = 6,
    LABEL_REACH = 26, ///< Sideways from its point.
    LONGEST_SCALE_BAR = 110,
    MAX_LABEL_CHARACTERS = 28,
};

/// The viewer picks the font, so widths are estimates: this many ems a character, which suits wide faces too.
static const float CHARACTER_EMS = 0.58F;

float text_width(const char *text, float font_size) {
    return (float)strlen(text) * font_size * CHARACTER_EMS;
}

static size_t characters_in(float width, float font_size) {
    return (size_t)(width / (font_size * CHARACTER_EMS));
}

void page_begin(buffer *svg, const char *title, const char *subtitle) {
    const float width = PAGE_WIDTH - 2 * MARGIN;
    svg_begin(svg, PAGE_WIDTH, PAGE_HEIGHT, title);
    svg_rect(svg, (svg_box){0, 0, PAGE_WIDTH, PAGE_HEIGHT}, "fill=\"#fff\"");
    svg_text(svg, (svg_point){MARGIN, 42}, TEXT_STYLE(22, COLOUR_INK) BOLD, characters_in(width, 24), "%s", title);
    svg_text(svg, (svg_point){MARGIN, 66}, TEXT_STYLE(14, COLOUR_MUTED), characters_in(width, 13), "%s", subtitle);
}

void page_legend(buffer *svg, const legend_entry *entries, size_t count) {
    float x = MARGIN + 4;
    for (const legend_entry *entry = entries; entry < entries + count; entry++) {
        if (entry->style) {
            svg_line(svg, (svg_point){x, LEGEND_BASELINE - 4}, (svg_point){x + 24, LEGEND_BASELINE - 4}, entry->style);
            svg_text(svg, (svg_point){x + 34, LEGEND_BASELINE}, TEXT_STYLE(13, COLOUR_INK), SIZE_MAX, "%s",
                     entry->text);
            x += 56 + text_width(entry->text, 12);
        }
    }
}

void page_statistics(buffer *svg, const statistic *figures, size_t count) {
    svg_line(svg, (svg_point){MARGIN, STATISTICS_TOP}, (svg_point){PAGE_WIDTH - MARGIN, STATISTICS_TOP},
             "stroke=\"#dde2ea\"");
    float width = (PAGE_WIDTH - 2 * MARGIN) / (float)count;
    for (size_t i = 0; i < count; i++) {
        float x = MARGIN + width * (float)i;
        svg_text(svg, (svg_point){x, STATISTICS_TOP + 26}, TEXT_STYLE(12, COLOUR_MUTED), SIZE_MAX, "%s",
                 figures[i].caption);
        svg_text(svg, (svg_point){x, STATISTICS_TOP + 52}, TEXT_STYLE(19, COLOUR_INK) BOLD, characters_in(width, 22),
                 "%s", figures[i].value);
    }
}

void page_begin_panel(buffer *svg, svg_box box) {
    svg_begin_window(svg, (svg_box){MARGIN + box.x, PANELS_TOP + box.y, box.width, box.height});
    svg_rect(svg, (svg_box){0, 0, box.width, box.height}, "rx=\"8\" fill=\"#f4f6f9\"");
}

void page_end_panel(buffer *svg, const char *caption) {
    svg_text(svg, (svg_point){PANEL_INSET, 23}, TEXT_STYLE(13, COLOUR_MUTED) BOLD, SIZE_MAX, "%s", caption);
    svg_end_window(svg);
}

panel panel_begin(buffer *svg, int index) {
    page_begin_panel(svg, (svg_box){(float)(index * (PANEL_WIDTH + GUTTER)), 0, PANEL_WIDTH, PANEL_HEIGHT});
    return (panel){.svg = svg};
}

static void add_obstacle(panel *area, svg_box box) {
    if (area->obstacle_count < MAX_OBSTACLES) {
        area->obstacles[area->obstacle_count++] = box;
    }
}

void panel_dot(panel *area, svg_point at, float radius, const char *colour) {
    char style[LABEL_SIZE];
    text_format(style, sizeof style, "fill=\"%s\" stroke=\"#fff\" stroke-width=\"1.2\"", colour);
    svg_circle(area->svg, at, radius, style);
    add_obstacle(area, (svg_box){at.x - radius, at.y - radius, 2 * radius, 2 * radius});
}

void panel_label(panel *area, svg_point at, const char *colour, const char *text) {
    if (area->label_count < MAX_LABELS) {
        label *added = &area->labels[area->label_count++];
        *added = (label){.at = at, .colour = colour};
        text_format(added->text, sizeof added->text, "%s", text);
    }
}

static bool is_clear(const panel *area, svg_box box) {
    for (const svg_box *other = area->obstacles; other < area->obstacles + area->obstacle_count; other++) {
        if (box.x < other->x + other->width + LABEL_GAP && other->x < box.x + box.width + LABEL_GAP &&
            box.y < other->y + other->height + LABEL_GAP && other->y < box.y + box.height + LABEL_GAP) {
            return false;
        }
    }
    return box.y >= CAPTION_HEIGHT && box.y + box.height <= PANEL_HEIGHT - CAPTION_HEIGHT;
}

/// Tries ever farther above and below the point, first on the side away from the panel's middle, where the figure is.
static svg_box place_label(const panel *area, svg_point at, float width) {
    static const float rises[] = {42, -24, 66, -48, 90, -72, 114, -96};
    svg_box box = {0, 0, width, LABEL_HEIGHT};
    for (size_t i = 0; i < 2 * COUNT_OF(rises); i++) {
        bool leftward = (at.x < PANEL_WIDTH / 2.0F) == (i % 2 == 0);
        float x = leftward ? at.x - LABEL_REACH - width : at.x + LABEL_REACH;
        box.x = fmaxf(fminf(x, PANEL_WIDTH - LABEL_GAP - width), LABEL_GAP);
        box.y = at.y - rises[i / 2];
        if (is_clear(area, box)) {
            break;
        }
    }
    return box;
}

static void draw_label(panel *area, const label *words) {
    float width = fminf(text_width(words->text, 11), MAX_LABEL_CHARACTERS * 11 * CHARACTER_EMS) + 12;
    svg_box box = place_label(area, words->at, width);
    add_obstacle(area, box);
    svg_point nearest = {fminf(fmaxf(words->at.x, box.x + 4), box.x + box.width - 4), box.y + box.height / 2};
    buffer_add(area->svg, "<g color=\"%s\">\n", words->colour);
    svg_line(area->svg, words->at, nearest, "stroke=\"currentColor\" stroke-width=\"0.8\"");
    svg_rect(area->svg, box, "rx=\"4\" fill=\"#fff\" stroke=\"currentColor\" stroke-width=\"0.8\"");
    svg_text(area->svg, (svg_point){box.x + box.width / 2, box.y + 13},
             TEXT_STYLE(12, COLOUR_INK) " text-anchor=\"middle\"", MAX_LABEL_CHARACTERS, "%s", words->text);
    buffer_add(area->svg, "</g>\n");
}

/// The largest of 1, 2 or 5 times a power of ten that is at most `limit`.
static float round_length(float limit) {
    float power = powf(10, floorf(log10f(limit)));
    if (limit >= 5 * power) {
        return 5 * power;
    }
    return limit >= 2 * power ? 2 * power : power;
}

void panel_end(panel *area, const char *caption, float pixels_per_metre) {
    for (int i = 0; i < area->label_count; i++) {
        draw_label(area, &area->labels[i]);
    }
    if (isnormal(pixels_per_metre)) {
        float metres = round_length(LONGEST_SCALE_BAR / pixels_per_metre);
        float end = PANEL_INSET + metres * pixels_per_metre, y = PANEL_HEIGHT - PANEL_INSET;
        svg_polyline(area->svg, (svg_point[]){{PANEL_INSET, y - 4}, {PANEL_INSET, y}, {end, y}, {end, y - 4}}, 4,
                     "stroke=\"" COLOUR_MUTED "\"");
        svg_text(area->svg, (svg_point){end + 6, y + 1}, TEXT_STYLE(11, COLOUR_MUTED), SIZE_MAX, "%g m", metres);
    }
    page_end_panel(area->svg, caption);
}
