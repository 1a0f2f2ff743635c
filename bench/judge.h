// Measures what a contender did to the crowd, from the local poses alone.
#ifndef BENCH_JUDGE_H
#define BENCH_JUDGE_H

#include "crowd.h"

#include <boresight/aim.h>

/// The worst of each over the crowd. A pose that isn't finite gives infinity.
typedef struct verdict {
    double aim_error_deg; ///< Between the bore and the line from muzzle to target.
    double grip_drift_m;  ///< Of a hand, from its animated place on the gun.
    int wrong_joints;     ///< How many were stretched, moved or scaled, or were turned though they shouldn't be.
} verdict;

/// What a contender does beyond the plain job. Zeroed, it does nothing more.
typedef struct extras {
    bool turns_body;
    /// The hips, legs, clavicles and crown may move too, but not the feet. The left hand slides as `displaced` says.
    bool moves_whole_body;
    const bore_aim_input *inputs;     ///< Says who is sighted. Without it, everyone is.
    float sight_height_m;             ///< A line this far above the bore is what must hit.
    const bore_aim_result *displaced; ///< Says how motion layers moved each weapon from its aim.
} extras;

/// Judges the crowd's present poses, and keeps in `worst` whatever is worse than it holds.
void judge_crowd(const crowd *people, extras more, verdict *worst);

/// Whether one pose's line, `sight_height_m` above the bore, hits within 0.001 degrees once motion layers are taken
/// off.
bool judge_hits(const humanoid *body, const bore_transform *pose, float sight_height_m, bore_vec3 target,
                const bore_aim_result *displaced);

/// Whether one pose's bore hits within 0.001 degrees, with each hand within 0.01 mm of its animated place on the gun.
bool judge_hits_and_holds(const humanoid *body, const bore_transform *animated, const bore_transform *pose,
                          bore_vec3 target);

/// Whether every bore is within 0.001 degrees, every hand within 0.01 mm, and nothing else was touched.
bool verdict_passes(verdict worst);

#endif
