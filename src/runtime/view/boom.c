// The third-person boom. It hangs from the leaning eye and follows the look alone, so recoil turns the camera in place.
// An obstacle slides the camera along the boom, which keeps it on the line that the game has traced.
#include "runtime/view/boom.h"

#include "runtime/view/lean.h"
#include "runtime/view/turning.h"

/// Of the boom's length, or of the way between the shoulders: a fraction of a millimetre.
static const float snap_share = 1e-4F;

/// At full length, along the look.
static bore_offset boom_offset_m(const bore_boom_def *boom, const bore_camera_state *state,
                                 const bore_camera_input *input) {
    const float largest_scale = 100;
    float scale = lane_clamp(input->boom_scale, 0, largest_scale);
    float aimed = lane_smoothstep(input->ads_alpha, 0, 1);
    return (bore_offset){(boom->offset_m.forward + aimed * boom->aimed_shift_m.forward) * scale,
                         (boom->offset_m.right + aimed * boom->aimed_shift_m.right) * scale * state->shoulder.value,
                         (boom->offset_m.up + aimed * boom->aimed_shift_m.up) * scale};
}

static float length_of(bore_offset offset) {
    return vec3_length((vec3){offset.forward, offset.right, offset.up});
}

void bore_follow_boom(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input, double dt_s,
                      bool settles) {
    const bore_boom_def *boom = &def->boom;
    state->shoulder = eased_within(eased_toward(state->shoulder, lane_clamp(input->shoulder, -1, 1),
                                                settles ? 0 : boom->side_half_life_s, dt_s, snap_share),
                                   -1, 1);
    float length_m = length_of(boom_offset_m(boom, state, input));
    float room_m = lane_at_least(input->boom_distance_m - boom->margin_m, 0);
    float blocked = input->boom_distance_m >= 0 && room_m < length_m ? 1 - room_m / length_m : 0;
    state->pulled_in = eased_within(
        eased_toward(state->pulled_in, blocked, settles ? 0 : boom->out_half_life_s, dt_s, snap_share), blocked, 1);
}

static vec3 in_space(const bore_camera_def *def, const bore_camera_state *state, bore_angles look_deg,
                     bore_offset offset_m) {
    bore_frame frame = bore_look_frame(def, state, vec3_zero(), look_deg);
    return vec3_scale(bore_frame_to_model(&def->space, frame, offset_m), def->space.units_per_metre);
}

bore_vec3 bore_leaning_eye(const bore_camera_def *def, const bore_camera_state *state, float yaw_deg) {
    return state->lean.value == 0 ? vec3_zero()
                                  : in_space(def, state, (bore_angles){yaw_deg, 0, 0}, lean_offset_m(def, state));
}

camera_place bore_place_camera(const bore_camera_def *def, const bore_camera_state *state,
                               const bore_camera_input *input) {
    const float shortest_m = 1e-6F;
    bore_angles look_deg = look_of(state);
    bore_angles centre_deg = {look_deg.yaw - state->free_yaw_deg, look_deg.pitch - state->free_pitch_deg, 0};
    bore_vec3 eye = bore_leaning_eye(def, state, centre_deg.yaw);
    camera_place place = {.start = eye};
    vec3 boom = vec3_zero();
    bore_offset offset_m = boom_offset_m(&def->boom, state, input);
    if (length_of(offset_m) > shortest_m) {
        boom = in_space(def, state, centre_deg, offset_m);
        place.boom_direction = vec3_normalize(boom);
        place.boom_reach_m = length_of(offset_m) + def->boom.margin_m;
        boom = vec3_scale(boom, 1 - state->pulled_in.value);
    }
    if (def->boom.side_m > 0) {
        float side_m = def->boom.side_m * lane_saturate(input->boom_scale) * state->shoulder.value;
        vec3 side = in_space(def, state, centre_deg, (bore_offset){.right = side_m});
        place.start = vec3_add(eye, side);
        boom = vec3_add(boom, side);
    }
    place.camera = vec3_add(eye, boom);

    vec3 to_character_m = vec3_scale(vec3_sub(input->to_character, boom), 1 / def->space.units_per_metre);
    if (largest_part(to_character_m) > 0) {
        vec3 look = bore_look_frame(def, state, vec3_zero(), look_deg).forward;
        place.character_m = lane_at_least(vec3_dot(to_character_m, look), 0);
        place.aside_m = vec3_length(vec3_reject(to_character_m, look));
    }
    return place;
}
