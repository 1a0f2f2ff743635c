#include "script.h"

#include <stdio.h>

enum {
    MOST_VALUES = 1 << 16
};

static variant values[MOST_VALUES];
static int value_count;
static bool is_typed;

static int start_script(bool typed) {
    is_typed = typed;
    return engine_start((engine_build){.is_editor = false}) ? 0 : 1;
}

int start_typed_script(void **state) {
    (void)state;
    return start_script(true);
}

int start_untyped_script(void **state) {
    (void)state;
    return start_script(false);
}

int end_script(void **state) {
    (void)state;
    drop_values_since(0);
    engine_stop();
    return 0;
}

static variant *keep(variant made) {
    assert_true(value_count < MOST_VALUES);
    values[value_count] = made;
    return &values[value_count++];
}

void drop(variant *held) {
    engine_variant_destroy((gd_variant *)held);
}

void free_node(const variant *node) {
    engine_object_destroy(node->object);
}

int mark_values(void) {
    return value_count;
}

/// The oldest go first, so that each object outlives the script's hold on those that it needs.
void drop_values_since(int mark) {
    for (variant *held = &values[mark]; held < &values[value_count]; held++) {
        gd_object *object = held->type == GD_OBJECT ? engine_object_get_instance_from_id(held->id) : NULL;
        if (object && !engine_is_a(object->of, "RefCounted")) {
            free_node(held);
        }
        drop(held);
    }
    value_count = mark;
}

variant *null(void) {
    return keep((variant){GD_NIL, .whole = 0});
}

variant *flag(bool given) {
    return keep((variant){GD_BOOL, .flag = given});
}

variant *whole(int64_t given) {
    return keep((variant){GD_INT, .whole = given});
}

variant *real(double given) {
    return keep((variant){GD_FLOAT, .real = given});
}

variant *text(const char *given) {
    variant *made = keep((variant){GD_STRING, .text = NULL});
    engine_string_new_with_utf8_chars(value_contents(made), given);
    return made;
}

variant *string_name(const char *given) {
    variant *made = text(given);
    made->type = GD_NAME;
    return made;
}

variant *vector(bore_vec3 given) {
    return keep((variant){GD_VECTOR3, .vector = given});
}

variant *transform(gd_transform given) {
    variant *made = keep((variant){GD_TRANSFORM, .transform = engine_allocate(sizeof given)});
    *made->transform = given;
    return made;
}

variant *items(gd_type type, const void *given, int64_t count) {
    return keep(value_of_items(type, given, count));
}

variant *bytes(const char *given) {
    return items(GD_BYTES, given, (int64_t)strlen(given));
}

variant *new_object(const char *class_name) {
    return keep(value_of_object(engine_new_object(class_name)));
}

variant *new_skeleton(const bore_transform *bones, int32_t count) {
    variant *made = new_object("Skeleton3D");
    made->object->bone_count = count;
    made->object->bones = value_of_items(GD_BYTES, bones, count * (int64_t)sizeof *bones).array.items;
    return made;
}

/// Another extension may pass null, or an object of any class, in this way.
static bool are_exact(const bound_method *method, variant *const *arguments, int count) {
    bool exact = count == (int)method->info.argument_count;
    for (int i = 0; exact && i < count; i++) {
        const variant *given = arguments[i];
        bool is_freed = given->type == GD_OBJECT && given->object && !engine_object_get_instance_from_id(given->id);
        exact = (given->type == GD_NIL ? GD_OBJECT : given->type) == method->parameters[i].type && !is_freed;
    }
    return exact;
}

/// As GDExtensionMethodBind::validated_call does, which leaves a number or a vector as the last call left it.
static void call_typed(void *instance, const bound_method *method, variant *const *arguments, variant *returned) {
    const void *contents[GD_MAX_PARAMETERS];
    for (uint32_t i = 0; i < method->info.argument_count; i++) {
        contents[i] = value_contents(arguments[i]);
    }
    gd_type type = method->returns.type;
    engine_variant_construct(type, (gd_variant *)returned, NULL, 0, &(gd_call_error){0});
    if (type == GD_BOOL || type == GD_INT || type == GD_FLOAT || type == GD_VECTOR3) {
        memset(&returned->vector, 0xFF, sizeof returned->vector);
    }
    method->info.call_typed(method->info.user, instance, contents, value_contents(returned));
    if (type == GD_OBJECT && returned->object) {
        returned->id = returned->object->id;
    }
}

variant *call_method(const variant *self, const bound_method *method, variant *const *arguments, int count,
                     gd_call_error *error) {
    variant *returned = null();
    *error = (gd_call_error){0};
    if (is_typed && are_exact(method, arguments, count)) {
        call_typed(self->object->instance, method, arguments, returned);
    } else {
        (method->info.call)(method->info.user, self->object->instance, (const gd_variant *const *)arguments, count,
                            (gd_variant *)returned, error);
    }
    if (error->kind == GD_CALL_OK && !is_null(returned)) {
        assert_int_equal(returned->type, method->returns.type);
        assert_true(returned->type != GD_OBJECT || engine_is_a(returned->object->of, method->returns.class_name));
    }
    return returned;
}

static variant *must_call(const variant *self, const bound_method *method, variant *const *arguments, int count) {
    gd_call_error error;
    variant *returned = call_method(self, method, arguments, count, &error);
    if (error.kind != GD_CALL_OK) {
        fail_msg("%s refused argument %d, with error %d.", method->name, error.argument, error.kind);
    }
    return returned;
}

variant *call_named(const variant *self, const char *name, ...) {
    variant *arguments[GD_MAX_PARAMETERS + 1];
    int count = 0;
    va_list list;
    va_start(list, name);
    while ((arguments[count] = va_arg(list, variant *))) {
        count++;
    }
    va_end(list);
    const bound_method *method = is_null(self) ? NULL : engine_find_method(self->object->of, name);
    if (!method) {
        fail_msg("There is no method %s.", name);
        return null();
    }
    return must_call(self, method, arguments, count);
}

/// Of the path's first name.
static const bound_property *property_of(const variant *self, const char *path) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "."), path);
    const engine_class *of = self->object->of;
    int found = 0;
    while (strcmp(of->properties[found].name, name) != 0) {
        if (++found >= of->property_count) {
            fail_msg("%s has no property %s.", of->name, name);
        }
    }
    return &of->properties[found];
}

variant *get(const variant *self, const char *path) {
    variant *part = must_call(self, property_of(self, path)->getter, NULL, 0);
    const char *rest = strchr(path, '.');
    return rest ? get(part, rest + 1) : part;
}

void set(const variant *self, const char *path, variant *given) {
    const bound_property *property = property_of(self, path);
    const char *rest = strchr(path, '.');
    variant *part = rest ? must_call(self, property->getter, NULL, 0) : given;
    if (rest) {
        set(part, rest + 1, given);
    }
    assert_non_null(property->setter);
    must_call(self, property->setter, &part, 1);
}
