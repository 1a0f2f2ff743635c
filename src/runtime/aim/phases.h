// What the phases of the aim hand to each other. A phase may read what earlier ones gave, and fills in its own.
// Positions are measured from the joints' `origin`.
#ifndef BORE_AIM_PHASES_H
#define BORE_AIM_PHASES_H

#include "runtime/aim/context.h"
#include "runtime/ik/limb.h"
#include "runtime/ik/turning.h"

/// The points that aiming works from, as the joints stand.
typedef struct landmarks {
    rigid muzzle;
    vec3 eye; ///< Zero for a rig that doesn't use it.
    vec3 pivot;
} landmarks;

/// What the Intent phase gives.
typedef struct aim_intent {
    lane weight;
    vec3 target;        ///< As given.
    vec3 aim_point;     ///< The target, or what stands in for one that is past the limits.
    lane sights;        ///< How far to bring them to the eye.
    lane raised;        ///< The same, even for a weapon whose sights are off.
    lane lean;          ///< From -1 to 1.
    lane wall_room;     ///< How far ahead of the pivot a wall lets the muzzle be.
    lane crowding;      ///< From 0 in the open to 1 face to face with that wall.
    lane wall_pitch;    ///< Where it is crowded: of the direction into that wall, but no steeper than the aim.
    lane sights_kept;   ///< The share of the sights that a wall leaves up.
    lane wall_yaw;      ///< Of that direction, from the aim's.
    lane lock;          ///< The weight of aim lock.
    mask following;     ///< Where that lock follows the target.
    rigid clip_motion;  ///< Under a lock: the animated muzzle, in the coordinates of the one that the lock stored.
    rigid shown_motion; ///< As much of that as the weapon is to show.
    mask reined;        ///< Where the two differ.
} aim_intent;

/// A hand's part in holding the weapon.
typedef struct hold {
    limb_shape shape;
    vec3 on_weapon; ///< In the muzzle's coordinates.
    vec3 on_body;   ///< Where it would be if it let go.
    lane share;     ///< 1 follows the weapon, 0 the body.
    lane let_go;    ///< How much of the share it has lost because the clip took it off the weapon.
    quat regrip;    ///< For an arm with a support grip: what that adds to the hand's turn, before the weapon's.
    quat shrug;     ///< For an arm with a clavicle: the turn of that which put the shoulder where `shape` has it.
} hold;

/// What the Body phase gives.
typedef struct body_pose {
    const joints *joints;
    rigid animated_muzzle; ///< Before the body turned.
    landmarks turned;
    hold holds[BORE_MAX_ARMS];        ///< Of the rig plan's arms.
    lane rider_drifts[BORE_MAX_ARMS]; ///< How far each of its riders' hands is from its grip.
} body_pose;

/// The sight in use, or a blend of several, as in bore_sight_plan.
typedef struct sight_line {
    vec3 front, rear, direction;
    lane set_relief, as_animated, nearest_convergence, cant;
} sight_line;

/// The points with dot(normal, point) < offset are in it, or within its margin.
typedef struct wall_plane {
    vec3 normal;
    lane offset;
} wall_plane;

/// What the Weapon phase gives. Its stages build it up in turn, and move no joint.
typedef struct weapon_pose {
    rigid muzzle;
    vec3 aim_point; ///< The intent's, or a stand-in for one that is too near or past the clamp.
    vec3 centre;    ///< What it turns about: the pivot, or its butt.
    quat arm_turn;  ///< The part of the weapon's turn that the elbows go along with.
    bool is_overridden;
    sight_line sight;
    lane4 sight_weights; ///< Of the mount's sights in that.
    lane roll;           ///< About the bore, to stand a canted sight upright.
    lane sighted;        ///< The weight of the sights.
    lane by_sights;      ///< How far the sight line has taken the bore's place as what must pass through the target.
    lane relief;         ///< From the eye to the rear sight, as animated.
    lane retreat, push, slide;
    lane room;                        ///< How far ahead of the pivot the target and the wall let the muzzle be.
    wall_plane wall;                  ///< Set where any character has one.
    lane wall_excess;                 ///< How far past the wall it is, when it can retreat no more.
    lane wall_foreseen;               ///< The same, before any spring.
    lane push_withheld;               ///< Of the solids' push, by its weight and its cap.
    quat unturned;                    ///< With a clamp: the weapon's orientation before the pivot's rotation.
    quat pivot_turn, last_pivot_turn; ///< That rotation before any clamp, in this update and the last.
    mask in_motion;
    lane kick;   ///< How far the kick has driven it back.
    rigid aimed; ///< Where it is in motion: the muzzle before the motion layers.
} weapon_pose;

/// What the Limbs phase gives.
typedef struct limbs_pose {
    rigid muzzle;                    ///< Where the weapon really ended up.
    lane drifts[BORE_MAX_ARMS];      ///< How far each hand is from its hold.
    quat wrist_turns[BORE_MAX_ARMS]; ///< Of each hand against its forearm.
} limbs_pose;

/// What the Gaze phase gives.
typedef struct gaze_pose {
    vec3 eye;
} gaze_pose;

/// One update's worth, for what judges the finished pose.
typedef struct aim_phases {
    aim_intent intent;
    body_pose body;
    weapon_pose weapon;
    limbs_pose limbs;
    gaze_pose gaze;
} aim_phases;

LANE_INLINE vec3 hand_goal(const hold *hand, rigid weapon) {
    vec3 held = rigid_point(weapon, hand->on_weapon);
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it fears that the solver's arm count changed.
    mask partial = hand->share < 1.0F;
    return mask_any(partial) ? vec3_select(partial, vec3_lerp(hand->on_body, held, hand->share), held) : held;
}

#endif
