// Objects: their numbers, their reference counts, and the methods of the engine's that the extension calls.
#include "engine.h"

#include "support/test.h"

#include <stdlib.h>

enum {
    MOST_OBJECTS = 4096
};

/// An id is a slot and a serial number, so that a freed object's never finds another.
static gd_object *slots[MOST_OBJECTS];
static uint64_t serial;
static int object_count;

int engine_object_count(void) {
    return object_count;
}

gd_object *engine_classdb_construct_object2(const gd_name *class_name) {
    const engine_class *of = engine_find_class(engine_text(class_name));
    assert_true(of && !of->info.create);
    uint64_t slot = 0;
    while (slots[slot]) {
        assert_true(++slot < MOST_OBJECTS);
    }
    gd_object *object = slots[slot] = engine_allocate(sizeof *object);
    *object = (gd_object){.of = of,
                          .id = ++serial * MOST_OBJECTS + slot,
                          .references = 1,
                          .transform.rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    object_count++;
    return object;
}

gd_object *engine_new_object(const char *class_name) {
    const engine_class *of = engine_find_class(class_name);
    if (of && of->info.create) {
        return of->info.create(of->info.user, true);
    }
    return engine_classdb_construct_object2((const gd_name *)&class_name);
}

void engine_object_destroy(gd_object *object) {
    assert_ptr_equal(engine_object_get_instance_from_id(object->id), object);
    if (object->instance) {
        object->of->info.destroy(object->of->info.user, object->instance);
    }
    slots[object->id % MOST_OBJECTS] = NULL;
    object_count--;
    engine_release(object->bones);
    engine_release(object);
}

void engine_object_set_instance(gd_object *object, const gd_name *class_name, void *instance) {
    const engine_class *of = engine_find_class(engine_text(class_name));
    assert_true(of && of->parent == object->of);
    object->of = of;
    object->instance = instance;
}

void engine_object_set_instance_binding(gd_object *object, void *token, void *binding, const gd_binding_hooks *hooks) {
    assert_true(token && hooks && !object->binding);
    object->binding = binding;
}

void *engine_object_get_instance_binding(gd_object *object, void *token, const gd_binding_hooks *hooks) {
    assert_true(token && !hooks); // Godot would call one of the hooks to make a binding.
    return object->binding;
}

gd_object *engine_object_cast_to(const gd_object *object, void *class_tag) {
    return object && engine_is_a(object->of, ((engine_class *)class_tag)->name) ? (gd_object *)object : NULL;
}

gd_object *engine_object_get_instance_from_id(uint64_t id) {
    gd_object *object = slots[id % MOST_OBJECTS];
    return object && object->id == id ? object : NULL;
}

uint64_t engine_object_get_instance_id(const gd_object *object) {
    return object->id;
}

void engine_ref_set_object(void *reference, gd_object *object) {
    gd_object *old = *(gd_object **)reference;
    *(gd_object **)reference = object;
    if (object) {
        assert_true(engine_is_a(object->of, "RefCounted") && object->references > 0);
        object->references += object->was_referenced;
        object->was_referenced = true;
    }
    if (old && --old->references == 0) {
        engine_object_destroy(old);
    }
}

variant value_of_object(gd_object *object) {
    if (object && engine_is_a(object->of, "RefCounted")) {
        engine_ref_set_object((void *)&(gd_object *){NULL}, object);
    }
    return (variant){GD_OBJECT, .object = object, .id = object ? object->id : 0};
}

typedef struct method_call {
    gd_object *self;
    const void *const *arguments;
    void *returned;
} method_call;

static void notification(method_call call) {
    assert_int_equal(*(const int64_t *)call.arguments[0], 0); // NOTIFICATION_POSTINITIALIZE
    assert_false(*(const bool *)call.arguments[1]);
}

static void reference(method_call call) {
    assert_true(call.self->references++ > 0);
    *(bool *)call.returned = true;
}

static void unreference(method_call call) {
    *(bool *)call.returned = --call.self->references == 0;
}

static void emit_changed(method_call call) {
    call.self->change_count++;
    if (call.self->on_change) {
        call.self->on_change(call.self);
    }
}

static void get_transform(method_call call) {
    *(gd_transform *)call.returned = call.self->transform;
}

static void set_transform(method_call call) {
    call.self->transform = *(const gd_transform *)call.arguments[0];
    emit_changed(call);
}

static void get_bone_count(method_call call) {
    *(int64_t *)call.returned = call.self->bone_count;
}

/// For a bone that it lacks, Godot prints an error, reads zeros and writes nothing.
static bore_transform *bone_of(method_call call) {
    static bore_transform nowhere;
    int64_t bone = *(const int64_t *)call.arguments[0];
    if (bone >= 0 && bone < call.self->bone_count) {
        return &call.self->bones[bone];
    }
    engine_print_error("Index p_bone is out of bounds.", "", "", 0, false);
    nowhere = (bore_transform){.rotation.w = 1};
    return &nowhere;
}

#define DEFINE(part, field)                                                               \
    static void get_bone_pose_##part(method_call call) {                                  \
        memcpy(call.returned, &bone_of(call)->field, sizeof call.self->bones->field);     \
    }                                                                                     \
    static void set_bone_pose_##part(method_call call) {                                  \
        memcpy(&bone_of(call)->field, call.arguments[1], sizeof call.self->bones->field); \
        call.self->change_count++;                                                        \
    }
DEFINE(position, translation)
DEFINE(rotation, rotation)
DEFINE(scale, scale)
#undef DEFINE

struct gd_method_bind {
    const char *class_name, *name;
    void (*run)(method_call call);
};

/// Only a real Godot can tell whether the hash is right.
const gd_method_bind *engine_classdb_get_method_bind(const gd_name *class_name, const gd_name *method, int64_t hash) {
#define ENTRY(class, name, hash) {#class, #name, name},
    static const gd_method_bind binds[] = {GD_ENGINE_METHODS(ENTRY)};
#undef ENTRY
    (void)hash;
    for (size_t i = 0; i < sizeof binds / sizeof *binds; i++) {
        if (strcmp(binds[i].name, engine_text(method)) == 0 &&
            engine_is_a(engine_find_class(engine_text(class_name)), binds[i].class_name)) {
            return &binds[i];
        }
    }
    return NULL;
}

void engine_object_method_bind_ptrcall(const gd_method_bind *method, gd_object *object, const void *const *arguments,
                                       void *returned) {
    assert_ptr_equal(engine_object_get_instance_from_id(object->id), object);
    assert_true(engine_is_a(object->of, method->class_name));
    method->run((method_call){object, arguments, returned});
}
