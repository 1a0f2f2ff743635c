// The table of a mask's settings.
#include "runtime/pose/mask.h"

#include "boresight/rig.h"

static const bore_row joint_rows[] = {
    BORE_JOINT(bore_mask_joint, joint, "A joint, with all under it down to the next that is listed."),
    BORE_FLOAT(bore_mask_joint, weight, "", 1, 0, 1, "How much of the weapon's clip they take."),
};
static const bore_table joint_table = BORE_TABLE(bore_mask_joint, joint_rows);
static const bore_row joint_item = BORE_GROUP_ITEM(bore_mask_joint, joint_table);

static const bore_row mask_rows[] = {
    BORE_BOOL(bore_mask_def, model_space, true, "Blends in model space, so that swinging hips don't swing the gun."),
    BORE_FLOAT(bore_mask_def, keep_tilt, "", 0, 0, 1,
               "In model space, how much of the locomotion's lean, flinch or lying down the listed joints keep."),
    BORE_LIST(bore_mask_def, joints, joint_count, joint_item, "The joints that play the weapon's clip. Empty is all."),
};
const bore_table bore_mask_table = BORE_TABLE(bore_mask_def, mask_rows);
