// Spread: the size of the cone, and a pellet's direction within it.
#include "runtime/gun/spread.h"

#include "math/exp.h"
#include "math/random.h"
#include "math/trig.h"
#include "runtime/gun/tables.h"

#define LARGEST_MULTIPLIER 100.0F
#define UNIFORM_EXPONENT 0.5F
#define LEAST_EXPONENT 0.1F
#define LARGEST_EXPONENT 10.0F

#define CONE(field, initial, help) BORE_FLOAT(bore_spread_def, field, "deg", initial, 0, WIDEST_CONE_DEG, help)
#define MULTIPLIER(field, help) BORE_FLOAT(bore_spread_def, field, "", 1, 0, LARGEST_MULTIPLIER, help)

static const bore_row rows[] = {
    CONE(cone_deg, 0, "The cone's half-angle at rest."),
    CONE(moving_cone_deg, 0, "The half-angle on the move, where it is larger."),
    BORE_FLOAT(bore_spread_def, moving_speed_mps, "m/s", 0, 0, 1000, "The speed that reaches it. 0 is never."),
    CONE(growth_per_shot_deg, 0, "Added for each earlier shot of the burst."),
    CONE(max_growth_deg, 5, "The most that a burst adds."),
    MULTIPLIER(airborne_multiplier, "Scales the cone in the air."),
    MULTIPLIER(crouched_multiplier, "Scales the cone in a crouch."),
    MULTIPLIER(ads_multiplier, "Scales the cone while aiming, after everything else."),
    BORE_BOOL(bore_spread_def, ads_follows_zoom, false, "Apply that as the zoom comes in, in place of at once."),
    BORE_FLOAT(bore_spread_def, exponent, "", UNIFORM_EXPONENT, LEAST_EXPONENT, LARGEST_EXPONENT,
               "0.5 fills the cone evenly. Higher favours the centre, and lower the rim."),
};
const bore_table bore_spread_table = BORE_TABLE(bore_spread_def, rows);

bore_spread_def bore_default_spread_def(void) {
    bore_spread_def def;
    bore_table_defaults(&bore_spread_table, &def);
    return def;
}

bore_spread_input bore_default_spread_input(void) {
    return (bore_spread_input){0};
}

static float held_cone(float cone_deg) {
    return lane_clamp(cone_deg, 0, WIDEST_CONE_DEG);
}

static float held_multiplier(float multiplier) {
    return lane_is_finite(multiplier) ? lane_clamp(multiplier, 0, LARGEST_MULTIPLIER) : 1;
}

float bore_spread_cone_deg(const bore_spread_def *spread, const bore_spread_input *input) {
    bore_spread_def held = {.cone_deg = held_cone(spread->cone_deg),
                            .moving_cone_deg = held_cone(spread->moving_cone_deg),
                            .moving_speed_mps = spread->moving_speed_mps,
                            .growth_per_shot_deg = held_cone(spread->growth_per_shot_deg),
                            .max_growth_deg = held_cone(spread->max_growth_deg),
                            .airborne_multiplier = held_multiplier(spread->airborne_multiplier),
                            .crouched_multiplier = held_multiplier(spread->crouched_multiplier),
                            .ads_multiplier = held_multiplier(spread->ads_multiplier)};
    return checked_cone_deg(&held, input);
}

// From 0 at the centre to 1 at the rim.
static float radial_fraction(float draw, float exponent) {
    if (exponent == UNIFORM_EXPONENT || !lane_is_finite(exponent)) {
        return lane_sqrt(draw);
    }
    return lane_at_most(lane_exp(lane_log(draw) * lane_clamp(exponent, LEAST_EXPONENT, LARGEST_EXPONENT)), 1);
}

// Rounded up, since near 1 a float step down would stand for a much wider angle.
static float cosine_from_versine(float versine) {
    float cosine = 1 - versine;
    return 1 - cosine > versine ? cosine + FLT_EPSILON / 2 : cosine;
}

// A cap of half-angle a has the solid angle 4 pi s^2, with s = sin(a / 2). So pellets are uniform where their s is the
// cone's times the root of a uniform draw. Then cos a = 1 - 2 s^2 and sin a = 2 s sqrt(1 - s^2).
bore_offset bore_spread_direction(const bore_spread_def *spread, float cone_deg, uint64_t seed, uint32_t shot_index,
                                  int32_t pellet_index) {
    const float inside_rim = 1 - 8 * FLT_EPSILON; // More than the rounding below can add.
    if (!(cone_deg > 0)) {
        return (bore_offset){1, 0, 0};
    }
    random_pair draw = random_pair_at(seed, shot_index, (uint32_t)pellet_index);
    float rim = lane_sin(held_cone(cone_deg) * (RADIANS_PER_DEGREE / 2)) * inside_rim;
    float s = rim * radial_fraction(draw.first, spread->exponent);
    float sine = 2 * s * lane_sqrt(1 - s * s);
    sine_cosine around = lane_sincos(draw.second * (2 * PI));
    return (bore_offset){cosine_from_versine(2 * s * s), sine * around.cosine, sine * around.sine};
}
