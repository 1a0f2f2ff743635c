// The shotgun: a pump action with a dropped stock and a ghost ring. Its origin is on the bore, at the receiver's back.
#include "base/memory.h"
#include "gun.h"

#define MUZZLE_Z 0.66F
#define SIGHT_Y 0.038F
#define FRONT_SIGHT_Z 0.635F
#define REAR_SIGHT_Z 0.04F
#define MAGAZINE_Y (-0.029F)

static const gun_handle wrist = {ORANGE, {0, -0.062F, -0.034F}, {0, 1, 0.8F}, {0, 0, 1}, 0.016F, 0.066F, 0.022F};
static const gun_handle pump = {ORANGE, {0, MAGAZINE_Y, 0.325F}, {0, 0, 1}, {0, 1, 0}, 0.022F, 0.095F, 0.022F};
static const vec3 butt = {0, -0.092F, -0.305F};

// clang-format off
static const solid_slab slabs[] = {
    // Receiver, trigger plate, and the ejection port, which shows on both sides.
    {GRAPHITE, 0.018F, 6, {{0.012F, -0.046F}, {0.2F, -0.046F}, {0.2F, 0.017F}, {0.03F, 0.017F}, {0.002F, 0.011F},
                           {-0.018F, -0.002F}}},
    {GRAPHITE, 0.011F, 4, {{0.006F, -0.053F}, {0.085F, -0.053F}, {0.1F, -0.04F}, {0.006F, -0.04F}}},
    {IVORY, 0.019F, 4, {{0.1F, -0.013F}, {0.175F, -0.013F}, {0.175F, 0.008F}, {0.1F, 0.008F}}},
    // Trigger, and its guard.
    {GRAPHITE, 0.003F, 4, {{0.031F, -0.073F}, {0.036F, -0.073F}, {0.033F, -0.05F}, {0.024F, -0.05F}}},
    {GRAPHITE, 0.006F, 4, {{-0.028F, -0.081F}, {0.06F, -0.081F}, {0.062F, -0.077F}, {-0.028F, -0.077F}}},
    {GRAPHITE, 0.0055F, 4, {{0.056F, -0.08F}, {0.061F, -0.08F}, {0.074F, -0.05F}, {0.069F, -0.05F}}},
    // Stock, and its butt pad.
    {ORANGE, 0.0155F, 5, {{-0.285F, -0.154F}, {-0.066F, -0.102F}, {-0.03F, -0.056F}, {-0.112F, -0.024F},
                          {-0.292F, -0.028F}}},
    {GRAPHITE, 0.018F, 4, {{-0.301F, -0.16F}, {-0.281F, -0.156F}, {-0.289F, -0.025F}, {-0.309F, -0.025F}}},
    // The clamp between barrel and magazine.
    {GRAPHITE, 0.008F, 4, {{0.545F, MAGAZINE_Y}, {0.565F, MAGAZINE_Y}, {0.565F, -0.0095F}, {0.545F, -0.0095F}}},
    // The ramps under the sights, and the post, whose tip is on the line of sight.
    {GRAPHITE, 0.007F, 4, {{0.026F, 0.015F}, {0.07F, 0.015F}, {0.045F, 0.0305F}, {0.035F, 0.0305F}}},
    {GRAPHITE, 0.004F, 4, {{0.595F, 0.01F}, {0.645F, 0.01F}, {0.641F, 0.026F}, {0.629F, 0.026F}}},
    {ORANGE, 0.0018F, 4, {{0.632F, 0.025F}, {0.638F, 0.025F}, {0.638F, SIGHT_Y}, {0.632F, SIGHT_Y}}},
};
// clang-format on

static const solid_tube tubes[] = {
    {GRAPHITE, 0, 0.19F, MUZZLE_Z, 0.012F, 0.009F},                                   // Barrel.
    {GRAPHITE, MAGAZINE_Y, 0.19F, 0.575F, 0.012F, 0.01F},                             // Magazine.
    {IVORY, MAGAZINE_Y, 0.57F, 0.595F, 0.014F, 0.001F},                               // Its cap.
    {GRAPHITE, SIGHT_Y, REAR_SIGHT_Z - 0.003F, REAR_SIGHT_Z + 0.003F, 0.01F, 0.007F}, // Ghost ring.
    {GRAPHITE, MAGAZINE_Y, 0.255F, 0.261F, 0.0238F, 0.02F},                           // The pump's ribs.
    {GRAPHITE, MAGAZINE_Y, 0.282F, 0.288F, 0.0238F, 0.02F},
    {GRAPHITE, MAGAZINE_Y, 0.309F, 0.315F, 0.0238F, 0.02F},
    {GRAPHITE, MAGAZINE_Y, 0.336F, 0.342F, 0.0238F, 0.02F},
    {GRAPHITE, MAGAZINE_Y, 0.363F, 0.369F, 0.0238F, 0.02F},
    {GRAPHITE, MAGAZINE_Y, 0.39F, 0.396F, 0.0238F, 0.02F},
};

const gun_design *bore_figure_shotgun(void) {
    static const gun_design shotgun = {
        .name = "shotgun",
        .muzzle = {0, 0, MUZZLE_Z},
        .sight_front = {0, SIGHT_Y, FRONT_SIGHT_Z},
        .sight_rear = {0, SIGHT_Y, REAR_SIGHT_Z},
        .grip = &wrist,
        .foregrip = &pump,
        .stock = &butt,
        .slabs = slabs,
        .slab_count = BORE_COUNT_OF(slabs),
        .tubes = tubes,
        .tube_count = BORE_COUNT_OF(tubes),
    };
    return &shotgun;
}
