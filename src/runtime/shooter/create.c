// Makes a shooter from its definition: the gun, a solver for each mount, and a clip for each slot.
#include "runtime/shooter/shooter.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/lane.h"
#include "runtime/anim/clip_fit.h"
#include "runtime/anim/mask.h"
#include "runtime/pose/space.h"

#include <string.h>

bore_shooter_def bore_default_shooter_def(void) {
    return (bore_shooter_def){.camera = bore_default_camera_def(), .swap_fade_s = 0.2F};
}

static bool check_clips(const bore_shooter_def *def, bore_error *error) {
    for (int32_t i = 0; def->skeleton && i < def->clip_count; i++) {
        if (!def->clips[i]) {
            return bore_fail(error, BORE_INVALID, "clips[%d] is NULL. Leave it out of the list.", i);
        }
        if (!bore_clip_check_fit(def->clips[i], bore_skeleton_joint_count(def->skeleton), error)) {
            return false;
        }
    }
    return true;
}

static bool check_def(const bore_shooter_def *def, bore_error *error) {
    if (!def || def->weapon_count < 1 || def->weapon_count > BORE_MAX_WEAPONS) {
        return bore_fail(error, BORE_INVALID, "A shooter needs 1 to %d weapons. Set weapons and weapon_count.",
                         BORE_MAX_WEAPONS);
    }
    if ((def->skeleton && !def->rig) || def->clip_count < 0 || (def->clip_count > 0 && !def->clips)) {
        return bore_fail(error, BORE_INVALID,
                         "A shooter with a skeleton needs a rig, and one with a clip_count needs clips.");
    }
    if (!(def->swap_fade_s >= 0 && lane_is_finite(def->swap_fade_s))) {
        return bore_fail(error, BORE_INVALID, "swap_fade_s is %g. Give it 0 or more seconds.",
                         (double)def->swap_fade_s);
    }
    for (int32_t i = 0; i < def->weapon_count; i++) {
        if (!def->weapons[i].weapon || (def->skeleton && !def->weapons[i].mount)) {
            return bore_fail(error, BORE_INVALID, "weapons[%d] needs a weapon and, with a skeleton, a mount.", i);
        }
        if (!bore_weapon_check(def->weapons[i].weapon, NULL, error)) {
            return bore_fail_within(error, "weapons[%d].", i);
        }
    }
    return check_clips(def, error) && bore_camera_check(&def->camera, error) &&
           (!def->rig || bore_space_check(&def->rig->space, error));
}

static bore_gun *create_gun(const bore_shooter_def *def, bore_error *error) {
    bore_weapon_def *weapons = bore_allocate(&def->allocator, (size_t)def->weapon_count, sizeof *weapons, error);
    if (!weapons) {
        return NULL;
    }
    for (int32_t i = 0; i < def->weapon_count; i++) {
        weapons[i] = *def->weapons[i].weapon;
    }
    bore_gun *gun = bore_gun_create(&(bore_gun_def){def->weapon_count, weapons, def->allocator}, error);
    bore_release(&def->allocator, weapons);
    return gun;
}

static bool make_stance(const bore_shooter_def *def, const bore_stance_def *stance, bore_clip **clip,
                        bore_error *error) {
    if (stance->joint_count != 0) {
        *clip = bore_stance_create_clip(def->skeleton, stance, &def->allocator, error);
    }
    return stance->joint_count == 0 || *clip;
}

static void describe_aim(const bore_shooter_def *def, bore_shooter_weapon held, bore_aim_def *aim) {
    aim->rig = *def->rig;
    if (aim->rig.lock == BORE_LOCK_OFF) { // Without a lock, aiming would flatten every weapon clip.
        aim->rig.lock = BORE_LOCK_FOLLOW;
    }
    aim->mount = *held.mount;
    aim->motion = held.weapon->motion;
    aim->max_width = def->max_width;
    aim->allocator = def->allocator;
}

/// `aim` is room for a definition, which is too large for the stack of a job.
static bool equip_kit(const bore_shooter_def *def, bore_shooter_weapon held, bore_aim_def *aim, bore_kit *kit,
                      bore_error *error) {
    describe_aim(def, held, aim);
    kit->aim = bore_aim_create(def->skeleton, aim, error);
    bore_compile_distant_aim(aim);
    kit->distant_aim = kit->aim ? bore_aim_create(def->skeleton, aim, error) : NULL;
    if (!kit->distant_aim || !make_stance(def, &held.mount->stance, &kit->stance, error) ||
        !make_stance(def, &held.mount->low_ready, &kit->low_ready, error) ||
        !bore_compile_standing(&kit->standing, def->skeleton, held.mount, &def->allocator, error)) {
        return false;
    }
    if (kit->animation.make_motions) {
        describe_aim(def, held, aim);
        kit->made = bore_made_layer_create(def->skeleton, aim, kit->aim, error);
        bore_clip_destroy(kit->low_ready);
        kit->low_ready = NULL;
        return kit->made != NULL;
    }
    char *sprint = kit->animation.slots[BORE_SLOT_SPRINT].clip;
    if (kit->low_ready && sprint[0] == '\0') { // The low ready fills the slot.
        bore_format(sprint, BORE_NAME_SIZE, "low_ready");
    }
    return true;
}

