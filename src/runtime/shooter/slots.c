// Fills a weapon's slots: each with a clip that suits it, or else with a made motion.
#include "runtime/shooter/shooter.h"

#include "base/error.h"
#include "math/quat.h"
#include "runtime/anim/clip_words.h"
#include "runtime/pose/space.h"
#include "runtime/shooter/made/gun_shape.h"
#include "runtime/shooter/made/scripts.h"

#include <string.h>

static const bool CAN_BE_MADE[BORE_SLOT_COUNT] = {
    [BORE_SLOT_HOLSTER] = true, [BORE_SLOT_EQUIP] = true,  [BORE_SLOT_RELOAD_EMPTY] = true, [BORE_SLOT_RELOAD] = true,
    [BORE_SLOT_INSPECT] = true, [BORE_SLOT_SPRINT] = true, [BORE_SLOT_CYCLE] = true,
};

static float longest_cycle_s(const bore_weapon_def *weapon) {
    float longest_s = 0;
    for (int32_t i = 0; i < weapon->fire_mode_count; i++) {
        longest_s = lane_max(longest_s, weapon->fire_modes[i].cycle_s);
    }
    return longest_s;
}

static void match_clips(bore_kit *kit, const bore_shooter_def *def, const bore_weapon_def *weapon,
                        const char *const *names) {
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        int32_t index = -1;
        if (weapon->animation.slots[slot].clip[0] != '\0') {
            index = bore_setup_match_clip(names, def->clip_count, weapon->name, &weapon->animation, (bore_slot)slot);
            if (index < 0 && slot == BORE_SLOT_RELOAD_EMPTY) { // Most models have one reload, which serves for both.
                index =
                    bore_setup_match_clip(names, def->clip_count, weapon->name, &weapon->animation, BORE_SLOT_RELOAD);
            }
        }
        if (index >= 0) {
            kit->clips[slot] = def->clips[index];
            kit->animation.slots[slot].duration_s = (float)bore_clip_duration_s(def->clips[index]);
        }
    }
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        if (!kit->clips[slot] && idles_on((bore_slot)slot)) {
            kit->animation.slots[slot].duration_s = kit->animation.slots[BORE_SLOT_IDLE].duration_s;
        }
    }
}

static bool stance_poses_arms(const bore_shooter_def *def, const bore_stance_def *stance) {
    for (int32_t arm = 0; arm < def->rig->arm_count; arm++) {
        int32_t upper = bore_skeleton_find(def->skeleton, def->rig->arms[arm].upper.name, NULL);
        for (int32_t i = 0; i < stance->joint_count; i++) {
            if (bore_skeleton_find(def->skeleton, stance->joints[i].joint.name, NULL) == upper) {
                return true;
            }
        }
    }
    return false;
}

/// Under a stance that poses the arms, these show only their hips and legs. Those belong with their own idle, and from
/// the rest pose would jerk the body round at each shot.
static void drop_clips_without_their_idle(bore_kit *kit, const bore_shooter_def *def, bore_shooter_weapon held) {
    static const bore_slot slots[] = {BORE_SLOT_FIRE, BORE_SLOT_ADS_ENTER, BORE_SLOT_ADS_EXIT, BORE_SLOT_ADS_IDLE};
    if (kit->clips[BORE_SLOT_IDLE] || !stance_poses_arms(def, &held.mount->stance)) {
        return;
    }
    for (size_t i = 0; i < sizeof slots / sizeof *slots; i++) {
        if (bore_slot_has_usual_name(&held.weapon->animation, slots[i])) {
            kit->clips[slots[i]] = NULL;
        }
    }
}

/// Only a separate gun can be of another kind than the clips. A clip's name tells, or else how far apart the
/// clips have the hands.
static bool is_for_another_gun(const bore_mount_def *mount, const bore_clip *clip) {
    if (mount->gun.style == BORE_STYLE_UNKNOWN) {
        return false;
    }
    bool is_pistol = mount->gun.style == BORE_STYLE_PISTOL;
    bore_words hands = bore_clip_words(bore_clip_name(clip)) & (WORD_ONE_HANDED | WORD_TWO_HANDED);
    if (hands != 0) {
        return (hands & (is_pistol ? WORD_ONE_HANDED : WORD_TWO_HANDED)) == 0;
    }
    return mount->grip_count > 1 && mount->grips[1].support.weight > 0 && bore_hands_are_together(mount) != is_pistol;
}

/// Whether the idle clip has a body's gun well off straight ahead, as at a low ready.
static bool idles_off_the_aim(const bore_kit *kit, const bore_shooter_def *def, const bore_mount_def *mount,
                              bore_transform *pose) {
    const float least_cosine = 0.966F; // Of 15 degrees.
    if (!kit->clips[BORE_SLOT_IDLE] || def->rig->viewmodel.enabled) {
        return false;
    }
    memcpy(pose, bore_skeleton_rest_pose(def->skeleton),
           (size_t)bore_skeleton_joint_count(def->skeleton) * sizeof *pose);
    bore_clip_sample(kit->clips[BORE_SLOT_IDLE], 0, pose);
    vec3 bore = mount->muzzle.forward;
    for (int32_t joint = bore_skeleton_find(def->skeleton, mount->muzzle.joint.name, NULL); joint != BORE_NO_JOINT;
         joint = bore_skeleton_parent(def->skeleton, joint)) {
        bore = quat_rotate(pose[joint].rotation, vec3_mul(bore, pose[joint].scale));
    }
    return vec3_dot(bore, bore_axis_vector(def->rig->space.forward)) < least_cosine * vec3_length(bore);
}

