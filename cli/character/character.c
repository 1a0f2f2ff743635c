// Plays a character's clip.
#include "cli/character/character.h"

#include "cli/base/memory.h"

#include <math.h>
#include <string.h>

/// A clip's last key is a float, so the frame meant to land on it may fall this fraction of the clip past it.
static const double CLIP_END_ROUNDING = 1e-6;

void character_refresh(character *loaded) {
    loaded->skeleton = bore_model_skeleton(loaded->model);
    loaded->joint_count = (size_t)bore_skeleton_joint_count(loaded->skeleton);
    loaded->clip = loaded->clip_index < 0 ? NULL : bore_model_clip(loaded->model, loaded->clip_index);
}

void character_free(character *loaded) {
    for (int32_t i = 0; i < loaded->preset_count; i++) {
        aimer_free(&loaded->presets[i]);
    }
    free(loaded->presets);
    free(loaded->upgrades);
    for (int32_t i = 0; i < loaded->spare_count; i++) {
        aimer_free(&loaded->spares[i].held);
    }
    free(loaded->spares);
    bore_stance_destroy(loaded->stance);
    bore_rig_file_release(&loaded->file);
    bore_model_destroy(loaded->model);
}

bool character_start_outfit(const character *loaded, bore_outfit_def *def, bore_error *error) {
    *def = bore_default_outfit_def();
    def->character = bore_model_setup_input(loaded->model);
    def->character_name = loaded->path;
    def->rig_file_name = loaded->rig_path;
    def->weapon_count = 1 + loaded->spare_count;
    def->clip_count = bore_model_clip_count(loaded->model);
    const bore_clip **clips = allocate((size_t)def->clip_count, sizeof(const bore_clip *), error);
    for (int32_t i = 0; clips && i < def->clip_count; i++) {
        clips[i] = bore_model_clip(loaded->model, i);
    }
    def->clips = clips;
    if (loaded->clip_was_asked_for) {
        def->weapons[0].clip = loaded->clip ? loaded->clip_index : BORE_REST_POSE;
    }
    return clips != NULL;
}

bore_transform *character_allocate_poses(const character *loaded, size_t count, bore_error *error) {
    return allocate(count * loaded->joint_count, sizeof(bore_transform), error);
}

void character_play_clip(const character *loaded, double time_s, bore_transform *pose) {
    memcpy(pose, bore_skeleton_rest_pose(loaded->skeleton), loaded->joint_count * sizeof *pose);
    if (loaded->clip) {
        double duration_s = bore_clip_duration_s(loaded->clip);
        bool looped = duration_s > 0 && time_s > duration_s * (1 + CLIP_END_ROUNDING);
        bore_clip_sample(loaded->clip, looped ? fmod(time_s, duration_s) : time_s, pose);
    }
}

void character_animate(const character *loaded, double time_s, bore_transform *pose) {
    character_play_clip(loaded, time_s, pose);
    bore_stance_update(loaded->stance, &(bore_stance_state){0}, false, 0, pose);
}

double character_clip_duration_s(const character *loaded) {
    return loaded->clip ? bore_clip_duration_s(loaded->clip) : 0;
}

const char *character_clip_name(const character *loaded, char room[BORE_NAME_SIZE]) {
    if (!loaded->clip) {
        return NULL;
    }
    text_format(room, BORE_NAME_SIZE, "#%d", loaded->clip_index);
    return bore_clip_name(loaded->clip)[0] ? bore_clip_name(loaded->clip) : room;
}