static bool add_body(bore_shooter *shooter, const bore_shooter_def *def, bore_error *error) {
    shooter->joint_count = bore_skeleton_joint_count(def->skeleton);
    shooter->follows_tilt = def->rig->mask.keep_tilt > 0 && def->rig->lock != BORE_LOCK_HOLD;
    bore_aim_def *aim = bore_allocate(&def->allocator, 1, sizeof *aim, error);
    const char **names = aim ? bore_allocate(&def->allocator, (size_t)def->clip_count, sizeof *names, error) : NULL;
    bore_transform *pose =
        names ? bore_allocate(&def->allocator, (size_t)shooter->joint_count, sizeof *pose, error) : NULL;
    bool made = pose != NULL;
    for (int32_t i = 0; made && i < def->clip_count; i++) {
        names[i] = bore_clip_name(def->clips[i]);
    }
    for (int32_t i = 0; made && i < def->weapon_count; i++) {
        bore_fill_slots(&shooter->kits[i], def, def->weapons[i], names, pose);
        made = equip_kit(def, def->weapons[i], aim, &shooter->kits[i], error) &&
               bore_keep_clips_in_place(&shooter->kits[i], def, error);
    }
    bore_release(&def->allocator, pose);
    bore_release(&def->allocator, (void *)names);
    bore_release(&def->allocator, aim);
    shooter->mask = made ? bore_mask_create(def->skeleton, &def->rig->mask, &def->allocator, error) : NULL;
    if (!shooter->mask) {
        return false;
    }
    shooter->mask->kernels = shooter->kernels = bore_pose_kernels_at(bore_aim_width(shooter->kits[0].aim));
    shooter->mask->up = bore_axis_vector(shooter->space.up);
    for (int32_t i = 0; i < def->weapon_count; i++) {
        shooter->kits[i].loose_gun = bore_find_loose_gun(shooter->kits[i].aim, def, def->weapons[i].mount);
    }
    bore_compile_feet(shooter, def);
    return bore_compile_shooter_eye(shooter, def, error) && bore_compile_shown_clips(shooter, def, error);
}

bore_shooter *bore_shooter_create(const bore_shooter_def *def, bore_error *error) {
    if (!check_def(def, error)) {
        return NULL;
    }
    bore_shooter *shooter =
        bore_allocate(&def->allocator, 1, sizeof *shooter + (size_t)def->weapon_count * sizeof(bore_kit), error);
    if (!shooter) {
        return NULL;
    }
    shooter->allocator = def->allocator;
    shooter->camera = def->camera;
    shooter->space = def->camera.space;
    if (def->skeleton || def->rig) { // A server's rig says what model space is.
        shooter->space = def->rig->space;
        shooter->is_viewmodel = def->rig->viewmodel.enabled;
    }
    bore_compile_controls(shooter);
    shooter->swap_fade_s = def->swap_fade_s;
    shooter->empty_hands = bore_default_animation_def();
    memset(shooter->empty_hands.slots, 0, sizeof shooter->empty_hands.slots);
    shooter->kit_count = def->weapon_count;
    for (int32_t i = 0; !def->skeleton && i < def->weapon_count; i++) {
        bore_fill_slots(&shooter->kits[i], def, def->weapons[i], NULL, NULL);
    }
    shooter->gun = create_gun(def, error);
    if (!shooter->gun || (def->skeleton && !add_body(shooter, def, error))) {
        bore_shooter_destroy(shooter);
        return NULL;
    }
    return shooter;
}

void bore_shooter_destroy(bore_shooter *shooter) {
    if (!shooter) {
        return;
    }
    for (bore_kit *kit = shooter->kits; kit < shooter->kits + shooter->kit_count; kit++) {
        bore_made_layer_destroy(kit->made);
        bore_aim_destroy(kit->aim);
        bore_aim_destroy(kit->distant_aim);
        for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
            bore_clip_destroy(kit->in_place[slot]);
        }
        bore_clip_destroy(kit->stance);
        bore_clip_destroy(kit->low_ready);
        bore_release(&shooter->allocator, kit->standing.joints);
    }
    for (int32_t i = 0; i < shooter->shown_count; i++) {
        bore_compiled_clip_destroy(shooter->shown[i].compiled);
    }
    bore_release(&shooter->allocator, shooter->shown);
    bore_release(&shooter->allocator, shooter->eye_joints);
    bore_mask_destroy(shooter->mask);
    bore_gun_destroy(shooter->gun);
    bore_release(&shooter->allocator, shooter);
}
