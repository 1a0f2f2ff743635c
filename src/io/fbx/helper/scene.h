// The conversion of an FBX file to a glTF document. assimp gives the tree of nodes, and the meshes, skins and
// materials. Transforms and takes come from the file's own records.
//
// Every node keeps the FBX file's own units and axes, under one root that turns them into metres with Y up. A point
// on a joint is then the same here as in any other program that reads the file as it stands.
#ifndef BORE_IO_FBX_HELPER_SCENE_H
#define BORE_IO_FBX_HELPER_SCENE_H

#include <assimp/scene.h>

#include "io/fbx/helper/take.h"
#include "io/gltf/accessor.h"

/// How a parent's scale reaches a node.
typedef enum bore_fbx_inherit {
    BORE_FBX_PARENT_AXES,     ///< RSrs, as in glTF.
    BORE_FBX_OWN_AXES,        ///< RrSs.
    BORE_FBX_NO_PARENT_SCALE, ///< Rrs.
} bore_fbx_inherit;

/// A slider, which drives a run of a mesh's morph targets: any in-between shapes, and then its full one.
typedef struct bore_fbx_morph {
    const bore_fbx_object *channel;
    double rest_percent;
    size_t target_count;
    const double *full_percents; ///< Where each of its targets has a weight of 1.
} bore_fbx_morph;

/// Those of one node's mesh, in the order of its targets. The document owns them.
typedef struct bore_fbx_morphs {
    bore_fbx_morph *items;
    size_t count;
    size_t target_count;
} bore_fbx_morphs;

/// The root comes first, then the file's nodes, then the compensators that transforms.c explains.
typedef struct bore_fbx_node {
    const bore_fbx_object *model; ///< NULL for the root and for a compensator, as is `meshes`.
    const struct aiNode *meshes;
    size_t parent;          ///< In the file.
    double metres_per_unit; ///< Of its translation, at rest.
    bore_fbx_values rest;
    bore_fbx_order order;
    bool uses_rotation_space; ///< Otherwise its order and its pre- and post-rotations don't count.
    bore_fbx_inherit inherit;
    bool has_compensated_child; ///< One that doesn't inherit as in glTF.
    bool is_undone;             ///< A child's transform divides by its scale.
    size_t compensator;         ///< Or BORE_ABSENT.
    size_t stretcher; ///< The nearest ancestor whose uneven scale it takes along its own axes, or BORE_ABSENT.
    bore_fbx_morphs morphs;
} bore_fbx_node;

typedef struct bore_fbx {
    bore_fbx_file file;
    const struct aiScene *scene;
    const bore_origin *origin;
    bore_gltf gltf;
    bore_bytes nodes; ///< Of bore_fbx_node, by glTF index.
    bore_fbx_take *takes;
    size_t take_count;
} bore_fbx;

// reader.c
/// Makes an error of one of assimp's messages. Returns false.
bool bore_fbx_fail_as_assimp_says(const char *reason, bore_error *error);
const struct aiScene *bore_fbx_read_scene(const bore_fbx_file *file, const bore_origin *origin, bore_error *error);

// assimp_copy.c
/// Fills empty `copy` with the file as assimp is to read it. Free it whether or not this succeeds.
bool bore_fbx_copy_for_assimp(const bore_fbx_file *file, bore_bytes *copy, bore_error *error);

/// The object that one of assimp's nodes, bones or materials stands for, by its name; or NULL.
bore_fbx_object *bore_fbx_labelled(const bore_fbx_file *file, const struct aiString *label);

// scene.c
/// Fills empty `glb`. This calls assimp, so it belongs in a process of its own.
bool bore_fbx_convert(bore_span file, const bore_origin *origin, bore_bytes *glb, bore_error *error);

/// Starts a document whose scene is node 0.
bool bore_fbx_start_document(bore_fbx *fbx, const char *generator, size_t file_size, bore_error *error);

/// A name as a JSON string. Bytes that aren't UTF-8 become U+FFFD.
json_t *bore_fbx_text(const char *text);

/// Adds an accessor of finite floats, with the least and greatest of each component.
bool bore_fbx_add_floats(bore_fbx *fbx, const float *floats, const char *type, size_t count, size_t *accessor,
                         bore_error *error);

// obj.c
/// As bore_fbx_convert. Of a bore_fbx it uses the scene, the origin and the document, for the materials and meshes.
bool bore_obj_convert(bore_span file, const bore_origin *origin, bore_bytes *glb, bore_error *error);

// nodes.c
/// Lists the root and the file's nodes.
bool bore_fbx_list_nodes(bore_fbx *fbx, bore_error *error);

/// Lists one more, which has no model yet. This moves the others.
bool bore_fbx_list_node(bore_fbx *fbx, size_t parent, bore_error *error);
size_t bore_fbx_node_count(const bore_fbx *fbx);
bore_fbx_node *bore_fbx_node_at(const bore_fbx *fbx, size_t index);

/// Adds the listed nodes to the document.
bool bore_fbx_add_nodes(bore_fbx *fbx, bore_error *error);

// transforms.c
/// Fills in what a node's own properties say, given its model and parent.
void bore_fbx_read_node(bore_fbx_node *node);

/// Lists the compensators that the rest pose and the takes need.
bool bore_fbx_add_compensators(bore_fbx *fbx, bore_error *error);

/// Each of these takes any node but the root. The parent in the document is that in the file, or its compensator.
size_t bore_fbx_gltf_parent(const bore_fbx *fbx, const bore_fbx_node *node);
bore_transform bore_fbx_local(const bore_fbx *fbx, const bore_fbx_node *node, const bore_fbx_take *take, double ticks);

/// Its transform depends on the scale of this node, that node's stretcher, and so on up. May be BORE_ABSENT.
size_t bore_fbx_first_scaler(const bore_fbx *fbx, const bore_fbx_node *node);

/// These two need a model. The matrix moves its meshes alone, and not its children.
bore_fbx_values bore_fbx_node_values(const bore_fbx_node *node, const bore_fbx_take *take, double ticks);
bore_matrix bore_fbx_geometric_matrix(const bore_fbx_node *node);

// morphs.c
bool bore_fbx_read_morphs(bore_fbx *fbx, bore_fbx_node *node, bore_error *error);

/// Fills in a weight for each target.
void bore_fbx_morph_weights(const bore_fbx_morphs *morphs, const bore_fbx_take *take, double ticks, float *weights);

// materials.c
/// Adds one for each of the scene's, at the same index.
bool bore_fbx_add_materials(bore_fbx *fbx, bore_error *error);

// opacity.c
/// How much of a material shows.
typedef struct bore_fbx_cover {
    double opacity;
    const char *alpha_mode; ///< As glTF names it; NULL for an opaque one.
} bore_fbx_cover;

/// What an FBX material's properties come to, from 0 for clear. It may be out of range, or NaN.
double bore_fbx_stated_opacity(const bore_fbx_object *material);

/// What to believe of that, or of OBJ's. `has_alpha_map` says that the colour's texture gives the opacity too.
bore_fbx_cover bore_fbx_cover_of(const char *name, double stated_opacity, bool has_alpha_map);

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

/// Adds the triangles of `from` to those that a node of the document has, with any vertex colours.
bool bore_fbx_add_rigid_meshes(bore_fbx *fbx, const struct aiNode *from, size_t node, bore_error *error);

// animations.c
/// Adds a take as an animation, unless it moves nothing. A failure leaves none of its channels behind.
bool bore_fbx_add_animation(bore_fbx *fbx, const bore_fbx_take *take, bore_error *error);

#endif
