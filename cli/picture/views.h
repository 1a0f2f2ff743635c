// Three views of a posed character, with its driven bones and its bore drawn over it.
#ifndef BORE_CLI_PICTURE_VIEWS_H
#define BORE_CLI_PICTURE_VIEWS_H

#include "cli/character/character.h"
#include "cli/picture/page.h"

/// What the views show. A pointer that is NULL leaves its part out.
typedef struct scene {
    const character *actor;
    const bore_transform *pose;
    const bore_transform *ghost_pose; ///< Drawn faintly, for comparison.
    const bore_vec3 *target;
    bool shows_sights; ///< With the eye, and its line to any target.
    bool shows_parts;  ///< The gun's solids, and the hips and legs.
} scene;

/// Draws the panels and the legend of a page.
bool views_draw(buffer *svg, const scene *shown, bore_error *error);

#endif
