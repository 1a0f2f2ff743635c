// Finds the channels that drive a mesh's morph targets, and shares each one's weight among its shapes.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "io/fbx/helper/scene.h"

// The next link in a list that comes from an object of this class, starting with `link` itself.
static const bore_fbx_link *next_from(const bore_fbx_link *link, const char *class_name, const char *subclass) {
    while (link && !bore_fbx_is_a(link->from, class_name, subclass)) {
        link = link->next_input;
    }
    return link;
}

// Blender fills "FullWeights" with one for each vertex, and has a single shape. Without them, shapes are evenly spaced.
static bool read_morph(bore_fbx *fbx, const bore_fbx_object *channel, bore_fbx_morph *morph, bore_error *error) {
    size_t count = 0;
    for (const bore_fbx_link *shape = channel->inputs; (shape = next_from(shape, "Geometry", "Shape"));
         shape = shape->next_input) {
        count++;
    }
    bore_fbx_array listed = {0};
    double *percents = bore_gltf_allocate(&fbx->gltf, count, sizeof *percents, error);
    bool sound =
        percents && bore_fbx_read_array(&fbx->gltf, bore_fbx_child(channel->record, "FullWeights"), &listed, error);
    for (size_t i = 0; sound && i < count; i++) {
        percents[i] = listed.count == count ? listed.numbers[i] : 100 * (double)(i + 1) / (double)count;
    }
    bore_release(NULL, listed.numbers);
    *morph = (bore_fbx_morph){channel, bore_fbx_rest_values(channel).of[BORE_FBX_DEFORM_PERCENT][0], count, percents};
    return sound;
}

static bool list_morphs(bore_fbx *fbx, const bore_fbx_object *geometry, bore_bytes *list, bore_error *error) {
    for (const bore_fbx_link *group = geometry->inputs; (group = next_from(group, "Deformer", "BlendShape"));
         group = group->next_input) {
        for (const bore_fbx_link *link = group->from->inputs; (link = next_from(link, "Deformer", "BlendShapeChannel"));
             link = link->next_input) {
            bore_fbx_morph morph;
            if (!read_morph(fbx, link->from, &morph, error) || !bore_bytes_add(list, &morph, sizeof morph, error)) {
                return false;
            }
        }
    }
    return true;
}

bool bore_fbx_read_morphs(bore_fbx *fbx, bore_fbx_node *node, bore_error *error) {
    const bore_fbx_link *geometry = next_from(node->model->inputs, "Geometry", "Mesh");
    bore_fbx_morphs *morphs = &node->morphs;
    bore_bytes list = {0};
    bool sound = !geometry || list_morphs(fbx, geometry->from, &list, error);
    if (sound && list.size > 0) {
        morphs->items = bore_gltf_allocate(&fbx->gltf, list.size, 1, error);
        sound = morphs->items != NULL;
    }
    if (morphs->items && list.data) {
        memcpy(morphs->items, list.data, list.size);
        morphs->count = list.size / sizeof *morphs->items;
        for (size_t i = 0; i < morphs->count; i++) {
            morphs->target_count += morphs->items[i].target_count;
        }
    }
    bore_bytes_free(&list);
    return sound;
}

// The base mesh is one more stop on the slider, at 0, after the shapes.
static double stop_at(const bore_fbx_morph *morph, size_t stop) {
    return stop < morph->target_count ? morph->full_percents[stop] : 0;
}

// The nearest stop above `percent`, or with a `side` of -1 below it; BORE_ABSENT where there is none.
static size_t next_stop(const bore_fbx_morph *morph, double percent, double side) {
    size_t nearest = BORE_ABSENT;
    for (size_t stop = 0; stop <= morph->target_count; stop++) {
        double at = stop_at(morph, stop);
        if ((at - percent) * side > 0 && (nearest == BORE_ABSENT || (at - stop_at(morph, nearest)) * side < 0)) {
            nearest = stop;
        }
    }
    return nearest;
}

// Blends the stops on either side, or past the last, goes on along the line through the last two.
static void share_weight(const bore_fbx_morph *morph, double percent, float *weights) {
    size_t high = next_stop(morph, percent, 1);
    high = high != BORE_ABSENT ? high : next_stop(morph, INFINITY, -1);
    size_t low = next_stop(morph, stop_at(morph, high), -1);
    low = low != BORE_ABSENT ? low : next_stop(morph, stop_at(morph, high), 1);
    double width = stop_at(morph, high) - stop_at(morph, low);
    double fraction = width != 0 ? (percent - stop_at(morph, low)) / width : 0;
    for (size_t target = 0; target < morph->target_count; target++) {
        weights[target] = (float)((target == high ? fraction : 0) + (target == low ? 1 - fraction : 0));
    }
}

void bore_fbx_morph_weights(const bore_fbx_morphs *morphs, const bore_fbx_take *take, double ticks, float *weights) {
    for (size_t i = 0; i < morphs->count; i++) {
        const bore_fbx_morph *morph = &morphs->items[i];
        bore_fbx_values values = {.of[BORE_FBX_DEFORM_PERCENT] = {morph->rest_percent}};
        bore_fbx_evaluate(take, morph->channel, BORE_FBX_XYZ, ticks, &values);
        share_weight(morph, values.of[BORE_FBX_DEFORM_PERCENT][0], weights);
        weights += morph->target_count;
    }
}
