// Characters for the solvers' tests. A figure is described by where its joints are, so that the same one can be built
// in any space, with any joint frames, scales and order.
#ifndef TEST_SUPPORT_FIGURE_H
#define TEST_SUPPORT_FIGURE_H

#include "boresight/aim.h"
#include "support/judge.h"
#include "support/random.h"

enum {
    FIGURE_MAX_JOINTS = 64
};

typedef struct pose {
    bore_transform joints[FIGURE_MAX_JOINTS];
} pose;

typedef struct figure_joint {
    const char *name, *parent;
    double forward, right, up; ///< Metres, in model space.
} figure_joint;

typedef enum figure_carry {
    IN_HAND,
    ON_FOREARM,
    ON_OWN_JOINT,
    AS_VIEWMODEL,
    CARRY_COUNT,
} figure_carry;

typedef struct figure_options {
    bore_space space; ///< Zeroed is glTF's.
    figure_carry carry;
    const char *gun_parent; ///< In place of the joint that `carry` has it under.
    uint64_t seed;          ///< Other than 0: random joint frames, joint order and plain nodes between joints.
    bool scaled;            ///< With a seed: uniform scales and mirrors here and there.
    double scale_noise;     ///< With a seed: non-uniform scale on every joint.
    double reshape_m;       ///< With a seed: moves each joint by up to this much.
} figure_options;

typedef struct figure {
    bore_skeleton *skeleton;
    int32_t joint_count;
    pose animated;
    bore_aim_def def;
} figure;

/// Any skeleton, with a default definition in its space. Parents are listed first.
figure figure_from(const figure_joint *joints, size_t count, figure_options options);

/// A person who holds a rifle with both hands and points it straight ahead, with a complete definition.
figure figure_rifleman(figure_options options);
void figure_destroy(figure *self);

int32_t figure_index(const figure *self, const char *name);

/// In model space, from metres along (forward, right, up).
bore_vec3 figure_point(const figure *self, double forward, double right, double up);

/// Where a joint is, in metres along (forward, right, up).
point figure_where(const figure *self, const pose *posed, const char *name);

/// A point, in metres along (forward, right, up), in the coordinates of a joint of the animated pose.
bore_vec3 figure_local(const figure *self, const char *name, double forward, double right, double up);

/// Puts the muzzle there, pointing ahead and upright.
void figure_set_muzzle(figure *self, const char *joint, double forward, double right, double up);

/// At that yaw, pitch and distance from between the rifleman's shoulders.
bore_vec3 figure_target(const figure *self, double yaw_deg, double pitch_deg, double distance_m);

/// The animated pose with every joint turned at random, by up to `max_deg`.
pose figure_shaken(const figure *self, dice *source, double max_deg);

point random_direction(dice *source);

#endif
