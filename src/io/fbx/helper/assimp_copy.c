// Makes the copy of a file that assimp reads. It differs in three ways:
//
// - assimp tells nodes and bones apart by name alone, and names may repeat. So each node's name is overwritten by a
//   label: its place among the objects, with the lowest digit first. So is each material's, to find its record by.
// - Animation is left out, since assimp has no setting to skip it.
// - assimp drops a morph target that has no normals, as recent Maya writes them. Its vertices stand in, and go unused.
#include <string.h>

#include "base/error.h"
#include "io/fbx/helper/scene.h"

enum {
    LABEL_BASE = 64, // A name with its class has at least seven bytes, which is room for any label.
};

static bool write_label(size_t place, uint8_t *digits, size_t size, bore_error *error) {
    for (size_t i = 0; i < size; i++, place /= LABEL_BASE) {
        digits[i] = (uint8_t)('0' + place % LABEL_BASE);
    }
    return (place == 0 && size < sizeof(((struct aiString *)0)->data)) ||
           bore_fail(error, BORE_DAMAGED, "a node's name lacks its class, or has over 1,000 bytes");
}

bore_fbx_object *bore_fbx_labelled(const bore_fbx_file *file, const struct aiString *label) {
    size_t place = 0;
    for (size_t i = label->length; i-- > 0 && place < file->object_count;) {
        place = place * LABEL_BASE + (size_t)(label->data[i] - '0');
    }
    return label->length > 0 && place < file->object_count ? &file->objects[place] : NULL;
}

typedef struct copier {
    const bore_fbx_file *file;
    bore_bytes *copy;
    size_t next_object;
} copier;

static bool copy_between(const copier *self, const uint8_t *from, const uint8_t *to, bore_error *error) {
    return bore_bytes_add(self->copy, from, (size_t)(to - from), error);
}

static bool copy_child(copier *self, const bore_fbx_record *parent, const bore_fbx_record *child, bore_error *error);

// A binary record starts with the offset of its end, and the length of its name comes just before the name.
static bool copy_record(copier *self, const bore_fbx_record *record, bore_span name, bore_error *error) {
    const size_t start = self->copy->size;
    const uint8_t *next = record->name.data + record->name.size;
    bool sound = copy_between(self, record->whole.data, record->name.data, error) &&
                 bore_bytes_add(self->copy, name.data, name.size, error);
    for (const bore_fbx_record *child = NULL; sound && (child = bore_fbx_next(record, child));) {
        sound = copy_between(self, next, child->whole.data, error) && copy_child(self, record, child, error);
        next = child->whole.data + child->whole.size;
    }
    if (!sound || !copy_between(self, next, record->whole.data + record->whole.size, error)) {
        return false;
    }
    for (size_t i = 0; i < record->offset_size; i++) {
        self->copy->data[start + i] = (uint8_t)((uint64_t)self->copy->size >> 8 * i);
    }
    if (record->offset_size > 0) {
        self->copy->data[start + 3 * record->offset_size] = (uint8_t)name.size;
    }
    return true;
}

static bool copy_child(copier *self, const bore_fbx_record *parent, const bore_fbx_record *child, bore_error *error) {
    static const char normals[] = "Normals";
    const size_t start = self->copy->size, place = self->next_object;
    bool is_object = place < self->file->object_count && self->file->objects[place].record == child;
    self->next_object += is_object;
    if (is_object && bore_span_starts(child->name, "Animation")) {
        return true;
    }
    if (!copy_record(self, child, child->name, error)) {
        return false;
    }
    bore_span name = bore_fbx_string(child, 1);
    uint8_t *label = name.size > 0 ? self->copy->data + start + (name.data - child->whole.data) : NULL;
    if (is_object && bore_fbx_is(child->name, "Model")) {
        return label ? write_label(place, label, name.size, error)
                     : bore_fail(error, BORE_DAMAGED, "a node has no name or class");
    }
    if (is_object && label && bore_fbx_is(child->name, "Material")) {
        write_label(place, label, name.size, NULL); // A material is of use without its record.
    }
    bool lacks_normals = bore_fbx_is(child->name, "Vertices") && bore_fbx_is(bore_fbx_string(parent, 2), "Shape") &&
                         !bore_fbx_child(parent, normals);
    return !lacks_normals || copy_record(self, child, (bore_span){(const uint8_t *)normals, strlen(normals)}, error);
}

bool bore_fbx_copy_for_assimp(const bore_fbx_file *file, bore_bytes *copy, bore_error *error) {
    const bore_fbx_record *root = (const void *)file->records.data;
    return copy_record(&(copier){file, copy, 0}, root, root->name, error);
}
