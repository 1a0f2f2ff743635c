// The third-person boom. It hangs from the leaning eye and follows the look alone, so recoil turns the camera in place.
// An obstacle slides the camera along the boom, which keeps it on the line that the game has traced.
#include "runtime/view/boom.h"

#include "runtime/pose/four_angles.h"
#include "runtime/view/lean.h"
#include "runtime/view/turning.h"

/// Of the boom's length, or of the way between the shoulders: a fraction of a millimetre.
static const float snap_share = 1e-4F;

/// At full length, along the look.
LANE_INLINE bore_offset boom_offset_m(const bore_boom_def *boom, const bore_camera_state *state,
                                      const bore_camera_input *input) {
    const float largest_scale = 100;
    float scale = lane_clamp(input->boom_scale, 0, largest_scale);
    float aimed = lane_smoothstep(input->ads_alpha, 0, 1);
    return (bore_offset){(boom->offset_m.forward + aimed * boom->aimed_shift_m.forward) * scale,
                         (boom->offset_m.right + aimed * boom->aimed_shift_m.right) * scale * state->shoulder.value,
                         (boom->offset_m.up + aimed * boom->aimed_shift_m.up) * scale};
}

LANE_INLINE float length_of(bore_offset offset) {
    return vec3_length((vec3){offset.forward, offset.right, offset.up});
}

static float blocked_share(const bore_boom_def *boom, const bore_camera_state *state, const bore_camera_input *input) {
    float length_m = length_of(boom_offset_m(boom, state, input));
    float room_m = lane_at_least(input->boom_distance_m - boom->margin_m, 0);
    return room_m < length_m ? 1 - room_m / length_m : 0;
}

void bore_follow_boom(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input, double dt_s,
                      bool settles) {
    const bore_boom_def *boom = &def->boom;
    float side = lane_clamp(input->shoulder, -1, 1);
    if (!is_at_rest(state->shoulder, side)) {
        state->shoulder = eased_within(
            eased_toward(state->shoulder, side, settles ? 0 : boom->side_half_life_s, dt_s, snap_share), -1, 1);
    }
    float blocked = input->boom_distance_m >= 0 ? blocked_share(boom, state, input) : 0;
    if (!is_at_rest(state->pulled_in, blocked)) {
        state->pulled_in = eased_within(
            eased_toward(state->pulled_in, blocked, settles ? 0 : boom->out_half_life_s, dt_s, snap_share), blocked, 1);
    }
}

/// Moves the place out from the eye, and returns how far that took the camera.
LANE_INLINE vec3 extend_boom(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                             const outlook *centre, camera_place *place) {
    const float shortest_m = 1e-6F;
    float units_per_metre = def->space.units_per_metre;
    vec3 boom = vec3_zero();
    bore_offset offset_m = boom_offset_m(&def->boom, state, input);
    float length_m = length_of(offset_m);
    if (length_m > shortest_m) {
        vec3 whole_m = basis_vector(outlook_axes(centre), offset_m);
        place->boom_direction = vec3_scale(whole_m, 1 / length_m);
        place->boom_reach_m = length_m + def->boom.margin_m;
        boom = vec3_scale(whole_m, units_per_metre * (1 - state->pulled_in.value));
    }
    float side_m = def->boom.side_m * lane_saturate(input->boom_scale) * state->shoulder.value;
    vec3 side = vec3_scale(centre->level.right, side_m * units_per_metre);
    boom = vec3_add(boom, side);
    place->start = vec3_add(place->start, side);
    place->camera = vec3_add(place->camera, boom);
    return boom;
}

void bore_place_camera(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                       camera_place *place) {
    bore_angles look_deg = look_of(state);
    four_sines four;
    bore_sincos_of_four(look_deg.yaw * RADIANS_PER_DEGREE, look_deg.pitch * RADIANS_PER_DEGREE,
                        (look_deg.yaw - state->free_yaw_deg) * RADIANS_PER_DEGREE,
                        (look_deg.pitch - state->free_pitch_deg) * RADIANS_PER_DEGREE, &four);
    basis ground = ground_of(def, state);
    place->look = (outlook){basis_yawed(ground, sincos_among(&four, 0)), sincos_among(&four, 1)};
    if (aims_freely(state)) {
        place->trailing = (outlook){basis_yawed(ground, sincos_among(&four, 2)), sincos_among(&four, 3)};
    }

    vec3 eye = leaning_eye(def, state, centre_of(place, state));
    place->start = eye;
    place->camera = eye;
    place->boom_direction = vec3_negate(place->look.level.forward);
    place->boom_reach_m = place->character_m = place->aside_m = 0;
    vec3 to_character = input->to_character;
    if (has_boom(&def->boom)) {
        to_character = vec3_sub(to_character, extend_boom(def, state, input, centre_of(place, state), place));
    }
    if (largest_part(to_character) > 0) {
        vec3 to_character_m = vec3_scale(to_character, 1 / def->space.units_per_metre);
        vec3 look = outlook_axes(&place->look).forward;
        place->character_m = lane_at_least(vec3_dot(to_character_m, look), 0);
        place->aside_m = vec3_length(vec3_reject(to_character_m, look));
    }
}
