// A parallel projection from model space to a panel's pixels.
#include "cli/picture/camera.h"

#include "cli/base/vector.h"

#include <float.h>

static const float MARGIN_PX = 42;     ///< Room for the caption and labels.
static const float FARTHEST_PX = 1e5F; ///< Keeps coordinates within what integers and SVG readers handle.
static const float SMALLEST_SPAN = 1e-9F;

camera camera_looking_from(const bore_space *space, float azimuth_deg, float elevation_deg, float width, float height) {
    float sin_a = (float)sin(azimuth_deg / RADIAN_DEG), cos_a = (float)cos(azimuth_deg / RADIAN_DEG);
    float sin_e = (float)sin(elevation_deg / RADIAN_DEG);
    float cos_e = (float)cos(elevation_deg / RADIAN_DEG);
    return (camera){
        .right = bore_space_to_model(space, (bore_offset){sin_a, -cos_a, 0}),
        .up = bore_space_to_model(space, (bore_offset){-cos_a * sin_e, -sin_a * sin_e, cos_e}),
        .back = bore_space_to_model(space, (bore_offset){cos_a * cos_e, sin_a * cos_e, sin_e}),
        .width = width,
        .height = height,
        .low = {FLT_MAX, FLT_MAX},
        .high = {-FLT_MAX, -FLT_MAX},
    };
}

void camera_include(camera *view, bore_vec3 point) {
    if (vec3_is_finite(point)) {
        float x = vec3_dot(point, view->right), y = vec3_dot(point, view->up);
        view->low = (svg_point){fminf(view->low.x, x), fminf(view->low.y, y)};
        view->high = (svg_point){fmaxf(view->high.x, x), fmaxf(view->high.y, y)};
    }
}

float camera_fitting_scale(const camera *view) {
    return fminf((view->width - 2 * MARGIN_PX) / fmaxf(view->high.x - view->low.x, SMALLEST_SPAN),
                 (view->height - 2 * MARGIN_PX) / fmaxf(view->high.y - view->low.y, SMALLEST_SPAN));
}

svg_point camera_project(const camera *view, bore_vec3 point) {
    float x = (vec3_dot(point, view->right) - (view->low.x + view->high.x) / 2) * view->pixels_per_unit;
    float y = (vec3_dot(point, view->up) - (view->low.y + view->high.y) / 2) * view->pixels_per_unit;
    return (svg_point){view->width / 2 + glm_clamp(x, -FARTHEST_PX, FARTHEST_PX),
                       view->height / 2 - glm_clamp(y, -FARTHEST_PX, FARTHEST_PX)};
}
