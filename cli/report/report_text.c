// Reports on a character, for people.
#include "cli/report/report_text.h"

#include "cli/base/buffer.h"
#include "cli/base/terminal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

phrase phrase_holding(const aimer *with) {
    phrase made = {""};
    bore_joint muzzle = bore_skeleton_reference(with->skeleton, with->muzzle_joint);
    // Set-up names a mount after its weapon, and says after a comma which arms move.
    const char *mount = with->preset.mount.name, *comma = strrchr(mount, ',');
    phrase weapon = phrase_of("%.*s", (int)(comma ? (size_t)(comma - mount) : strlen(mount)), mount);
    if (weapon.text[0] && strcmp(weapon.text, muzzle.name) != 0) {
        text_append(made.text, sizeof made.text, "\"%s\" at ", weapon.text);
    }
    text_append(made.text, sizeof made.text, "\"%s\"", muzzle.name);
    for (int32_t i = 0; i < with->arm_count; i++) {
        const char *joiner = i + 1 < with->arm_count ? ", " : " and ";
        const char *name = with->preset.rig.arms[with->arms[i].index].name;
        text_append(made.text, sizeof made.text, "%s%s", i == 0 ? ", with the " : joiner, name[0] ? name : "unnamed");
    }
    if (with->arm_count > 0) {
        text_append(made.text, sizeof made.text, " arm%s", plural(with->arm_count));
    }
    return made;
}

static void print_attachment(const character *actor) {
    static const char *const style_words[] = {"a gun", "a pistol", "a long gun", "a launcher"};
    if (actor->gun_node != BORE_NO_JOINT) {
        const bore_mount_def *mount = &actor->chosen->preset.mount;
        print_field("Gun", "%s, held as %s, %.2f m long, on \"%s\"", actor->gun_source, style_words[mount->gun.style],
                    bore_gauge_gun_length_m(actor->chosen->gauge, actor->gun_node), mount->attachment.joint.name);
    }
}

static const char *why_picked(const character *actor, const char *clip) {
    if (actor->clip_was_asked_for) {
        return "";
    }
    if (actor->clip_is_mounts) {
        return " (the rig's; --clip chooses another)";
    }
    bool is_by_pose = bore_setup_pick_clip(&clip, 1) < 0 && !actor->weapon_source;
    return is_by_pose ? " (picked by its pose; --clip chooses another)"
                      : " (picked by its name; --clip chooses another)";
}

void print_character(const character *actor) {
    char room[BORE_NAME_SIZE];
    const char *clip = character_clip_name(actor, room);
    print_field("Model", "%s, %zu nodes", actor->path, actor->joint_count);
    print_attachment(actor);
    if (actor->has_made_stance) {
        print_field("Clip", "a made stance, over %s", clip ? clip : "the rest pose");
    } else if (clip) {
        print_field("Clip", "%s, %.3g s%s", clip, character_clip_duration_s(actor), why_picked(actor, clip));
    } else if (actor->clip_was_asked_for || actor->clip_is_mounts || bore_model_clip_count(actor->model) == 0) {
        print_field("Clip", "none, so the rest pose");
    } else {
        print_field("Clip", "none, so the rest pose (--clip chooses one where none is seen to aim)");
    }
}

static void add_joint(buffer *list, const char *joiner, const bore_joint *joint) {
    if (joint->name[0]) {
        buffer_add(list, "%s%s", list->length > 0 ? joiner : "", joint->name);
    }
}

static void print_links(const char *label, const bore_link_def *links, int32_t count) {
    buffer list = {0};
    for (int32_t i = 0; i < count; i++) {
        add_joint(&list, " > ", &links[i].joint);
    }
    print_field(label, "%s", buffer_text(&list));
    buffer_free(&list);
}

static void print_arm(const bore_arm_def *arm) {
    buffer list = {0};
    add_joint(&list, " > ", &arm->upper);
    add_joint(&list, " > ", &arm->lower);
    add_joint(&list, " > ", &arm->hand);
    print_field("   Arm", "%s: %s%s", arm->name, buffer_text(&list), arm->hand.name[0] ? "" : " (no hand)");
    buffer_free(&list);
}

static void print_hips(const bore_hips_def *hips) {
    if (!hips->joint.name[0]) {
        return;
    }
    print_field("   Hips", "%s", hips->joint.name);
    for (const bore_leg_def *leg = hips->legs; leg < hips->legs + hips->leg_count; leg++) {
        print_field("   Leg", "%s > %s > %s", leg->upper.name, leg->lower.name, leg->foot.name);
    }
}

const char *sight_kind_word(bore_sight_kind kind) {
    static const char *const words[] = {
        [BORE_SIGHT_IRON] = "iron", [BORE_SIGHT_REFLEX] = "reflex", [BORE_SIGHT_SCOPE] = "scope"};
    return words[kind];
}

static void print_sight(const char *label, bore_sight_kind kind, bore_offset front_m, bore_offset rear_m) {
    print_field(label, "%.0f mm above the bore and %.0f mm apart (%s)", front_m.up * 1000.0,
                fabs(rear_m.forward * 1000.0), sight_kind_word(kind));
}

static void print_sights(const bore_sights_def *sights) {
    print_sight("   Sights", sights->kind, sights->front_m, sights->rear_m);
    for (int32_t i = 0; i < sights->other_count; i++) {
        const bore_other_sight_def *other = &sights->others[i];
        print_sight(phrase_of("   Sight %d", i + 1).text, other->kind, other->front_m, other->rear_m);
    }
}

