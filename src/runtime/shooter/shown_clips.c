// Compiles what each slot of each weapon shows: its clip, or else the idle, with the mount's stance folded in.
#include "runtime/shooter/shooter.h"

#include "base/memory.h"
#include "runtime/pose/skeleton.h"

static void mark_descendants(const bore_skeleton *skeleton, const bore_joint *top, bool *marks) {
    int32_t ancestor = bore_skeleton_find(skeleton, top->name, NULL);
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(skeleton); joint++) {
        marks[joint] |= joint != ancestor && bore_skeleton_is_within(skeleton, joint, ancestor);
    }
}

/// The fingers and the face: what hangs from a hand or the head, and no solver reads.
static void find_details(const bore_shooter *shooter, const bore_shooter_def *def, bool *is_detail) {
    const bore_rig_def *rig = def->rig;
    for (int32_t arm = 0; arm < rig->arm_count; arm++) {
        mark_descendants(def->skeleton, &rig->arms[arm].hand, is_detail);
    }
    if (rig->body.look_count > 0) {
        mark_descendants(def->skeleton, &rig->body.look[rig->body.look_count - 1].joint, is_detail);
    }
    for (const bore_kit *kit = shooter->kits; kit < shooter->kits + shooter->kit_count; kit++) {
        bore_joint_list reads = bore_aim_reads(kit->aim);
        for (int32_t i = 0; i < reads.count; i++) {
            is_detail[reads.joints[i]] = false;
        }
    }
}

/// A stance has one rotation for each of its joints. Either may be NULL.
static bool is_same_stance(const bore_clip *a, const bore_clip *b) {
    if (!a || !b) {
        return a == b;
    }
    bool same = bore_clip_track_count(a) == bore_clip_track_count(b);
    for (int32_t i = 0; same && i < bore_clip_track_count(a); i++) {
        const bore_track *first = bore_clip_track(a, i), *second = bore_clip_track(b, i);
        same = first->joint == second->joint;
        for (int part = 0; part < 4; part++) {
            same = same && first->values[part] == second->values[part];
        }
    }
    return same;
}

static const bore_compiled_clip *find_or_compile(bore_shooter *shooter, const bore_compiled_clip_def *def,
                                                 bore_error *error) {
    bore_shown_clip *shown = shooter->shown;
    for (; shown < shooter->shown + shooter->shown_count; shown++) {
        if (shown->clip == def->clip && is_same_stance(shown->stance, def->stance)) {
            return shown->compiled;
        }
    }
    shooter->shown_count++;
    *shown = (bore_shown_clip){def->clip, def->stance, bore_compiled_clip_create(def, error)};
    return shown->compiled;
}

static bool compile_kit(bore_shooter *shooter, bore_kit *kit, bore_compiled_clip_def def, bore_error *error) {
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        def.clip = kit->clips[slot] ? kit->clips[slot] : kit->clips[BORE_SLOT_IDLE];
        def.stance = slot == BORE_SLOT_SPRINT && kit->low_ready ? kit->low_ready : kit->stance;
        if (def.clip || def.stance) {
            kit->shown[slot] = find_or_compile(shooter, &def, error);
            if (!kit->shown[slot]) {
                return false;
            }
        }
    }
    return true;
}

bool bore_compile_shown_clips(bore_shooter *shooter, const bore_shooter_def *def, bore_error *error) {
    shooter->shown =
        bore_allocate(&def->allocator, (size_t)shooter->kit_count * BORE_SLOT_COUNT, sizeof *shooter->shown, error);
    bool *is_detail = bore_allocate(&def->allocator, (size_t)shooter->joint_count, sizeof *is_detail, error);
    bool compiled = shooter->shown && is_detail;
    if (compiled) {
        find_details(shooter, def, is_detail);
    }
    bore_compiled_clip_def common = {.joint_count = shooter->joint_count,
                                     .is_detail = is_detail,
                                     .kernels = shooter->kernels,
                                     .allocator = def->allocator};
    for (int32_t i = 0; compiled && i < shooter->kit_count; i++) {
        compiled = compile_kit(shooter, &shooter->kits[i], common, error);
    }
    bore_release(&def->allocator, is_detail);
    return compiled;
}
