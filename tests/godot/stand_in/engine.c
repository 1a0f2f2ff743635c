// Loads and unloads the extension, level by level.
#include "engine.h"

#include "support/test.h"

#include <stdio.h>

bool boresight_godot_start(gd_lookup lookup, void *library, gd_initialization *initialization);

static engine_build running;
static gd_initialization extension;
static bool is_loaded;
static char last_error[1024];
static int help_page_count;

void engine_print_error(const char *message, const char *function, const char *file, int32_t line, bool notify) {
    assert_true(*message && function && file && line >= 0 && !notify);
    snprintf(last_error, sizeof last_error, "%s", message);
}

const char *engine_take_error(void) {
    static char taken[sizeof last_error];
    memcpy(taken, last_error, sizeof taken);
    last_error[0] = 0;
    return taken;
}

void engine_editor_help_load_xml_from_utf8_chars(const char *xml) {
    assert_true(running.is_editor);
    assert_contains(xml, "<class name=\"Boresight");
    help_page_count++;
}

int engine_help_page_count(void) {
    return help_page_count;
}

static bool is_lacking(const char *name) {
    return running.lacks && strcmp(running.lacks, name) == 0;
}

static void *get_class_tag(const gd_name *name) {
    return is_lacking(engine_text(name)) ? NULL : engine_classdb_get_class_tag(name);
}

static gd_function look_up(const char *name) {
#define ENTRY(result, name, parameters) {#name, (gd_function)engine_##name},
    static const struct {
        const char *name;
        gd_function function;
    } entries[] = {{"classdb_get_class_tag", (gd_function)get_class_tag}, GD_ENTRY_POINTS(ENTRY)};
#undef ENTRY
    for (size_t i = 0; i < sizeof entries / sizeof *entries && !is_lacking(name); i++) {
        if (strcmp(entries[i].name, name) == 0) {
            return entries[i].function;
        }
    }
    return NULL;
}

static int last_level(void) {
    return running.is_editor ? GD_LEVEL_EDITOR : GD_LEVEL_SCENE;
}

/// Godot gives every level, whatever the extension's least is.
bool engine_start(engine_build build) {
    running = build;
    help_page_count = 0;
    is_loaded = boresight_godot_start(look_up, &running, &extension);
    for (int level = 0; is_loaded && level <= last_level(); level++) {
        extension.initialize(extension.user, (gd_level)level);
    }
    return is_loaded;
}

void engine_stop(void) {
    int objects_left = engine_object_count();
    for (int level = last_level(); is_loaded && level >= 0; level--) {
        extension.deinitialize(extension.user, (gd_level)level);
    }
    assert_string_equal(engine_take_error(), "");
    assert_int_equal(objects_left, 0);
    assert_null(engine_extension_class(0));
    assert_int_equal(engine_block_count(), 0);
}
