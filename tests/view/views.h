// What the tests of the view share: the four spaces, and lenses and frames worked out in doubles.
#ifndef TEST_VIEW_VIEWS_H
#define TEST_VIEW_VIEWS_H

#include "boresight/camera.h"
#include "boresight/zoom.h"
#include "support/judge.h"
#include "support/random.h"
#include "support/test.h"

enum {
    SPACE_COUNT = 4
};

static inline bore_space space_number(int index) {
    const bore_space spaces[SPACE_COUNT] = {bore_space_gltf(), bore_space_godot(), bore_space_unity(),
                                            bore_space_unreal()};
    return spaces[index % SPACE_COUNT];
}

static inline float roll_float(dice *source, double low, double high) {
    return (float)dice_between(source, low, high);
}

static inline double half_tan(double fov_deg) {
    return tan(fov_deg * DEGREE / 2);
}

static inline bore_ads_state aimed_at(double alpha, float fov_deg) {
    return (bore_ads_state){.alpha = alpha, .fov_deg = fov_deg, .sensitivity = 1};
}

static inline bore_zoom_result zoom_from(float base_fov_deg, bore_ads_state ads) {
    bore_zoom_input input = bore_default_zoom_input();
    input.base_fov_deg = base_fov_deg;
    return bore_zoom(&ads, &input);
}

static inline double angle_between_deg(bore_vec3 a, bore_vec3 b) {
    return point_angle_deg(point_of(a), point_of(b));
}

/// How far a direction is from that yaw and pitch.
static inline double off_heading_deg(const bore_space *space, bore_vec3 direction, double yaw_deg, double pitch_deg) {
    return point_angle_deg(point_of(direction), point_toward(space, (point){0}, yaw_deg, pitch_deg, 1));
}

/// A camera with everything that an update takes.
typedef struct player {
    bore_camera_def def;
    bore_camera_state state;
    bore_camera_input input;
} player;

static inline player player_in(int space_index) {
    player new_player = {bore_default_camera_def(), bore_default_camera_state(), bore_default_camera_input()};
    new_player.def.space = space_number(space_index);
    return new_player;
}

/// One update with that look movement.
static inline bore_camera_result play(player *who, float look_right, float look_up, double dt_s) {
    who->input.look_right = look_right;
    who->input.look_up = look_up;
    return bore_camera_update(&who->def, &who->state, &who->input, dt_s);
}

static inline void assert_no_kick(bore_camera_result camera) {
    assert_true(camera.kick_deg.yaw == 0 && camera.kick_deg.pitch == 0 && camera.kick_deg.roll == 0);
    assert_memory_equal(&camera.view, &camera.aim, sizeof camera.view);
}

#endif
