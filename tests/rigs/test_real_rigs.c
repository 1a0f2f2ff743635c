// Other people's characters, unedited, through automatic set-up and the batch call.
#include "stage.h"

static const subject SUBJECTS[] = {
    {"rogue/Rogue.glb", "2H_Ranged_Shooting"}, {"rogue/Rogue.glb", "1H_Ranged_Shooting"},
    {LIBRARY_FILE, "Pistol_Aim_Neutral"},      {LIBRARY_FILE, "Pistol_Shoot"},
    {"fps-arms/fps_arms.glb", "Idle"},         {"fps-akm/FpsRig.glb", "Shoot"},
    {"unreal-male/human-male.glb", NULL},      {"godette/Godette_vrm_v4.vrm", NULL},
    {"robot/player.glb", "shooting_standing"}, {"khronos/RiggedFigure/RiggedFigure.glb", NULL},
};

static void sweep(stage *crowd, double distance_m) {
    stage_place_targets(crowd, distance_m, 0);
    stage_update(crowd);
    for (int i = 0; i < TARGETS; i++) {
        assert_int_equal(crowd->results[i].flags & (BORE_AIM_LIMITS | BORE_AIM_ON_TARGET), BORE_AIM_ON_TARGET);
        assert_at_most(judge_aim_error_deg(crowd->skeleton, crowd->jobs[i].pose, &crowd->def.mount.muzzle,
                                           crowd->inputs[i].target),
                       AIM_TOLERANCE_DEG);
        stage_check_hands(crowd, i);
    }
}

static void aims_exactly(void **state) {
    stage *crowd = stage_open(*state);
    for (int moment = 0; moment < (crowd->clip ? 8 : 1); moment++) {
        stage_animate(crowd, crowd->clip ? bore_clip_duration_s(crowd->clip) * moment / 7 : 0);
        sweep(crowd, 4);
        sweep(crowd, 50);
    }
    stage_close(crowd);
}

int main(void) {
    return stage_exit_code(RUN_ON(aims_exactly, SUBJECTS));
}
