#include "classes/record.h"

#include "engine/transforms.h"

#include <boresight/skeleton.h>

#include <string.h>

static const record_class *class_of(const gd_class *described) {
    return (const record_class *)described;
}

void record_start(void *instance) {
    record *self = instance;
    self->value = self->storage;
    if (class_of(self->instance.of)->set_defaults) {
        class_of(self->instance.of)->set_defaults(self->value);
    }
}

void record_finish(void *instance) {
    gd_release(((record *)instance)->owner);
}

void record_return_view(const gd_call *call, void *value) {
    record *view = gd_instantiate(call->method->returns.of);
    if (view) {
        view->value = value;
        view->owner = gd_retain(call->self);
    }
    gd_return_instance(call, view);
}

void record_return_copy(const gd_call *call, const void *value) {
    record *copy = value ? gd_instantiate(call->method->returns.of) : NULL;
    if (copy) {
        memcpy(copy->value, value, class_of(copy->instance.of)->struct_size);
    }
    gd_return_instance(call, copy);
}

const void *record_at(const gd_call *call, int index) {
    const record *given = call->opened[index];
    return given ? given->value : NULL;
}

static void *place_of(const gd_call *call, const record_field *field) {
    return (char *)((record *)call->self)->value + field->offset;
}

static void get_floats(const gd_call *call, const float *values, int32_t count) {
    float *items = gd_return_items(call, count);
    if (items) {
        memcpy(items, values, (size_t)count * sizeof *items);
    }
}

static void get_entry(const gd_call *call, char *entries, int32_t count) {
    int32_t index = gd_int(call, 0);
    if (gd_expect(call, index >= 0 && index < count, "The index is out of range.")) {
        record_return_view(call, entries + (size_t)index * class_of(call->method->returns.of)->struct_size);
    }
}

void record_get(const gd_call *call) {
    const record_field *field = call->method->data;
    const bore_space space = bore_space_godot();
    void *place = place_of(call, field);
    switch (field->kind) {
    case FIELD_BOOL:
        gd_return_bool(call, *(bool *)place);
        break;
    case FIELD_INT32:
        gd_return_int(call, *(int32_t *)place);
        break;
    case FIELD_UINT32:
        gd_return_int(call, *(uint32_t *)place);
        break;
    case FIELD_UINT64:
        gd_return_int(call, *(int64_t *)place);
        break;
    case FIELD_FLOAT:
        gd_return_float(call, *(float *)place);
        break;
    case FIELD_DOUBLE:
        gd_return_float(call, *(double *)place);
        break;
    case FIELD_FLOATS:
        get_floats(call, place, field->count);
        break;
    case FIELD_VECTOR:
        memcpy(call->returned, place, sizeof(bore_vec3));
        break;
    case FIELD_OFFSET:
        *(bore_vec3 *)call->returned = bore_space_to_model(&space, *(bore_offset *)place);
        break;
    case FIELD_FRAME:
        gd_return_transform(call, gd_from_frame(*(bore_frame *)place));
        break;
    case FIELD_TRANSFORM:
        gd_return_transform(call, gd_from_parts(*(bore_transform *)place));
        break;
    case FIELD_RECORD:
        record_return_view(call, place);
        break;
    case FIELD_RECORDS:
        get_entry(call, place, field->count);
        break;
    }
}

static void set_floats(const gd_call *call, float *values, int32_t count) {
    gd_span given = gd_items(call, 0);
    if (gd_expect(call, given.count <= count, "There are too many numbers.") && given.count > 0) {
        memcpy(values, given.items, (size_t)given.count * sizeof *values);
    }
}

void record_set(const gd_call *call) {
    const record_field *field = call->method->data;
    const bore_space space = bore_space_godot();
    const gd_instance *self = call->self;
    const void *given = call->arguments[0];
    void *place = place_of(call, field);
    switch (field->kind) {
    case FIELD_BOOL:
        *(bool *)place = gd_bool(call, 0);
        break;
    case FIELD_INT32:
        *(int32_t *)place = gd_int(call, 0);
        break;
    case FIELD_UINT32:
        *(uint32_t *)place = (uint32_t) * (const uint64_t *)given;
        break;
    case FIELD_UINT64:
        *(uint64_t *)place = *(const uint64_t *)given;
        break;
    case FIELD_FLOAT:
        *(float *)place = (float)gd_float(call, 0);
        break;
    case FIELD_DOUBLE:
        *(double *)place = gd_float(call, 0);
        break;
    case FIELD_FLOATS:
        set_floats(call, place, field->count);
        break;
    case FIELD_VECTOR:
        memcpy(place, given, sizeof(bore_vec3));
        break;
    case FIELD_OFFSET:
        *(bore_offset *)place = bore_space_from_model(&space, *(const bore_vec3 *)given);
        break;
    case FIELD_FRAME:
        *(bore_frame *)place = gd_to_frame(given);
        break;
    case FIELD_TRANSFORM:
        *(bore_transform *)place = gd_to_parts(given, (bore_quat){0, 0, 0, 1});
        break;
    case FIELD_RECORD: // A script's `input.gun.trigger = true` assigns `gun` back to where it came from.
        memmove(place, record_at(call, 0), class_of(field->getter.returns.of)->struct_size);
        break;
    case FIELD_RECORDS:
        break;
    }
    if (self->of->is_resource) {
        gd.object_method_bind_ptrcall(gd.emit_changed, self->object, NULL, NULL);
    }
}

void record_register(const record_class *described) {
    const gd_class *owner = &described->described;
    gd_register_class(owner);
    for (int32_t i = 0; i < described->field_count; i++) {
        const record_field *field = &described->fields[i];
        const gd_method *setter = field->setter.name ? &field->setter : NULL;
        gd_register_method(owner, &field->getter);
        if (setter) {
            gd_register_method(owner, setter);
        }
        if (field->kind != FIELD_RECORDS) {
            gd_register_property(owner, &field->getter, setter, field->choices);
        }
    }
}
