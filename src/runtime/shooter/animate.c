// Samples and cross-fades the clips that the states report, with each mount's stance over them.
#include "runtime/shooter/shooter.h"

#include "math/lane.h"
#include "runtime/anim/mask_rest.h"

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

static bool shows_anything(const bore_kit *kit, bore_slot slot) {
    return kit && (kit->clips[slot] || kit->clips[BORE_SLOT_IDLE] || kit->stance ||
                   (slot == BORE_SLOT_SPRINT && kit->low_ready));
}

/// Each clip goes over `base`, which supplies the channels that it lacks. Under a mask that adds the base's tilt, the
/// trunk starts from rest instead; a fade with nothing to show, as for empty hands, is then left out. Returns the
/// weight that was left out.
static float mix_fades(const bore_shooter *shooter, const bore_fade *fades, int32_t count, bool has_locomotion,
                       const bore_transform *base, bore_transform *mixed, bore_transform *one) {
    size_t size = (size_t)shooter->joint_count * sizeof *base;
    bool from_rest = has_locomotion && bore_mask_keeps_tilt(shooter->mask);
    float weight_so_far = 0, left_out = 0;
    memcpy(mixed, base, size);
    for (const bore_fade *fade = fades; fade < fades + count; fade++) {
        if (!(fade->weight > 0) || (from_rest && !shows_anything(kit_of(shooter, fade->weapon), fade->slot))) {
            left_out += fade->weight;
            continue;
        }
        bore_transform *sampled = weight_so_far == 0 ? mixed : memcpy(one, base, size);
        if (from_rest) {
            bore_mask_rest_trunk(shooter->mask, sampled);
        }
        sample_fade(shooter, fade, has_locomotion, sampled);
        if (sampled == one) {
            bore_pose_blend(mixed, one, fade->weight / (weight_so_far + fade->weight), shooter->joint_count);
        }
        weight_so_far += fade->weight;
    }
    return from_rest && weight_so_far == 0 ? 1 : left_out;
}

void bore_animate(const bore_shooter *shooter, const bore_fade *fades, int32_t fade_count,
                  const bore_shooter_input *input, bore_transform *pose, bore_transform *scratch) {
    float weight = lane_saturate(input->layer_weight);
    if (weight == 0) {
        return;
    }
    if (fade_count == 1 && !input->has_locomotion && weight == 1) {
        sample_fade(shooter, fades, false, pose);
        return;
    }
    float left_out =
        mix_fades(shooter, fades, fade_count, input->has_locomotion, pose, scratch, scratch + shooter->joint_count);
    if (input->has_locomotion) {
        bore_mask_layer(shooter->mask, pose, scratch, weight * (1 - left_out));
    } else {
        bore_pose_blend(pose, scratch, weight, shooter->joint_count);
    }
}
