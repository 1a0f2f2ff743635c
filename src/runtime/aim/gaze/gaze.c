// Gaze: its settings.
#include "runtime/aim/gaze/gaze.h"

static const bore_row joint_item = BORE_JOINT_ITEM;

static const bore_row rows[] = {
    BORE_BOOL(bore_gaze_def, enabled, false, "Turn the joints of body.look, and the eyes, to look at a point."),
    BORE_FLOAT(bore_gaze_def, max_yaw_deg, "deg", 65, 0, 90, "Of the head against the chest."),
    BORE_FLOAT(bore_gaze_def, max_pitch_deg, "deg", 60, 0, 90, "Likewise, up and down."),
    BORE_FLOAT(bore_gaze_def, give_up_deg, "deg", 110, 0, 170, "The yaw from the chest past which the gaze fades."),
    BORE_HALF_LIFE(bore_gaze_def, 0.08, "Of the head's spring. The eyes have none, so they lead."),
    BORE_LIST(bore_gaze_def, eyes, eye_count, joint_item, "The eyes' joints, under the head."),
    BORE_FLOAT(bore_gaze_def, eye_max_deg, "deg", 25, 0, 90, "Of an eye against the head."),
    BORE_FLOAT(bore_gaze_def, saccade_deg, "deg", 1.5, 0, 20, "How far the eyes dart about the point."),
    BORE_FLOAT(bore_gaze_def, saccade_s, "s", 0.8, 0.05, 100, "The mean time between darts."),
};
static const bore_table table = BORE_TABLE(bore_gaze_def, rows);
BORE_STAGE_SETTINGS(gaze, bore_rig_def, BORE_GROUP(bore_rig_def, gaze, table, "Look-at for the head and eyes."));

void bore_compile_gaze(bore_aim_builder *builder, bore_gaze_plan *plan) {
    plan->enabled = builder->def->rig.gaze.enabled;
}
