// The sniper rifle: a bolt action in a chassis, with a scope. Its origin is on the bore, over the grip.
#include "base/memory.h"
#include "gun.h"

#define MUZZLE_Z 0.715F
#define SCOPE_Y 0.064F
#define OBJECTIVE_Z 0.285F
#define EYEPIECE_Z (-0.055F)

static const gun_handle pistol_grip = {GRAPHITE, {0, -0.0915F, -0.025F}, {0, 1, 0.25F}, {0, 0, 1}, 0.016F, 0.064F,
                                       0.027F};
static const gun_handle fore_end = {ORANGE, {0, -0.017F, 0.295F}, {0, 0, 1}, {0, 1, 0}, 0.022F, 0.12F, 0.023F};
static const vec3 butt = {0, -0.052F, -0.292F};

// clang-format off
static const solid_slab slabs[] = {
    // Chassis, the rail over the action, and the ejection port, which shows on both sides.
    {ORANGE, 0.02F, 5, {{-0.048F, -0.038F}, {0.185F, -0.041F}, {0.185F, -0.002F}, {-0.062F, -0.002F},
                        {-0.062F, -0.02F}}},
    {GRAPHITE, 0.01F, 4, {{0.005F, 0.013F}, {0.18F, 0.013F}, {0.18F, 0.026F}, {0.005F, 0.026F}}},
    {IVORY, 0.018F, 4, {{0.075F, -0.001F}, {0.145F, -0.001F}, {0.145F, 0.009F}, {0.075F, 0.009F}}},
    // Magazine, and its floor plate.
    {GRAPHITE, 0.013F, 4, {{0.086F, -0.092F}, {0.164F, -0.083F}, {0.164F, -0.035F}, {0.086F, -0.035F}}},
    {IVORY, 0.0145F, 4, {{0.083F, -0.099F}, {0.167F, -0.089F}, {0.167F, -0.081F}, {0.083F, -0.091F}}},
    // Trigger, and its guard.
    {GRAPHITE, 0.003F, 4, {{0.023F, -0.065F}, {0.028F, -0.065F}, {0.027F, -0.035F}, {0.018F, -0.035F}}},
    {GRAPHITE, 0.006F, 4, {{0, -0.074F}, {0.088F, -0.075F}, {0.088F, -0.071F}, {0, -0.07F}}},
    // The stock's spine, heel and strut, which leave a window; its cheek rest; and its butt pad.
    {ORANGE, 0.014F, 4, {{-0.275F, -0.034F}, {-0.055F, -0.024F}, {-0.055F, -0.003F}, {-0.275F, -0.003F}}},
    {ORANGE, 0.0155F, 4, {{-0.278F, -0.116F}, {-0.243F, -0.116F}, {-0.243F, -0.002F}, {-0.278F, -0.002F}}},
    {ORANGE, 0.011F, 4, {{-0.25F, -0.115F}, {-0.105F, -0.025F}, {-0.135F, -0.02F}, {-0.25F, -0.091F}}},
    {GRAPHITE, 0.017F, 5, {{-0.25F, -0.012F}, {-0.125F, -0.012F}, {-0.125F, 0.002F}, {-0.14F, 0.012F},
                           {-0.25F, 0.012F}}},
    {GRAPHITE, 0.018F, 4, {{-0.29F, -0.12F}, {-0.274F, -0.12F}, {-0.274F, 0.014F}, {-0.294F, 0.014F}}},
    // The feet of the scope's rings.
    {GRAPHITE, 0.009F, 4, {{0.036F, 0.024F}, {0.062F, 0.024F}, {0.058F, 0.049F}, {0.04F, 0.049F}}},
    {GRAPHITE, 0.009F, 4, {{0.142F, 0.024F}, {0.168F, 0.024F}, {0.164F, 0.049F}, {0.146F, 0.049F}}},
    // The ports of the muzzle brake.
    {IVORY, 0.0152F, 4, {{0.672F, -0.006F}, {0.683F, -0.006F}, {0.683F, 0.006F}, {0.672F, 0.006F}}},
    {IVORY, 0.0152F, 4, {{0.692F, -0.006F}, {0.703F, -0.006F}, {0.703F, 0.006F}, {0.692F, 0.006F}}},
    // In the objective, a post whose tip is on the line of sight.
    {ORANGE, 0.0007F, 4, {{OBJECTIVE_Z - 0.002F, SCOPE_Y - 0.025F}, {OBJECTIVE_Z, SCOPE_Y - 0.025F},
                          {OBJECTIVE_Z, SCOPE_Y}, {OBJECTIVE_Z - 0.002F, SCOPE_Y}}},
};
// clang-format on

