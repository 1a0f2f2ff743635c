// Loads the demo's model from this folder, and prints the name of its first clip.
#include <boresight/io.h>

#include <stdio.h>

int main(void) {
    bore_error error;
    bore_model *model = bore_model_load("demo.glb", NULL, &error);
    puts(model ? bore_clip_name(bore_model_clip(model, 0)) : error.message);
    bore_model_destroy(model);
    return 0;
}
