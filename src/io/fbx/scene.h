// The conversion of assimp's scene to a glTF document.
//
// Every node keeps the FBX file's own units and axes, under one root that turns them into metres with Y up. A point
// on a joint is then the same here as in any other program that reads the file as it stands.
#ifndef BORE_IO_FBX_SCENE_H
#define BORE_IO_FBX_SCENE_H

#include <assimp/scene.h>

#include "io/accessor.h"

/// FBX places a node by a chain of up to 14 parts: offsets, pivots, and rotations before and after its own. assimp
/// makes a node of each, above the real one. They are folded back into it here, since assimp's own folding loses their
/// keys.
typedef struct bore_fbx_node {
    const struct aiNode *first; ///< The top of the chain, whose only children lead down to `self`.
    const struct aiNode *self;
} bore_fbx_node;

typedef struct bore_fbx {
    const struct aiScene *scene;
    const bore_origin *origin;
    bore_gltf gltf;
    bore_bytes nodes; ///< Of bore_fbx_node, by glTF index.
    json_t *named;    ///< The list of glTF nodes that have each of assimp's names.
    bool warned_of_names;
} bore_fbx;

// reader.c
const struct aiScene *bore_fbx_read_scene(bore_span file, const bore_origin *origin, bore_error *error);

// scene.c
/// Fills empty `glb`. This calls assimp, so it belongs in a process of its own.
bool bore_fbx_convert(bore_span file, const bore_origin *origin, bore_bytes *glb, bore_error *error);

/// A name as a JSON string. Where it isn't UTF-8 it is taken for Latin-1.
json_t *bore_fbx_text(const char *text);

/// Adds an accessor of finite floats, with the least and greatest of each component.
bool bore_fbx_add_floats(bore_fbx *fbx, const float *floats, const char *type, size_t count, size_t *accessor,
                         bore_error *error);

// nodes.c
bool bore_fbx_add_nodes(bore_fbx *fbx, bore_error *error);
const bore_fbx_node *bore_fbx_node_at(const bore_fbx *fbx, size_t index);

/// The node with this name, or BORE_ABSENT. Among several, it prefers one that has meshes or lacks them, as asked.
size_t bore_fbx_find_node(bore_fbx *fbx, const char *name, bool with_meshes);

/// Which part of a chain a name stands for, such as "PreRotation"; NULL for a real node's.
const char *bore_fbx_part_of(const char *name, size_t *owner_length);

/// Whether a node of a chain moves the meshes alone, and not the children.
bool bore_fbx_is_geometric(const struct aiNode *part);

bore_matrix bore_fbx_matrix(const struct aiMatrix4x4 *matrix);
bore_transform bore_fbx_rest(const struct aiNode *part);

/// The next part of a chain within those before it. No rotation comes after a scale, so nothing shears.
bore_transform bore_fbx_join(bore_transform outer, bore_transform inner);

// materials.c
/// Adds one for each of the scene's, at the same index.
bool bore_fbx_add_materials(bore_fbx *fbx, bore_error *error);

// skins.c
typedef struct bore_fbx_weights {
    uint16_t joints[4]; ///< Places in the skin.
    float weights[4];
} bore_fbx_weights;

/// The one skin that a node's meshes share. Zeroed but for its node, it is empty.
typedef struct bore_fbx_skin {
    size_t node;
    bore_bytes joints;        ///< Of size_t.
    bore_bytes inverse_binds; ///< Of 16 floats.
} bore_fbx_skin;

/// Fills in zeroed weights for each vertex, and adds the joints that they need to the skin.
bool bore_fbx_weigh(bore_fbx *fbx, const struct aiMesh *mesh, bore_fbx_skin *skin, bore_fbx_weights *weights,
                    bore_error *error);
bool bore_fbx_add_skin(bore_fbx *fbx, const bore_fbx_skin *skin, bore_error *error);

// meshes.c
/// Gives a node its mesh and skin, if it has any triangles.
bool bore_fbx_add_mesh(bore_fbx *fbx, size_t node, bore_error *error);

// animations.c
bool bore_fbx_add_animation(bore_fbx *fbx, const struct aiAnimation *animation, bore_error *error);

#endif
