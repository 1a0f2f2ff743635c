// Usage: embed_mannequin FILE.c. Writes the built-in character as C, for bore_mannequin_built_glb.
#include "mannequin/mannequin.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// As words, which compile several times sooner than bytes. They are read on the machine that writes them.
static bool write_source(FILE *file, const uint8_t *bytes, size_t size) {
    fprintf(file, "#include \"mannequin/built.h\"\nconst size_t bore_built_mannequin_size = %zu;\n", size);
    fprintf(file, "const uint64_t bore_built_mannequin[] = {\n");
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        fprintf(file, "0x%" PRIx64 ",\n", word);
    }
    fprintf(file, "};\n");
    return !ferror(file);
}

int main(int count, char **arguments) {
    bore_error error = {.message = "Usage: embed_mannequin FILE.c"};
    size_t size = 0;
    uint8_t *bytes = count == 2 ? bore_mannequin_glb(&size, &error) : NULL;
    if (!bytes) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    FILE *file = fopen(arguments[1], "w");
    bool written = file && write_source(file, bytes, size);
    written = file && fclose(file) == 0 && written;
    if (!written) {
        perror(arguments[1]);
    }
    free(bytes);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
