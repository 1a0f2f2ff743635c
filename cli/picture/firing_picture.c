// The picture of `fire`: the hits, and four plots over time.
#include "cli/picture/firing_picture.h"
#include "cli/base/memory.h"
#include "cli/picture/spray_plot.h"
#include "cli/report/report_firing.h"
#include "cli/settings/weapon_figures.h"

#include <math.h>

enum {
    HITS_WIDTH = 480,
    TIMELINE_WIDTH = (ROW_WIDTH - HITS_WIDTH) / 2 - GUTTER,
};

#define STYLE_VALUE LINE_STYLE(COLOUR_INK)
#define STYLE_BLOOM LINE_STYLE(COLOUR_SIGHTS)
#define STYLE_RETICLE "stroke=\"" COLOUR_GHOST "\" stroke-width=\"4\""
#define COLOUR_RELOAD "#cfe3f8"
#define COLOUR_SWAP "#e6e0d2"

typedef double frame_value(const firing_frame *frame);

/// A plot over time.
typedef struct timeline {
    const char *caption;
    plot_axis axis;
    frame_value *value;
    const char *style;
    frame_value *bloom; ///< Optional: drawn over the value, which is never less.
    double aimed;       ///< The value when aimed, for comparison.
    phrase aimed_words; ///< Empty where there is none.
} timeline;

/// Where a pellet would go with no cone.
static bore_spray_point spray_of(const firing *fired, bore_shot shot, int32_t pellet) {
    shot.cone_deg = 0;
    return direction_angles(bore_gun_pellet(fired->plan.gun, &shot, pellet));
}

static void add_cone(spray_scene *shown, const firing *fired, const bore_gun_event *event) {
    spray_scene_add_cone(shown, spray_of(fired, event->shot, 0), event->shot.cone_deg, STYLE_CONE);
}

/// Takes pellets evenly from the whole run where there are too many to draw.
static void add_hits(spray_scene *shown, const firing *fired) {
    int64_t seen = 0;
    for (const bore_gun_event *event = NULL; (event = firing_next_shot(fired, event));) {
        for (int32_t i = 0; i < event->shot.pellets; i++, seen++) {
            if (seen * MAX_DRAWN_HITS >= (int64_t)shown->hit_count * fired->pellet_count) {
                shown->hits[shown->hit_count++] = direction_angles(bore_gun_pellet(fired->plan.gun, &event->shot, i));
            }
        }
    }
}

/// The path of the longest burst, with the cones of its first and last shots, and the widest cone of the run.
static void add_spray(spray_scene *shown, const firing *fired) {
    const bore_gun_event *start = firing_next_shot(fired, NULL), *first = start, *last = start, *widest = start;
    for (const bore_gun_event *event = start; event; event = firing_next_shot(fired, event)) {
        start = event->shot.burst_count == 1 ? event : start;
        widest = event->shot.cone_deg > widest->shot.cone_deg ? event : widest;
        if (event->shot.burst_count > last->shot.burst_count) {
            first = start;
            last = event;
        }
    }
    bore_pattern *path = &shown->path;
    for (const bore_gun_event *event = first; event && event <= last; event = firing_next_shot(fired, event)) {
        bool per_pellet = bore_gun_weapon(fired->plan.gun, event->shot.weapon)->spray.per_pellet;
        for (int32_t i = 0; i < (per_pellet ? event->shot.pellets : 1) && path->point_count < BORE_MAX_SPRAY_POINTS;
             i++) {
            path->points_deg[path->point_count++] = spray_of(fired, event->shot, i);
        }
    }
    if (first) {
        add_cone(shown, fired, first);
        add_cone(shown, fired, last);
        add_cone(shown, fired, widest);
    }
}

