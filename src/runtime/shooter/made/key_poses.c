// The key poses, for each kind of gun.
#include "runtime/shooter/made/key_poses.h"

#include "math/lane.h"

// clang-format off
static const bore_carriage long_gun_on_chest[GUN_KEY_COUNT] = {
    //                         forward, right, up        yaw, pitch, roll
    [GUN_LOWERED] =    {true,  {0.16F, 0.12F, -0.44F},   {-20, -60, 0},   0, 0},
    [GUN_STRIDE_IN] =  {true,  {0.26F, -0.07F, -0.24F},  {-70, -14, -12}, 0, 0},
    [GUN_STRIDE_OUT] = {true,  {0.25F, -0.01F, -0.24F},  {-60, -18, -12}, 0, 0},
    [GUN_LOADING] =    {true,  {0.27F, -0.06F, -0.19F},  {-48, 20, 22},   0, 0.6F},
    [GUN_JOLTED] =     {true,  {0.27F, -0.06F, -0.17F},  {-47, 25, 25},   0, 0.6F},
    [GUN_SHOWN_IN] =   {true,  {0.33F, -0.03F, -0.17F},  {-62, 18, 28},   0, 1},
    [GUN_SHOWN_OUT] =  {true,  {0.3F, -0.13F, -0.14F},   {-44, 14, -48},  0, 1},
    [GUN_WORKED] =     {false, {0, 0, 0.004F},           {-1, 3, 8},   0, 0},
};

static const bore_carriage pistol_on_chest[GUN_KEY_COUNT] = {
    [GUN_LOWERED] =    {true,  {0.1F, 0.08F, -0.46F},    {-8, -70, 0},    0, 0},
    [GUN_STRIDE_IN] =  {true,  {0.3F, -0.16F, -0.31F},   {-18, -42, 0},   0, 0},
    [GUN_STRIDE_OUT] = {true,  {0.3F, -0.08F, -0.31F},   {-4, -44, 0},    0, 0},
    [GUN_LOADING] =    {true,  {0.31F, -0.08F, -0.1F},   {-22, 28, 28},   0, 0.6F},
    [GUN_JOLTED] =     {true,  {0.31F, -0.075F, -0.08F}, {-22, 34, 31},   0, 0.6F},
    [GUN_SHOWN_IN] =   {true,  {0.33F, -0.06F, -0.06F},  {-50, 16, 26},   0, 1},
    [GUN_SHOWN_OUT] =  {true,  {0.34F, -0.1F, -0.06F},   {0, 16, -48},    0, 1},
    [GUN_WORKED] =     {false, {-0.05F, 0, -0.004F},     {0, 2, 3},       0, 0},
};

// It stays on the shoulder until it is put away.
static const bore_carriage launcher_on_chest[GUN_KEY_COUNT] = {
    [GUN_LOWERED] =    {true,  {0.14F, 0.12F, -0.43F},   {-16, -58, 0},   0, 0},
    [GUN_STRIDE_IN] =  {false, {-0.03F, 0, -0.12F},      {-3, -27, 0},    0, 0},
    [GUN_STRIDE_OUT] = {false, {-0.03F, 0.01F, -0.1F},   {1, -23, 0},     0, 0},
    [GUN_LOADING] =    {false, {-0.08F, 0, -0.08F},      {-4, -18, 8},    0, 0.4F},
    [GUN_JOLTED] =     {false, {-0.1F, 0, -0.07F},       {-4, -15, 10},   0, 0.4F},
    [GUN_SHOWN_IN] =   {false, {0.03F, 0.03F, -0.05F},   {-6, -12, 26},   0, 1},
    [GUN_SHOWN_OUT] =  {false, {0, 0.04F, 0.06F},        {6, 16, -14},    0, 1},
    [GUN_WORKED] =     {false, {-0.004F, 0, -0.002F},    {-0.4F, 1, 2},   0, 0},
};

static const bore_carriage long_gun_in_view[GUN_KEY_COUNT] = {
    [GUN_LOWERED] =    {false, {0, 0.02F, -0.07F},       {-14, -12, -10}, -36, 0},
    [GUN_STRIDE_IN] =  {false, {0.01F, -0.02F, 0},       {-38, -4, -20},  -3,  0},
    [GUN_STRIDE_OUT] = {false, {0.01F, 0.03F, 0},        {-31, -7, -16},  -3,  0},
    [GUN_LOADING] =    {false, {0.04F, 0, 0.01F},        {-16, 17, 28},   0,   0},
    [GUN_JOLTED] =     {false, {0.04F, 0.005F, 0.025F},  {-15, 20, 31},   0,   0},
    [GUN_SHOWN_IN] =   {false, {0.11F, 0.01F, 0.04F},    {-46, 16, 24},   0,   0},
    [GUN_SHOWN_OUT] =  {false, {0.16F, -0.1F, -0.01F},   {22, 20, -32},   0,   0},
    [GUN_WORKED] =     {false, {-0.02F, 0, 0.008F},      {-5, 5, 13},   0,   0},
};

