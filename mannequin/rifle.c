// The rifle: a carbine with a straight stock and a ring-and-post sight. Its origin is on the bore, over the grip.
#include "base/memory.h"
#include "gun.h"

#define MUZZLE_Z 0.57F
#define SIGHT_Y 0.072F
#define FRONT_SIGHT_Z 0.43F
#define REAR_SIGHT_Z (-0.005F)

static const gun_handle pistol_grip = {GRAPHITE, {0, -0.0915F, -0.025F}, {0, 1, 0.25F}, {0, 0, 1}, 0.016F, 0.064F,
                                       0.027F};
static const gun_handle handguard = {ORANGE, {0, 0, 0.295F}, {0, 0, 1}, {0, 1, 0}, 0.022F, 0.115F, 0.025F};
static const vec3 butt = {0, -0.047F, -0.284F};

// clang-format off
static const solid_slab slabs[] = {
    // Upper and lower receiver, rail, magazine well.
    {GRAPHITE, 0.018F, 5, {{-0.055F, -0.016F}, {0.18F, -0.016F}, {0.18F, 0.025F}, {-0.04F, 0.025F}, {-0.055F, 0.014F}}},
    {GRAPHITE, 0.016F, 4, {{-0.042F, -0.038F}, {0.165F, -0.038F}, {0.175F, -0.01F}, {-0.052F, -0.01F}}},
    {GRAPHITE, 0.01F, 4, {{-0.03F, 0.02F}, {0.41F, 0.02F}, {0.41F, 0.032F}, {-0.03F, 0.032F}}},
    {GRAPHITE, 0.018F, 4, {{0.083F, -0.078F}, {0.165F, -0.066F}, {0.165F, -0.025F}, {0.083F, -0.025F}}},
    // Ejection port, which shows on both sides.
    {IVORY, 0.019F, 4, {{0.075F, -0.005F}, {0.145F, -0.005F}, {0.145F, 0.014F}, {0.075F, 0.014F}}},
    // Magazine, in two lengths for its curve, and its floor plate.
    {ORANGE, 0.012F, 4, {{0.097F, -0.135F}, {0.165F, -0.12F}, {0.158F, -0.055F}, {0.09F, -0.055F}}},
    {ORANGE, 0.0113F, 4, {{0.119F, -0.198F}, {0.183F, -0.173F}, {0.1625F, -0.114F}, {0.096F, -0.129F}}},
    {GRAPHITE, 0.014F, 4, {{0.118F, -0.206F}, {0.189F, -0.178F}, {0.185F, -0.167F}, {0.114F, -0.195F}}},
    // Trigger, and its guard.
    {GRAPHITE, 0.003F, 4, {{0.023F, -0.065F}, {0.028F, -0.065F}, {0.027F, -0.035F}, {0.018F, -0.035F}}},
    {GRAPHITE, 0.006F, 4, {{0, -0.074F}, {0.088F, -0.075F}, {0.088F, -0.071F}, {0, -0.07F}}},
    // Stock, and its butt pad.
    {ORANGE, 0.016F, 5, {{-0.27F, -0.11F}, {-0.245F, -0.11F}, {-0.11F, -0.024F}, {-0.11F, 0.017F},
                         {-0.27F, 0.017F}}},
    {GRAPHITE, 0.018F, 4, {{-0.282F, -0.114F}, {-0.266F, -0.114F}, {-0.266F, 0.02F}, {-0.286F, 0.02F}}},
    // The towers under the sights, and the post, whose tip is on the line of sight.
    {GRAPHITE, 0.007F, 4, {{-0.02F, 0.03F}, {0.018F, 0.03F}, {0, 0.0645F}, {-0.01F, 0.0645F}}},
    {GRAPHITE, 0.007F, 4, {{0.408F, 0}, {0.452F, 0}, {0.437F, 0.059F}, {0.423F, 0.059F}}},
    {ORANGE, 0.0016F, 4, {{0.428F, 0.058F}, {0.432F, 0.058F}, {0.432F, SIGHT_Y}, {0.428F, SIGHT_Y}}},
};
// clang-format on

static const solid_tube tubes[] = {
    {GRAPHITE, 0, -0.12F, -0.045F, 0.012F, 0.01F},                                        // Buffer tube.
    {GRAPHITE, 0, 0.17F, 0.53F, 0.009F, 0.004F},                                          // Barrel.
    {GRAPHITE, 0, 0.405F, 0.455F, 0.014F, 0.008F},                                        // Gas block.
    {GRAPHITE, 0, 0.52F, MUZZLE_Z, 0.0125F, 0.006F},                                      // Flash hider.
    {GRAPHITE, SIGHT_Y, REAR_SIGHT_Z - 0.003F, REAR_SIGHT_Z + 0.003F, 0.01F, 0.007F},     // Rear ring.
    {GRAPHITE, SIGHT_Y, FRONT_SIGHT_Z - 0.005F, FRONT_SIGHT_Z + 0.005F, 0.015F, 0.0125F}, // Hood.
};

const gun_design *bore_figure_rifle(void) {
    static const gun_design rifle = {
        .name = "rifle",
        .muzzle = {0, 0, MUZZLE_Z},
        .sight_front = {0, SIGHT_Y, FRONT_SIGHT_Z},
        .sight_rear = {0, SIGHT_Y, REAR_SIGHT_Z},
        .grip = &pistol_grip,
        .foregrip = &handguard,
        .stock = &butt,
        .slabs = slabs,
        .slab_count = BORE_COUNT_OF(slabs),
        .tubes = tubes,
        .tube_count = BORE_COUNT_OF(tubes),
    };
    return &rifle;
}
