// libboresight_io: files on disk, and glTF, GLB, VRM, FBX and OBJ models. The core (boresight.h) needs none of this.
#ifndef BORESIGHT_IO_H
#define BORESIGHT_IO_H

#include "setup.h"
#include "weapon.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Reads a whole file of at most `max_size` bytes. Release the result, which has a 0 after its end, with
/// bore_file_free.
BORE_API char *bore_file_read(const char *path, size_t max_size, size_t *size, bore_error *error);
BORE_API void bore_file_free(char *bytes);

/// The same for a settings file or a CSV, which the core takes as UTF-8. One that starts with UTF-16's byte-order mark
/// is converted, and any other comes as it is.
BORE_API char *bore_file_read_text(const char *path, size_t max_size, size_t *size, bore_error *error);

/// Replaces a file in one step, keeping its permissions, its owner and any symbolic link to it. A failure or an
/// interruption leaves what was there before, and no temporary file.
BORE_API bool bore_file_write(const char *path, const void *bytes, size_t size, bore_error *error);

typedef struct bore_file_content {
    const char *path;
    const void *bytes;
    size_t size;
} bore_file_content;

/// The same for several files. None is replaced until all are complete.
BORE_API bool bore_files_write(const bore_file_content *files, int32_t count, bore_error *error);

/// Refuses a path that plainly can't be written, as bore_file_write would, but before any work is spent on the content.
BORE_API bool bore_file_check_writable(const char *path, bore_error *error);

/// Whether both exist and are one file, whatever links or spellings lead to it.
BORE_API bool bore_same_file(const char *a, const char *b);

/// The absolute path of the file that `name` leads to when the file at `owner` holds it, as a weapon holds its
/// `spray.file`. Either kind of slash will do. False where there is no such file, or the path doesn't fit.
BORE_API bool bore_file_resolve(const char *owner, const char *name, char *path, size_t capacity);

/// The reverse: the name by which the file at `owner` would refer to the one at `path`. False too where that is outside
/// the owner's folder.
BORE_API bool bore_file_relative_name(const char *owner, const char *path, char *name, size_t capacity);

typedef enum bore_file_format {
    BORE_FILE_GLTF, ///< As JSON, GLB or VRM.
    BORE_FILE_JSON,
    BORE_FILE_CSV,
    BORE_FILE_SVG,
} bore_file_format;

/// Refuses a name whose extension says another format, such as "hero.fbx" for glTF. One that says nothing is fine.
BORE_API bool bore_file_check_name(const char *path, bore_file_format format, bore_error *error);

/// NULL or zeroed is fine.
typedef struct bore_weapon_options {
    bool allow_outside; ///< Open a `spray.file` that leaves the weapon's folder. Schemes and absolute paths never open.
    bore_warnings warnings;
    /// Optional. Is given the path of the `spray.file`, say to watch it for changes. False fails the load.
    bool (*on_file)(const void *user, const char *path, bore_error *error);
    const void *user;
} bore_weapon_options;

/// Reads a weapon file, and fills in the points of its `spray.file`: a pattern file or a CSV of absolute offsets,
/// relative to the weapon's folder. The spray loops if either file says so. A failure leaves `weapon` alone.
BORE_API bool bore_weapon_load(bore_weapon_def *weapon, const char *path, const bore_weapon_options *options,
                               bore_error *error);

/// A pattern's file counts as CSV unless it is named .json or starts as JSON does.
BORE_API bool bore_pattern_is_csv(const char *name, const char *text, size_t size);

/// Reads a pattern file, or CSV whose rows are `csv_values`. `warnings` may be NULL.
BORE_API bool bore_pattern_load(bore_pattern *pattern, const char *path, bore_csv_values csv_values,
                                const bore_warnings *warnings, bore_error *error);

/// A glTF document with everything that it held, known to this library or not.
typedef struct bore_model bore_model;

/// NULL or zeroed is fine.
typedef struct bore_model_options {
    bool allow_outside; ///< Open relative URIs that leave the model's folder. Schemes and absolute paths never open.
    bore_warnings warnings;
} bore_model_options;

/// Loads a .glb, .gltf, .vrm, .fbx or .obj file, with the buffers, materials and images that it names. FBX and OBJ
/// need a build with assimp, and start the helper program boresight-fbx, here and in bore_model_read.
BORE_API bore_model *bore_model_load(const char *path, const bore_model_options *options, bore_error *error);

/// Reads a self-contained model from memory. `name` is for messages.
BORE_API bore_model *bore_model_read(const void *bytes, size_t size, const char *name,
                                     const bore_model_options *options, bore_error *error);
