// The key poses, and their timing. Whatever plays once starts and ends on READY, where the idle starts, since aim lock
// measures its motion from there; equip and holster have their other end LOWERED.
#include "motions.h"

#include "base/memory.h"

// clang-format off
static const gun_carriage long_gun[CARRIAGE_COUNT] = {
    //               Gun: left, up, ahead          right, up, roll  Trunk          Head            Tuck
    [READY] =       {{0, 0, 0},                    {0, 0, 0},       {0, 0, 0},     {0, 0, 0},      0},
    [INHALED] =     {{0, 0.003F, 0},               {0, -0.6F, 0},   {0, 0.8F, 0},  {0, -0.5F, 0},  0},
    [TUCKED] =      {{0.002F, 0.006F, -0.004F},    {0, 0, -2},      {0, 0, 0},     {0, -1, 0},     0},
    [NODDED] =      {{0, 0, 0},                    {0, 0, 0},       {0, 0, 0},     {0, -3, 2},     0},
    [SIGHTED] =     {{0, 0.001F, 0},               {0, -0.2F, 0},   {0, 0.25F, 0}, {0, 0, 0},      0},
    [KICKED] =      {{0, 0.002F, -0.008F},         {0, 1.4F, 1},    {0.5F, 1, 0},  {0, -1, 0},     0},
    [KICKED_HARD] = {{0, 0.005F, -0.012F},         {-2, 5, 3},      {3, 4.5F, 0},  {-2, -4, 0},    0},
    [LOW_READY] =   {{0, 0.02F, 0.04F},            {-24, -24, 18},  {-24, -9, 0},  {24, 14, 0},    50},
    [LOWERED] =     {{0, 0.02F, 0.04F},            {-22, -42, 24},  {-10, -3, 0},  {6, -6, 0},     55},
    [LOADING] =     {{-0.03F, -0.07F, 0.03F},      {-10, 20, 28},   {-6, 0, 0},    {0, -13, 0},    12},
    [JOLTED] =      {{-0.03F, -0.055F, 0.025F},    {-9, 24, 31},    {-6, 1, 0},    {0, -13, 0},    12},
    [LEFT_SHOWN] =  {{-0.06F, -0.07F, 0.13F},      {-34, 20, 25},   {-8, 0, 0},    {-8, -9, 5},    12},
    [RIGHT_SHOWN] = {{-0.02F, -0.04F, 0.07F},      {-14, 12, -50},  {-3, 0, 0},    {4, -13, -7},   30},
};

static const gun_carriage handgun[CARRIAGE_COUNT] = {
    [READY] =       {{0, 0, 0},                    {0, 0, 0},       {0, 0, 0},     {0, 0, 0},      0},
    [INHALED] =     {{0, 0, 0},                    {0, -0.6F, 0},   {0, 0.8F, 0},  {0, -0.5F, 0},  0},
    [TUCKED] =      {{0, 0.006F, -0.01F},          {0, 0, -2},      {0, 0, 0},     {0, -1, 0},     0},
    [NODDED] =      {{0, 0, 0},                    {0, 0, 0},       {0, 0, 0},     {0, -3, 0},     0},
    [SIGHTED] =     {{0, 0, 0},                    {0, -0.2F, 0},   {0, 0.25F, 0}, {0, 0, 0},      0},
    [KICKED] =      {{0, 0.022F, -0.028F},         {0, 11, 2},      {0, 0.6F, 0},  {0, -0.6F, 0},  0},
    [LOW_READY] =   {{0.02F, -0.22F, -0.08F},      {-6, -34, 0},    {0, -9, 0},    {0, 13, 0},     0},
    [LOWERED] =     {{0, -0.32F, -0.15F},          {-4, -50, 0},    {0, -3, 0},    {0, -10, 0},    0},
    [LOADING] =     {{-0.03F, -0.07F, -0.09F},     {-12, 22, 24},   {0, 0, 0},     {0, -16, 0},    0},
    [JOLTED] =      {{-0.035F, -0.05F, -0.09F},    {-12, 27, 27},   {0, 1, 0},     {0, -16, 0},    0},
    [LEFT_SHOWN] =  {{0.02F, -0.02F, -0.07F},      {-20, 16, 32},   {0, 0, 0},     {-4, -10, 5},   0},
    [RIGHT_SHOWN] = {{0, -0.02F, -0.06F},          {6, 12, -42},    {0, 0, 0},     {4, -12, -7},   0},
};

static const figure_gait walk = {.planted_share = 0.6F, .ahead_m = 0.27F, .behind_m = 0.39F, .half_track_m = 0.085F,
    .lift_m = 0.055F, .push_off_deg = 32, .crouch_m = 0.05F, .bob_m = 0.012F, .hip_swing_deg = 4};
static const figure_gait sprint = {.planted_share = 0.3F, .ahead_m = 0.27F, .behind_m = 0.53F, .half_track_m = 0.07F,
    .lift_m = 0.3F, .push_off_deg = 55, .crouch_m = 0.07F, .bob_m = -0.025F, .hip_swing_deg = 7};

#define HELD(frame, carriage) {frame, carriage, ON_GRIP}
#define FETCH_AND_LOAD HELD(0, READY), {5, LOADING, OFF_GRIP}, {16, LOADING, AT_BELT}, {20, LOADING, AT_BELT}, \
    {32, LOADING, BELOW_WELL}, {36, JOLTED, AT_WELL}, {41, LOADING, AT_WELL}