static void draw_hits(buffer *svg, const firing *fired) {
    spray_scene shown = {.note = fired->shot_count == 0 ? "No shots" : NULL};
    add_hits(&shown, fired);
    add_spray(&shown, fired);
    phrase some = phrase_of("Hits: %d of %d", shown.hit_count, fired->pellet_count);
    spray_plot_draw(svg, &shown, HITS_WIDTH, shown.hit_count < fired->pellet_count ? some.text : "Hits");
}

static bool is_reloading(const firing_frame *frame) {
    return frame->action == BORE_GUN_RELOADING || frame->action == BORE_GUN_RELOADING_EMPTY;
}

static bool is_swapping(const firing_frame *frame) {
    return frame->action == BORE_GUN_EQUIPPING || frame->action == BORE_GUN_HOLSTERING;
}

/// Shades the updates that end in an action. Stretches less than a pixel apart join, which bounds their number.
static void shade(const plot *chart, const firing *fired, bool (*applies)(const firing_frame *), const char *style) {
    double pixel_s = fired->plan.duration_s / chart->area.width, from_s = 0, to_s = 0;
    for (int32_t i = 0; i < fired->frame_count; i++) {
        double start_s = i > 0 ? fired->frames[i - 1].time_s : 0;
        if (!applies(&fired->frames[i])) {
            continue;
        }
        if (to_s > 0 && start_s > to_s + pixel_s) {
            plot_band(chart, from_s, to_s, style);
            to_s = 0;
        }
        from_s = to_s > 0 ? from_s : start_s;
        to_s = fired->frames[i].time_s;
    }
    if (to_s > 0) {
        plot_band(chart, from_s, to_s, style);
    }
}

static void draw_trace(const plot *chart, const firing *fired, frame_value *value, const char *style) {
    plot_trace trace = plot_trace_begin(chart);
    for (int32_t i = 0; i < fired->frame_count; i++) {
        plot_trace_add(&trace, fired->frames[i].time_s, value(&fired->frames[i]));
    }
    plot_trace_end(&trace, style);
}

static void draw_timeline(buffer *svg, const firing *fired, timeline shown, int place) {
    int column = place % 2, row = place / 2;
    svg_box box = {(float)(HITS_WIDTH + GUTTER + column * (TIMELINE_WIDTH + GUTTER)),
                   (float)(row * (HALF_PANEL_HEIGHT + GUTTER)), TIMELINE_WIDTH, HALF_PANEL_HEIGHT};
    for (int32_t i = 0; i < fired->frame_count; i++) {
        plot_include(&shown.axis, shown.value(&fired->frames[i]));
    }
    if (shown.aimed_words.text[0]) {
        plot_include(&shown.axis, shown.aimed);
    }
    plot chart = plot_begin(svg, box, (plot_axis){.title = "Time (s)", .high = fired->plan.duration_s}, shown.axis);
    shade(&chart, fired, is_reloading, "fill=\"" COLOUR_RELOAD "\" fill-opacity=\"0.75\"");
    shade(&chart, fired, is_swapping, "fill=\"" COLOUR_SWAP "\" fill-opacity=\"0.75\"");
    if (shown.aimed_words.text[0]) {
        plot_level(&chart, shown.aimed, shown.aimed_words.text);
    }
    draw_trace(&chart, fired, shown.value, shown.style);
    if (shown.bloom) {
        draw_trace(&chart, fired, shown.bloom, STYLE_BLOOM);
    }
    page_end_panel(svg, shown.caption);
}

static double cone_of(const firing_frame *frame) {
    return frame->cone_deg;
}

static double reticle_of(const firing_frame *frame) {
    return frame->reticle;
}

static double bloom_of(const firing_frame *frame) {
    return frame->bloom;
}

static double fov_of(const firing_frame *frame) {
    return frame->fov_deg;
}

static double ammo_of(const firing_frame *frame) {
    return frame->ammo;
}

static double shots_of(const firing_frame *frame) {
    return frame->shots;
}

