#include "engine/class.h"

#include "engine/call.h"

#include <stdlib.h>

static const int64_t notification_postinitialize = 0;

static const char *parent_of(const gd_class *described) {
    return described->is_resource ? "Resource" : "RefCounted";
}

static gd_instance *create_instance(const gd_class *described, bool notify) {
    static const gd_binding_hooks no_hooks;
    gd_instance *instance = calloc(1, described->size);
    if (!instance) {
        return NULL;
    }
    gd_name name = gd_new_name(described->name), parent = gd_new_name(parent_of(described));
    *instance = (gd_instance){.of = described, .object = gd.classdb_construct_object2(&parent)};
    if (described->start) {
        described->start(instance);
    }
    gd.object_set_instance(instance->object, &name, instance);
    gd.object_set_instance_binding(instance->object, gd.library, instance, &no_hooks);
    gd.destroy_name(&name);
    gd.destroy_name(&parent);
    if (notify) {
        const void *arguments[] = {&notification_postinitialize, &(bool){false}};
        gd.object_method_bind_ptrcall(gd.notification, instance->object, arguments, NULL);
    }
    return instance;
}

static gd_object *create_object(void *described, bool notify) {
    gd_instance *instance = create_instance(described, notify);
    return instance ? instance->object : NULL;
}

static void destroy_instance(void *user, void *instance) {
    const gd_class *described = user;
    if (described->finish) {
        described->finish(instance);
    }
    free(instance);
}

void *gd_instantiate(const gd_class *described) {
    return create_instance(described, true);
}

void *gd_instance_of(gd_object *object, const gd_class *described) {
    gd_instance *instance = object ? gd.object_get_instance_binding(object, gd.library, NULL) : NULL;
    return instance && instance->of == described ? instance : NULL;
}

void *gd_retain(void *instance) {
    if (instance) {
        gd.object_method_bind_ptrcall(gd.reference, ((gd_instance *)instance)->object, NULL, &(bool){false});
    }
    return instance;
}

void gd_release(void *instance) {
    bool was_last = false;
    if (instance) {
        gd_object *object = ((gd_instance *)instance)->object;
        gd.object_method_bind_ptrcall(gd.unreference, object, NULL, &was_last);
        if (was_last) {
            gd.object_destroy(object);
        }
    }
}

/// A property's description, with the strings that it points to.
typedef struct described_value {
    gd_name name, class_name;
    gd_string hint;
} described_value;

static gd_property_info describe(described_value *strings, const gd_parameter *value, const char *choices) {
    *strings = (described_value){gd_new_name(value->name ? value->name : ""),
                                 gd_new_name(value->of ? value->of->name : ""), gd_new_string(choices ? choices : "")};
    return (gd_property_info){value->type,          &strings->name,
                              &strings->class_name, choices ? GD_HINT_ENUM : 0,
                              &strings->hint,       GD_USAGE_STORED_AND_SHOWN};
}

static void forget(described_value *strings) {
    gd.destroy_name(&strings->name);
    gd.destroy_name(&strings->class_name);
    gd.destroy_string(&strings->hint);
}

void gd_register_method(const gd_class *owner, const gd_method *method) {
    static const int32_t no_metadata[GD_MAX_PARAMETERS];
    described_value strings[1 + GD_MAX_PARAMETERS];
    gd_property_info values[1 + GD_MAX_PARAMETERS]; // What it returns comes first.
    int count = gd_parameter_count(method);
    for (int i = 0; i <= count; i++) {
        values[i] = describe(&strings[i], i == 0 ? &method->returns : &method->parameters[i - 1], NULL);
    }
    gd_name class_name = gd_new_name(owner->name), name = gd_new_name(method->name);
    gd_method_info info = {
        .name = &name,
        .user = (gd_method *)method,
        .call = gd_call_with_variants,
        .call_typed = gd_call_typed,
        .flags = GD_METHOD_NORMAL,
        .returns = method->returns.type != GD_NIL,
        .returned = values,
        .argument_count = (uint32_t)count,
        .arguments = values + 1,
        .argument_metadata = no_metadata,
    };
    gd.classdb_register_extension_class_method(gd.library, &class_name, &info);
    gd.destroy_name(&class_name);
    gd.destroy_name(&name);
    for (int i = 0; i <= count; i++) {
        forget(&strings[i]);
    }
}

void gd_register_property(const gd_class *owner, const gd_method *getter, const gd_method *setter,
                          const char *choices) {
    described_value strings;
    gd_property_info info = describe(&strings, &getter->returns, choices);
    info.usage = owner->is_resource ? GD_USAGE_STORED_AND_SHOWN : GD_USAGE_SCRIPT_ONLY;
    gd_name names[] = {gd_new_name(owner->name), gd_new_name(setter ? setter->name : ""), gd_new_name(getter->name)};
    gd.classdb_register_extension_class_property(gd.library, &names[0], &info, &names[1], &names[2]);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        gd.destroy_name(&names[i]);
    }
    forget(&strings);
}

void gd_register_class(const gd_class *described) {
    gd_name name = gd_new_name(described->name), parent = gd_new_name(parent_of(described));
    gd_class_info info = {
        .is_exposed = true, .create = create_object, .destroy = destroy_instance, .user = (gd_class *)described};
    gd.classdb_register_extension_class4(gd.library, &name, &parent, &info);
    gd.destroy_name(&name);
    gd.destroy_name(&parent);
    for (const gd_method *method = described->methods; method && method->name; method++) {
        gd_register_method(described, method);
    }
}

void gd_unregister_class(const gd_class *described) {
    gd_name name = gd_new_name(described->name);
    gd.classdb_unregister_extension_class(gd.library, &name);
    gd.destroy_name(&name);
}
