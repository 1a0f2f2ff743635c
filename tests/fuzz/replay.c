// Runs a fuzz target once on each file that it is given, as libFuzzer's own main does, under any compiler.
#include "boresight/io.h"
#include "fuzz/fuzz.h"

int main(int count, char **paths) {
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++) {
        fprintf(stderr, "Running: %s\n", paths[i]);
        size_t size = 0;
        char *bytes = bore_file_read(paths[i], SIZE_MAX, &size, NULL);
        REQUIRE(bytes != NULL);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
        bore_file_free(bytes);
    }
    return 0;
}
