// Nodes, meshes and the skin, as glTF.
#include "document.h"

#include "body.h"

#include <stdio.h>

static const struct {
    const char *name;
    double red, green, blue; ///< Linear.
    double roughness;
} materials[PAINT_COUNT] = {
    [IVORY] = {"ivory", 0.78, 0.75, 0.68, 0.55},
    [GRAPHITE] = {"graphite", 0.045, 0.052, 0.066, 0.5},
    [ORANGE] = {"orange", 0.85, 0.22, 0.035, 0.55},
};

static json_t *vector_json(vec3 v) {
    return json_pack("[fff]", (double)v.x, (double)v.y, (double)v.z);
}

static int add_node(glb_writer *writer, const char *name, int parent, vec3 translation) {
    json_t *node = json_pack("{ss}", "name", name);
    bore_figure_glb_set(writer, node, "translation", vector_json(translation));
    int index = bore_figure_glb_push(writer, writer->root, "nodes", node);
    if (parent == NO_PARENT) {
        bore_figure_glb_push(writer, bore_figure_glb_item(writer, "scenes", 0), "nodes", json_integer(index));
    } else {
        bore_figure_glb_push(writer, bore_figure_glb_item(writer, "nodes", parent), "children", json_integer(index));
    }
    return index;
}

static void set_on_node(glb_writer *writer, int node, const char *key, json_t *value) {
    bore_figure_glb_set(writer, bore_figure_glb_item(writer, "nodes", node), key, value);
}

static void bound_positions(glb_writer *writer, int accessor, const surface_vertex *vertices, size_t count) {
    vec3 least = vertices[0].position, most = least;
    for (size_t i = 1; i < count; i++) {
        vec3 at = vertices[i].position;
        least = (vec3){lane_min(least.x, at.x), lane_min(least.y, at.y), lane_min(least.z, at.z)};
        most = (vec3){lane_max(most.x, at.x), lane_max(most.y, at.y), lane_max(most.z, at.z)};
    }
    bore_figure_glb_bounds(writer, accessor, vector_json(least), vector_json(most));
}

static json_t *add_attributes(glb_writer *writer, const word_buffer *vertices, bool skinned) {
    static const struct {
        const char *name;
        size_t offset;
        int component_type;
        const char *type;
    } layout[] = {
        {"POSITION", offsetof(surface_vertex, position), GLTF_FLOAT, "VEC3"},
        {"NORMAL", offsetof(surface_vertex, normal), GLTF_FLOAT, "VEC3"},
        {"WEIGHTS_0", offsetof(surface_vertex, weights), GLTF_FLOAT, "VEC4"},
        {"JOINTS_0", offsetof(surface_vertex, joints), GLTF_UNSIGNED_BYTE, "VEC4"},
    };
    size_t count = vertices->size / sizeof(surface_vertex);
    int view = bore_figure_glb_view(writer, vertices->words, vertices->size, sizeof(surface_vertex), GLTF_VERTICES);
    json_t *attributes = json_object();
    for (int i = 0; i < (skinned ? 4 : 2); i++) {
        int accessor = bore_figure_glb_accessor(
            writer, (glb_accessor){view, layout[i].offset, count, layout[i].component_type, layout[i].type});
        bore_figure_glb_set(writer, attributes, layout[i].name, json_integer(accessor));
        if (i == 0) {
            bound_positions(writer, accessor, vertices->words, count);
        }
    }
    return attributes;
}

static json_t *add_primitive(glb_writer *writer, const struct surface_part *part, int material, bool skinned) {
    int view = bore_figure_glb_view(writer, part->indices.words, part->indices.size, 0, GLTF_INDICES);
    int indices = bore_figure_glb_accessor(
        writer, (glb_accessor){view, 0, part->indices.size / sizeof(uint32_t), GLTF_UNSIGNED_INT, "SCALAR"});
    json_t *primitive = json_pack("{sisi}", "indices", indices, "material", material);
    bore_figure_glb_set(writer, primitive, "attributes", add_attributes(writer, &part->vertices, skinned));
    return primitive;
}

