// Godot's ClassDB, with the checks that it makes as a class is registered.
#include "engine.h"

#include "support/test.h"

#include <stdio.h>

enum {
    OWN_CLASS_COUNT = 6,
    MOST_CLASSES = 64,
    MOST_CONSTANTS = 256,
};

static engine_class classes[MOST_CLASSES] = {
    {.name = "Object"},
    {.name = "RefCounted", .parent = &classes[0]},
    {.name = "Resource", .parent = &classes[1]},
    {.name = "Node", .parent = &classes[0]},
    {.name = "Node3D", .parent = &classes[3]},
    {.name = "Skeleton3D", .parent = &classes[4]},
};
static int class_count = OWN_CLASS_COUNT;

static struct {
    char name[NAME_SIZE];
    int64_t value;
} constants[MOST_CONSTANTS];
static int constant_count;

static void copy_name(char name[NAME_SIZE], const gd_name *given) {
    assert_true(snprintf(name, NAME_SIZE, "%s", engine_text(given)) < NAME_SIZE);
}

const engine_class *engine_find_class(const char *name) {
    for (int i = 0; i < class_count; i++) {
        if (strcmp(classes[i].name, name) == 0) {
            return &classes[i];
        }
    }
    return NULL;
}

const engine_class *engine_extension_class(int index) {
    return OWN_CLASS_COUNT + index < class_count ? &classes[OWN_CLASS_COUNT + index] : NULL;
}

bool engine_is_a(const engine_class *derived, const char *name) {
    return derived && (strcmp(derived->name, name) == 0 || engine_is_a(derived->parent, name));
}

const bound_method *engine_find_method(const engine_class *owner, const char *name) {
    for (int i = 0; i < owner->method_count; i++) {
        if (strcmp(owner->methods[i].name, name) == 0) {
            return &owner->methods[i];
        }
    }
    return NULL;
}

void *engine_classdb_get_class_tag(const gd_name *class_name) {
    return (engine_class *)engine_find_class(engine_text(class_name));
}

static engine_class *registered(void *library, const gd_name *name) {
    engine_class *found = engine_classdb_get_class_tag(name);
    assert_true(library && found && found->info.create);
    return found;
}

void engine_classdb_register_extension_class4(void *library, const gd_name *name, const gd_name *parent,
                                              const gd_class_info *info) {
    assert_true(library && class_count < MOST_CLASSES && !engine_find_class(engine_text(name)));
    engine_class *added = &classes[class_count++];
    *added = (engine_class){.parent = engine_find_class(engine_text(parent)),
                            .info = *info,
                            .methods = engine_allocate(MOST_MEMBERS * sizeof *added->methods),
                            .properties = engine_allocate(MOST_MEMBERS * sizeof *added->properties)};
    copy_name(added->name, name);
    assert_true(added->parent && info->create && info->destroy && info->is_exposed);
}

static value_type type_of(const gd_property_info *info) {
    value_type described = {.type = info->type};
    copy_name(described.class_name, info->class_name);
    assert_true(info->name && info->hint_string);
    return described;
}

void engine_classdb_register_extension_class_method(void *library, const gd_name *class_name,
                                                    const gd_method_info *info) {
    engine_class *owner = registered(library, class_name);
    assert_true(owner->method_count < MOST_MEMBERS && !engine_find_method(owner, engine_text(info->name)));
    bound_method *added = &owner->methods[owner->method_count++];
    copy_name(added->name, info->name);
    added->info = *info;
    if (info->returns) {
        added->returns = type_of(info->returned);
    }
    for (uint32_t i = 0; i < info->argument_count; i++) {
        added->parameters[i] = type_of(&info->arguments[i]);
        assert_int_equal(info->argument_metadata[i], 0);
    }
}

void engine_classdb_register_extension_class_property(void *library, const gd_name *class_name,
                                                      const gd_property_info *info, const gd_name *setter,
                                                      const gd_name *getter) {
    engine_class *owner = registered(library, class_name);
    bound_property *added = &owner->properties[owner->property_count++];
    copy_name(added->name, info->name);
    added->getter = engine_find_method(owner, engine_text(getter));
    added->setter = engine_find_method(owner, engine_text(setter));
    assert_true(added->getter && added->getter->info.argument_count == 0 && added->getter->returns.type == info->type);
    assert_true(added->setter ? added->setter->info.argument_count == 1 : *engine_text(setter) == 0);
}

void engine_classdb_register_extension_class_integer_constant(void *library, const gd_name *class_name,
                                                              const gd_name *enum_name, const gd_name *name,
                                                              int64_t number, bool is_flag) {
    registered(library, class_name);
    assert_true(constant_count < MOST_CONSTANTS && (*engine_text(enum_name) || !is_flag));
    for (int i = 0; i < constant_count; i++) {
        assert_string_not_equal(constants[i].name, engine_text(name));
    }
    copy_name(constants[constant_count].name, name);
    constants[constant_count++].value = number;
}

int64_t engine_constant(const char *name) {
    for (int i = 0; i < constant_count; i++) {
        if (strcmp(constants[i].name, name) == 0) {
            return constants[i].value;
        }
    }
    fail_msg("There is no constant %s.", name);
    return 0;
}

void engine_classdb_unregister_extension_class(void *library, const gd_name *name) {
    engine_class *removed = registered(library, name);
    engine_release(removed->methods);
    engine_release(removed->properties);
    *removed = (engine_class){0};
    while (!classes[class_count - 1].name[0]) {
        class_count--;
    }
    constant_count = class_count > OWN_CLASS_COUNT ? constant_count : 0;
}
