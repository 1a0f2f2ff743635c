// Lists a file's objects, and joins them as its connections say.
#include "io/fbx/helper/objects.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "io/fbx/fbx.h"

const bore_fbx_record *bore_fbx_section(const bore_fbx_file *file, const char *name) {
    return bore_fbx_child((const void *)file->records.data, name);
}

bool bore_fbx_is_a(const bore_fbx_object *object, const char *class_name, const char *subclass) {
    return bore_fbx_is(object->record->name, class_name) &&
           (!subclass || bore_fbx_is(bore_fbx_string(object->record, 2), subclass));
}

const bore_fbx_record *bore_fbx_property(const bore_fbx_object *object, const char *name) {
    const bore_fbx_record *own = bore_fbx_find_named(bore_fbx_child(object->record, "Properties70"), name);
    return own ? own : bore_fbx_find_named(object->defaults, name);
}

double bore_fbx_scalar(const bore_fbx_object *object, const char *name, double fallback) {
    const bore_fbx_record *property = bore_fbx_property(object, name);
    return property ? bore_fbx_number(property, BORE_FBX_NUMBERS_AT) : fallback;
}

void bore_fbx_vector(const bore_fbx_object *object, const char *name, double vector[3]) {
    const bore_fbx_record *property = bore_fbx_property(object, name);
    for (size_t axis = 0; property && axis < 3; axis++) {
        vector[axis] = bore_fbx_number(property, BORE_FBX_NUMBERS_AT + axis);
    }
}

// Text has "Class::Name". Binary has the name first and then a 0, which ends the copy.
static const char *copy_name(bore_gltf *gltf, const bore_fbx_record *record, bore_error *error) {
    bore_span full = bore_fbx_string(record, 1);
    char *name = bore_gltf_allocate(gltf, full.size + 1, 1, error);
    if (!name) {
        return NULL;
    }
    memcpy(name, full.data, full.size);
    const char *colons = strlen(name) == full.size ? strstr(name, "::") : NULL;
    return colons ? colons + 2 : name;
}

static const bore_fbx_record *find_defaults(const bore_fbx_file *file, bore_span class_name) {
    char name[64];
    bore_format(name, sizeof name, "%.*s", (int)class_name.size, (const char *)class_name.data);
    const bore_fbx_record *type = bore_fbx_find_named(bore_fbx_section(file, "Definitions"), name);
    return bore_fbx_child(bore_fbx_child(type, "PropertyTemplate"), "Properties70");
}

static size_t count_children(const bore_fbx_record *list) {
    size_t count = 0;
    for (const bore_fbx_record *child = NULL; (child = bore_fbx_next(list, child));) {
        count++;
    }
    return count;
}

static bool list_objects(bore_gltf *gltf, bore_fbx_file *file, bore_error *error) {
    const bore_fbx_record *list = bore_fbx_section(file, "Objects");
    file->objects = bore_gltf_allocate(gltf, count_children(list), sizeof *file->objects, error);
    for (const bore_fbx_record *record = NULL; file->objects && (record = bore_fbx_next(list, record));) {
        bore_fbx_object object = {record, find_defaults(file, record->name), copy_name(gltf, record, error),
                                  .id = bore_fbx_id(record, 0), .node = BORE_ABSENT};
        if (!object.name) {
            return false;
        }
        file->objects[file->object_count++] = object;
    }
    return file->objects != NULL;
}

typedef struct id_entry {
    uint64_t id;
    bore_fbx_object *object;
} id_entry;

static int compare_entries(const void *first, const void *second) {
    const id_entry *a = first, *b = second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (a->object > b->object) - (a->object < b->object);
}

// Of several with one ID, the last counts, as it does for assimp.
static bore_fbx_object *find_object(const id_entry *sorted, size_t count, uint64_t id) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (sorted[middle].id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && sorted[low - 1].id == id ? sorted[low - 1].object : NULL;
}

// A connection's first value says whether each end is an object or a property, as "OP". A property's name follows its
// object's ID.
static bool link_objects(bore_gltf *gltf, bore_fbx_file *file, bore_error *error) {
    const bore_fbx_record *list = bore_fbx_section(file, "Connections");
    id_entry *sorted = bore_gltf_allocate(gltf, file->object_count, sizeof *sorted, error);
    bore_fbx_link *links = bore_gltf_allocate(gltf, count_children(list), sizeof *links, error);
    if (!sorted || !links) {
        return false;
    }
    for (size_t i = 0; i < file->object_count; i++) {
        sorted[i] = (id_entry){file->objects[i].id, &file->objects[i]};
    }
    qsort(sorted, file->object_count, sizeof *sorted, compare_entries);
    size_t count = 0;
    for (const bore_fbx_record *record = NULL; (record = bore_fbx_next(list, record));) {
        size_t to_at = bore_span_starts(bore_fbx_string(record, 0), "P") ? 3 : 2;
        links[count] = (bore_fbx_link){.from = find_object(sorted, file->object_count, bore_fbx_id(record, 1)),
                                       .to = find_object(sorted, file->object_count, bore_fbx_id(record, to_at)),
                                       .property = bore_fbx_string(record, to_at + 1)};
        count += links[count].from && links[count].to;
    }
    while (count-- > 0) {
        bore_fbx_link *link = &links[count];
        link->next_input = link->to->inputs;
        link->next_output = link->from->outputs;
        link->to->inputs = link->from->outputs = link;
    }
    return true;
}

// Since FBX 2020 a file may choose a longer tick, with any time code but 127.
static double find_ticks_per_second(const bore_fbx_file *file) {
    const bore_fbx_record *header = bore_fbx_section(file, "FBXHeaderExtension");
    const bore_fbx_record *code = bore_fbx_child(bore_fbx_child(header, "OtherFlags"), "TCDefinition");
    bool may_choose = bore_fbx_number(bore_fbx_child(header, "FBXHeaderVersion"), 0) >= 1004;
    return may_choose && code && bore_fbx_number(code, 0) != 127 ? 141120000 : 46186158000;
}

bool bore_fbx_read_objects(bore_gltf *gltf, bore_fbx_file *file, bore_error *error) {
    if (!bore_fbx_parse(file->bytes, &file->records, error)) {
        return false;
    }
    file->version = bore_fbx_version(file->bytes);
    file->ticks_per_second = find_ticks_per_second(file);
    return list_objects(gltf, file, error) && link_objects(gltf, file, error);
}