static void print_solids(const bore_mount_def *mount) {
    if (mount->solid_count == 0) {
        return;
    }
    double rear_m = INFINITY, front_m = -INFINITY;
    for (const bore_solid_def *solid = mount->solids; solid < mount->solids + mount->solid_count; solid++) {
        rear_m = fmin(rear_m, solid->min_m.forward);
        front_m = fmax(front_m, solid->max_m.forward);
    }
    print_field("   Solids", "%d box%s over %.2f m%s", mount->solid_count, mount->solid_count == 1 ? "" : "es",
                front_m - rear_m, mount->shoulder.enabled ? ", with the butt on the shoulder" : "");
}

static void print_space(const bore_rig_def *rig) {
    static const char *const axes[] = {"+X", "-X", "+Y", "-Y", "+Z", "-Z"};
    double units = rig->space.units_per_metre;
    print_field("   Space", "%sfaces %s with %s up; a metre is %g unit%s",
                rig->viewmodel.enabled ? "a viewmodel; " : "", axes[rig->space.forward], axes[rig->space.up], units,
                units == 1 ? "" : "s");
}

void print_preset_parts(const aimer *with) {
    const bore_rig_def *rig = &with->preset.rig;
    const bore_mount_def *mount = &with->preset.mount;
    print_field("   Muzzle", "%s in %s, pointing along %s", phrase_point(mount->muzzle.position).text,
                mount->muzzle.joint.name, phrase_point(mount->muzzle.forward).text);
    print_sights(&mount->sights);
    print_solids(mount);
    for (int32_t i = 0; i < with->arm_count; i++) {
        print_arm(&rig->arms[with->arms[i].index]);
    }
    print_hips(&rig->hips);
    print_links("   Spine", rig->body.spine, rig->body.spine_count);
    print_links("   Look", rig->body.look, rig->body.look_count);
    print_field("   Eye", "%s in %s", phrase_point(rig->eye.position).text,
                rig->eye.joint.name[0] ? rig->eye.joint.name : "the scene");
    print_space(rig);
}

void print_evidence(const bore_evidence *evidence) {
    static const char *const labels[] = {[BORE_CERTAINTY_SURE] = "   Sure",
                                         [BORE_CERTAINTY_LIKELY] = "   Likely",
                                         [BORE_CERTAINTY_UNSURE] = "   Unsure"};
    for (int32_t i = 0; i < evidence->count; i++) {
        print_field(labels[evidence->conclusions[i].certainty], "%s", evidence->conclusions[i].text);
    }
}

void print_accuracy(const char *label, bore_accuracy measured) {
    print_field(label, "aim error %s, hand drift %s", phrase_angle(measured.aim_error_deg).text,
                phrase_drift(measured.grip_drift_m).text);
}

/// Prints each flag among `wanted` that acted, with the label beside the first.
static void print_flags(const char *label, const playback *played, uint32_t wanted) {
    for (int i = 0; i < BORE_AIM_FLAG_COUNT; i++) {
        const bore_flag_words *words = bore_aim_flag_words(i);
        int32_t count = played->flag_frames[i];
        if (count > 0 && words->remedy && (words->flag & wanted)) {
            print_field(label, "In %d frame%s %s.", count, plural(count), words->meaning);
            print_field("", "%s", words->remedy);
            label = "";
        }
    }
}

static void print_handling(const character *actor, const playback *played) {
    if (played->sighted_frames > 0) {
        print_field("Sights", "fully up in %d frame%s, at most %s from the line from eye to target",
                    played->sighted_frames, plural(played->sighted_frames),
                    phrase_drift(played->worst.sights_error_m).text);
    }
    if (actor->weapon_source) {
        phrase others = actor->spare_count > 0
                            ? phrase_of(" and %d other weapon%s", actor->spare_count, plural(actor->spare_count))
                            : (phrase){""};
        print_field("Shots", "%lld from %s%s", (long long)played->shots, actor->weapon_source, others.text);
    }
    if (played->motion_frames > 0) {
        print_field("Motion", "In %d frame%s motion layers moved the weapon; errors are measured without them.",
                    played->motion_frames, plural(played->motion_frames));
    }
    if (played->locked_frames > 0) {
        print_field("Locked", "In %d frame%s aim lock let the clip's motion through; their aim isn't measured.",
                    played->locked_frames, plural(played->locked_frames));
    }
}

void print_playback(const character *actor, const playback *played) {
    print_field("Weapon", "%s (preset %d of %d)", phrase_holding(actor->chosen).text, actor->chosen_index + 1,
                actor->preset_count);
    print_field("Animation", "\"%s\", %d frame%s at %g a second", played->animation_name, played->frames,
                plural(played->frames), played->fps);
    print_accuracy("Worst", played->worst);
    if (played->free_frames > 0 && played->free_frames < played->frames) {
        print_accuracy("Within limits", played->worst_free);
    }
    print_handling(actor, played);
    if (played->limited_frames == 0) {
        print_field("Limits", "none acted");
    } else {
        print_field("Limits", "acted in %d of %d frame%s; --set KEY=VALUE changes a setting", played->limited_frames,
                    played->frames, plural(played->frames));
        print_flags("", played, BORE_AIM_LIMITS);
    }
    if (played->faded_frames > 0) {
        bool has_low_ready = actor->chosen->preset.mount.low_ready.joint_count > 0;
        print_field("Faded",
                    "In %d frame%s the take's weight or layer_weight was under 1%s%s, so the weapon aimed only part of "
                    "the way.",
                    played->faded_frames, plural(played->faded_frames), has_low_ready ? " or it sprinted" : "",
                    actor->spare_count > 0 ? " or it swapped" : "");
    }
    print_flags("Adjusted", played, ~(uint32_t)BORE_AIM_LIMITS);
}
