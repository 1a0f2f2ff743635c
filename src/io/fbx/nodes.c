// Makes a glTF node of each FBX node, under a root that converts the file's units and axes.
#include <assimp/cimport.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "io/fbx/scene.h"
#include "math/matrix.h"

const bore_fbx_node *bore_fbx_node_at(const bore_fbx *fbx, size_t index) {
    return (const bore_fbx_node *)(const void *)fbx->nodes.data + index;
}

// assimp's bones and keys refer to nodes by name alone.
size_t bore_fbx_find_node(bore_fbx *fbx, const char *name, bool with_meshes) {
    const json_t *list = json_object_get(fbx->named, name);
    size_t found = BORE_ABSENT;
    for (size_t i = 0; i < json_array_size(list); i++) {
        size_t node = (size_t)json_integer_value(json_array_get(list, i));
        if ((bore_fbx_node_at(fbx, node)->self->mNumMeshes > 0) != with_meshes) {
            continue;
        }
        if (found == BORE_ABSENT) {
            found = node;
            continue;
        }
        if (!fbx->warned_of_names) {
            fbx->warned_of_names = true;
            bore_warn(&fbx->origin->options.warnings,
                      "%s: several nodes are named \"%s\", and the first gets the weights and keys of all. Rename the "
                      "others, or export it as glTF 2.0.",
                      fbx->origin->name, name);
        }
        break;
    }
    return found == BORE_ABSENT && list ? (size_t)json_integer_value(json_array_get(list, 0)) : found;
}

const char *bore_fbx_part_of(const char *name, size_t *owner_length) {
    static const char tag[] = "_$AssimpFbx$_";
    const char *found = strstr(name, tag);
    if (owner_length) {
        *owner_length = found ? (size_t)(found - name) : strlen(name);
    }
    return found ? found + strlen(tag) : NULL;
}

bool bore_fbx_is_geometric(const struct aiNode *part) {
    const char *kind = bore_fbx_part_of(part->mName.data, NULL);
    return kind && strstr(kind, "Geometric") == kind;
}

