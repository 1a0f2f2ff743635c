// A plot of directions in degrees, with yaw to the right and pitch up at one scale: a spray's path, cones and hits.
#ifndef BORE_CLI_PICTURE_SPRAY_PLOT_H
#define BORE_CLI_PICTURE_SPRAY_PLOT_H

#include "boresight/spray.h"
#include "cli/picture/plot.h"

#define STYLE_PATH "stroke=\"" COLOUR_ARMS "\" stroke-width=\"1.4\""
#define STYLE_CONE LINE_STYLE(COLOUR_BODY)

enum {
    MAX_DRAWN_CONES = 8,
    MAX_DRAWN_HITS = 4000,
};

typedef struct drawn_cone {
    bore_spray_point centre;
    float half_angle_deg;
    const char *style;
} drawn_cone;

typedef struct spray_scene {
    bore_pattern path; ///< Numbered from 1.
    drawn_cone cones[MAX_DRAWN_CONES];
    bore_spray_point hits[MAX_DRAWN_HITS];
    int32_t cone_count, hit_count;
    const char *note; ///< Optional.
} spray_scene;

/// Leaves out a cone of no size, and one that is there already.
void spray_scene_add_cone(spray_scene *shown, bore_spray_point centre, float half_angle_deg, const char *style);

/// Draws a whole panel, `width` wide, at the left of the page.
void spray_plot_draw(buffer *svg, const spray_scene *shown, float width, const char *caption);

#endif
