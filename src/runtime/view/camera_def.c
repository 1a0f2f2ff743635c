// The camera's settings, and the defaults of its state and input.
#include "boresight/camera.h"

#include "runtime/pose/space.h"
#include "runtime/view/tables.h"

_Static_assert(sizeof(bore_camera_state) == 2 * sizeof(double) + 12 * sizeof(float) + sizeof(uint64_t),
               "The state must have no padding");

static const bore_row rows[] = {
    BORE_GROUP(bore_camera_def, space, bore_space_table, "The world's axes, and its unit."),
    BORE_FLOAT(bore_camera_def, max_pitch_up_deg, "deg", 89, 0, 90, "How far the player can look up."),
    BORE_FLOAT(bore_camera_def, max_pitch_down_deg, "deg", 89, 0, 90, "How far the player can look down."),
    BORE_FLOAT(bore_camera_def, default_distance_m, "m", 100, 0.01, 100000, "To the target, where none was traced."),
    BORE_FLOAT(bore_camera_def, kick_half_life_s, "s", 0.04, 0, 10, "Of the view's spring. 0 is instant."),
    BORE_BOOL(bore_camera_def, absorb_pull_down, false, "Take what the player pulled down off the return."),
    BORE_FLOAT(bore_camera_def, lean_m, "m", 0.25, 0, 10, "How far a full lean moves the eye sideways."),
    BORE_FLOAT(bore_camera_def, lean_deg, "deg", 12, 0, 90, "How far it rolls the view."),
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
    return (bore_camera_input){.sensitivity_deg = 1, .zoom_sensitivity = 1, .spray_age_s = -1, .kick_weight = 1};
}

bool bore_camera_check(const bore_camera_def *def, bore_error *error) {
    return bore_table_check(&bore_camera_table, def, "", error) && bore_space_check(&def->space, error);
}
