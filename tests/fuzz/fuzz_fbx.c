// Converts the input as the program boresight-fbx does, as FBX or OBJ, but in this process, where a fuzzer can see it.
// What converts is read as a model.
#include "boresight/io.h"
#include "fuzz/fuzz.h"
#include "io/fbx/fbx.h"
#include "io/fbx/helper/scene.h"
#include "io/files/encoding.h"

static void read_warning(void *user, const char *message) {
    (void)user;
    REQUIRE(strlen(message) > 0);
}

static void read_converted(const bore_bytes *glb) {
    bore_error error = {0};
    bore_model *model = bore_model_read(glb->data, glb->size, "fuzz.glb", NULL, &error);
    succeeded(model != NULL, &error);
    bore_model_destroy(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const bore_span text = bore_skip_byte_order_mark((bore_span){data, size});
    bore_bytes file = {0}, glb = {0};
    REQUIRE(bore_bytes_add(&file, text.data, text.size, NULL) && bore_bytes_add(&file, "", 1, NULL));
    // The program's copy has a 0 after its end. With no path, it can open no other file.
    const bore_span copy = {file.data, text.size};
    const bore_origin origin = {.name = "fuzz.fbx", .options.warnings = {read_warning, NULL}};
    bore_error error = {0};
    bool converted = bore_fbx_recognise(copy) ? bore_fbx_convert(copy, &origin, &glb, &error)
                                              : bore_obj_convert(copy, &origin, &glb, &error);
    if (succeeded(converted, &error)) {
        read_converted(&glb);
    }
    bore_bytes_free(&file);
    bore_bytes_free(&glb);
    return 0;
}