BORE_API void bore_model_destroy(bore_model *model);

/// The files that the model came from, by index: its own, its buffers and images, then those of added clips and of an
/// attached gun. NULL past the last.
BORE_API const char *bore_model_file(const bore_model *model, int32_t index);

/// A joint for every node, at the node's own index. Model space is the scene's. The model owns this and all below.
BORE_API const bore_skeleton *bore_model_skeleton(const bore_model *model);

/// Where first-person arms and their gun have a clip each for one action, either clip has the tracks of both.
BORE_API int32_t bore_model_clip_count(const bore_model *model);
BORE_API const bore_clip *bore_model_clip(const bore_model *model, int32_t index);

/// Finds a clip by name, whatever its letter case or exporter's prefix ("Armature|"), or by "#index". Where there is
/// none, returns -1 with an error that suggests the nearest and lists the clips. A refused clip's name gives -1 too.
BORE_API int32_t bore_model_find_clip(const bore_model *model, const char *name, bore_error *error);

/// The name of one of the FBX takes that couldn't be made into clips, or NULL past the last. bore_model_find_clip says
/// why. `before`, which may be NULL, gets the number of clips that come before it in the file.
BORE_API const char *bore_model_refused_clip(const bore_model *model, int32_t index, int32_t *before);

/// Adds the clips of `file` after the model's own, as bore_retarget_clips makes them; they are saved with it. `name` is
/// that file's name or path, or NULL for the one that it was loaded from. `warnings` may be NULL. The model's skeleton
/// and clips stay valid, and a failure leaves it as it was.
BORE_API bool bore_model_add_clips(bore_model *model, const bore_model *file, const char *name,
                                   const bore_warnings *warnings, bore_error *error);

/// The skeleton, meshes (one a primitive), hidden nodes, humanoid map and space, ready for set-up.
BORE_API bore_setup_input bore_model_setup_input(const bore_model *model);

/// The base colour of the material of one of those meshes: linear red, green and blue, without its texture.
BORE_API bore_vec3 bore_model_mesh_colour(const bore_model *model, int32_t mesh);

/// Merges the scene of `gun`, without its animations, under a new last node: a child of `parent` with this name and
/// transform. Every node keeps its index, and a new one whose name the model already has is renamed. The skeleton,
/// clips and meshes are made anew, so ask for them again. A failure leaves the model as it was.
BORE_API bool bore_model_attach(bore_model *model, const bore_model *gun, int32_t parent, bore_transform local,
                                const char *name, bore_error *error);

/// Warns of each extension that bore_model_attach leaves out of `gun`, because an index in it would go stale. Fails, as
/// that does, where the gun requires one. `warnings` may be NULL.
BORE_API bool bore_model_check_attachable(const bore_model *gun, const bore_warnings *warnings, bore_error *error);

/// Collects poses, keyed at k / fps, for a new animation. It stores only the channels that leave the rest pose.
typedef struct bore_recording bore_recording;

BORE_API bore_recording *bore_recording_create(const bore_skeleton *skeleton, double fps, bore_error *error);
BORE_API void bore_recording_destroy(bore_recording *recording);
BORE_API bool bore_recording_add(bore_recording *recording, const bore_transform *pose, bore_error *error);

/// Adds a recording as the last animation. `source_clip`, unless it is -1, is the clip that the poses came from: its
/// channels that aren't joints, such as morph weights, play along, looping. A name that is taken gets a number. The
/// animation becomes the model's last clip too. A failure leaves the model as it was.
BORE_API bool bore_model_add_animation(bore_model *model, const char *name, const bore_recording *recording,
                                       int32_t source_clip, bore_error *error);

/// Writes one self-contained file, as bore_file_write does: JSON for a path that ends in .gltf, otherwise GLB. It
/// refuses a name that says another format, and any file that the model came from, but for its own where nothing that
/// it held would be lost.
BORE_API bool bore_model_save(const bore_model *model, const char *path, bore_error *error);

/// Refuses a path as bore_model_save would, without writing.
BORE_API bool bore_model_check_path(const bore_model *model, const char *path, bore_error *error);

/// The bytes that bore_model_save would write to `path`. Release them with bore_file_free.
BORE_API char *bore_model_write(const bore_model *model, const char *path, size_t *size, bore_error *error);

// An archive can't tell where it was installed, so this tells it where to look for boresight-fbx. An install's CMake
// package and pkg-config file define the macro.
#ifdef BORE_IO_INSTALLED_ARCHIVE
extern const char *bore_io_header_path;
__attribute__((weak)) const char *bore_io_header_path = __FILE__;
#endif

#ifdef __cplusplus
}
#endif

#endif
