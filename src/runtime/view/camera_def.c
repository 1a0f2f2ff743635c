// The camera's settings, and the defaults of its state and input.
#include "boresight/camera.h"

#include "runtime/pose/space.h"
#include "runtime/view/tables.h"

_Static_assert(sizeof(bore_camera_state) == 2 * sizeof(double) + 35 * sizeof(float) + sizeof(uint32_t),
               "The state must have no padding");

static const bore_row boom_rows[] = {
    BORE_FLOATS(bore_boom_def, offset_m, "m", (0, 0, 0), -1000, 1000,
                "From the eye, for the right shoulder: forward, right, up."),
    BORE_FLOATS(bore_boom_def, aimed_shift_m, "m", (0, 0, 0), -1000, 1000, "Added to that as the sights rise."),
    BORE_FLOAT(bore_boom_def, margin_m, "m", 0.2, 0, 10, "Kept between the camera and an obstacle."),
    BORE_FLOAT(bore_boom_def, out_half_life_s, "s", 0.15, 0, 10, "Of the way back out from an obstacle. 0 is instant."),
    BORE_FLOAT(bore_boom_def, side_half_life_s, "s", 0.08, 0, 10, "Of a change of shoulder. 0 is instant."),
    BORE_FLOAT(bore_boom_def, side_m, "m", 0, 0, 10,
               "How far beside the eye it starts. A wall doesn't shorten that part."),
};
static const bore_table boom_table = BORE_TABLE(bore_boom_def, boom_rows);

static const bore_row rows[] = {
    BORE_GROUP(bore_camera_def, space, bore_space_table, "The world's axes, and its unit."),
    BORE_FLOAT(bore_camera_def, max_pitch_up_deg, "deg", 89, 0, 90, "How far the player can look up."),
    BORE_FLOAT(bore_camera_def, max_pitch_down_deg, "deg", 89, 0, 90, "How far the player can look down."),
    BORE_FLOAT(bore_camera_def, default_distance_m, "m", 100, 0.01, 100000, "To the target, where none was traced."),
    BORE_FLOAT(bore_camera_def, kick_half_life_s, "s", 0.04, 0, 10, "Of the view's spring. 0 is instant."),
    BORE_BOOL(bore_camera_def, absorb_pull_down, false, "Take what the player pulled down off the return."),
    BORE_FLOAT(bore_camera_def, lean_m, "m", 0.25, 0, 10, "How far a full lean moves the eye sideways."),
    BORE_FLOAT(bore_camera_def, lean_deg, "deg", 12, 0, 90, "How far it rolls the view."),
    BORE_GROUP(bore_camera_def, boom, boom_table, "Carries a third-person camera round the eye."),
    BORE_FLOAT(bore_camera_def, focus_half_life_s, "s", 0.06, 0, 10, "Of the gun, as it follows the trace's distance."),
    BORE_FLOAT(bore_camera_def, flinch_s, "s", 0.06, 0.001, 10, "From a hit to the height of its flinch."),
    BORE_FLOAT(bore_camera_def, free_yaw_deg, "deg", 0, 0, 90,
               "How far the look goes sideways before the view follows."),
    BORE_FLOAT(bore_camera_def, free_pitch_deg, "deg", 0, 0, 90, "Likewise, up and down."),
};
const bore_table bore_camera_table = BORE_TABLE(bore_camera_def, rows);

bore_camera_def bore_default_camera_def(void) {
    bore_camera_def def;
    bore_table_defaults(&bore_camera_table, &def);
    return def;
}

bore_camera_state bore_default_camera_state(void) {
    return (bore_camera_state){0};
}

bore_camera_input bore_default_camera_input(void) {
    return (bore_camera_input){.sensitivity_deg = 1,
                               .zoom_sensitivity = 1,
                               .spray_age_s = -1,
                               .kick_weight = 1,
                               .free_aim = 1,
                               .shoulder = 1,
                               .boom_scale = 1,
                               .boom_distance_m = -1};
}

bool bore_camera_check(const bore_camera_def *def, bore_error *error) {
    return bore_table_check(&bore_camera_table, def, "", error) && bore_space_check(&def->space, error);
}
