// Turns assimp's scene into a GLB part by part.
#include "io/fbx/scene.h"

#include <assimp/cimport.h>
#include <math.h>

#include "base/error.h"

json_t *bore_fbx_text(const char *text) {
    json_t *string = json_string(text);
    if (string) {
        return string;
    }
    char buffer[2 * sizeof(struct aiString)];
    bore_text utf8 = bore_text_in(buffer, sizeof buffer);
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at >= 0x80) {
            bore_text_put(&utf8, (char)(0xC0 | *at >> 6));
        }
        bore_text_put(&utf8, (char)(*at >= 0x80 ? *at & 0xBF : *at));
    }
    return json_string(buffer);
}

bool bore_fbx_add_floats(bore_fbx *fbx, const float *floats, const char *type, size_t count, size_t *accessor,
                         bore_error *error) {
    if (!bore_gltf_add_floats(&fbx->gltf, floats, type, count, accessor, error)) {
        return false;
    }
    json_t *object = bore_gltf_item(&fbx->gltf, "accessors", *accessor);
    size_t width = bore_accessor_width(type);
    for (size_t component = 0; component < width; component++) {
        float least = INFINITY;
        float greatest = -INFINITY;
        for (size_t i = component; i < count * width; i += width) {
            if (!isfinite(floats[i])) {
                return bore_fail(error, BORE_DAMAGED, "one of its numbers isn't finite");
            }
            least = fminf(least, floats[i]);
            greatest = fmaxf(greatest, floats[i]);
        }
        if (!bore_json_append(object, "min", json_real(least), NULL, error) ||
            !bore_json_append(object, "max", json_real(greatest), NULL, error)) {
            return false;
        }
    }
    return true;
}

static bool start_document(bore_fbx *fbx, size_t file_size, bore_error *error) {
    bore_gltf *gltf = &fbx->gltf;
    gltf->held_size = file_size;
    gltf->buffers = bore_gltf_allocate(gltf, 1, sizeof *gltf->buffers, error);
    gltf->buffer_count = gltf->buffers ? 1 : 0;
    gltf->root = json_pack("{s{ssss}sis[{s[i]}]}", "asset", "version", "2.0", "generator", "Boresight, from FBX",
                           "scene", 0, "scenes", "nodes", 0);
    fbx->named = json_object();
    return (gltf->buffers && gltf->root && fbx->named) || bore_fail_memory(error);
}

static bool add_parts(bore_fbx *fbx, bore_error *error) {
    if (!bore_fbx_add_nodes(fbx, error) || !bore_fbx_add_materials(fbx, error)) {
        return false;
    }
    for (size_t node = 0; node < bore_gltf_count(&fbx->gltf, "nodes"); node++) {
        if (!bore_fbx_add_mesh(fbx, node, error)) {
            return bore_fail_within(error, "the mesh \"%s\": ", bore_fbx_node_at(fbx, node)->self->mName.data);
        }
    }
    for (unsigned i = 0; i < fbx->scene->mNumAnimations; i++) {
        if (!bore_fbx_add_animation(fbx, fbx->scene->mAnimations[i], error)) {
            return bore_fail_within(error, "the animation \"%s\": ", fbx->scene->mAnimations[i]->mName.data);
        }
    }
    return true;
}

bool bore_fbx_convert(bore_span file, const bore_origin *origin, bore_bytes *glb, bore_error *error) {
    bore_fbx fbx = {.scene = bore_fbx_read_scene(file, origin, error), .origin = origin};
    bool converted = fbx.scene && start_document(&fbx, file.size, error) && add_parts(&fbx, error) &&
                     bore_gltf_serialise(&fbx.gltf, true, glb, error);
    json_decref(fbx.named);
    bore_bytes_free(&fbx.nodes);
    bore_gltf_close(&fbx.gltf);
    aiReleaseImport(fbx.scene);
    return converted;
}
