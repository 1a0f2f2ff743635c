// The things that are looked for. Each reads a posed scene, and writes what it finds in the ledger.
#ifndef BORE_CHECK_SEEN_MEASURES_H
#define BORE_CHECK_SEEN_MEASURES_H

#include "authoring/check/seen/scene.h"
#include "authoring/check/seen/verdicts.h"

enum {
    GUN_POINTS = 4 * MOST_RAYS, ///< About a centimetre apart on a rifle.
    HAND_POINTS = 128,
};

/// Unless a measure says otherwise, the scene is in muzzle space.
typedef struct bore_looking {
    bore_scene scene;
    bore_ledger ledger;
    bore_cloud gun;
    bore_vec3 *as_held; ///< The vertices in the animated pose.
    double face_m;      ///< How far the head's skin stands ahead of the eye, at rest.

    // Room for the measures, which is too much for a small stack.
    vector gun_points[GUN_POINTS], hand_points[BORE_MAX_ARMS][HAND_POINTS];
    bore_ray rays[MOST_RAYS];
    bore_crossing ways_out[MOST_RAYS];
} bore_looking;

/// One line of sight, in muzzle space.
typedef struct bore_seen_sight {
    bore_sight_kind kind;
    vector front, rear;
    vector up;    ///< The way that its post stands.
    char key[32]; ///< Of its settings, such as "sights".
} bore_seen_sight;

// Once, in the animated pose.
void bore_judge_arms_skin(const bore_looking *look);
void bore_judge_barrel(bore_looking *look);
void bore_judge_sight_line(const bore_looking *look, const bore_seen_sight *sight);

/// With the scene at rest, and about the eye along the rig's axes. Sets `face_m`.
void bore_judge_eye(bore_looking *look);

// In each view.
double bore_judge_following(const bore_looking *look); ///< Returns how far any of the gun is from where it was held.
void bore_judge_hands(bore_looking *look);
void bore_judge_depth(bore_looking *look);
void bore_judge_forearm_depth(bore_looking *look, int32_t index); ///< Of one of the gauge's arms.
void bore_judge_sighting(bore_looking *look, const bore_seen_sight *sight, const bore_transform *pose);

/// `as_played` is the clip alone, whose own angles are the animator's business.
void bore_judge_joints(const bore_looking *look, const bore_transform *pose, const bore_transform *as_played);

#endif
