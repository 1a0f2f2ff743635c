// The mannequin's skinned body.
#ifndef BORE_MANNEQUIN_BODY_H
#define BORE_MANNEQUIN_BODY_H

#include "surface.h"

/// Draws it in the rest pose, in model space.
void bore_figure_draw_body(surface *mesh);

#endif