static const bore_carriage pistol_in_view[GUN_KEY_COUNT] = {
    [GUN_LOWERED] =    {false, {0, 0.02F, -0.06F},       {-6, -18, 0},    -36, 0},
    [GUN_STRIDE_IN] =  {false, {-0.04F, -0.03F, 0},      {-20, -14, -14}, -3,  0},
    [GUN_STRIDE_OUT] = {false, {-0.04F, 0.02F, 0},       {-12, -17, -8},  -3,  0},
    [GUN_LOADING] =    {false, {-0.01F, 0, 0.04F},       {-18, 24, 28},   0,   0},
    [GUN_JOLTED] =     {false, {-0.01F, 0.005F, 0.055F}, {-18, 29, 31},   0,   0},
    [GUN_SHOWN_IN] =   {false, {0, -0.01F, 0.05F},       {-52, 18, 20},   0,   0},
    [GUN_SHOWN_OUT] =  {false, {0.02F, -0.08F, 0.04F},   {34, 22, -30},   0,   0},
    [GUN_WORKED] =     {false, {-0.015F, 0, -0.003F},    {-4, 7, 10},      0,   0},
};

#define HAND(key) [HAND_##key - GUN_KEY_COUNT]

static const bore_hand_place long_gun_places[HAND_KEY_COUNT] = {
    HAND(OFF_GRIP) =       {AT_GRIP,     {-0.03F, -0.05F, -0.06F}, 0.6F, 40},
    HAND(PUMPED) =         {AT_GRIP,     {-0.09F, 0, 0},           0,    0},
    HAND(AT_MAGAZINE) =    {AT_MAGAZINE, {0, -0.03F, 0.02F},       1,    25},
    HAND(UNDER_MAGAZINE) = {AT_MAGAZINE, {0, -0.04F, -0.1F},       1,    25},
    HAND(AT_PORT) =        {AT_PORT,     {0.01F, -0.015F, -0.04F}, 1,    60},
    HAND(UNDER_PORT) =     {AT_PORT,     {-0.03F, -0.03F, -0.1F},  1,    50},
    HAND(AT_BELT) =        {AT_BELT,     {0, 0, 0},                1,    0},
    HAND(AT_BOLT) =        {AT_BOLT,     {0, -0.05F, -0.04F},    1,    15},
    HAND(BOLT_UP) =        {AT_BOLT,     {0, -0.058F, -0.012F},    1,    0},
    HAND(BOLT_BACK) =      {AT_BOLT,     {-0.085F, -0.058F, -0.012F}, 1, 0},
};

// A pistol has neither pump nor bolt: the hand pulls its slide, or its hammer.
static const bore_hand_place pistol_places[HAND_KEY_COUNT] = {
    HAND(OFF_GRIP) =       {AT_GRIP,     {-0.04F, -0.08F, -0.08F}, 0.8F, 10},
    HAND(PUMPED) =         {AT_GRIP,     {-0.04F, -0.01F, 0.03F},  0,    0},
    HAND(AT_MAGAZINE) =    {AT_MAGAZINE, {0, -0.015F, -0.035F},    1,    55},
    HAND(UNDER_MAGAZINE) = {AT_MAGAZINE, {-0.03F, -0.025F, -0.13F}, 1,   45},
    HAND(AT_PORT) =        {AT_PORT,     {0, -0.05F, 0},           1,    10},
    HAND(UNDER_PORT) =     {AT_PORT,     {-0.04F, -0.1F, -0.04F},  1,    10},
    HAND(AT_BELT) =        {AT_BELT,     {0, 0, 0},                1,    0},
    HAND(AT_BOLT) =        {AT_BOLT,     {-0.01F, -0.05F, -0.03F},        1,    -15},
    HAND(BOLT_UP) =        {AT_BOLT,     {-0.01F, -0.045F, -0.02F},       1,    -25},
    HAND(BOLT_BACK) =      {AT_BOLT,     {-0.06F, -0.045F, -0.02F},  1,    -25},
};
// clang-format on

float bore_hand_weight(const bore_made_pose *pose) {
    float sum = 0;
    for (int key = GUN_KEY_COUNT; key < KEY_POSE_COUNT; key++) {
        sum += pose->weights[key];
    }
    return lane_saturate(sum);
}

const bore_carriage *bore_carriages(bore_gun_style style, bool on_chest) {
    if (style == BORE_STYLE_PISTOL) {
        return on_chest ? pistol_on_chest : pistol_in_view;
    }
    if (!on_chest) {
        return long_gun_in_view;
    }
    return style == BORE_STYLE_LAUNCHER ? launcher_on_chest : long_gun_on_chest;
}

const bore_hand_place *bore_hand_places(bore_gun_style style) {
    return style == BORE_STYLE_PISTOL ? pistol_places : long_gun_places;
}
