// A real recoil clip under aim lock: its muzzle climb survives, where plain aiming would cancel it.
#include "stage.h"

static const subject SHOOTER[] = {{LIBRARY_FILE, "Pistol_Shoot"}};

static point bore_of(const stage *crowd, const bore_transform *pose) {
    return judge_muzzle(crowd->skeleton, pose, &crowd->def.mount.muzzle).x;
}

// Aims at the clip's first frame, then locks.
static stage *lock_on(const subject *who, bore_lock_mode mode) {
    static bore_aim_state states[TARGETS];
    stage *crowd = stage_open(who);
    assert_int_equal(crowd->def.rig.lock, BORE_LOCK_FOLLOW);
    crowd->def.rig.lock = mode;
    stage_animate(crowd, 0);
    stage_place_targets(crowd, 50, 0);
    for (int i = 0; i < TARGETS; i++) {
        states[i] = bore_default_aim_state();
        crowd->jobs[i].state = &states[i];
    }
    stage_update(crowd);
    for (int i = 0; i < TARGETS; i++) {
        crowd->inputs[i].lock = 1;
    }
    return crowd;
}

// In every frame, each bore must be as far from its target as the clip's own is from where it started.
static void play_shot(const subject *who, bore_lock_mode mode, double target_deg_per_s) {
    const double tolerance_deg = 0.25; // The recoil also shifts the muzzle: by up to 0.2 m, as seen from 50 m.
    stage *crowd = lock_on(who, mode);
    point start = bore_of(crowd, crowd->animated);
    double clip_peak_deg = 0, worst_deg = 0;
    for (int frame = 1; frame <= bore_clip_duration_s(crowd->clip) * 60; frame++) {
        stage_animate(crowd, 0);
        stage_place_targets(crowd, 50, target_deg_per_s * frame / 60);
        stage_animate(crowd, frame / 60.0);
        stage_update(crowd);
        double clip_deg = point_angle_deg(start, bore_of(crowd, crowd->animated));
        clip_peak_deg = fmax(clip_peak_deg, clip_deg);
        for (int i = 0; i < TARGETS; i++) {
            const bore_transform *pose = crowd->jobs[i].pose;
            double off_deg =
                judge_aim_error_deg(crowd->skeleton, pose, &crowd->def.mount.muzzle, crowd->inputs[i].target);
            worst_deg = fmax(worst_deg, fabs(off_deg - clip_deg));
            stage_check_hands(crowd, i);
        }
    }
    print_message("The clip climbs %.2f degrees, kept within %.3f.\n", clip_peak_deg, worst_deg);
    assert_near(clip_peak_deg, 16, 1);
    assert_at_most(worst_deg, tolerance_deg);
    stage_close(crowd);
}

static void holding_keeps_the_climb(void **state) {
    play_shot(*state, BORE_LOCK_HOLD, 0);
}

static void following_keeps_the_climb(void **state) {
    play_shot(*state, BORE_LOCK_FOLLOW, 0);
}

static void following_keeps_the_climb_over_a_moving_target(void **state) {
    play_shot(*state, BORE_LOCK_FOLLOW, 12); // The outermost targets stay within the tracking limits.
}

int main(void) {
    return stage_exit_code(RUN_ON(holding_keeps_the_climb, SHOOTER) + RUN_ON(following_keeps_the_climb, SHOOTER) +
                           RUN_ON(following_keeps_the_climb_over_a_moving_target, SHOOTER));
}
