// The pistol: a self-loader with a notch-and-post sight. Its origin is on the bore, over the grip.
#include "base/memory.h"
#include "gun.h"

#define MUZZLE_Z 0.156F
#define SIGHT_Y 0.023F
#define FRONT_SIGHT_Z 0.14F
#define REAR_SIGHT_Z (-0.036F)

static const gun_handle grip = {ORANGE, {0, -0.07F, -0.012F}, {0, 1, 0.28F}, {0, 0, 1}, 0.0155F, 0.053F, 0.026F};

// clang-format off
static const solid_slab slabs[] = {
    // Slide, with its ejection port and serrations, which show on both sides.
    {GRAPHITE, 0.014F, 5, {{-0.048F, -0.013F}, {0.146F, -0.013F}, {0.152F, -0.006F}, {0.152F, 0.015F},
                           {-0.043F, 0.015F}}},
    {IVORY, 0.0146F, 4, {{0.028F, -0.002F}, {0.066F, -0.002F}, {0.066F, 0.0135F}, {0.028F, 0.0135F}}},
    {GRAPHITE, 0.0152F, 4, {{-0.038F, -0.011F}, {-0.03F, -0.011F}, {-0.026F, 0.013F}, {-0.034F, 0.013F}}},
    {GRAPHITE, 0.0152F, 4, {{-0.028F, -0.011F}, {-0.02F, -0.011F}, {-0.016F, 0.013F}, {-0.024F, 0.013F}}},
    {GRAPHITE, 0.0152F, 4, {{-0.018F, -0.011F}, {-0.01F, -0.011F}, {-0.006F, 0.013F}, {-0.014F, 0.013F}}},
    // Frame, with a tail over the web of the hand, and the magazine's floor plate.
    {ORANGE, 0.0158F, 5, {{-0.03F, -0.032F}, {0.132F, -0.032F}, {0.14F, -0.011F}, {-0.05F, -0.011F},
                          {-0.058F, -0.022F}}},
    {GRAPHITE, 0.0175F, 4, {{-0.054F, -0.121F}, {0.001F, -0.136F}, {0.002F, -0.125F}, {-0.051F, -0.11F}}},
    // Trigger, and its guard.
    {GRAPHITE, 0.003F, 4, {{0.045F, -0.053F}, {0.05F, -0.053F}, {0.047F, -0.03F}, {0.038F, -0.03F}}},
    {ORANGE, 0.006F, 4, {{0.012F, -0.061F}, {0.076F, -0.061F}, {0.077F, -0.057F}, {0.012F, -0.057F}}},
    {ORANGE, 0.0055F, 4, {{0.071F, -0.06F}, {0.076F, -0.06F}, {0.082F, -0.03F}, {0.076F, -0.03F}}},
    // The post, whose tip is on the line of sight.
    {ORANGE, 0.0018F, 4, {{0.134F, 0.014F}, {0.144F, 0.014F}, {0.143F, SIGHT_Y}, {0.137F, SIGHT_Y}}},
};

// The blades on either side of the notch, whose tops are level with the post's.
static const solid_slab rear_blade = {
    GRAPHITE, 0.0034F, 4, {{-0.04F, 0.014F}, {-0.026F, 0.014F}, {-0.033F, SIGHT_Y}, {-0.039F, SIGHT_Y}}};
// clang-format on

static const solid_tube barrel = {IVORY, 0, 0.14F, MUZZLE_Z, 0.0075F, 0.0048F};

const gun_design *bore_figure_pistol(void) {
    static const gun_design pistol = {
        .name = "pistol",
        .muzzle = {0, 0, MUZZLE_Z},
        .sight_front = {0, SIGHT_Y, FRONT_SIGHT_Z},
        .sight_rear = {0, SIGHT_Y, REAR_SIGHT_Z},
        .grip = &grip,
        .slabs = slabs,
        .slab_count = BORE_COUNT_OF(slabs),
        .tubes = &barrel,
        .tube_count = 1,
        .notch_blade = &rear_blade,
    };
    return &pistol;
}