bore_matrix bore_fbx_matrix(const struct aiMatrix4x4 *matrix) {
    const struct aiMatrix4x4 m = *matrix;
    return (bore_matrix){{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

bore_transform bore_fbx_rest(const struct aiNode *part) {
    struct aiVector3D scale;
    struct aiQuaternion rotation;
    struct aiVector3D place;
    aiDecomposeMatrix(&part->mTransformation, &scale, &rotation, &place);
    return (bore_transform){{place.x, place.y, place.z},
                            quat_normalize((quat){rotation.x, rotation.y, rotation.z, rotation.w}),
                            {scale.x, scale.y, scale.z}};
}

bore_transform bore_fbx_join(bore_transform outer, bore_transform inner) {
    vec3 offset = quat_rotate(outer.rotation, vec3_mul(outer.scale, inner.translation));
    return (bore_transform){vec3_add(outer.translation, offset),
                            quat_normalize(quat_mul(outer.rotation, inner.rotation)),
                            vec3_mul(outer.scale, inner.scale)};
}

static bore_transform fold_chain(bore_fbx_node node) {
    bore_transform local = transform_identity();
    for (const struct aiNode *part = node.first; part != node.self; part = part->mChildren[0]) {
        local = bore_fbx_is_geometric(part) ? local : bore_fbx_join(local, bore_fbx_rest(part));
    }
    return bore_fbx_join(local, bore_fbx_rest(node.self));
}

static bool add_node(bore_fbx *fbx, bore_fbx_node node, bore_transform local, size_t *index, bore_error *error) {
    const char *name = node.self->mName.data;
    if (bore_gltf_count(&fbx->gltf, "nodes") == BORE_MAX_JOINTS) {
        return bore_fail(error, BORE_TOO_LARGE,
                         "it has more nodes than the limit of 65,535. Export the character alone.");
    }
    const vec3 t = local.translation;
    const quat r = local.rotation;
    const vec3 s = local.scale;
    if (!vec3_is_finite(t) || !vec3_is_finite(s) || !isfinite(quat_dot(r, r))) {
        return bore_fail(error, BORE_DAMAGED, "the transform of \"%s\" isn't finite", name);
    }
    json_t *object = json_pack("{sos[fff]s[ffff]s[fff]}", "name", bore_fbx_text(name), "translation", t.x, t.y, t.z,
                               "rotation", r.x, r.y, r.z, r.w, "scale", s.x, s.y, s.z);
    return bore_json_append(fbx->gltf.root, "nodes", object, index, error) &&
           bore_bytes_add(&fbx->nodes, &node, sizeof node, error);
}

static bool note_name(bore_fbx *fbx, const char *name, size_t node, bore_error *error) {
    if (!json_object_get(fbx->named, name)) {
        json_object_set_new_nocheck(fbx->named, name, json_array());
    }
    return json_array_append_new(json_object_get(fbx->named, name), json_integer((json_int_t)node)) == 0 ||
           bore_fail_memory(error);
}

// Below a node with geometric parts come their inverses, which cancel them for its children.
static bool undoes_geometry(const struct aiNode *part) {
    return bore_fbx_is_geometric(part) && strstr(bore_fbx_part_of(part->mName.data, NULL), "Inverse");
}

static bool add_children(bore_fbx *fbx, const struct aiNode *above, size_t parent, bore_error *error) {
    for (unsigned i = 0; i < above->mNumChildren; i++) {
        bore_fbx_node node = {above->mChildren[i], above->mChildren[i]};
        size_t index = parent;
        if (!undoes_geometry(node.first)) {
            while (bore_fbx_part_of(node.self->mName.data, NULL) && node.self->mNumChildren == 1) {
                node.self = node.self->mChildren[0];
            }
            if (!add_node(fbx, node, fold_chain(node), &index, error) ||
                !note_name(fbx, node.self->mName.data, index, error) ||
                !bore_json_append(bore_gltf_item(&fbx->gltf, "nodes", parent), "children",
                                  json_integer((json_int_t)index), NULL, error)) {
                return false;
            }
        }
        if (!add_children(fbx, node.self, index, error)) {
            return false;
        }
    }
    return true;
}

// A number from the file's global settings, whose type depends on assimp's version.
static double setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return fallback;
}

static vec3 axis_setting(const struct aiScene *scene, const char *key, const char *sign_key, int fallback) {
    double axis = setting(scene, key, fallback);
    float sign = setting(scene, sign_key, 1) < 0 ? -1 : 1;
    return (vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

// Takes the file's side, up and front to X, Y and Z, through a mirror where they are left-handed.
static bool find_root(const struct aiScene *scene, bore_transform *root, bore_error *error) {
    vec3 side = axis_setting(scene, "CoordAxis", "CoordAxisSign", 0);
    vec3 up = axis_setting(scene, "UpAxis", "UpAxisSign", 1);
    vec3 front = axis_setting(scene, "FrontAxis", "FrontAxisSign", 2);
    float handedness = vec3_dot(side, vec3_cross(up, front));
    float metres = (float)(setting(scene, "UnitScaleFactor", 1) / 100);
    if (handedness == 0 || !(metres > 0)) {
        return bore_fail(error, BORE_DAMAGED, "its global settings must give three different axes and a unit over 0");
    }
    quat to_file =
        quat_from_axes(vec3_scale(side, handedness), vec3_scale(up, handedness), vec3_scale(front, handedness));
    float scale = metres * handedness;
    *root = (bore_transform){vec3_zero(), quat_inverse(to_file), {scale, scale, scale}};
    return true;
}

bool bore_fbx_add_nodes(bore_fbx *fbx, bore_error *error) {
    const struct aiNode *top = fbx->scene->mRootNode;
    if (!top || top->mNumChildren == 0) {
        return bore_fail(error, BORE_INVALID,
                         "it has no nodes. Export it again with the character and its skeleton selected.");
    }
    bore_transform root = transform_identity();
    size_t index = 0;
    return find_root(fbx->scene, &root, error) && add_node(fbx, (bore_fbx_node){top, top}, root, &index, error) &&
           add_children(fbx, top, index, error);
}
