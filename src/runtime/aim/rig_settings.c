// The tables of a rig and a mount, put together from those of the stages.
#include "runtime/aim/tables.h"

#include "runtime/aim/holding_settings.h"
#include "runtime/aim/stages.h"
#include "runtime/pose/mask.h"
#include "runtime/pose/space.h"

// A stage's rows go into the table that its line in BORE_AIM_STAGES names.
#define RIG_ROWS(stage, rows, state) RIG_ROWS_##rows(stage)
#define RIG_ROWS_RIG(stage) BORE_SHARED_ROWS(bore_rig_def, bore_##stage##_settings),
#define RIG_ROWS_MOUNT(stage)
#define RIG_ROWS_NONE(stage)
#define MOUNT_ROWS(stage, rows, state) MOUNT_ROWS_##rows(stage)
#define MOUNT_ROWS_RIG(stage)
#define MOUNT_ROWS_MOUNT(stage) BORE_SHARED_ROWS(bore_mount_def, bore_##stage##_settings),
#define MOUNT_ROWS_NONE(stage)
#define DECLARE_ROWS(stage, rows, state) extern const bore_table bore_##stage##_settings;
BORE_AIM_STAGES(DECLARE_ROWS)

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
    BORE_AIM_STAGES(RIG_ROWS) //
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
static const bore_row solid_item = BORE_GROUP_ITEM(bore_solid_def, bore_solid_table);
static const bore_row grip_item = BORE_GROUP_ITEM(bore_grip_def, bore_grip_table);

static const bore_row mount_rows[] = {
    BORE_STRING(bore_mount_def, name, "", "What the gun is called."),
    BORE_STRING(bore_mount_def, clip, "",
                "The clip that it was made for and is held in, or " BORE_REST_POSE_NAME ". Empty has one chosen."),
    BORE_GROUP(bore_mount_def, muzzle, muzzle_table, "Where shots leave the weapon."),
    BORE_JOINT(bore_mount_def, carrier, "The joint to move for a weapon outside the arms. Empty is the muzzle's."),
    BORE_LIST(bore_mount_def, grips, grip_count, grip_item, "The arms on the weapon, owner first. Empty is all."),
    BORE_LIST(bore_mount_def, contacts_m, contact_count, contact_item,
              "Points that must clear the body, from the muzzle."),
    BORE_LIST(bore_mount_def, solids, solid_count, solid_item,
              "Boxes round the gun, which must clear the body and walls."),
    BORE_FLOAT(bore_mount_def, overlap_m, "m", 0, 0, 100,
               "How much deeper than clearance.give_m they may go into the body."),
    BORE_AIM_STAGES(MOUNT_ROWS) //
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