// Releases `drawn`.
static void add_mesh(glb_writer *writer, int node, const char *name, surface *drawn, bool skinned) {
    bore_surface_shade(drawn);
    writer->failed |= bore_surface_failed(drawn);
    json_t *mesh = json_pack("{ss}", "name", name);
    for (int colour = 0; colour < PAINT_COUNT; colour++) {
        const struct surface_part *part = &drawn->parts[colour];
        if (part->vertices.size > 0) {
            bore_figure_glb_push(writer, mesh, "primitives", add_primitive(writer, part, colour, skinned));
        }
    }
    set_on_node(writer, node, "mesh", json_integer(bore_figure_glb_push(writer, writer->root, "meshes", mesh)));
    bore_surface_release(drawn);
}

static void add_materials(glb_writer *writer) {
    for (int i = 0; i < PAINT_COUNT; i++) {
        json_t *material = json_pack("{sss{s[fffi]sisf}}", "name", materials[i].name, "pbrMetallicRoughness",
                                     "baseColorFactor", materials[i].red, materials[i].green, materials[i].blue, 1,
                                     "metallicFactor", 0, "roughnessFactor", materials[i].roughness);
        bore_figure_glb_push(writer, writer->root, "materials", material);
    }
}

// Adds the joints' nodes too. Returns the skin's index.
static int add_skin(glb_writer *writer) {
    json_t *skin = json_pack("{sssi}", "name", "mannequin", "skeleton", ROOT);
    struct column_major {
        float values[16];
    } inverse_binds[JOINT_COUNT];
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        char name[JOINT_NAME_SIZE];
        bore_figure_joint_name(joint, name, sizeof name);
        int node = add_node(writer, name, bore_figure_parent(joint), bore_figure_rest_offset(joint));
        bore_figure_glb_push(writer, skin, "joints", json_integer(node));
        vec3 at = bore_figure_rest_position(joint);
        inverse_binds[joint] = (struct column_major){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1}};
    }
    int accessor = bore_figure_glb_floats(writer, inverse_binds, JOINT_COUNT, sizeof inverse_binds[0], "MAT4");
    bore_figure_glb_set(writer, skin, "inverseBindMatrices", json_integer(accessor));
    return bore_figure_glb_push(writer, writer->root, "skins", skin);
}

void bore_figure_write_scene(glb_writer *writer, const char *name) {
    int scene = bore_figure_glb_push(writer, writer->root, "scenes", json_pack("{ss}", "name", name));
    bore_figure_glb_set(writer, writer->root, "scene", json_integer(scene));
    add_materials(writer);
}

void bore_figure_write_body(glb_writer *writer) {
    int skin = add_skin(writer);
    int node = add_node(writer, "body", NO_PARENT, vec3_zero());
    set_on_node(writer, node, "skin", json_integer(skin));
    surface drawn = {0};
    bore_figure_draw_body(&drawn);
    add_mesh(writer, node, "body", &drawn, true);
}

int bore_figure_write_gun(glb_writer *writer, const gun_design *gun, int parent, rigid place, bool is_spare) {
    quat turn = place.rotation;
    int node = add_node(writer, gun->name, parent, place.position);
    set_on_node(writer, node, "rotation",
                json_pack("[ffff]", (double)turn.x, (double)turn.y, (double)turn.z, (double)turn.w));
    surface drawn = {0};
    bore_figure_draw_gun(&drawn, gun);
    add_mesh(writer, node, gun->name, &drawn, false);
    gun_mark marks[MAX_GUN_MARKS];
    int mark_count = bore_figure_gun_marks(gun, marks);
    for (int i = 0; i < (parent == NO_PARENT ? mark_count : AIMING_MARKS); i++) {
        char prefixed[JOINT_NAME_SIZE];
        snprintf(prefixed, sizeof prefixed, "%s_%s", gun->name, marks[i].name);
        add_node(writer, is_spare ? prefixed : marks[i].name, node, marks[i].position);
    }
    if (is_spare) {
        set_on_node(writer, node, "scale", vector_json(vec3_zero()));
    }
    return node;
}
