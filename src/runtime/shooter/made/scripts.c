// A script is a list of moves, each of which eases the gun or the hand to a key pose. Where two moves overlap, the
// path rounds the corner between them without stopping.
#include "runtime/shooter/made/scripts.h"

#include "base/memory.h"
#include "math/lane.h"

typedef struct move {
    float start, end; ///< Of the motion's progress. One that ends at 0 is where the motion starts.
    bore_key_pose to;
} move;

typedef struct track {
    const move *moves;
    size_t count;
} track;

typedef struct script {
    track gun, hand;
} script;

// clang-format off
#define TRACK(...) {(const move[]){__VA_ARGS__}, sizeof((const move[]){__VA_ARGS__}) / sizeof(move)}
#define FROM(key) {-1, 0, key}

static const script scripts[MADE_MOTION_COUNT] = {
    [MADE_HOLSTER] = {TRACK(FROM(GUN_LOWERED)), TRACK(FROM(HAND_AT_BELT))},
    [MADE_SPRINT] = {TRACK(FROM(GUN_STRIDE_IN), {0, 0.5F, GUN_STRIDE_OUT}, {0.5F, 1, GUN_STRIDE_IN}), {0}},
    [MADE_INSPECT] = {TRACK({0, 0.22F, GUN_SHOWN_IN}, {0.42F, 0.64F, GUN_SHOWN_OUT}, {0.8F, 1, KEY_NONE}), {0}},
    [MADE_RELOAD] = {
        TRACK({0, 0.18F, GUN_LOADING}, {0.7F, 0.75F, GUN_JOLTED}, {0.75F, 0.82F, GUN_LOADING}, {0.8F, 1, KEY_NONE}),
        TRACK({0, 0.12F, HAND_OFF_GRIP}, {0.06F, 0.18F, HAND_AT_MAGAZINE}, {0.19F, 0.28F, HAND_UNDER_MAGAZINE},
              {0.23F, 0.41F, HAND_AT_BELT}, {0.46F, 0.65F, HAND_UNDER_MAGAZINE}, {0.63F, 0.74F, HAND_AT_MAGAZINE},
              {0.78F, 0.9F, HAND_OFF_GRIP}, {0.84F, 0.97F, KEY_NONE})},
    [MADE_RELOAD_EMPTY] = {
        TRACK({0, 0.14F, GUN_LOADING}, {0.55F, 0.59F, GUN_JOLTED}, {0.59F, 0.65F, GUN_LOADING},
              {0.74F, 0.79F, GUN_JOLTED}, {0.79F, 0.84F, GUN_LOADING}, {0.83F, 1, KEY_NONE}),
        TRACK({0, 0.1F, HAND_OFF_GRIP}, {0.05F, 0.15F, HAND_AT_MAGAZINE}, {0.16F, 0.23F, HAND_UNDER_MAGAZINE},
              {0.18F, 0.32F, HAND_AT_BELT}, {0.36F, 0.51F, HAND_UNDER_MAGAZINE}, {0.49F, 0.58F, HAND_AT_MAGAZINE},
              {0.6F, 0.68F, HAND_OFF_GRIP}, {0.63F, 0.73F, HAND_BOLT_UP}, {0.73F, 0.79F, HAND_BOLT_BACK},
              {0.81F, 0.92F, HAND_OFF_GRIP}, {0.86F, 0.98F, KEY_NONE})},
    [MADE_OPEN] = {TRACK(FROM(GUN_LOADING)), TRACK(FROM(HAND_OFF_GRIP), {0.2F, 1, HAND_AT_PORT})},
    [MADE_ROUND] = {
        TRACK(FROM(GUN_LOADING)),
        TRACK(FROM(HAND_AT_PORT), {0, 0.42F, HAND_AT_BELT}, {0.45F, 0.88F, HAND_UNDER_PORT}, {0.75F, 1, HAND_AT_PORT})},
    [MADE_PUMP] = {
        TRACK({0.2F, 0.55F, GUN_WORKED}, {0.58F, 0.95F, KEY_NONE}),
        TRACK({0.2F, 0.52F, HAND_PUMPED}, {0.58F, 0.9F, KEY_NONE})},
    [MADE_BOLT] = {
        TRACK({0.25F, 0.5F, GUN_WORKED}, {0.6F, 0.95F, KEY_NONE}),
        TRACK({0.05F, 0.18F, HAND_OFF_GRIP}, {0.1F, 0.3F, HAND_AT_BOLT}, {0.3F, 0.38F, HAND_BOLT_UP},
              {0.37F, 0.52F, HAND_BOLT_BACK}, {0.55F, 0.68F, HAND_BOLT_UP}, {0.67F, 0.75F, HAND_AT_BOLT},
              {0.75F, 0.92F, HAND_OFF_GRIP}, {0.83F, 1, KEY_NONE})},
};

/// A pistol is looked over in one hand.
static const track pistol_inspect_hand = TRACK({0, 0.1F, HAND_OFF_GRIP}, {0.03F, 0.25F, HAND_AT_BELT},
                                               {0.74F, 0.96F, HAND_OFF_GRIP}, {0.88F, 1, KEY_NONE});
// clang-format on

static void play(track moves, float progress, int first_key, int end_key, bore_made_pose *pose) {
    for (size_t i = 0; i < moves.count; i++) {
        const move *next = &moves.moves[i];
        float done = lane_smoothstep(progress, next->start, next->end);
        for (int key = first_key; key < end_key; key++) {
            pose->weights[key] = pose->weights[key] * (1 - done) + (key == next->to ? done : 0);
        }
    }
}

bore_made_pose bore_made_pose_at(bore_made_motion motion, bore_gun_style style, float progress) {
    bore_made_pose pose = {0};
    bool in_one_hand = motion == MADE_INSPECT && style == BORE_STYLE_PISTOL;
    play(scripts[motion].gun, progress, 0, GUN_KEY_COUNT, &pose);
    play(in_one_hand ? pistol_inspect_hand : scripts[motion].hand, progress, GUN_KEY_COUNT, KEY_POSE_COUNT, &pose);
    return pose;
}
