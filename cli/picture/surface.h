// Draws a figure's triangles as SVG, within a bounded size however dense its meshes are.
#ifndef BORE_CLI_PICTURE_SURFACE_H
#define BORE_CLI_PICTURE_SURFACE_H

#include "cli/picture/camera.h"
#include "cli/picture/figure.h"

/// Flat-shaded triangles, far to near. Running out of memory fails the buffer.
void surface_draw(buffer *svg, const camera *view, const figure *posed);

/// The area that the triangles cover, as one shape.
void surface_draw_silhouette(buffer *svg, const camera *view, const figure *posed, const char *style);

#endif
