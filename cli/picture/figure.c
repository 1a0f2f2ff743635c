// Poses a character's joints and meshes for drawing.
#include "cli/picture/figure.h"

#include "cli/base/memory.h"
#include "cli/base/vector.h"
#include "cli/run/measure.h"

// Materials are washed toward clay, so that the lines drawn over them stand out and a white one still shows its shape.
static const bore_vec3 BODY_CLAY = {0.56F, 0.57F, 0.60F}, WEAPON_CLAY = {0.13F, 0.14F, 0.17F};
static const float BODY_WASH = 0.22F, WEAPON_WASH = 0.9F;

static bool is_rigid_under(const character *actor, const bore_mesh *mesh, int32_t joint) {
    int32_t above = mesh->joint;
    while (above != BORE_NO_JOINT && above != joint) {
        above = bore_skeleton_parent(actor->skeleton, above);
    }
    return mesh->skin_joint_count == 0 && above != BORE_NO_JOINT;
}

/// Some models hang all their weapons from one hand, for the game to hide all but one. A mesh is such a spare when it
/// is another preset's muzzle, beside the chosen one.
static bool is_spare_weapon(const character *actor, const bore_mesh *mesh) {
    int32_t muzzle = actor->chosen->muzzle_joint;
    int32_t holder = bore_skeleton_parent(actor->skeleton, muzzle);
    for (int32_t i = 0; i < actor->preset_count; i++) {
        int32_t other = actor->presets[i].muzzle_joint;
        if (other != muzzle && bore_skeleton_parent(actor->skeleton, other) == holder &&
            is_rigid_under(actor, mesh, other)) {
            return true;
        }
    }
    return false;
}

static void add_mesh(figure *posed, const bore_mesh *mesh, bore_vec3 colour, bore_vec3 *positions) {
    bore_mesh_to_model(mesh, posed->joints, positions);
    for (size_t i = 0; i < (size_t)mesh->triangle_count; i++) {
        const uint32_t *index = &mesh->indices[3 * i];
        bore_vec3 a = positions[index[0]], b = positions[index[1]], c = positions[index[2]];
        if (vec3_is_finite(a) && vec3_is_finite(b) && vec3_is_finite(c)) {
            posed->facets[posed->facet_count++] = (facet){{a, b, c}, colour};
        }
    }
}

static bool add_meshes(figure *posed, const character *actor, bore_error *error) {
    bore_setup_input input = bore_model_setup_input(actor->model);
    int32_t weapon = actor->gun_node != BORE_NO_JOINT ? actor->gun_node : actor->chosen->muzzle_joint;
    size_t triangles = 0;
    int32_t most_vertices = 0;
    for (int32_t i = 0; i < input.mesh_count; i++) {
        triangles += (size_t)input.meshes[i].triangle_count;
        most_vertices = input.meshes[i].vertex_count > most_vertices ? input.meshes[i].vertex_count : most_vertices;
    }
    posed->facets = allocate(triangles, sizeof *posed->facets, error);
    bore_vec3 *positions = posed->facets ? allocate((size_t)most_vertices, sizeof *positions, error) : NULL;
    if (!positions) {
        return false;
    }
    for (int32_t i = 0; i < input.mesh_count; i++) {
        const bore_mesh *mesh = &input.meshes[i];
        bore_vec3 colour = bore_model_mesh_colour(actor->model, i);
        if (is_rigid_under(actor, mesh, weapon)) {
            add_mesh(posed, mesh, vec3_lerp(colour, WEAPON_CLAY, WEAPON_WASH), positions);
        } else if (!is_spare_weapon(actor, mesh)) {
            add_mesh(posed, mesh, vec3_lerp(colour, BODY_CLAY, BODY_WASH), positions);
        }
    }
    free(positions);
    return true;
}

bool figure_pose(figure *posed, const character *actor, const bore_transform *pose, bore_error *error) {
    *posed = (figure){
        .joints = allocate(actor->joint_count, sizeof(bore_matrix), error),
        .muzzle = measure_muzzle(actor->chosen, pose),
    };
    if (!posed->joints) {
        return false;
    }
    bore_skeleton_to_model(actor->skeleton, pose, posed->joints);
    return add_meshes(posed, actor, error);
}

void figure_free(figure *posed) {
    free(posed->joints);
    free(posed->facets);
}

bore_vec3 figure_point(const figure *posed, int32_t joint, bore_vec3 point) {
    if (joint == BORE_NO_JOINT) {
        return point;
    }
    const bore_matrix *m = &posed->joints[joint];
    return vec3_along(vec3_along(vec3_along(m->origin, m->x, point.x), m->y, point.y), m->z, point.z);
}
