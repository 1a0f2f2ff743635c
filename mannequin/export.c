// Usage: export_mannequin FOLDER. Writes the built-in character and its guns as GLB files, for the workbench
// and the Godot demo.
#include "boresight/io.h"
#include "mannequin/mannequin.h"

#include <stdio.h>
#include <stdlib.h>

/// Takes over `bytes`, which are NULL where they couldn't be generated.
static bool save(const char *folder, const char *name, void *bytes, const size_t *size, bore_error *error) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.glb", folder, name);
    bool saved = bytes && bore_file_write(path, bytes, *size, error);
    free(bytes);
    return saved;
}

int main(int count, char **arguments) {
    bore_error error = {.message = "Usage: export_mannequin FOLDER"};
    size_t size = 0;
    bool saved = count == 2 && save(arguments[1], "mannequin", bore_mannequin_glb(&size, &error), &size, &error);
    saved = saved && save(arguments[1], "walker", bore_mannequin_walker_glb(&size, &error), &size, &error);
    for (int32_t i = 0; saved && bore_mannequin_gun_name(i); i++) {
        const char *name = bore_mannequin_gun_name(i);
        saved = save(arguments[1], name, bore_mannequin_gun_glb(name, &size, &error), &size, &error);
    }
    if (!saved) {
        fprintf(stderr, "%s\n", error.message);
    }
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
