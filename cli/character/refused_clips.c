// Makes each choice of a clip again, with the refused ones in their places.
#include "cli/character/refused_clips.h"

#include "cli/base/error.h"
#include "cli/base/memory.h"

typedef struct clip_names {
    const char **items;
    int32_t count;
} clip_names;

static clip_names list_all(const bore_model *model, bore_error *error) {
    int32_t clip_count = bore_model_clip_count(model), refused_count = 0;
    while (bore_model_refused_clip(model, refused_count, NULL)) {
        refused_count++;
    }
    clip_names all = {.count = clip_count + refused_count};
    all.items = (const char **)allocate((size_t)all.count, sizeof *all.items, error);
    for (int32_t i = 0, clip = 0; all.items && i < all.count; i++) {
        int32_t before = 0;
        const char *refused = bore_model_refused_clip(model, i - clip, &before);
        all.items[i] = refused && before <= clip ? refused : bore_clip_name(bore_model_clip(model, clip++));
    }
    return all;
}

static bool check_choice(const bore_model *model, clip_names all, int32_t chosen, bore_error *error) {
    const char *refused = NULL;
    for (int32_t i = 0; chosen >= 0 && (refused = bore_model_refused_clip(model, i, NULL)); i++) {
        if (refused == all.items[chosen]) {
            return bore_model_find_clip(model, refused, error) >= 0;
        }
    }
    return true;
}

bool refused_clips_check_pick(const bore_model *model, bore_error *error) {
    clip_names all = list_all(model, error);
    bool sound = all.items && (check_choice(model, all, bore_setup_pick_clip(all.items, all.count), error) ||
                               fail_within(error, "without --clip or --rest-pose: "));
    free((void *)all.items);
    return sound;
}

bool refused_clips_check_slots(const bore_model *model, const bore_weapon_def *weapon, bore_error *error) {
    clip_names all = list_all(model, error);
    bool sound = all.items != NULL;
    for (int slot = 0; sound && slot < BORE_SLOT_COUNT; slot++) {
        int32_t chosen = bore_setup_match_clip(all.items, all.count, weapon->name, &weapon->animation, (bore_slot)slot);
        sound = check_choice(model, all, chosen, error) ||
                fail_within(error, "in animation.slots of the weapon \"%s\": ", weapon->name);
    }
    free((void *)all.items);
    return sound;
}
