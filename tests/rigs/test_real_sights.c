// Aiming down the sights on whole characters and viewmodels, with nothing but automatic set-up.
#include "stage.h"

static const subject SUBJECTS[] = {
    {NULL, "#0"},
    {LIBRARY_FILE, "Pistol_Aim_Neutral"},
    {"fps-akm/FpsRig.glb", "Idle"},
    {"fps-arms/fps_arms.glb", "Idle"},
};

static const double SIGHTS_TOLERANCE_M = 1e-5;

static void update_sighted(stage *crowd, float weight) {
    for (int i = 0; i < TARGETS; i++) {
        crowd->inputs[i].sights = weight;
    }
    stage_update(crowd);
}

// How far the worse sight is from the line from eye to target, having checked that they come in the right order.
static double off_line_m(const stage *crowd, int copy) {
    const bore_transform *pose = crowd->jobs[copy].pose;
    bore_offset front_m = crowd->def.mount.sights.front_m, base_m = crowd->def.mount.sights.rear_m;
    bore_offset rear_m = {front_m.forward + base_m.forward, front_m.right + base_m.right, front_m.up + base_m.up};
    point eye = stage_eye(crowd, pose), target = point_of(crowd->inputs[copy].target);
    point front = stage_on_weapon(crowd, pose, front_m), rear = stage_on_weapon(crowd, pose, rear_m);
    assert_true(point_distance(front, target) < point_distance(rear, target));
    assert_true(point_distance(rear, target) < point_distance(eye, target));
    return fmax(point_off_line(front, eye, target), point_off_line(rear, eye, target)) /
           crowd->def.rig.space.units_per_metre;
}

static void both_sights_lie_on_the_line_from_eye_to_target(void **state) {
    stage *crowd = stage_open(*state);
    double worst_m = 0;
    int limited = 0;
    for (int moment = 0; moment < 8; moment++) {
        stage_animate(crowd, bore_clip_duration_s(crowd->clip) * moment / 7);
        stage_place_targets(crowd, moment % 2 ? 4 : 50, 0);
        update_sighted(crowd, 1);
        for (int i = 0; i < TARGETS; i++) {
            worst_m = fmax(worst_m, off_line_m(crowd, i));
            limited += (crowd->results[i].flags & BORE_AIM_LIMITS) != 0;
        }
    }
    print_message("Sights are at most %.4f mm off the line; %d poses report a limit.\n", worst_m * 1000, limited);
    assert_at_most(worst_m, SIGHTS_TOLERANCE_M);
    assert_int_equal(limited, 0);
    stage_close(crowd);
}

static void hands_stay_on_the_weapon_through_the_blend_in_and_out(void **state) {
    const int steps = 15;
    static bore_aim_state states[TARGETS];
    stage *crowd = stage_open(*state);
    stage_place_targets(crowd, 10, 0);
    for (int i = 0; i < TARGETS; i++) {
        states[i] = bore_default_aim_state();
        crowd->jobs[i].state = &states[i];
    }
    double worst_m = 0;
    for (int step = -steps; step <= steps; step++) {
        update_sighted(crowd, 1 - fabsf((float)step / (float)steps));
        for (int i = 0; i < TARGETS; i++) {
            worst_m = fmax(worst_m, stage_check_hands(crowd, i));
        }
    }
    print_message("Hands slip at most %.4f mm.\n", worst_m * 1000);
    stage_close(crowd);
}

static const subject VIEWMODELS[] = {{"fps-akm/FpsRig.glb", "Idle"}, {"fps-arms/fps_arms.glb", "Idle"}};

static void shoulders_stay_out_of_a_wide_view(void **state) {
    stage *crowd = stage_open(*state);
    stage_place_targets(crowd, 50, 0);
    for (int weight = 0; weight <= 1; weight++) {
        update_sighted(crowd, (float)weight);
        for (int i = 0; i < TARGETS; i++) {
            point eye = stage_eye(crowd, crowd->jobs[i].pose);
            point view = point_sub(point_of(crowd->inputs[i].target), eye);
            for (int32_t arm = 0; arm < crowd->def.rig.arm_count; arm++) {
                affine shoulder =
                    judge_named(crowd->skeleton, crowd->jobs[i].pose, crowd->def.rig.arms[arm].upper.name);
                assert_true(point_angle_deg(view, point_sub(shoulder.origin, eye)) > 50);
            }
        }
    }
    stage_close(crowd);
}

int main(void) {
    return stage_exit_code(RUN_ON(both_sights_lie_on_the_line_from_eye_to_target, SUBJECTS) +
                           RUN_ON(hands_stay_on_the_weapon_through_the_blend_in_and_out, SUBJECTS) +
                           RUN_ON(shoulders_stay_out_of_a_wide_view, VIEWMODELS));
}
