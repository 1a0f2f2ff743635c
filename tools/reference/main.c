// Prints docs/settings.md from the tables of settings or, given a kind of file, its JSON Schema.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "authoring/gun/attach_settings.h"
#include "boresight/boresight.h"
#include "formats/files.h"
#include "runtime/aim/tables.h"
#include "runtime/gun/tables.h"
#include "runtime/view/tables.h"
#include "runtime/weapon/table.h"

typedef struct section {
    const char *title;
    const bore_table *table;
} section;

static const section sections[] = {
    {"Rig files", &bore_rig_file_table},         {"Weapon files", &bore_weapon_table},
    {"Pattern files", &bore_pattern_file_table}, {"Camera", &bore_camera_table},
    {"Attaching a gun", &bore_attach_table},
};

static const struct {
    const char *kind;
    size_t (*write)(char *text, size_t capacity);
} schemas[] = {
    {"rig", bore_rig_file_schema},
    {"weapon", bore_weapon_schema},
    {"pattern", bore_pattern_schema},
    {"take", bore_take_schema},
};

static const char introduction[] =
    "# Settings\n\n"
    "<!-- Written by \"make docs\" from the tables in the source. Change those, not this page. -->\n\n"
    "Each key is also the name of a field in the C structs. `[]` stands for any entry of a list.\n"
    "[File formats](file-formats.md) gives the syntax, and the ways to name a joint.\n";

static char *allocate_text(size_t size) {
    char *text = malloc(size);
    if (!text) {
        fputs("Out of memory.\n", stderr);
    }
    return text;
}

static bool print_page(void) {
    fputs(introduction, stdout);
    for (size_t i = 0; i < BORE_COUNT_OF(sections); i++) {
        size_t size = bore_table_write_reference(sections[i].table, NULL, 0) + 1;
        char *text = allocate_text(size);
        if (!text) {
            return false;
        }
        bore_table_write_reference(sections[i].table, text, size);
        printf("\n## %s\n\n%s", sections[i].title, text);
        free(text);
    }
    return true;
}

static bool print_schema(const char *kind) {
    for (size_t i = 0; i < BORE_COUNT_OF(schemas); i++) {
        if (strcmp(schemas[i].kind, kind) != 0) {
            continue;
        }
        size_t size = schemas[i].write(NULL, 0) + 1;
        char *text = allocate_text(size);
        if (!text) {
            return false;
        }
        schemas[i].write(text, size);
        fputs(text, stdout);
        free(text);
        return true;
    }
    fprintf(stderr, "No kind of file is called \"%s\".\n", kind);
    return false;
}

int main(int argc, char **argv) {
    if (!(argc > 1 ? print_schema(argv[1]) : print_page())) {
        return EXIT_FAILURE;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("Can't write the text");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
