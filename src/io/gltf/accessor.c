// Checks accessors, and widens their strided, quantised and sparse data.
#include "io/gltf/accessor.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

typedef struct component {
    size_t type, size;
    bool is_signed;
    double full_scale; // What stands for 1 when it is normalised.
} component;

// Evenly spaced elements in a buffer view.
typedef struct run {
    size_t view, offset, stride, count;
    component component;
} run;

typedef struct layout {
    size_t width;
    bool normalised;
    run base; // Without a view, it is all zeros.
    run sparse_indices, sparse_values;
} layout;

size_t bore_accessor_width(const char *type) {
    static const struct {
        const char *name;
        size_t width;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
    for (size_t i = 0; i < BORE_COUNT_OF(types); i++) {
        if (strcmp(type, types[i].name) == 0) {
            return types[i].width;
        }
    }
    return 0;
}

static bool read_component_type(const json_t *object, component *found, bore_error *error) {
    static const component components[] = {
        {BORE_GLTF_BYTE, 1, true, INT8_MAX},
        {BORE_GLTF_UNSIGNED_BYTE, 1, false, UINT8_MAX},
        {BORE_GLTF_SHORT, 2, true, INT16_MAX},
        {BORE_GLTF_UNSIGNED_SHORT, 2, false, UINT16_MAX},
        {BORE_GLTF_UNSIGNED_INT, 4, false, UINT32_MAX},
        {BORE_GLTF_FLOAT, 4, true, 1},
    };
    double type = json_number_value(json_object_get(object, "componentType"));
    for (size_t i = 0; i < BORE_COUNT_OF(components); i++) {
        if (type == (double)components[i].type) {
            *found = components[i];
            return true;
        }
    }
    return bore_fail(error, BORE_DAMAGED, "\"componentType\" isn't one of glTF's");
}

// Finds where a run lies, given its count and component.
static bool place_run(const bore_gltf *gltf, const json_t *object, size_t width, run *elements, bore_error *error) {
    if (!bore_gltf_required(gltf, object, "bufferView", "bufferViews", &elements->view, error)) {
        return false;
    }
    const json_t *view = bore_gltf_item(gltf, "bufferViews", elements->view);
    size_t length = 0;
    size_t size = width * elements->component.size;
    if (!bore_json_size(object, "byteOffset", 0, &elements->offset, error) ||
        !bore_json_size(view, "byteStride", 0, &elements->stride, error) ||
        !bore_json_size(view, "byteLength", BORE_ABSENT, &length, error)) {
        return false;
    }
    elements->stride = elements->stride > 0 ? elements->stride : size;
    if (elements->stride < size) {
        return bore_fail(error, BORE_DAMAGED, "its elements are wider than the stride of buffer view %zu",
                         elements->view);
    }
    if (elements->count > 0 && elements->offset + (uint64_t)(elements->count - 1) * elements->stride + size > length) {
        return bore_fail(error, BORE_DAMAGED, "its %zu elements run past the %zu bytes of buffer view %zu",
                         elements->count, length, elements->view);
    }
    return true;
}

static bool read_sparse_layout(const bore_gltf *gltf, const json_t *sparse, layout *found, bore_error *error) {
    const json_t *indices = json_object_get(sparse, "indices");
    if (!bore_json_size(sparse, "count", BORE_ABSENT, &found->sparse_indices.count, error) ||
        !read_component_type(indices, &found->sparse_indices.component, error)) {
        return false;
    }
    if (found->sparse_indices.count > found->base.count || found->sparse_indices.component.is_signed) {
        return bore_fail(error, BORE_DAMAGED, "its sparse indices must be unsigned, and no more than its elements");
    }
    found->sparse_values = (run){.count = found->sparse_indices.count, .component = found->base.component};
    return place_run(gltf, indices, 1, &found->sparse_indices, error) &&
           place_run(gltf, json_object_get(sparse, "values"), found->width, &found->sparse_values, error);
}

static bool read_layout(const bore_gltf *gltf, const json_t *accessor, layout *found, bore_error *error) {
    *found = (layout){
        .width = bore_accessor_width(bore_json_text(accessor, "type", "")),
        .normalised = json_is_true(json_object_get(accessor, "normalized")),
        .base.view = BORE_ABSENT,
    };
    if (found->width == 0) {
        return bore_fail(error, BORE_DAMAGED, "\"type\" isn't one of glTF's");
    }
    const json_t *sparse = json_object_get(accessor, "sparse");
    return bore_json_size(accessor, "count", BORE_ABSENT, &found->base.count, error) &&
           read_component_type(accessor, &found->base.component, error) &&
           (!json_object_get(accessor, "bufferView") || place_run(gltf, accessor, found->width, &found->base, error)) &&
           (!sparse || read_sparse_layout(gltf, sparse, found, error));
}

bool bore_gltf_check_accessors(const bore_gltf *gltf, bore_error *error) {
    for (size_t i = 0; i < bore_gltf_count(gltf, "accessors"); i++) {
        layout unused;
        if (!read_layout(gltf, bore_gltf_item(gltf, "accessors", i), &unused, error)) {
            return bore_fail_within(error, "accessor %zu: ", i);
        }
    }
    return true;
}

static double number_at(const run *elements, bore_span view, size_t element, size_t place) {
    const component *kind = &elements->component;
    uint32_t word =
        bore_little_endian(view.data + elements->offset + element * elements->stride + place * kind->size, kind->size);
    if (kind->type == BORE_GLTF_FLOAT) {
        float number = 0;
        memcpy(&number, &word, sizeof number);
        return number;
    }
    return kind->is_signed && word > kind->full_scale ? word - 2 * (kind->full_scale + 1) : word;
}

// Where widened numbers go: one of the two is set.
typedef struct sink {
    float *floats;
    uint32_t *integers;
} sink;

static bool copy_element(const layout *from, const run *elements, bore_span view, size_t element, sink to, size_t slot,
                         bore_error *error) {
    bool scaled = from->normalised && elements->component.type != BORE_GLTF_FLOAT;
    for (size_t i = 0; i < from->width; i++) {
        double number = number_at(elements, view, element, i);
        if (to.floats && isfinite(number)) {
            to.floats[slot * from->width + i] =
                (float)(scaled ? fmax(number / elements->component.full_scale, -1) : number);
        } else if (to.integers && number >= 0 && number <= UINT32_MAX) {
            to.integers[slot * from->width + i] = (uint32_t)number;
        } else {
            return bore_fail(error, BORE_DAMAGED, "element %zu isn't %s", slot, to.floats ? "finite" : "an index");
        }
    }
    return true;
}

static bool copy_base(bore_gltf *gltf, const layout *from, sink to, bore_error *error) {
    bore_span view = {0};
    if (from->base.view == BORE_ABSENT) {
        return true;
    }
    bool sound = bore_gltf_view(gltf, from->base.view, &view, error);
    for (size_t i = 0; sound && i < from->base.count; i++) {
        sound = copy_element(from, &from->base, view, i, to, i, error);
    }
    return sound;
}

static bool copy_sparse(bore_gltf *gltf, const layout *from, sink to, bore_error *error) {
    bore_span indices = {0};
    bore_span values = {0};
    if (from->sparse_indices.count == 0) {
        return true;
    }
    bool sound = bore_gltf_view(gltf, from->sparse_indices.view, &indices, error) &&
                 bore_gltf_view(gltf, from->sparse_values.view, &values, error);
    for (size_t i = 0; sound && i < from->sparse_indices.count; i++) {
        size_t slot = (size_t)number_at(&from->sparse_indices, indices, i, 0);
        sound = slot < from->base.count ? copy_element(from, &from->sparse_values, values, i, to, slot, error)
                                        : bore_fail(error, BORE_DAMAGED, "sparse index %zu is past its %zu elements",
                                                    slot, from->base.count);
    }
    return sound;
}

static bool widen(bore_gltf *gltf, const json_t *accessor, const char *type, bool as_floats, bore_array *array,
                  bore_error *error) {
    layout from;
    if (!read_layout(gltf, accessor, &from, error)) {
        return false;
    }
    if (type && strcmp(bore_json_text(accessor, "type", ""), type) != 0) {
        return bore_fail(error, BORE_DAMAGED, "its type must be %s", type);
    }
    void *numbers = bore_gltf_allocate(gltf, from.base.count, from.width * sizeof(uint32_t), error);
    sink to = as_floats ? (sink){.floats = numbers} : (sink){.integers = numbers};
    *array = (bore_array){from.base.count, from.width, to.floats, to.integers};
    return numbers && copy_base(gltf, &from, to, error) && copy_sparse(gltf, &from, to, error);
}

static bool read_array(bore_gltf *gltf, const json_t *object, const char *key, const char *type, bool as_floats,
                       bore_array *array, bore_error *error) {
    size_t index = 0;
    return bore_gltf_required(gltf, object, key, "accessors", &index, error) &&
           (widen(gltf, bore_gltf_item(gltf, "accessors", index), type, as_floats, array, error) ||
            bore_fail_within(error, "%s (accessor %zu): ", key, index));
}

bool bore_gltf_floats(bore_gltf *gltf, const json_t *object, const char *key, const char *type, bore_array *array,
                      bore_error *error) {
    return read_array(gltf, object, key, type, true, array, error);
}

bool bore_gltf_integers(bore_gltf *gltf, const json_t *object, const char *key, const char *type, bore_array *array,
                        bore_error *error) {
    return read_array(gltf, object, key, type, false, array, error);
}
