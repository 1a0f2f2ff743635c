// Prints docs/settings.md from the tables of settings.
#include <stdio.h>
#include <stdlib.h>

#include "aim/solver.h"
#include "gun/tables.h"
#include "setup/attach_settings.h"
#include "view/tables.h"
#include "weapon/table.h"

typedef struct section {
    const char *title;
    const bore_table *table;
} section;

static const section sections[] = {
    {"Rig files", &bore_rig_file_table},         {"Weapon files", &bore_weapon_table},
    {"Pattern files", &bore_pattern_file_table}, {"Camera", &bore_camera_table},
    {"Attaching a gun", &bore_attach_table},
};

static const char introduction[] =
    "# Settings\n\n"
    "<!-- Written by \"make docs\" from the tables in the source. Change those, not this page. -->\n\n"
    "Each key is also the name of a field in the C structs. `[]` stands for any entry of a list.\n"
    "[File formats](file-formats.md) gives the syntax, and the ways to name a joint.\n";

static bool print_section(const section *part) {
    size_t size = bore_table_write_reference(part->table, NULL, 0) + 1;
    char *text = malloc(size);
    if (!text) {
        return false;
    }
    bore_table_write_reference(part->table, text, size);
    printf("\n## %s\n\n%s", part->title, text);
    free(text);
    return true;
}

int main(void) {
    fputs(introduction, stdout);
    for (size_t i = 0; i < BORE_COUNT_OF(sections); i++) {
        if (!print_section(&sections[i])) {
            fputs("Out of memory.\n", stderr);
            return EXIT_FAILURE;
        }
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("Can't write the page");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