/// A clip that the weapon names for itself is played on any gun. A reload that was only found is taken for a whole
/// magazine's, which would be a blur if it were played for each round. A sprint never returns to the idle, so the turn
/// that aims a lowered idle would hold its gun in the air.
static bool clip_suits(const bore_kit *kit, const bore_shooter_def *def, bore_shooter_weapon held, bore_slot slot,
                       bore_transform *scratch) {
    if (!kit->clips[slot] || stance_poses_arms(def, &held.mount->stance)) {
        return false;
    }
    bool loads_rounds =
        held.weapon->magazine.by_round.round_s > 0 && (slot == BORE_SLOT_RELOAD || slot == BORE_SLOT_RELOAD_EMPTY);
    return !bore_slot_has_usual_name(&held.weapon->animation, slot) ||
           !(loads_rounds || is_for_another_gun(held.mount, kit->clips[slot]) ||
             (slot == BORE_SLOT_SPRINT && idles_off_the_aim(kit, def, held.mount, scratch)));
}

static float made_length_s(const bore_weapon_def *weapon, bore_slot slot) {
    const float inspect_s = 2.5F;
    float given_s = weapon->animation.slots[slot].duration_s;
    switch (slot) {
    case BORE_SLOT_HOLSTER:
        return weapon->holster_s;
    case BORE_SLOT_EQUIP:
        return lane_max(weapon->equip_s, USUAL_RAISE_S);
    case BORE_SLOT_CYCLE:
        return longest_cycle_s(weapon);
    case BORE_SLOT_INSPECT:
        return given_s > 0 ? given_s : inspect_s;
    default:
        return given_s > 0 ? given_s : weapon->magazine.reload_s;
    }
}

/// A sprint's clip goes on under the made motion, for its legs.
static void make_slot(bore_kit *kit, const bore_weapon_def *weapon, bore_slot slot) {
    bore_slot_def *def = &kit->animation.slots[slot];
    kit->made_slots |= 1U << slot;
    if (def->clip[0] == '\0' && slot != BORE_SLOT_RELOAD_EMPTY) { // The states enter only a slot that has a name.
        bore_format(def->clip, sizeof def->clip, "made");
    }
    if (slot != BORE_SLOT_SPRINT) {
        kit->clips[slot] = NULL;
        def->duration_s = made_length_s(weapon, slot);
    }
}

/// Few models have every clip. The usual name's isn't missed where its motion is made, where a stance holds the gun, or
/// where it isn't needed: the idle over the game's own legs is a walk.
static bool is_missed(const bore_kit *kit, const bore_shooter_def *def, bore_shooter_weapon held,
                      const char *const *names, bore_slot slot) {
    const bore_weapon_def *weapon = held.weapon;
    if (weapon->animation.slots[slot].clip[0] == '\0' || kit->clips[slot]) {
        return false;
    }
    if (bore_slot_has_usual_name(&weapon->animation, slot)) {
        bool is_needed = slot == BORE_SLOT_CYCLE ? longest_cycle_s(weapon) > 0 : slot != BORE_SLOT_WALK;
        return is_needed && !is_made(kit, slot) && !stance_poses_arms(def, &held.mount->stance);
    }
    return bore_setup_match_clip(names, def->clip_count, weapon->name, &weapon->animation, slot) < 0;
}

static void warn_of_missing_clips(const bore_kit *kit, const bore_shooter_def *def, bore_shooter_weapon held,
                                  const char *const *names) {
    const bore_weapon_def *weapon = held.weapon;
    enum {
        LIST_SIZE = 640
    };
    char missing[LIST_SIZE / 2];
    char present[LIST_SIZE];
    bore_text missing_list = bore_text_in(missing, sizeof missing);
    bore_text present_list = bore_text_in(present, sizeof present);
    bool any_is_made = false;
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        if (is_missed(kit, def, held, names, (bore_slot)slot)) {
            bore_text_add(&missing_list, "%s\"%s\"", missing_list.length > 0 ? ", " : "",
                          weapon->animation.slots[slot].clip);
            any_is_made = any_is_made || is_made(kit, (bore_slot)slot);
        }
    }
    for (int32_t i = 0; i < def->clip_count; i++) {
        bore_text_add(&present_list, "%s%s", i > 0 ? ", " : "", names[i]);
    }
    if (missing_list.length > 0) {
        bore_warn(&def->warnings,
                  "The weapon \"%s\" has no clip for %s, and shows its idle pose %sthere. Name others in "
                  "animation.slots. The clips are: %s%s.",
                  weapon->name, missing, any_is_made ? "or a made motion " : "", def->clip_count > 0 ? present : "none",
                  present_list.length >= sizeof present ? ".." : "");
    }
}

void bore_fill_slots(bore_kit *kit, const bore_shooter_def *def, bore_shooter_weapon held, const char *const *names,
                     bore_transform *scratch) {
    const bore_weapon_def *weapon = held.weapon;
    kit->animation = weapon->animation;
    if (names) {
        match_clips(kit, def, weapon, names);
        drop_clips_without_their_idle(kit, def, held);
    }
    for (int i = 0; weapon->animation.make_motions && i < BORE_SLOT_COUNT; i++) {
        // A server can't tell which clips its clients have. It enters the same states, for their snapshots.
        bore_slot slot = (bore_slot)i;
        if (CAN_BE_MADE[slot] &&
            (names ? !clip_suits(kit, def, held, slot, scratch) : weapon->animation.slots[slot].clip[0] == '\0')) {
            make_slot(kit, weapon, slot);
        }
    }
    kit->animation.stretch_reload |= is_made(kit, BORE_SLOT_RELOAD) || weapon->magazine.by_round.round_s > 0;
    if (names) {
        warn_of_missing_clips(kit, def, held, names);
    }
}
