// Arms: the settings of a grip, and which of the rig's arms are on the weapon.
#include "runtime/aim/rig_plan.h"

#include "base/error.h"

static const bore_row support_rows[] = {
    BORE_FLOAT(bore_support_def, weight, "", 0, 0, 1, "How far to take the hand there. 0 is off."),
    BORE_OFFSET(bore_support_def, position_m, (0, 0, 0), "Of the hand's joint, from the muzzle."),
    BORE_ROTATION(bore_support_def, rotation, "Of the hand's joint, in axes with X along the bore and Z up."),
};
static const bore_table support_table = BORE_TABLE(bore_support_def, support_rows);

static const bore_row grip_rows[] = {
    BORE_STRING(bore_grip_def, arm, "", "The name of one of the rig's arms."),
    BORE_BOOL(bore_grip_def, lets_go, false, "A hand that the clip takes off the weapon follows the body instead."),
    BORE_OFFSET(bore_grip_def, position_m, (0, 0, 0), "Where the animation holds the weapon, from the muzzle."),
    BORE_FLOAT(bore_grip_def, hold_radius_m, "m", 0.1, 0, 100, "This near that place, the hand is holding on."),
    BORE_FLOAT(bore_grip_def, free_radius_m, "m", 0.3, 0, 100, "This far from it, the hand has let go."),
    BORE_GROUP(bore_grip_def, support, support_table, "Another place on the weapon for this hand."),
    BORE_FLOAT(bore_grip_def, slide_m, "m", 0, 0, 100,
               "How far back along the bore the hand may slide to stay in reach."),
    BORE_OFFSET(bore_grip_def, elbow_m, (0, 0, 0),
                "Which way the elbow points under the pose override. Zero is as animated."),
};
const bore_table bore_grip_table = BORE_TABLE(bore_grip_def, grip_rows);

static bore_key arm_prefix(int32_t index) {
    return bore_key_of("arms[%d].", index);
}

static void find_arms(bore_aim_builder *builder) {
    const bore_rig_def *rig = &builder->def->rig;
    bore_planner *planner = &builder->planner;
    for (int32_t i = 0; i < rig->arm_count; i++) {
        builder->arms[i] = bore_find_limb(planner, &rig->arms[i], arm_prefix(i).text);
        for (int32_t other = 0; other < i; other++) {
            int32_t upper = builder->arms[i].upper;
            int32_t other_upper = builder->arms[other].upper;
            if (bore_planner_within(planner, upper, other_upper) || bore_planner_within(planner, other_upper, upper)) {
                BORE_PLANNER_FAIL(planner, "arms[%d] and arms[%d] share joints. Each arm needs a branch of its own.",
                                  other, i);
            }
            if (rig->arms[i].name[0] != '\0' && bore_same_folded(rig->arms[i].name, rig->arms[other].name)) {
                BORE_PLANNER_FAIL(planner, "arms[%d] and arms[%d] are both named \"%s\". Rename one.", other, i,
                                  rig->arms[i].name);
            }
        }
    }
}

static int32_t arm_named(bore_aim_builder *builder, int32_t grip) {
    const bore_rig_def *rig = &builder->def->rig;
    const char *name = builder->def->mount.grips[grip].arm;
    char names[BORE_MAX_ARMS * (BORE_NAME_SIZE + 4)];
    bore_text list = bore_text_in(names, sizeof names);
    for (int32_t i = 0; i < rig->arm_count; i++) {
        if (bore_same_folded(rig->arms[i].name, name)) {
            return i;
        }
        bore_text_add(&list, "%s\"%s\"", i > 0 ? ", " : "", rig->arms[i].name);
    }
    BORE_PLANNER_FAIL(&builder->planner, "grips[%d].arm: the rig has no arm named \"%s\". Its arms are: %s.", grip,
                      name, rig->arm_count > 0 ? names : "none");
    return -1;
}

const bore_grip_def *bore_grip_of(bore_aim_builder *builder, int32_t index) {
    const bore_mount_def *mount = &builder->def->mount;
    for (int32_t i = 0; i < mount->grip_count; i++) {
        if (arm_named(builder, i) == index) {
            return &mount->grips[i];
        }
    }
    return NULL;
}

