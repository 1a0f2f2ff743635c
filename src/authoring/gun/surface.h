// Covers the meshes of a gun's own file with points, since a low-poly gun has few vertices where a hand goes.
#ifndef BORE_AUTHORING_GUN_SURFACE_H
#define BORE_AUTHORING_GUN_SURFACE_H

#include "authoring/figure/survey.h"

typedef struct bore_gun_surface {
    vec3 *points;    ///< Finite, in the coordinates of `to_scene`.
    int32_t *owners; ///< The joint that each point follows.
    int32_t count;
    float step; ///< The most that lies between neighbouring points of a triangle.
    bore_box box;
    /// Its axes are square to each other and equally long, and the gun lies along them. The gun is about 1 across.
    bore_matrix to_scene;
} bore_gun_surface;

/// Release the surface whether this succeeds or not. It has no points where the meshes have no extent.
bool bore_gun_surface_make(bore_gun_surface *surface, const bore_survey *survey, bore_error *error);
void bore_gun_surface_release(bore_gun_surface *surface, const bore_survey *survey);

/// Moves to other coordinates, whose unit axes and origin `frame` gives in the present ones.
void bore_gun_surface_reframe(bore_gun_surface *surface, const bore_matrix *frame);

#endif
