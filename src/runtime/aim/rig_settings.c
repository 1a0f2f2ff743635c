// The tables of a rig and a mount, put together from those of the stages.
#include "runtime/aim/solver.h"

#include "runtime/aim/holding_settings.h"
#include "runtime/pose/mask.h"
#include "runtime/pose/space.h"

static const bore_row eye_rows[] = {
    BORE_JOINT(bore_eye_def, joint, "The joint that carries the eye. Empty for a fixed position in model space."),
    BORE_POINT(bore_eye_def, position, (0, 0, 0), "The eye, in that joint's coordinates."),
};
static const bore_table eye_table = BORE_TABLE(bore_eye_def, eye_rows);

static const bore_row bone_rows[] = {
    BORE_JOINT(bore_bone_def, joint, "The joint at the bone's far end."),
    BORE_POINT(bore_bone_def, translation, (0, 0, 0), "Of that joint at rest, in its parent's coordinates."),
    BORE_POINT(bore_bone_def, offset, (0, 0, 0), "From the parent to the joint, in model space."),
    BORE_GROUP(bore_bone_def, bounds, bore_bounds_table, "The skin that follows the joint. Zero is unknown."),
};
static const bore_table bone_table = BORE_TABLE(bore_bone_def, bone_rows);
static const bore_row bone_item = BORE_GROUP_ITEM(bore_bone_def, bone_table);

static const bore_row arm_item = BORE_GROUP_ITEM(bore_arm_def, bore_arm_table);

static const bore_row rig_rows[] = {
    BORE_GROUP(bore_rig_def, space, bore_space_table, "Which way the character faces, and its unit."),
    BORE_GROUP(bore_rig_def, viewmodel, bore_viewmodel_table, "First-person arms that turn about the eye."),
    BORE_GROUP(bore_rig_def, eye, eye_table, "Where the character looks from."),
    BORE_GROUP(bore_rig_def, tracking, bore_tracking_table, "Where the weapon may point, and how fast it turns."),
    BORE_GROUP(bore_rig_def, body, bore_body_table, "How the torso and head turn toward the target."),
    BORE_SHARED_ROWS(bore_rig_def, bore_straighten_table),
    BORE_GROUP(bore_rig_def, clearance, bore_clearance_table, "How the weapon keeps out of the body."),
    BORE_SHARED_ROWS(bore_rig_def, bore_lock_table),
    BORE_GROUP(bore_rig_def, reach, bore_reach_table, "How the weapon moves toward an arm that can't follow."),
    BORE_LIST(bore_rig_def, arms, arm_count, arm_item, "The character's arms."),
    BORE_GROUP(bore_rig_def, mask, bore_mask_table, "How a weapon's clip is layered over locomotion."),
    BORE_LIST(bore_rig_def, made_for, made_for_count, bone_item,
              "Bones as set-up found them, to tell this character from others with the same joint names."),
};
const bore_table bore_rig_table = BORE_TABLE(bore_rig_def, rig_rows);

static const bore_row muzzle_rows[] = {
    BORE_JOINT(bore_muzzle_def, joint, "The joint that the weapon is fixed to."),
    BORE_POINT(bore_muzzle_def, position, (0, 0, 0), "The tip of the barrel, in that joint's coordinates."),
    BORE_POINT(bore_muzzle_def, forward, (0, 0, 1), "Along the barrel, in that joint's coordinates."),
    BORE_POINT(bore_muzzle_def, up, (0, 1, 0), "Toward the top of the weapon, in that joint's coordinates."),
};
static const bore_table muzzle_table = BORE_TABLE(bore_muzzle_def, muzzle_rows);

static const bore_row contact_item = BORE_FLOATS_ITEM(3, "m", -1000, 1000);
static const bore_row grip_item = BORE_GROUP_ITEM(bore_grip_def, bore_grip_table);

static const bore_row mount_rows[] = {
    BORE_STRING(bore_mount_def, name, "", "What the gun is called."),
    BORE_GROUP(bore_mount_def, muzzle, muzzle_table, "Where shots leave the weapon."),
    BORE_JOINT(bore_mount_def, carrier, "The joint to move for a weapon outside the arms. Empty is the muzzle's."),
    BORE_GROUP(bore_mount_def, sights, bore_sights_table, "Where the sights are, and how they come to the eye."),
    BORE_LIST(bore_mount_def, grips, grip_count, grip_item, "The arms on the weapon, owner first. Empty is all."),
    BORE_LIST(bore_mount_def, contacts_m, contact_count, contact_item,
              "Points that must clear the body, from the muzzle."),
    BORE_GROUP(bore_mount_def, pose_override, bore_override_table, "Another place for the muzzle, before aiming."),
    BORE_GROUP(bore_mount_def, pivot, bore_pivot_table, "The rotation that puts the bore through the target."),
    BORE_GROUP(bore_mount_def, distance, bore_distance_table, "How the weapon retreats from a near target or wall."),
    BORE_SHARED_ROWS(bore_mount_def, bore_holding_table),
};
const bore_table bore_mount_table = BORE_TABLE(bore_mount_def, mount_rows);

bore_rig_def bore_default_rig_def(void) {
    bore_rig_def def;
    bore_table_defaults(&bore_rig_table, &def);
    return def;
}

bore_mount_def bore_default_mount_def(void) {
    bore_mount_def def;
    bore_table_defaults(&bore_mount_table, &def);
    return def;
}
