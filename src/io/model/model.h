// A model: a document, and what the core can use of it.
#ifndef BORE_IO_MODEL_MODEL_H
#define BORE_IO_MODEL_MODEL_H

#include "io/gltf/accessor.h"
#include "runtime/anim/keys.h"

struct bore_model {
    bore_gltf gltf;
    bore_skeleton *skeleton;
    bore_clip **clips; ///< One an animation.
    int32_t clip_count;
    bore_bytes replaced_clips; ///< Of pointers to those that have since been joined, which a caller may still hold.
    bore_bytes meshes;         ///< Of bore_mesh.
    bore_bytes colours;        ///< Of bore_vec3, one a mesh.
    bore_bytes hidden_meshes;  ///< Of bore_mesh.
    bore_bytes hidden_joints;  ///< Of int32_t.
    bore_humanoid_bone *humanoid;
    int32_t humanoid_count;
    bore_space space;
    bore_bytes files; ///< The paths of bore_model_file, each with its 0.
    bool is_fbx;
    bool has_own_file; ///< The first of them is the model's own, since it wasn't read from memory.
};

/// Turns what the core calls invalid, such as a cycle or keys out of order, into damage to the file. Returns false.
bool bore_blame_file(bore_error *error);

/// Each fills in its own part of the model, and needs the skeleton first.
bool bore_model_read_nodes(bore_model *model, const bore_origin *origin, bore_error *error);
bool bore_model_read_meshes(bore_model *model, const bore_origin *origin, bore_error *error);
bool bore_model_read_humanoid(bore_model *model, bore_error *error);

/// Sets the flag, among one a node, of each node of the default scene.
bool bore_model_mark_scene(const bore_model *model, bool *in_scene, bore_error *error);

/// Makes a clip of each animation that doesn't have one yet.
bool bore_model_read_clips(bore_model *model, bore_error *error);

/// Gives each clip that has a partner its tracks too. It needs the meshes. A failure leaves the model as it was.
bool bore_model_join_partner_clips(bore_model *model, bore_error *error);

/// In an animation's "extras": it was the only clip of the file that it came from.
#define BORE_ONLY_CLIP_KEY "boresight_only_clip"

/// Has `write` append animations to the model's document, and makes clips of them. A failure leaves the model as it
/// was.
typedef bool bore_animation_writer(bore_model *model, const void *user, bore_error *error);
bool bore_model_add_animations(bore_model *model, bore_animation_writer *write, const void *user, bore_error *error);

/// Adds an accessor of at least one key's time.
bool bore_gltf_add_times(bore_gltf *gltf, const float *times_s, size_t count, size_t *accessor, bore_error *error);

/// Adds a sampler of two accessors to an animation, and `channel` with it, which this takes over.
bool bore_gltf_add_channel(bore_gltf *gltf, json_t *animation, json_t *channel, size_t times, size_t values,
                           bore_interpolation interpolation, bore_error *error);

/// Notes a clip that couldn't be converted, which would have been the next animation. Takes over both strings. The note
/// is in the document's "extras", so that a saved model says what it lacks.
bool bore_gltf_refuse_clip(bore_gltf *gltf, json_t *name, json_t *reason, bore_error *error);

/// Gives a node that has a matrix the same transform in parts, which is all that an animation may drive.
bool bore_node_drop_matrix(bore_gltf *gltf, size_t index, bore_error *error);

/// glTF's names for the values of bore_channel and bore_interpolation, and the type of each channel's accessor.
extern const char *const bore_channel_paths[3];
extern const char *const bore_channel_types[3];
extern const char *const bore_interpolation_names[3];

/// One channel of an animation.
typedef struct bore_gltf_channel {
    int32_t joint; ///< BORE_NO_JOINT where it drives something else, such as morph weights.
    bore_channel channel;
    const json_t *sampler;
    bore_keys keys; ///< The document owns the arrays.
} bore_gltf_channel;

bool bore_gltf_read_channel(bore_gltf *gltf, const json_t *animation, size_t index, bore_gltf_channel *channel,
                            bore_error *error);

/// A primitive's geometry, before a node places it.
typedef struct bore_primitive {
    bore_mesh mesh;           ///< Without a name, joint or skin. It has no vertices where they can't be seen.
    uint32_t last_skin_joint; ///< The largest influence that has any weight.
    bore_vec3 colour;
    bool is_draco; ///< Its vertices are in Draco's form alone.
} bore_primitive;

bool bore_gltf_read_primitive(bore_gltf *gltf, const json_t *object, bore_primitive *primitive, bore_error *error);

/// Where EXT_mesh_gpu_instancing draws a node's mesh, within the node. The document owns the matrices.
typedef struct bore_instances {
    size_t count; ///< 0 for a node without the extension.
    const bore_matrix *matrices;
} bore_instances;

bool bore_gltf_read_instances(bore_gltf *gltf, const json_t *node, bore_instances *instances, bore_error *error);

/// Makes a mesh without a skin into one that holds all of its instances.
bool bore_gltf_repeat_mesh(bore_gltf *gltf, const bore_instances *instances, bore_mesh *mesh, bore_error *error);

#endif
