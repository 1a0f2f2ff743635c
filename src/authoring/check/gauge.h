// What a gauge keeps of a definition.
#ifndef BORE_CHECK_GAUGE_H
#define BORE_CHECK_GAUGE_H

#include "authoring/check/doubles.h"
#include "boresight/gauge.h"

/// An arm that is on the weapon.
typedef struct gauged_arm {
    int32_t index; ///< Among the rig's arms.
    int32_t last_joint;
    bore_vec3 end;      ///< In the last joint's coordinates.
    bore_grip_def grip; ///< Zeroed where the mount lists none for the arm.
} gauged_arm;

struct bore_gauge {
    const bore_skeleton *skeleton;
    bore_space space;
    int32_t muzzle_joint, eye_joint;
    bore_frame muzzle;
    bore_vec3 eye;
    bore_sights_def sights;
    bool recoils;          ///< A kick moves the head too.
    bore_vec3 gun_forward; ///< Of a separate gun, in its model's space, like its length.
    float gun_length;
    int32_t solid_count;
    bore_solid_def solids[BORE_MAX_SOLIDS];
    int32_t arm_count;
    gauged_arm arms[BORE_MAX_ARMS];
    bore_allocator allocator;
};

/// Forward, right and up from the muzzle, each a metre long, in model space.
basis bore_gauge_muzzle_space(const bore_gauge *gauge, const bore_transform *pose);

/// In model space.
vector bore_gauge_eye(const bore_gauge *gauge, const bore_transform *pose);

/// As the input counts them: one that the mount lacks is the main one.
bore_other_sight_def bore_gauge_sight(const bore_gauge *gauge, int32_t sight);

#endif