static const gun_motion shared[] = {
    {"WeaponIdle", NULL, {HELD(0, READY), HELD(40, INHALED), HELD(90, READY)}},
    {"WeaponWalk", &walk, {HELD(0, READY), HELD(30, READY)}},
    {"WeaponSprint", &sprint, {HELD(0, LOW_READY), HELD(20, LOW_READY)}},
    {"WeaponReload", NULL, {FETCH_AND_LOAD, {48, LOADING, OFF_GRIP}, HELD(60, READY)}},
    {"WeaponReloadEmpty", NULL, {FETCH_AND_LOAD, {47, LOADING, OFF_GRIP}, {54, LOADING, ON_ACTION},
                                 {59, JOLTED, ACTION_BACK}, {63, LOADING, ON_ACTION}, HELD(78, READY)}},
    {"WeaponADSEnter", NULL, {HELD(0, READY), HELD(3, NODDED), HELD(7, READY)}},
    {"WeaponADSExit", NULL, {HELD(0, READY), HELD(2, NODDED), HELD(6, READY)}},
    {"WeaponADSIdle", NULL, {HELD(0, READY), HELD(30, SIGHTED), HELD(60, READY)}},
    {"WeaponInspect", NULL, {HELD(0, READY), HELD(16, LEFT_SHOWN), HELD(34, LEFT_SHOWN), HELD(52, RIGHT_SHOWN),
                             HELD(68, RIGHT_SHOWN), HELD(84, READY)}},
    {"WeaponEquip", NULL, {HELD(0, LOWERED), HELD(13, TUCKED), HELD(18, READY)}},
    {"WeaponHolster", NULL, {HELD(0, READY), HELD(3, TUCKED), HELD(13, LOWERED)}},
};

// Recoil peaks on the first frame, so that it shows even when the next shot restarts the clip.
static const gun_motion self_loading_fire = {"WeaponFire", NULL, {HELD(0, READY), HELD(1, KICKED), HELD(7, READY)}};
static const gun_motion pumped_fire = {"WeaponFire", NULL, {HELD(0, READY), HELD(1, KICKED_HARD), HELD(10, READY),
    {15, TUCKED, ACTION_BACK}, HELD(20, READY), HELD(23, READY)}};
static const gun_motion heavy_fire = {"WeaponFire", NULL, {HELD(0, READY), HELD(1, KICKED_HARD), HELD(12, READY)}};

static const gun_manner rifle = {"Rifle", long_gun, {
    [OFF_GRIP] = {{0.04F, -0.07F, -0.02F}, 0.5F, 0, 0},
    [AT_BELT] = {{0.04F, -0.2F, -0.1F}, 0.3F, 1, 1},
    [BELOW_WELL] = {{0, -0.26F, -0.11F}, 0.4F, 0, 0},
    [AT_WELL] = {{0, -0.18F, -0.12F}, 0.4F, 0, 0},
    [ON_ACTION] = {{0.03F, 0, -0.1F}, 0.3F, 0.4F, 0},
    [ACTION_BACK] = {{0.03F, 0, -0.18F}, 0.3F, 0.45F, 0},
}, &self_loading_fire, false};

static const gun_manner shotgun = {"Shotgun", long_gun, {
    [OFF_GRIP] = {{0.03F, -0.07F, -0.02F}, 0.5F, 0, 0},
    [AT_BELT] = {{0.04F, -0.2F, -0.1F}, 0.3F, 1, 1},
    [BELOW_WELL] = {{0, -0.11F, -0.17F}, 0.3F, 0.15F, 0},
    [AT_WELL] = {{0, -0.03F, -0.13F}, 0.3F, 0.15F, 0},
    [ACTION_BACK] = {{0, 0, -0.075F}, 0, 0, 0},
}, &pumped_fire, false};

static const gun_manner pistol = {"Pistol", handgun, {
    [OFF_GRIP] = {{0.06F, -0.02F, 0}, 0.6F, 0.3F, 0},
    [AT_BELT] = {{0.06F, -0.15F, -0.03F}, 0.3F, 1, 1},
    [BELOW_WELL] = {{-0.01F, -0.17F, -0.04F}, 0.4F, 0.4F, 0},
    [AT_WELL] = {{-0.01F, -0.09F, -0.02F}, 0.4F, 0.4F, 0},
    [ON_ACTION] = {{0.01F, 0.08F, 0.01F}, 0.4F, 0.3F, 0},
    [ACTION_BACK] = {{0.01F, 0.08F, -0.04F}, 0.4F, 0.3F, 0},
}, &self_loading_fire, false};

static const gun_manner sniper = {.name = "Sniper", .carriages = long_gun, .fire = &heavy_fire, .is_bare = true};
// clang-format on

const gun_manner *bore_figure_rifle_manner(void) {
    return &rifle;
}

const gun_manner *bore_figure_shotgun_manner(void) {
    return &shotgun;
}

const gun_manner *bore_figure_pistol_manner(void) {
    return &pistol;
}

const gun_manner *bore_figure_sniper_manner(void) {
    return &sniper;
}

const gun_motion *bore_figure_motion(const gun_manner *manner, int index) {
    int shared_count = manner->is_bare ? 1 : (int)BORE_COUNT_OF(shared);
    if (index < shared_count) {
        return &shared[index];
    }
    return index == shared_count ? manner->fire : NULL;
}
