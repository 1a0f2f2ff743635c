// The key poses of the made motions: ways to carry the gun, and places for the support hand. A made pose is a weight
// for each, and what the weights leave over is the aim, with the hand on its grip.
#ifndef BORE_SHOOTER_MADE_KEY_POSES_H
#define BORE_SHOOTER_MADE_KEY_POSES_H

#include "boresight/shooter.h"

typedef enum bore_key_pose {
    KEY_NONE = -1, ///< The aim, or the grip.

    GUN_LOWERED,
    GUN_STRIDE_IN, ///< A sprint swings between these two.
    GUN_STRIDE_OUT,
    GUN_LOADING,
    GUN_JOLTED,   ///< By the magazine, as it goes home.
    GUN_SHOWN_IN, ///< Turned across the body, to show its near side.
    GUN_SHOWN_OUT,
    GUN_WORKED, ///< Just off the aim, by the pull of a pump or bolt; less so when sighted.
    GUN_KEY_COUNT,

    HAND_OFF_GRIP = GUN_KEY_COUNT, ///< Just clear of the gun.
    HAND_PUMPED,
    HAND_AT_MAGAZINE,
    HAND_UNDER_MAGAZINE,
    HAND_AT_PORT, ///< Where single rounds go in.
    HAND_UNDER_PORT,
    HAND_AT_BELT,
    HAND_AT_BOLT,
    HAND_BOLT_UP,
    HAND_BOLT_BACK,
    KEY_POSE_COUNT,
    HAND_KEY_COUNT = KEY_POSE_COUNT - GUN_KEY_COUNT,
} bore_key_pose;

_Static_assert((int)KEY_POSE_COUNT == (int)BORE_MADE_KEY_POSES, "a made pose has a weight for each");

/// Lengths are for an arm this long, and sides for a right-handed hold.
#define USUAL_ARM_M 0.55F

/// A way to carry the gun.
typedef struct bore_carriage {
    /// The next two place the main wrist from its shoulder, and turn the gun from the way that the chest faces.
    /// Otherwise they move the aimed gun along its own axes, and turn it about that wrist.
    bool on_chest;
    bore_offset offset_m;
    bore_angles angles_deg;
    float orbit_deg; ///< A viewmodel then pitches about the eye, which takes a gun of any size out of view.
    float watched;   ///< How far the head turns to it, from 0 to 1.
} bore_carriage;

typedef enum bore_hand_anchor {
    AT_GRIP, ///< The wrist, where the aim has it. The rest are for the palm.
    AT_MAGAZINE,
    AT_PORT,
    AT_BOLT,
    AT_BELT,
    ANCHOR_COUNT,
} bore_hand_anchor;

/// A place for the support hand.
typedef struct bore_hand_place {
    bore_hand_anchor anchor;
    bore_offset offset_m; ///< From that, along the gun's axes.
    float loose;          ///< 0 keeps the hand's turn on the gun, and at 1 it goes with the forearm.
    float palm_up_deg;    ///< A loose hand's roll, from palm inward.
} bore_hand_place;

/// Of the hand's key poses together.
float bore_hand_weight(const bore_made_pose *pose);

/// Each table has GUN_KEY_COUNT entries. `on_chest` is for a body whose arms can take the gun anywhere.
const bore_carriage *bore_carriages(bore_gun_style style, bool on_chest);

/// With HAND_KEY_COUNT entries.
const bore_hand_place *bore_hand_places(bore_gun_style style);

#endif
