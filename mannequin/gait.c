// The paths of the feet and hips over a cycle.
#include "gait.h"

static float wave(float turns) {
    return lane_cos(lane_wrap_angle(2 * PI * turns));
}

// A foot rolls about its toes' joint, so that is what these place.
typedef struct footfall {
    float ahead_m, lift_m, heel_deg, toes_deg;
} footfall;

static footfall planted(const figure_gait *gait, float progress) {
    const float heel_rises_at = 0.45F;
    float risen = lane_saturate((progress - heel_rises_at) / (1 - heel_rises_at));
    return (footfall){lane_lerp(gait->ahead_m, -gait->behind_m, progress), 0, gait->push_off_deg * risen * risen, 0};
}

// The foot follows through behind, and draws back before it lands. It is highest early, as the knee folds.
static footfall swinging(const figure_gait *gait, float progress) {
    const float follow_through = 1.2F; // The slope at both ends, in strides.
    const float early = 0.45F;
    float left = 1 - progress, eased = ease_in_out(progress);
    float along = eased - follow_through * progress * left * (left - progress);
    float arch = 0.5F - 0.5F * wave(progress + early * progress * left);
    float heel_deg = gait->push_off_deg * (1 - eased + 0.5F * arch);
    return (footfall){lane_lerp(-gait->behind_m, gait->ahead_m, along), gait->lift_m * lane_sqrt(lane_saturate(arch)),
                      heel_deg, heel_deg * arch};
}

static void place_foot(figure_footing *footing, const figure_gait *gait, body_side side, float phase) {
    float share = gait->planted_share;
    footfall fall = phase < share ? planted(gait, phase / share) : swinging(gait, (phase - share) / (1 - share));
    vec3 toes = vec3_add(bore_figure_rest_position(TOES), (vec3){0, fall.lift_m, fall.ahead_m});
    toes.x = gait->half_track_m;
    quat rolled = quat_turned((bore_angles){.pitch = -fall.heel_deg});
    vec3 ankle = vec3_sub(vec3_on(side, toes), quat_rotate(rolled, bore_figure_rest_offset(TOES)));
    footing->feet[side] = (rigid){ankle, rolled};
    footing->toes[side] = quat_turned((bore_angles){.pitch = fall.heel_deg - fall.toes_deg});
    footing->knees[side] = AXIS_Z;
}

figure_footing bore_figure_stride(const figure_gait *gait, float phase) {
    const float bladed_deg = 10, lean_deg = -5, sway_m = 0.008F;
    float from_mid_step = phase - gait->planted_share / 2;
    figure_footing footing = {
        .hips_shift = {sway_m * wave(from_mid_step), gait->bob_m * wave(2 * from_mid_step) - gait->crouch_m, 0},
        .hips = quat_turned((bore_angles){bladed_deg + gait->hip_swing_deg * wave(phase), lean_deg, 0}),
    };
    place_foot(&footing, gait, LEFT, phase);
    place_foot(&footing, gait, RIGHT, phase < 0.5F ? phase + 0.5F : phase - 0.5F);
    return footing;
}
