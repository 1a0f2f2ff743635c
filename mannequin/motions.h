// The mannequin's weapon clips, as a few key poses each. Offsets are from the made stance, in the mannequin's axes.
#ifndef BORE_MANNEQUIN_MOTIONS_H
#define BORE_MANNEQUIN_MOTIONS_H

#include "gait.h"

/// How the gun is carried. The gun and the head go with the trunk, and their own offsets come on top.
typedef struct gun_carriage {
    vec3 gun_m;
    bore_angles gun_deg; ///< About the butt, or without one the grip.
    bore_angles trunk_deg, head_deg;
    float tuck_deg; ///< Swings the support elbow in, under the gun. Left out wide, it would wring a palm-up wrist.
} gun_carriage;

typedef enum carriage_name {
    READY,
    INHALED,
    TUCKED,
    NODDED, ///< The head alone: the solver raises the gun, and a cross-fade of the arms would ease a hand off it.
    SIGHTED,
    KICKED,
    KICKED_HARD,
    LOW_READY,
    LOWERED,
    LOADING,
    JOLTED,
    LEFT_SHOWN,
    RIGHT_SHOWN,
    CARRIAGE_COUNT
} carriage_name;

/// Where the support hand is. Zeroed, it is on its grip.
typedef struct hand_place {
    vec3 shift_m;  ///< In the gun's coordinates.
    float opened;  ///< From 0, gripping, to 1, flat.
    float slack;   ///< From 0, turned as on the grip, to 1, in line with the forearm.
    float to_belt; ///< The share of the way there.
} hand_place;

typedef enum place_name {
    ON_GRIP,
    OFF_GRIP,
    AT_BELT,
    BELOW_WELL,
    AT_WELL,
    ON_ACTION,
    ACTION_BACK,
    PLACE_COUNT
} place_name;

typedef struct motion_key {
    int frame; ///< At MOTION_FRAMES_PER_SECOND.
    carriage_name carriage;
    place_name hand;
} motion_key;

enum {
    MOTION_FRAMES_PER_SECOND = 30,
    MAX_MOTION_KEYS = 14,
};

typedef struct gun_motion {
    const char *name;
    const figure_gait *gait;          ///< NULL to stand. Otherwise the motion is one cycle of it.
    motion_key keys[MAX_MOTION_KEYS]; ///< In order from frame 0; those left over are zeroed.
} gun_motion;

/// What differs from one gun to the next.
typedef struct gun_manner {
    const char *name;
    const gun_carriage *carriages; ///< By carriage_name.
    hand_place places[PLACE_COUNT];
    const gun_motion *fire;
    bool is_bare; ///< It has only the idle and that, and leaves the rest to the shooter's made motions.
} gun_manner;

const gun_manner *bore_figure_rifle_manner(void);
const gun_manner *bore_figure_shotgun_manner(void);
const gun_manner *bore_figure_pistol_manner(void);
const gun_manner *bore_figure_sniper_manner(void);

/// From 0, the idle; NULL past the last.
const gun_motion *bore_figure_motion(const gun_manner *manner, int index);

#endif
