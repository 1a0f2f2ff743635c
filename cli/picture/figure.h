// A character in one pose, in model space: its joints, its muzzle and the triangles of its meshes.
#ifndef BORE_CLI_PICTURE_FIGURE_H
#define BORE_CLI_PICTURE_FIGURE_H

#include "cli/character/character.h"

typedef struct facet {
    bore_vec3 corners[3];
    bore_vec3 colour; ///< Linear red, green and blue.
} facet;

typedef struct figure {
    bore_matrix *joints;
    bore_frame muzzle;
    facet *facets;
    size_t facet_count;
} figure;

/// Release `posed` with figure_free whether it succeeds or not.
bool figure_pose(figure *posed, const character *actor, const bore_transform *pose, bore_error *error);
void figure_free(figure *posed);

/// A point in a joint's coordinates, in model space. BORE_NO_JOINT is model space itself.
bore_vec3 figure_point(const figure *posed, int32_t joint, bore_vec3 point);

#endif
