// Works out from the hierarchy how the rig carries its weapon, and so which joints move it.
#include "runtime/aim/rig_plan.h"

#include "base/error.h"

static const bore_row root_item = BORE_JOINT_ITEM;

static const bore_row viewmodel_rows[] = {
    BORE_BOOL(bore_viewmodel_def, enabled, false, "Turn the whole rig about the eye."),
    BORE_LIST(bore_viewmodel_def, roots, root_count, root_item,
              "The joints to move. Empty is the top of every branch that doesn't hold the eye."),
};
const bore_table bore_viewmodel_table = BORE_TABLE(bore_viewmodel_def, viewmodel_rows);

static void add_carrier(bore_aim_builder *builder, int32_t joint) {
    bore_planner_turn(&builder->planner, joint);
    builder->rig->carriers[builder->rig->carrier_count++] = bore_planner_move(&builder->planner, joint);
}

static int32_t default_roots(bore_aim_builder *builder, int32_t roots[BORE_MAX_ROOTS]) {
    bore_planner *planner = &builder->planner;
    int32_t count = 0;
    for (int32_t joint = 0; joint < bore_skeleton_joint_count(planner->skeleton); joint++) {
        int32_t parent = bore_skeleton_parent(planner->skeleton, joint);
        bool tops_branch = parent == BORE_NO_JOINT || bore_planner_within(planner, builder->eye_joint, parent);
        if (!tops_branch || bore_planner_within(planner, builder->eye_joint, joint)) {
            continue;
        }
        if (count == BORE_MAX_ROOTS) {
            BORE_PLANNER_FAIL(
                planner,
                "The viewmodel has more than %d separate branches. Put them under one node, or list up to %d that "
                "should move in viewmodel.roots.",
                BORE_MAX_ROOTS, BORE_MAX_ROOTS);
            break;
        }
        roots[count++] = joint;
    }
    return count;
}

static void carry_by_rig(bore_aim_builder *builder) {
    const bore_viewmodel_def *def = &builder->def->rig.viewmodel;
    bore_planner *planner = &builder->planner;
    int32_t roots[BORE_MAX_ROOTS];
    for (int32_t i = 0; i < def->root_count; i++) {
        roots[i] = bore_planner_require(planner, &def->roots[i], bore_key_of("viewmodel.roots[%d]", i).text);
    }
    int32_t count = def->root_count > 0 ? def->root_count : default_roots(builder, roots);

    bool holds_muzzle = false;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t other = 0; other < count; other++) {
            if (other != i && bore_planner_within(planner, roots[i], roots[other])) {
                BORE_PLANNER_FAIL(planner, "viewmodel.roots[%d] already moves with viewmodel.roots[%d]. Remove it.", i,
                                  other);
            }
        }
        holds_muzzle = holds_muzzle || bore_planner_within(planner, builder->muzzle_joint, roots[i]);
        add_carrier(builder, roots[i]);
    }
    if (!holds_muzzle) {
        BORE_PLANNER_FAIL(
            planner, "The muzzle's joint, \"%s\", isn't under any of viewmodel.roots. Add it, or a joint above it.",
            builder->def->mount.muzzle.joint.name);
    }
    for (int32_t i = 0; i < builder->rig->holding_count; i++) {
        bore_ride_with_arm(builder, builder->rig->holding[i]);
        bore_arm_joints arm = builder->arms[builder->rig->holding[i]];
        if (!bore_planner_within(planner, builder->muzzle_joint, arm.upper)) {
            builder->rig->loose_arms[builder->rig->loose_arm_count++] = arm;
        }
    }
    builder->rig->carry = BORE_CARRIED_BY_RIG;
}

static void carry_by_joint(bore_aim_builder *builder, int32_t carrier) {
    const bore_mount_def *mount = &builder->def->mount;
    bore_rig_plan *compiled = builder->rig;
    if (!bore_planner_within(&builder->planner, builder->muzzle_joint, carrier)) {
        BORE_PLANNER_FAIL(
            &builder->planner,
            "carrier: the muzzle's joint, \"%s\", isn't under \"%s\". Name a joint above it, or leave this empty.",
            mount->muzzle.joint.name, mount->carrier.name);
    }
    compiled->carry = BORE_CARRIED_BY_JOINT;
    add_carrier(builder, carrier);
    for (int32_t i = 0; i < compiled->holding_count; i++) {
        if (bore_planner_within(&builder->planner, builder->arms[compiled->holding[i]].upper, carrier)) {
            bore_ride_with_arm(builder, compiled->holding[i]);
        } else {
            bore_follow_with_arm(builder, compiled->holding[i]);
        }
    }
}

static void carry_by_arm(bore_aim_builder *builder, bore_arm_joints owner) {
    bore_rig_plan *compiled = builder->rig;
    bool in_hand =
        owner.lower != BORE_NO_JOINT && bore_planner_within(&builder->planner, builder->muzzle_joint, owner.hand);
    compiled->carry = in_hand ? BORE_CARRIED_IN_HAND : BORE_CARRIED_BY_ARM;
    if (!in_hand) {
        compiled->carriers[compiled->carrier_count++] = bore_planner_turn(&builder->planner, owner.upper);
    }
    for (int32_t i = in_hand ? 0 : 1; i < compiled->holding_count; i++) {
        bore_follow_with_arm(builder, compiled->holding[i]);
    }
}

void bore_compile_carry(bore_aim_builder *builder) {
    const bore_rig_plan *compiled = builder->rig;
    int32_t carrier = bore_planner_find(&builder->planner, &builder->def->mount.carrier, "carrier");
    if (builder->def->rig.viewmodel.enabled) {
        carry_by_rig(builder);
    } else if (compiled->holding_count > 0 && bore_planner_within(&builder->planner, builder->muzzle_joint,
                                                                  builder->arms[compiled->holding[0]].upper)) {
        carry_by_arm(builder, builder->arms[compiled->holding[0]]);
    } else {
        carry_by_joint(builder, carrier != BORE_NO_JOINT ? carrier : builder->muzzle_joint);
    }
}