static const solid_tube tubes[] = {
    {GRAPHITE, 0, -0.02F, 0.19F, 0.017F, 0.009F},              // Action.
    {IVORY, 0, -0.05F, -0.015F, 0.0105F, 0.001F},              // Bolt.
    {GRAPHITE, 0, 0.658F, MUZZLE_Z, 0.015F, 0.005F},           // Muzzle brake.
    {GRAPHITE, SCOPE_Y, EYEPIECE_Z, -0.005F, 0.021F, 0.0185F}, // Eyepiece.
    {ORANGE, SCOPE_Y, -0.012F, 0, 0.0222F, 0.02F},             // Zoom ring.
    {GRAPHITE, SCOPE_Y, 0.02F, 0.19F, 0.016F, 0.0145F},        // The scope's tube.
    {GRAPHITE, SCOPE_Y, 0.04F, 0.058F, 0.0195F, 0.015F},       // Its rear ring.
    {GRAPHITE, SCOPE_Y, 0.084F, 0.12F, 0.019F, 0.015F},        // The saddle under its turrets.
    {GRAPHITE, SCOPE_Y, 0.146F, 0.164F, 0.0195F, 0.015F},      // Its front ring.
    {GRAPHITE, SCOPE_Y, 0.235F, OBJECTIVE_Z, 0.027F, 0.0245F}, // Objective.
    {ORANGE, SCOPE_Y, 0.27F, 0.279F, 0.028F, 0.026F},          // A band round it.
};

static const solid_funnel funnels[] = {
    {{GRAPHITE, 0, 0.185F, 0.66F, 0.0135F, 0.008F}, -0.004F},         // Barrel.
    {{GRAPHITE, SCOPE_Y, -0.002F, 0.022F, 0.021F, 0.0195F}, -0.005F}, // From the eyepiece to the tube.
    {{GRAPHITE, SCOPE_Y, 0.188F, 0.236F, 0.016F, 0.0145F}, 0.011F},   // From the tube to the objective.
};

// The gun's left is +X. The bolt's handle is there, for the support hand, which works it in the shooter's made motion.
static const gun_stud studs[] = {
    {IVORY, {0.008F, 0.004F, 0.07F}, {0.046F, -0.008F, 0.066F}, 0.004F, 0.0105F},        // The bolt's handle.
    {GRAPHITE, {0, SCOPE_Y + 0.016F, 0.102F}, {0, SCOPE_Y + 0.034F, 0.102F}, 0.012F, 0}, // Elevation.
    {GRAPHITE, {-0.016F, SCOPE_Y, 0.102F}, {-0.032F, SCOPE_Y, 0.102F}, 0.011F, 0},       // Windage.
    {GRAPHITE, {0.016F, SCOPE_Y, 0.102F}, {0.028F, SCOPE_Y, 0.102F}, 0.011F, 0},         // Focus.
};

const gun_design *bore_figure_sniper(void) {
    static const gun_design sniper = {
        .name = "sniper",
        .muzzle = {0, 0, MUZZLE_Z},
        .sight_front = {0, SCOPE_Y, OBJECTIVE_Z},
        .sight_rear = {0, SCOPE_Y, EYEPIECE_Z},
        .grip = &pistol_grip,
        .foregrip = &fore_end,
        .stock = &butt,
        .slabs = slabs,
        .slab_count = BORE_COUNT_OF(slabs),
        .tubes = tubes,
        .tube_count = BORE_COUNT_OF(tubes),
        .funnels = funnels,
        .funnel_count = BORE_COUNT_OF(funnels),
        .studs = studs,
        .stud_count = BORE_COUNT_OF(studs),
    };
    return &sniper;
}
