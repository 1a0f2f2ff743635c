// Makes a glTF node of each FBX node, under a root that converts the file's units and axes.
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "io/fbx/helper/scene.h"
#include "math/matrix.h"

size_t bore_fbx_node_count(const bore_fbx *fbx) {
    return fbx->nodes.size / sizeof(bore_fbx_node);
}

bore_fbx_node *bore_fbx_node_at(const bore_fbx *fbx, size_t index) {
    return (bore_fbx_node *)(void *)fbx->nodes.data + index;
}

bool bore_fbx_list_node(bore_fbx *fbx, size_t parent, bore_error *error) {
    bore_fbx_node node = {.parent = parent, .compensator = BORE_ABSENT, .stretcher = BORE_ABSENT};
    return bore_fbx_node_count(fbx) < BORE_MAX_JOINTS ? bore_bytes_add(&fbx->nodes, &node, sizeof node, error)
                                                      : bore_fail(error, BORE_TOO_LARGE, BORE_TOO_MANY_NODES);
}

static bool list_children(bore_fbx *fbx, const struct aiNode *above, size_t parent, bore_error *error) {
    for (unsigned i = 0; i < above->mNumChildren; i++) {
        size_t index = bore_fbx_node_count(fbx);
        bore_fbx_object *model = bore_fbx_labelled(&fbx->file, &above->mChildren[i]->mName);
        if (!model) {
            return bore_fail(error, BORE_DAMAGED, "one of its nodes isn't among its objects");
        }
        if (!bore_fbx_list_node(fbx, parent, error)) {
            return false;
        }
        bore_fbx_node *node = bore_fbx_node_at(fbx, index);
        node->model = model;
        node->meshes = above->mChildren[i];
        model->node = model->node == BORE_ABSENT ? index : model->node;
        bore_fbx_read_node(node);
        if (!bore_fbx_read_morphs(fbx, node, error) || !list_children(fbx, above->mChildren[i], index, error)) {
            return false;
        }
    }
    return true;
}

bool bore_fbx_list_nodes(bore_fbx *fbx, bore_error *error) {
    const struct aiNode *top = fbx->scene->mRootNode;
    if (!top || top->mNumChildren == 0) {
        return bore_fail(error, BORE_INVALID,
                         "it has no nodes. Export it again with the character and its skeleton selected.");
    }
    return bore_fbx_list_node(fbx, BORE_ABSENT, error) && list_children(fbx, top, 0, error);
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

static bool add_node(bore_fbx *fbx, const char *name, bore_transform local, bore_error *error) {
    const vec3 t = local.translation;
    const quat r = local.rotation;
    const vec3 s = local.scale;
    if (!vec3_is_finite(t) || !vec3_is_finite(s) || !isfinite(quat_dot(r, r))) {
        return bore_fail(error, BORE_DAMAGED, "the transform of \"%s\" isn't finite", name);
    }
    json_t *object = json_pack("{sos[fff]s[ffff]s[fff]}", "name", bore_fbx_text(name), "translation", t.x, t.y, t.z,
                               "rotation", r.x, r.y, r.z, r.w, "scale", s.x, s.y, s.z);
    return bore_json_append(fbx->gltf.root, "nodes", object, NULL, error);
}

// What a unit of its children's translation comes to. A small scale doesn't count where it hides the node,
// or where a child may undo it.
static double metres_within(const bore_fbx_node *node) {
    const double counts_above = node->is_undone ? 1 : 1e-5;
    const double *scale = node->rest.of[BORE_FBX_SCALING];
    double greatest = fmax(fmax(fabs(scale[0]), fabs(scale[1])), fabs(scale[2]));
    return node->metres_per_unit * (greatest > counts_above ? greatest : 1);
}

bool bore_fbx_add_nodes(bore_fbx *fbx, bore_error *error) {
    bore_transform root = transform_identity();
    bool sound = find_root(fbx->scene, &root, error) && add_node(fbx, "RootNode", root, error);
    bore_fbx_node_at(fbx, 0)->metres_per_unit = fabsf(root.scale.x);
    for (size_t i = 1; sound && i < bore_fbx_node_count(fbx); i++) {
        bore_fbx_node *node = bore_fbx_node_at(fbx, i);
        char made_name[32]; // Set-up passes over a control, and so never turns a compensator.
        bore_format(made_name, sizeof made_name, "scale_control_%zu", node->parent);
        node->metres_per_unit = metres_within(bore_fbx_node_at(fbx, node->parent));
        sound = add_node(fbx, node->model ? node->model->name : made_name,
                         bore_fbx_local(fbx, node, &(bore_fbx_take){0}, 0), error);
    }
    for (size_t i = 1; sound && i < bore_fbx_node_count(fbx); i++) {
        json_t *parent = bore_gltf_item(&fbx->gltf, "nodes", bore_fbx_gltf_parent(fbx, bore_fbx_node_at(fbx, i)));
        sound = bore_json_append(parent, "children", json_integer((json_int_t)i), NULL, error);
    }
    return sound;
}