static timeline ammunition_timeline(const bore_gun *gun) {
    plot_axis rounds = {.title = "Rounds", .counts = true};
    for (int32_t i = 0; bore_gun_weapon(gun, i); i++) {
        plot_include(&rounds, bore_gun_weapon(gun, i)->magazine.size);
    }
    return (timeline){
        .caption = rounds.high > 0 ? "Ammunition in the magazine" : "Ammunition spent (bottomless)",
        .axis = rounds,
        .value = rounds.high > 0 ? ammo_of : shots_of,
        .style = STYLE_VALUE,
    };
}

/// Marks the first weapon's zoom, so that it shows even in a run that never aims.
static timeline view_timeline(const firing_plan *plan) {
    const bore_weapon_def *weapon = bore_gun_weapon(plan->gun, 0);
    float zoom = weapon_zoom(weapon, plan->base_fov_deg);
    return (timeline){
        .caption = "Field of view",
        .axis = {"Horizontal (°)", 0.9 * plan->base_fov_deg, plan->base_fov_deg, false},
        .value = fov_of,
        .style = STYLE_VALUE,
        .aimed = weapon->ads.fov_deg,
        .aimed_words = zoom > 0 ? phrase_of("aimed: %g°, zoom %.2f×", weapon->ads.fov_deg, zoom) : (phrase){""},
    };
}

static void draw_figures(buffer *svg, const firing *fired) {
    float reticle = 0, fov_deg = fired->plan.base_fov_deg;
    for (int32_t i = 0; i < fired->frame_count; i++) {
        reticle = fmaxf(reticle, fired->frames[i].reticle);
        fov_deg = fminf(fov_deg, fired->frames[i].fov_deg);
    }
    const phrase values[] = {
        phrase_of("%d", fired->shot_count), phrase_of("%d", fired->pellet_count), phrase_cones(fired),
        phrase_of("%.4g", reticle),         phrase_of("%.4g°", fov_deg),          phrase_of("%d", fired->reload_count),
    };
    const statistic figures[] = {
        {"Shots", values[0].text},           {"Pellets", values[1].text},        {"Cone of the shots", values[2].text},
        {"Largest reticle", values[3].text}, {"Narrowest view", values[4].text}, {"Reloads", values[5].text},
    };
    page_statistics(svg, figures, COUNT_OF(figures));
}

void draw_firing(buffer *svg, const firing *fired) {
    static const legend_entry legend[] = {
        {"stroke=\"" COLOUR_BORE "\" stroke-width=\"6\" stroke-opacity=\"0.55\" stroke-dasharray=\"0.1 11\"", "hit"},
        {STYLE_PATH, "spray of the longest burst"},
        {STYLE_CONE, "cone of its first and last shots, and the widest"},
        {STYLE_RETICLE, "reticle"},
        {STYLE_BLOOM, "bloom"},
        {"stroke=\"" COLOUR_RELOAD "\" stroke-width=\"12\" stroke-linecap=\"butt\"", "reloading"},
        {"stroke=\"" COLOUR_SWAP "\" stroke-width=\"12\" stroke-linecap=\"butt\"", "equipping or holstering"},
    };
    const timeline timelines[] = {
        {.caption = "Cone", .axis.title = "Half-angle (°)", .value = cone_of, .style = STYLE_CONE},
        {.caption = "Reticle and bloom",
         .axis.title = "Size",
         .value = reticle_of,
         .style = STYLE_RETICLE,
         .bloom = bloom_of},
        view_timeline(&fired->plan),
        ammunition_timeline(fired->plan.gun),
    };
    page_begin(svg, phrase_loadout(fired).text, phrase_run(fired).text);
    draw_hits(svg, fired);
    for (int i = 0; i < (int)COUNT_OF(timelines); i++) {
        draw_timeline(svg, fired, timelines[i], i);
    }
    page_legend(svg, legend, COUNT_OF(legend));
    draw_figures(svg, fired);
    svg_end(svg);
}
