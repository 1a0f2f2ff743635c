// Loads a model, and prints the name of its first clip, or of its last joint where it has none.
#include <boresight/io.h>

#include <stdio.h>

static const char *name_in(const bore_model *model) {
    const bore_skeleton *skeleton = bore_model_skeleton(model);
    return bore_model_clip_count(model) > 0 ? bore_clip_name(bore_model_clip(model, 0))
                                            : bore_skeleton_name(skeleton, bore_skeleton_joint_count(skeleton) - 1);
}

int main(int count, char **words) {
    bore_error error = {.message = "Give a model."};
    bore_model *model = count == 2 ? bore_model_load(words[1], NULL, &error) : NULL;
    puts(model ? name_in(model) : error.message);
    bore_model_destroy(model);
    return 0;
}
