// Gaze: its settings.
#include "runtime/aim/gaze/gaze.h"

#include "base/error.h"

static const bore_row joint_item = BORE_JOINT_ITEM;

static const bore_row rows[] = {
    BORE_BOOL(bore_gaze_def, enabled, false, "Turn the joints of body.look, and the eyes, to look at a point."),
    BORE_FLOAT(bore_gaze_def, max_yaw_deg, "deg", 65, 0, 90, "Of the head against the chest."),
    BORE_FLOAT(bore_gaze_def, max_pitch_deg, "deg", 60, 0, 90, "Likewise, up and down."),
    BORE_FLOAT(bore_gaze_def, give_up_deg, "deg", 110, 0, 170, "The angle from the chest past which the gaze fades."),
    BORE_HALF_LIFE(bore_gaze_def, 0.08, "Of the head's spring. The eyes have none, so they lead."),
    BORE_LIST(bore_gaze_def, eyes, eye_count, joint_item, "The eyes' joints, under the head."),
    BORE_FLOAT(bore_gaze_def, eye_max_deg, "deg", 25, 0, 90, "Of an eye against the head."),
    BORE_FLOAT(bore_gaze_def, saccade_deg, "deg", 1.5, 0, 20, "How far the eyes dart about the point."),
    BORE_FLOAT(bore_gaze_def, saccade_s, "s", 0.8, 0.05, 100, "The mean time between darts."),
};
static const bore_table table = BORE_TABLE(bore_gaze_def, rows);
BORE_STAGE_SETTINGS(gaze, bore_rig_def, BORE_GROUP(bore_rig_def, gaze, table, "Look-at for the head and eyes."));

void bore_compile_gaze(bore_aim_builder *builder, bore_gaze_plan *plan) {
    const bore_rig_def *rig = &builder->def->rig;
    bore_planner *planner = &builder->planner;
    plan->enabled = rig->gaze.enabled && rig->body.look_count > 0 && builder->rig->carry != BORE_CARRIED_BY_RIG;
    if (!plan->enabled) {
        return;
    }
    bore_compile_look(planner, &builder->rig->axes, rig, &plan->look);
    for (int32_t i = 0; i < plan->look.eye_count && !planner->failed; i++) {
        int32_t eye = planner->joints[plan->look.eyes[i].slot];
        if (bore_planner_within(planner, builder->muzzle_joint, eye)) {
            BORE_PLANNER_FAIL(planner, "gaze.eyes[%d]: \"%s\" carries the muzzle, so it can't look about. Remove it.",
                              i, rig->gaze.eyes[i].name);
        }
        bool at_centre = builder->eye_joint == eye && !vec3_differs(rig->eye.position, vec3_zero());
        plan->eyes_move_sight_line |= bore_planner_within(planner, builder->eye_joint, eye) && !at_centre;
    }
}
