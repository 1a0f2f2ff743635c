// Samples and cross-fades the clips that the states report, with each mount's stance over them.
#include "runtime/shooter/shooter.h"

#include "math/target.h"

#include <string.h>

static void sample_fade(const bore_shooter *shooter, const bore_fade *fade, bool has_locomotion, bore_transform *pose) {
    const bore_kit *kit = kit_of(shooter, fade->weapon);
    if (!kit) {
        return;
    }
    if (kit->clips[fade->slot]) {
        bore_clip_sample(kit->clips[fade->slot], fade->time_s, pose);
    } else if (kit->clips[BORE_SLOT_IDLE]) {
        bore_clip_sample(kit->clips[BORE_SLOT_IDLE], idles_on(fade->slot) ? fade->time_s : 0, pose);
    }
    const bore_clip *stance = fade->slot == BORE_SLOT_SPRINT && kit->low_ready ? kit->low_ready : kit->stance;
    if (stance) {
        bore_clip_sample(stance, 0, pose);
    }
    if (!has_locomotion) {
        bore_apply_standing(&kit->standing, pose);
    }
}

/// Each clip goes over `base`, which supplies the channels that it lacks.
static void mix_fades(const bore_shooter *shooter, const bore_fade *fades, int32_t count, bool has_locomotion,
                      const bore_transform *base, bore_transform *mixed, bore_transform *one) {
    size_t size = (size_t)shooter->joint_count * sizeof *base;
    float weight_so_far = 0;
    memcpy(mixed, base, size);
    for (const bore_fade *fade = fades; fade < fades + count; fade++) {
        if (weight_so_far == 0 && fade->weight > 0) {
            sample_fade(shooter, fade, has_locomotion, mixed);
        } else if (fade->weight > 0) {
            memcpy(one, base, size);
            sample_fade(shooter, fade, has_locomotion, one);
            bore_pose_blend(mixed, one, fade->weight / (weight_so_far + fade->weight), shooter->joint_count);
        }
        weight_so_far += fade->weight;
    }
}

void bore_animate(const bore_shooter *shooter, const bore_fade *fades, int32_t fade_count, bool has_locomotion,
                  bore_transform *pose, bore_transform *scratch) {
    if (fade_count == 1 && !has_locomotion) {
        sample_fade(shooter, fades, false, pose);
        return;
    }
    mix_fades(shooter, fades, fade_count, has_locomotion, pose, scratch, scratch + shooter->joint_count);
    if (!has_locomotion) {
        memcpy(pose, scratch, (size_t)shooter->joint_count * sizeof *pose);
        return;
    }
    bore_mask_layer(shooter->mask, pose, scratch, 1);
}
