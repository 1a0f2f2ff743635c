// The line of a shot from the muzzle.
//
// Sights stand above the bore, so while they are on the target the bore passes under it. A real gun is zeroed: its shot
// climbs to cross the sight line. Here it crosses at the target's distance, and the pose keeps the sights in line.
#ifndef BORE_AIM_SHOT_H
#define BORE_AIM_SHOT_H

#include "runtime/aim/weapon/wall.h"

typedef struct shot_line {
    vec3 origin, forward, up;
    vec3 zero_point;
    vec3 parallel_origin; ///< On the line that must hit, level with the muzzle.
} shot_line;

/// How far along `line` it comes level with the muzzle.
LANE_INLINE lane run_to_muzzle(ray line, rigid muzzle) {
    return vec3_dot(vec3_sub(muzzle.position, line.origin), line.direction);
}

/// A shot's own recoil has begun by the end of its update, so this leaves out the clip's motion.
LANE_INLINE vec3 find_zero_point(const aim_phases *phases, rigid aimed) {
    const weapon_pose *weapon = &phases->weapon;
    mask locked = phases->intent.lock > 0.0F;
    if (mask_any(locked)) {
        aimed = rigid_select(locked, rigid_after(aimed, rigid_inverse(phases->intent.shown_motion)), aimed);
    }
    ray line = aim_line(&weapon->sight, weapon->by_sights, aimed);
    lane nearest = run_to_muzzle(line, aimed) + weapon->by_sights * weapon->sight.nearest_convergence;
    return vec3_along(line.origin, line.direction, lane_max(vec3_distance(line.origin, weapon->aim_point), nearest));
}

/// `aimed` is the muzzle before the motion layers.
LANE_INLINE shot_line find_shot(const aim_phases *phases, rigid aimed) {
    const weapon_pose *weapon = &phases->weapon;
    shot_line shot = {aimed.position, quat_forward(aimed.rotation), quat_up(aimed.rotation),
                      find_zero_point(phases, aimed), aimed.position};
    mask sighted = weapon->by_sights > 0.0F;
    mask off_bore = sighted | (phases->intent.lock > 0.0F);
    if (mask_any(off_bore)) {
        vec3 forward = vec3_normalize_or(vec3_sub(shot.zero_point, aimed.position), shot.forward);
        shot.up = vec3_select(off_bore, vec3_carried(shot.up, shot.forward, forward), shot.up);
        shot.forward = vec3_select(off_bore, forward, shot.forward);
        ray line = aim_line(&weapon->sight, weapon->by_sights, aimed);
        vec3 raised = vec3_along(line.origin, line.direction, run_to_muzzle(line, aimed));
        shot.parallel_origin = vec3_select(sighted, raised, aimed.position);
    }
    if (any_wall(&phases->intent)) {
        shot.origin = on_near_side(&weapon->wall, shot.origin);
        shot.parallel_origin = on_near_side(&weapon->wall, shot.parallel_origin);
    }
    return shot;
}

#endif
