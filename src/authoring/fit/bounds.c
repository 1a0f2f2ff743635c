// Boxes round meshes, by which one model is told from another.
#include "authoring/fit/fit.h"

bore_bounds bore_bounds_of(const bore_box *box) {
    const float largest = 1e9F; // That a setting may hold.
    bool is_usable = box->filled && vec3_length(box->low) < largest && vec3_length(box->high) < largest;
    return is_usable ? (bore_bounds){box->low, box->high} : (bore_bounds){{0, 0, 0}, {0, 0, 0}};
}

bore_bounds bore_joint_bounds(const bore_survey *survey, int32_t joint) {
    bore_box box = {0};
    for (int32_t m = 0; joint != BORE_NO_JOINT && m < survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &survey->input->meshes[m];
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            if (bore_vertex_owner(mesh, v) == joint) {
                bore_matrix to_joint = bore_vertex_to_owner(mesh, v);
                vec3 local = matrix_point(&to_joint, mesh->positions[v]);
                const bore_matrix *rest = &survey->rest[joint];
                bore_box_add(&box, (vec3){local.x * vec3_length(rest->x), local.y * vec3_length(rest->y),
                                          local.z * vec3_length(rest->z)});
            }
        }
    }
    return bore_bounds_of(&box);
}

bool bore_bounds_are_known(bore_bounds bounds) {
    return vec3_distance(bounds.low, bounds.high) > 0;
}

bool bore_bounds_agree(bore_bounds then, bore_bounds now) {
    float tolerance = FIT_TOLERANCE * vec3_distance(then.low, then.high);
    return !bore_bounds_are_known(then) || !bore_bounds_are_known(now) ||
           (vec3_distance(now.low, then.low) <= tolerance && vec3_distance(now.high, then.high) <= tolerance);
}
