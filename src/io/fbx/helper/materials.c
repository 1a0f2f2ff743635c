// Gives each material its base colour, or the texture that takes its place, and its opacity.
#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "io/fbx/helper/beside.h"
#include "io/fbx/helper/scene.h"

// assimp calls an embedded image "*3", unless the file keeps it apart from the texture that names it.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *path) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *image = scene->mTextures[i];
        bool is_named = path[0] == '*' ? strtoul(path + 1, NULL, 10) == i : strcmp(image->mFilename.data, path) == 0;
        if (is_named && image->mHeight == 0) { // It is then a file's bytes, and the width is their number.
            return image;
        }
    }
    return NULL;
}

static bool add_texture(bore_fbx *fbx, bore_span image, const char *path, size_t *texture, bore_error *error) {
    bool is_png = bore_span_starts(image, "\x89PNG");
    if (!is_png && !bore_span_starts(image, "\xFF\xD8\xFF")) {
        return bore_fail(error, BORE_UNSUPPORTED, "glTF can't hold the image \"%s\". Save it as PNG or JPEG.", path);
    }
    size_t view = 0;
    size_t source = 0;
    json_t *root = fbx->gltf.root;
    return bore_gltf_add_view(&fbx->gltf, image, &view, error) &&
           bore_json_append(
               root, "images",
               json_pack("{sIss}", "bufferView", (json_int_t)view, "mimeType", is_png ? "image/png" : "image/jpeg"),
               &source, error) &&
           bore_json_append(root, "textures", json_pack("{sI}", "source", (json_int_t)source), texture, error);
}

// Notes under the path in `textures` a material's reference to it, or null where it can't be had.
static bool load_texture(bore_fbx *fbx, const char *path, json_t *textures, bore_error *error) {
    bore_error problem = {0};
    bore_bytes file = {0};
    bore_span image = {0};
    size_t room = fbx->gltf.held_size < BORE_MAX_MODEL_SIZE ? BORE_MAX_MODEL_SIZE - fbx->gltf.held_size : 0;
    const struct aiTexture *embedded = find_embedded(fbx->scene, path);
    if (embedded) {
        image = (bore_span){(const uint8_t *)embedded->pcData, embedded->mWidth};
    } else if (bore_read_beside(fbx->origin, path, room, &file, &problem)) {
        image = (bore_span){file.data, file.size};
    }
    size_t texture = 0;
    bool added = image.data && add_texture(fbx, image, embedded ? embedded->mFilename.data : path, &texture, &problem);
    bore_bytes_free(&file);
    if (!added && (problem.status == BORE_OUT_OF_MEMORY || problem.status == BORE_TOO_LARGE)) {
        return bore_fail(error, problem.status, "%s", problem.message);
    }
    if (!added) {
        bore_warn(&fbx->origin->options.warnings, "%s: a texture is left out: %s", fbx->origin->name, problem.message);
    }
    json_t *reference = added ? json_pack("{sI}", "index", (json_int_t)texture) : json_null();
    return json_object_set_new_nocheck(textures, path, reference) == 0 || bore_fail_memory(error);
}

static bool find_texture(const struct aiMaterial *material, struct aiString *path) {
    return (aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0), path) == AI_SUCCESS ||
            aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0), path) == AI_SUCCESS) &&
           path->data[0];
}

static double share(float value) {
    return fmin(fmax(value, 0), 1);
}

static json_t *colour_of(const struct aiMaterial *material, double opacity) {
    struct aiColor4D colour = {1, 1, 1, 1};
    if (aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &colour) != AI_SUCCESS) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour);
    }
    return json_pack("[ffff]", share(colour.r), share(colour.g), share(colour.b), opacity);
}

// An image that a file uses twice is embedded for only one of the uses.
static bool are_one_image(const struct aiScene *scene, const char *first, const char *second) {
    const struct aiTexture *embedded = find_embedded(scene, first);
    return strcmp(first, second) == 0 || (embedded && second[0] && embedded == find_embedded(scene, second));
}

// An OBJ file has no records, and its copy has settled each material's opacity. glTF takes an alpha map only as part
// of the colour's texture.
static bore_fbx_cover cover_of(const struct aiScene *scene, const struct aiMaterial *material,
                               const bore_fbx_object *object, const char *name, const char *texture_path) {
    float opacity = 1;
    struct aiString map = {0};
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0), &map);
    return bore_fbx_cover_of(name, object ? bore_fbx_stated_opacity(object) : opacity,
                             texture_path && are_one_image(scene, texture_path, map.data));
}

static json_t *surface_of(const struct aiMaterial *material, json_t *texture, double opacity) {
    if (!texture) {
        return json_pack("{sosi}", "baseColorFactor", colour_of(material, opacity), "metallicFactor", 0);
    }
    return opacity < 1 ? json_pack("{sOs[ffff]si}", "baseColorTexture", texture, "baseColorFactor", 1.0, 1.0, 1.0,
                                   opacity, "metallicFactor", 0)
                       : json_pack("{sOsi}", "baseColorTexture", texture, "metallicFactor", 0);
}

static bool add_material(bore_fbx *fbx, const struct aiMaterial *material, json_t *textures, bore_error *error) {
    struct aiString label = {0};
    struct aiString path = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &label);
    if (find_texture(material, &path) && !json_object_get(textures, path.data) &&
        !load_texture(fbx, path.data, textures, error)) {
        return false;
    }
    const bore_fbx_object *object = bore_fbx_labelled(&fbx->file, &label);
    const char *name = object ? object->name : label.data;
    json_t *texture = json_object_get(textures, path.data);
    texture = json_is_object(texture) ? texture : NULL;
    bore_fbx_cover cover = cover_of(fbx->scene, material, object, name, texture ? path.data : NULL);
    return bore_json_append(fbx->gltf.root, "materials",
                            json_pack("{sososs*}", "name", bore_fbx_text(name), "pbrMetallicRoughness",
                                      surface_of(material, texture, cover.opacity), "alphaMode", cover.alpha_mode),
                            NULL, error);
}

bool bore_fbx_add_materials(bore_fbx *fbx, bore_error *error) {
    json_t *textures = json_object();
    bool sound = textures || bore_fail_memory(error);
    for (unsigned i = 0; sound && i < fbx->scene->mNumMaterials; i++) {
        sound = add_material(fbx, fbx->scene->mMaterials[i], textures, error);
    }
    json_decref(textures);
    return sound;
}
