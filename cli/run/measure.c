// What reports make of the library's gauge.
#include "cli/run/measure.h"

#include "cli/base/vector.h"

bore_accuracy accuracy_worst(bore_accuracy a, bore_accuracy b) {
    return (bore_accuracy){fmax(a.aim_error_deg, b.aim_error_deg), fmax(a.grip_drift_m, b.grip_drift_m),
                           fmax(a.sights_error_m, b.sights_error_m), a.is_sighted || b.is_sighted};
}

bore_frame measure_muzzle(const aimer *with, const bore_transform *pose) {
    return bore_gauge_landmarks(with->gauge, pose, BORE_NO_JOINT).muzzle;
}

double measure_turn_deg(const aimer *with, const bore_transform *from, const bore_transform *to) {
    bore_vec3 before = measure_muzzle(with, from).forward, after = measure_muzzle(with, to).forward;
    return atan2f(vec3_length(vec3_cross(before, after)), vec3_dot(before, after)) * RADIAN_DEG;
}
