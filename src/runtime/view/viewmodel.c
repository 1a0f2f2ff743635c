// Places the viewmodel for drawing, and finds its points in the world.
#include "boresight/zoom.h"

#include "math/matrix.h"

/// Widens `vector` across the unit line of sight, then scales all of it. The scale moves no point on the screen, since
/// each slides along its own ray from the camera.
static vec3 reshape(vec3 vector, vec3 sight, float stretch, float scale) {
    return vec3_scale(vec3_along(vector, vec3_reject(vector, sight), stretch - 1), scale);
}

bore_matrix bore_viewmodel_matrix(const bore_zoom_result *zoom, bore_frame camera, bore_viewmodel_pass pass) {
    vec3 sight = vec3_normalize(camera.forward);
    float stretch = pass == BORE_VIEWMODEL_WORLD_PROJECTION ? zoom->viewmodel_stretch : 1;
    bore_matrix matrix = matrix_identity();
    matrix.x = reshape(matrix.x, sight, stretch, zoom->obstruction_scale);
    matrix.y = reshape(matrix.y, sight, stretch, zoom->obstruction_scale);
    matrix.z = reshape(matrix.z, sight, stretch, zoom->obstruction_scale);
    matrix.origin = vec3_sub(camera.position, matrix_vector(&matrix, camera.position));
    return matrix;
}

// Working from the camera, and not through the matrix, keeps it precise far from the origin.
bore_vec3 bore_viewmodel_to_world(const bore_zoom_result *zoom, bore_frame camera, bore_vec3 point) {
    vec3 from_camera = vec3_sub(point, camera.position);
    vec3 sight = vec3_normalize(camera.forward);
    return vec3_add(camera.position, reshape(from_camera, sight, zoom->viewmodel_stretch, zoom->obstruction_scale));
}

bore_transform bore_viewmodel_scale_weapon(bore_transform weapon, bore_vec3 grip, float scale) {
    if (!lane_is_finite(scale) || scale <= 0) {
        return weapon;
    }
    bore_matrix posed = matrix_from_transform(&weapon);
    weapon.translation = vec3_along(weapon.translation, matrix_vector(&posed, grip), 1 - scale);
    weapon.scale = vec3_scale(weapon.scale, scale);
    return weapon;
}
