// Measures poses in doubles, sharing no arithmetic with the solver, so that a report says what the output really does.
#ifndef BORE_CLI_MEASURE_H
#define BORE_CLI_MEASURE_H

#include "cli/aimer.h"

/// A radian in degrees, as a double.
#define RADIAN_DEG 57.29577951308232

typedef struct accuracy {
    double aim_error_deg;  ///< By which the line that must hit misses the target.
    double grip_drift_m;   ///< The farthest that a hand is from its animated place on the weapon, or its support grip.
    double sights_error_m; ///< Fully sighted, how far the sights are from the line from eye to target; otherwise 0.
} accuracy;

/// Of the bore, with no sights or motion layers.
accuracy measure_accuracy(const aimer *with, const bore_transform *animated, const bore_transform *aimed,
                          bore_vec3 target);

/// Of one update. The line that must hit goes from the bore to the sight line as the sights rise. `result` serves only
/// to take the motion layers' displacement off.
accuracy measure_update(const aimer *with, const bore_transform *animated, const bore_transform *aimed,
                        const bore_aim_input *input, const bore_aim_result *result);

/// How far an input raises the sights, from 0 to 1; 0 for a mount that has them off.
float measure_sighted(const aimer *with, const bore_aim_input *input);

/// The eye in model space.
bore_vec3 measure_eye(const aimer *with, const bore_transform *pose);

/// The larger of each figure.
accuracy accuracy_worst(accuracy a, accuracy b);

/// The muzzle in model space, with unit axes at right angles.
bore_frame measure_muzzle(const aimer *with, const bore_transform *pose);

/// The angle between the bores of two poses.
double measure_turn_deg(const aimer *with, const bore_transform *from, const bore_transform *to);

/// Where an arm ends, in the coordinates of its last joint.
bore_vec3 measure_arm_end(const aimer *with, const held_arm *arm);

typedef struct sight_points {
    bore_vec3 front, rear;
} sight_points;

/// The sights in the coordinates of a node that moves with the muzzle, whose scale and mirroring come from `pose`.
sight_points measure_sights(const aimer *with, const bore_transform *pose, int32_t node);

/// The muzzle likewise.
bore_frame measure_muzzle_in(const aimer *with, const bore_transform *pose, int32_t node);

/// The length of the mount's separate gun, where `node` holds it.
double measure_gun_length_m(const aimer *with, int32_t node);

#endif