static void add_holding(bore_rig_plan *compiled, int32_t arm) {
    for (int32_t i = 0; i < compiled->holding_count; i++) {
        if (compiled->holding[i] == arm) {
            return;
        }
    }
    if (arm >= 0) {
        compiled->holding[compiled->holding_count++] = arm;
    }
}

/// The arm that the muzzle hangs from is on the weapon, and first, whatever the grips say.
void bore_compile_arms(bore_aim_builder *builder) {
    const bore_aim_def *def = builder->def;
    find_arms(builder);
    for (int32_t i = 0; i < def->rig.arm_count; i++) {
        if (bore_planner_within(&builder->planner, builder->muzzle_joint, builder->arms[i].upper)) {
            add_holding(builder->rig, i);
        }
    }
    for (int32_t i = 0; i < def->mount.grip_count; i++) {
        add_holding(builder->rig, arm_named(builder, i));
    }
    for (int32_t i = 0; def->mount.grip_count == 0 && i < def->rig.arm_count; i++) {
        add_holding(builder->rig, i);
    }
}

static void compile_grip(bore_aim_builder *builder, int32_t index, bore_arm_plan *arm) {
    const bore_grip_def *grip = &builder->def->mount.grips[index];
    const bore_axes *axes = &builder->rig->axes;
    if ((grip->lets_go || grip->support.weight > 0) && grip->free_radius_m <= grip->hold_radius_m) {
        BORE_PLANNER_FAIL(&builder->planner, "grips[%d].free_radius_m is %g. It must be more than hold_radius_m, %g.",
                          index, (double)grip->free_radius_m, (double)grip->hold_radius_m);
    }
    if (quat_dot(grip->support.rotation, grip->support.rotation) < TINY_SQUARED && grip->support.weight > 0) {
        BORE_PLANNER_FAIL(&builder->planner, "grips[%d].support.rotation is all zeros. No rotation is [0, 0, 0, 1].",
                          index);
    }
    arm->support = grip->support.weight;
    arm->support_position = bore_muzzle_offset(axes, grip->support.position_m);
    arm->support_rotation = quat_normalize(grip->support.rotation);
    arm->elbow = bore_muzzle_offset(axes, grip->elbow_m);
    arm->lets_go = grip->lets_go;
    arm->grip = bore_muzzle_offset(axes, grip->position_m);
    arm->hold_radius = grip->hold_radius_m * axes->units_per_metre;
    arm->free_radius = grip->free_radius_m * axes->units_per_metre;
}

static void compile_arm(bore_aim_builder *builder, int32_t index, bore_arm_plan *arm) {
    const bore_arm_def *def = &builder->def->rig.arms[index];
    const bore_rig_plan *compiled = builder->rig;
    arm->index = index;
    arm->weight = def->weight;
    bore_compile_limb(&builder->planner, &compiled->axes, def, builder->arms[index], arm_prefix(index).text,
                      &arm->limb);
    // A stiff arm can't bring the weapon to the other hands, so the easing that reach would give falls to their elbows.
    const bore_reach_def *reach = &builder->def->rig.reach;
    if (compiled->carry == BORE_CARRIED_BY_ARM && reach->enabled && arm->limb.full_reach == BORE_REACH_STOP) {
        arm->limb.full_reach = BORE_REACH_SOFTEN;
        arm->limb.soften_from = reach->ease_from;
    }
    for (int32_t i = 0; i < builder->def->mount.grip_count; i++) {
        if (arm_named(builder, i) == index) {
            compile_grip(builder, i, arm);
        }
    }
}

void bore_follow_with_arm(bore_aim_builder *builder, int32_t index) {
    compile_arm(builder, index, &builder->rig->arms[builder->rig->arm_count++]);
}

void bore_ride_with_arm(bore_aim_builder *builder, int32_t index) {
    const bore_mount_def *mount = &builder->def->mount;
    bool holds_muzzle = bore_planner_within(&builder->planner, builder->muzzle_joint, builder->arms[index].upper);
    for (int32_t i = 0; i < mount->grip_count && !holds_muzzle; i++) {
        if (arm_named(builder, i) == index && mount->grips[i].support.weight > 0) {
            compile_arm(builder, index, &builder->rig->riders[builder->rig->rider_count++]);
            return;
        }
    }
}
