// Samples and cross-fades the clips that the states report, and layers them over the game's own pose.
#include "runtime/shooter/posing.h"

#include "runtime/anim/mask.h"

#include <string.h>

static bool shows_anything(const bore_shooter *shooter, const bore_fade *fade) {
    const bore_kit *kit = kit_of(shooter, fade->weapon);
    return kit && kit->shown[fade->slot];
}

static void sample_fade(const bore_posing *posing, const bore_fade *fade, bore_transform *pose) {
    const bore_kit *kit = kit_of(posing->shooter, fade->weapon);
    if (shows_anything(posing->shooter, fade)) {
        float time_s = kit->clips[fade->slot] || idles_on(fade->slot) ? fade->time_s : 0;
        float held = posing->state->distant_progress > 0 ? bore_distant_share(posing->state) : 0;
        bore_compiled_clip_sample(kit->shown[fade->slot], time_s, held, pose);
    }
    if (kit && !posing->has_locomotion) {
        bore_apply_standing(&kit->standing, pose);
    }
}

/// Each clip goes over `base`, which supplies the channels that it lacks. Under a mask that adds the base's tilt, the
/// trunk starts from rest instead; a fade with nothing to show, as for empty hands, is then left out. Returns the
/// weight that was left out.
static float mix_fades(const bore_posing *posing, const bore_clip_set *clips, const bore_transform *base,
                       bore_transform *mixed, bore_transform *one) {
    const bore_shooter *shooter = posing->shooter;
    size_t size = (size_t)shooter->joint_count * sizeof *base;
    bool from_rest = posing->has_locomotion && shooter->mask->keep_tilt > 0;
    float weight_so_far = 0, left_out = 0;
    memcpy(mixed, base, size);
    for (const bore_fade *fade = clips->at; fade < clips->at + clips->count; fade++) {
        if (!(fade->weight > 0) || (from_rest && !shows_anything(shooter, fade))) {
            left_out += fade->weight;
            continue;
        }
        bore_transform *sampled = weight_so_far == 0 ? mixed : memcpy(one, base, size);
        if (from_rest) {
            bore_mask_rest_trunk(shooter->mask, sampled);
        }
        sample_fade(posing, fade, sampled);
        if (sampled == one) {
            bore_pose_blend_with(shooter->kernels, mixed, one, fade->weight / (weight_so_far + fade->weight),
                                 shooter->joint_count);
        }
        weight_so_far += fade->weight;
    }
    return from_rest && weight_so_far == 0 ? 1 : left_out;
}

void bore_animate(const bore_posing *posing, const bore_clip_set *clips, bore_transform *pose,
                  bore_transform *scratch) {
    const bore_shooter *shooter = posing->shooter;
    float weight = lane_saturate(posing->layer_weight);
    if (weight == 0) {
        return;
    }
    if (clips->count == 1 && !posing->has_locomotion && weight == 1) {
        sample_fade(posing, clips->at, pose);
        return;
    }
    float left_out = mix_fades(posing, clips, pose, scratch, scratch + shooter->joint_count);
    if (posing->has_locomotion) {
        bore_mask_layer(shooter->mask, pose, scratch, weight * (1 - left_out));
        const bore_kit *kit = kit_of(shooter, clips->at->weapon);
        if (kit && kit->loose_gun.joint != BORE_NO_JOINT) {
            bore_layer_loose_gun(shooter->mask, kit->loose_gun, pose, scratch, weight * (1 - left_out));
        }
    } else {
        bore_pose_blend_with(shooter->kernels, pose, scratch, weight, shooter->joint_count);
    }
}
