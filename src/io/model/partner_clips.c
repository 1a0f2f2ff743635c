// Has each of a viewmodel's clips play with its partner, where the arms and the gun have one each.
#include "authoring/setup/partner_clips.h"

#include "base/memory.h"
#include "io/model/model.h"

bool bore_model_join_partner_clips(bore_model *model, bore_error *error) {
    size_t count = (size_t)model->clip_count;
    bore_setup_input character = bore_model_setup_input(model);
    bore_clip **joined = (bore_clip **)bore_allocate(NULL, count, sizeof(bore_clip *), error);
    bool sound =
        joined &&
        bore_join_partner_clips(&character, (const bore_clip *const *)model->clips, model->clip_count, joined, error) &&
        bore_bytes_reserve(&model->replaced_clips, count * sizeof(bore_clip *), error);
    for (size_t i = 0; joined && i < count; i++) {
        if (sound && joined[i]) {
            bore_bytes_add(&model->replaced_clips, (const void *)&model->clips[i], sizeof(bore_clip *), NULL);
            model->clips[i] = joined[i];
        } else {
            bore_clip_destroy(joined[i]);
        }
    }
    bore_release(NULL, (void *)joined);
    return sound;
}
