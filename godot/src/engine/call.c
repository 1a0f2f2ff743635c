#include "engine/call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int gd_parameter_count(const gd_method *method) {
    int count = 0;
    while (count < GD_MAX_PARAMETERS && method->parameters[count].name) {
        count++;
    }
    return count;
}

void gd_refuse(const gd_call *call, const char *complaint) {
    char message[512];
    snprintf(message, sizeof message, "%s.%s: %s", ((gd_instance *)call->self)->of->name, call->method->name,
             complaint);
    gd_complain(call->method->name, message);
}

static bool open_argument(gd_call *call, int index) {
    const gd_parameter *parameter = &call->method->parameters[index];
    if (parameter->type == GD_STRING) {
        call->opened[index] = gd_copy_text(call->arguments[index]);
        return gd_expect(call, call->opened[index], "There isn't enough memory.");
    }
    if (!parameter->of) {
        return true;
    }
    gd_object *object = gd_object_at(call, index);
    call->opened[index] = gd_instance_of(object, parameter->of);
    if (call->opened[index] || (!object && parameter->may_be_null)) {
        return true;
    }
    char complaint[256];
    snprintf(complaint, sizeof complaint, "%s must be a %s.", parameter->name, parameter->of->name);
    gd_refuse(call, complaint);
    return false;
}

/// A typed script leaves a number or a vector that it expects back as it was, so a refused call must still write one.
static void return_zero(const gd_call *call) {
    if (call->method->returns.type == GD_BOOL) {
        gd_return_bool(call, false);
    } else if (call->method->returns.type == GD_INT || call->method->returns.type == GD_FLOAT) {
        gd_return_int(call, 0);
    } else if (call->method->returns.type == GD_VECTOR3) {
        memset(call->returned, 0, sizeof(float[3]));
    }
}

static void run_exclusively(const gd_call *call) {
    gd_instance *self = call->self;
    if (gd_expect(call, !self->is_busy, "It is in the middle of moving a node. Defer this call.")) {
        gd_retain(self);
        self->is_busy = true;
        call->method->run(call);
        self->is_busy = false;
        gd_release(self);
    }
}

void gd_call_typed(void *method, void *self, const void *const *arguments, void *returned) {
    gd_call call = {.method = method, .self = self, .arguments = arguments, .returned = returned};
    int count = gd_parameter_count(method);
    bool is_sound = true;
    for (int i = 0; is_sound && i < count; i++) {
        is_sound = open_argument(&call, i);
    }
    if (returned) {
        return_zero(&call);
    }
    if (is_sound && call.method->is_exclusive) {
        run_exclusively(&call);
    } else if (is_sound) {
        call.method->run(&call);
    }
    for (int i = 0; i < count; i++) {
        if (call.method->parameters[i].type == GD_STRING) {
            free(call.opened[i]);
        }
    }
}

static gd_call_error check_arguments(const gd_method *method, const gd_variant *const *arguments, int64_t count) {
    int expected = gd_parameter_count(method);
    if (count != expected) {
        return (gd_call_error){count < expected ? GD_CALL_TOO_FEW_ARGUMENTS : GD_CALL_TOO_MANY_ARGUMENTS, 0, expected};
    }
    for (int i = 0; i < expected; i++) {
        gd_type type = method->parameters[i].type;
        if (!gd.variant_can_convert_strict(gd.variant_get_type(arguments[i]), type)) {
            return (gd_call_error){GD_CALL_INVALID_ARGUMENT, i, (int32_t)type};
        }
    }
    return (gd_call_error){GD_CALL_OK, 0, 0};
}

/// NULL for null, and for an object that has been freed.
static gd_object *object_in(const gd_variant *variant) {
    bool is_object = gd.variant_get_type(variant) == GD_OBJECT;
    return is_object ? gd.object_get_instance_from_id(gd.variant_get_object_instance_id(variant)) : NULL;
}

/// `returned` starts as null.
static void call_for_variant(gd_method *method, void *self, const void *const *arguments, gd_variant *returned) {
    gd_type type = method->returns.type;
    if (type == GD_NIL) {
        gd_call_typed(method, self, arguments, NULL);
    } else if (type == GD_OBJECT) {
        gd_object *reference = NULL;
        gd_call_typed(method, self, arguments, &reference);
        if (reference) {
            gd.get_variant_from_type_constructor(GD_OBJECT)(returned, &reference);
            gd.ref_set_object(&reference, NULL);
        }
    } else {
        gd.variant_construct(type, returned, NULL, 0, &(gd_call_error){0});
        gd_call_typed(method, self, arguments, gd.variant_get_ptr_internal_getter(type)(returned));
    }
}

void gd_call_with_variants(void *user, void *self, const gd_variant *const *arguments, int64_t count,
                           gd_variant *returned, gd_call_error *error) {
    gd_method *method = user;
    *error = check_arguments(method, arguments, count);
    if (error->kind != GD_CALL_OK) {
        return;
    }
    gd_variant converted[GD_MAX_PARAMETERS] = {0}; // Zeroed is null.
    gd_object *objects[GD_MAX_PARAMETERS];
    const void *values[GD_MAX_PARAMETERS] = {0};
    for (int i = 0; i < count && error->kind == GD_CALL_OK; i++) {
        gd_type type = method->parameters[i].type;
        if (type == GD_OBJECT) {
            objects[i] = object_in(arguments[i]);
            values[i] = &objects[i];
        } else {
            gd.variant_construct(type, &converted[i], &arguments[i], 1, error);
            values[i] = error->kind == GD_CALL_OK ? gd.variant_get_ptr_internal_getter(type)(&converted[i]) : NULL;
        }
    }
    if (error->kind == GD_CALL_OK) {
        call_for_variant(method, self, values, returned);
    }
    for (int i = 0; i < count; i++) {
        gd.variant_destroy(&converted[i]);
    }
}
