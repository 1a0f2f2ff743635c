#include "classes/settings.h"

#include <stdlib.h>
#include <string.h>

static const char *const kind_names[SETTINGS_KIND_COUNT] = {"weapon", "pattern", "rig"};

/// Calls bore_weapon_VERB, or its namesake for the other kinds.
#define BY_KIND(self, verb, ...)                                                                \
    ((self)->kind == SETTINGS_WEAPON    ? bore_weapon_##verb(&(self)->as.weapon, __VA_ARGS__)   \
     : (self)->kind == SETTINGS_PATTERN ? bore_pattern_##verb(&(self)->as.pattern, __VA_ARGS__) \
                                        : bore_rig_file_##verb(&(self)->as.rig, __VA_ARGS__))

static void become(settings *self, settings_kind kind) {
    reporter_reset(&self->report);
    if (self->kind == SETTINGS_RIG) {
        bore_rig_file_release(&self->as.rig);
    }
    self->kind = kind;
    if (kind == SETTINGS_WEAPON) {
        self->as.weapon = bore_default_weapon_def();
    } else if (kind == SETTINGS_PATTERN) {
        self->as.pattern = bore_default_pattern();
    } else {
        self->as.rig = bore_default_rig_file();
    }
}

/// At the end of its life too, since a weapon owns no memory.
static void become_weapon(void *self) {
    become(self, SETTINGS_WEAPON);
}

void settings_return_rig(const gd_call *call, const bore_rig_file *rig) {
    settings *made = gd_instantiate(&settings_class);
    if (made) {
        become(made, SETTINGS_RIG);
        bore_rig_file_copy(&made->as.rig, rig, NULL, &made->report.error);
    }
    gd_return_instance(call, made);
}

bool settings_expect(const gd_call *call, int index, settings_kind kind) {
    const settings *given = call->opened[index];
    return gd_expect(call, !given || given->kind == kind, "The settings are of another kind.");
}

static void reset(const gd_call *call) {
    settings_kind kind = 0;
    while (kind < SETTINGS_KIND_COUNT && strcmp(kind_names[kind], gd_text(call, 0)) != 0) {
        kind++;
    }
    if (gd_expect(call, kind < SETTINGS_KIND_COUNT, "The kind is \"weapon\", \"pattern\" or \"rig\".")) {
        become(call->self, kind);
    }
}

/// A failure leaves the defaults.
static void read_text(const gd_call *call) {
    settings *self = call->self;
    gd_span text = gd_items(call, 0);
    become(self, self->kind);
    bore_read_options options = {.file_name = gd_text(call, 1), .warnings = reporter_reset(&self->report)};
    const char *bytes = text.items ? text.items : "";
    gd_return_bool(call, BY_KIND(self, read, bytes, (size_t)text.count, &options, &self->report.error));
}

static void read_csv(const gd_call *call) {
    settings *self = call->self;
    gd_span text = gd_items(call, 0);
    become(self, SETTINGS_PATTERN);
    bore_read_options options = {.file_name = gd_text(call, 1), .warnings = reporter_reset(&self->report)};
    gd_return_bool(call, bore_pattern_read_csv(&self->as.pattern, text.items ? text.items : "", (size_t)text.count,
                                               BORE_CSV_ABSOLUTE, &options, &self->report.error));
}

/// Writes as snprintf does, and returns 0 for a failure.
typedef size_t writer(const gd_call *call, char *text, size_t capacity);

static size_t write_file(const gd_call *call, char *text, size_t capacity) {
    settings *self = call->self;
    gd_span old = gd_items(call, 0);
    return old.count == 0 ? BY_KIND(self, write, text, capacity)
                          : BY_KIND(self, rewrite, old.items, (size_t)old.count, text, capacity, &self->report.error);
}

static size_t write_setting(const gd_call *call, char *text, size_t capacity) {
    settings *self = call->self;
    return BY_KIND(self, get, gd_text(call, 0), text, capacity, &self->report.error);
}

static size_t write_schema(const gd_call *call, char *text, size_t capacity) {
    static size_t (*const schemas[SETTINGS_KIND_COUNT])(char *, size_t) = {bore_weapon_schema, bore_pattern_schema,
                                                                           bore_rig_file_schema};
    return schemas[((settings *)call->self)->kind](text, capacity);
}

/// As a string, or as bytes, since a comment in a file needn't be UTF-8.
static void return_written(const gd_call *call, writer *write) {
    size_t size = write(call, NULL, 0);
    char *text = size > 0 ? malloc(size + 1) : NULL;
    if (!text) {
        return;
    }
    write(call, text, size + 1);
    if (call->method->returns.type == GD_STRING) {
        gd_return_text(call, text);
    } else {
        void *bytes = gd_return_items(call, (int64_t)size);
        if (bytes) {
            memcpy(bytes, text, size);
        }
    }
    free(text);
}

static void write_text(const gd_call *call) {
    return_written(call, write_file);
}

static void get_json(const gd_call *call) {
    return_written(call, write_setting);
}

static void get_schema(const gd_call *call) {
    return_written(call, write_schema);
}

static void set_json(const gd_call *call) {
    settings *self = call->self;
    gd_return_bool(call, BY_KIND(self, set, gd_text(call, 0), gd_text(call, 1), &self->report.error));
}

/// Nothing for a rig.
static const char *built_in_name(const settings *self, int32_t index) {
    if (self->kind == SETTINGS_WEAPON) {
        return bore_weapon_built_in_name(index);
    }
    return self->kind == SETTINGS_PATTERN ? bore_pattern_preset_name(index) : NULL;
}

static void get_built_in_names(const gd_call *call) {
    int32_t count = 0;
    while (built_in_name(call->self, count)) {
        count++;
    }
    gd_string *names = gd_return_items(call, count);
    for (int32_t i = 0; names && i < count; i++) {
        gd_assign_string(&names[i], built_in_name(call->self, i));
    }
}

static void take_built_in(const gd_call *call) {
    settings *self = call->self;
    bore_error *error = &self->report.error;
    if (self->kind == SETTINGS_WEAPON) {
        gd_return_bool(call, bore_weapon_built_in(&self->as.weapon, gd_text(call, 0), error));
    } else if (self->kind == SETTINGS_PATTERN) {
        gd_return_bool(call, bore_pattern_preset(&self->as.pattern, gd_text(call, 0), error));
    } else {
        reporter_fail(&self->report, BORE_NOT_FOUND, "No rig is built in. Set-up makes one for each character.");
    }
}

static const gd_method methods[] = {
    {.name = "reset", .run = reset, .parameters = {{"kind", GD_STRING}}},
    {.name = "read",
     .run = read_text,
     .returns = {.type = GD_BOOL},
     .parameters = {{"text", GD_BYTES}, {"file_name", GD_STRING}}},
    {.name = "read_csv",
     .run = read_csv,
     .returns = {.type = GD_BOOL},
     .parameters = {{"text", GD_BYTES}, {"file_name", GD_STRING}}},
    {.name = "write", .run = write_text, .returns = {.type = GD_BYTES}, .parameters = {{"old_text", GD_BYTES}}},
    {.name = "get_json", .run = get_json, .returns = {.type = GD_STRING}, .parameters = {{"key", GD_STRING}}},
    {.name = "set_json",
     .run = set_json,
     .returns = {.type = GD_BOOL},
     .parameters = {{"key", GD_STRING}, {"value", GD_STRING}}},
    {.name = "get_schema", .run = get_schema, .returns = {.type = GD_STRING}},
    {.name = "get_built_in_names", .run = get_built_in_names, .returns = {.type = GD_STRINGS}},
    {.name = "take_built_in", .run = take_built_in, .returns = {.type = GD_BOOL}, .parameters = {{"name", GD_STRING}}},
    REPORTER_METHODS,
    {0},
};

const gd_class settings_class = {.name = "BoresightSettingsData",
                                 .size = sizeof(settings),
                                 .start = become_weapon,
                                 .finish = become_weapon,
                                 .methods = methods};
