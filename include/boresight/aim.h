// Weapon aim: changes an animated pose so that the bore passes through a target, with the arms following.
//
// With weight 1, no aim lock or motion, and no flag of BORE_AIM_LIMITS in the result, the bore passes within 0.001
// degrees of the target. When sighted, the line through the sights does instead. Each hand keeps its animated place on
// the weapon within 0.01 mm, and joints that aren't driven keep their bits.
#ifndef BORESIGHT_AIM_H
#define BORESIGHT_AIM_H

#include "motion.h"
#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bore_aim_def {
    bore_rig_def rig;
    bore_mount_def mount;
    bore_motion_def motion; ///< A weapon's (weapon.h); by default, none.
    /// The most characters that the batch call solves at once: 1, 4, 8 or 16. The default, 0, is the most that this
    /// processor can. Every width gives the same bits.
    int32_t max_width;
    bore_allocator allocator;
} bore_aim_def;

/// A compiled definition. Immutable, so any number of characters and threads may share it.
typedef struct bore_aim bore_aim;

/// What one character carries from update to update. Copy it to save it. It suits any solver on the same skeleton.
typedef struct bore_aim_state {
    BORE_PRIVATE uint32_t fresh[4]; ///< Which values the last update wrote.
    float values[120];
} bore_aim_state;

/// Takes a foot from where the animation has it, so that it can stay planted while the character turns.
typedef struct bore_foot_input {
    float turn_deg; ///< To the right, about the up axis through the model's origin.
    float lift_m;
} bore_foot_input;

/// Start from bore_default_aim_input: a zeroed one has no weight, and so does nothing.
typedef struct bore_aim_input {
    bore_vec3 target; ///< In model space.
    float weight;     ///< 0 leaves the pose alone, 1 aims exactly; default 1.
    /// Multiplies the weight of each of the rig's arms; default 1. The arm that carries the weapon always follows it.
    float arm_weights[BORE_MAX_ARMS];
    float wall_distance_m; ///< From the result's `pivot` toward the target, to the nearest obstacle. 0, the default, is
                           ///< none.
    bool replace_muzzle;   ///< For a weapon that is a separate object: use `muzzle` in place of the mount's.
    bore_frame muzzle;     ///< In the coordinates of the mount's muzzle joint.

    // Weights from 0 to 1, for stages that the definition has on.
    float sights;        ///< Default 0. A gun's ADS alpha suits it.
    float lock;          ///< Default 0. What it keeps is stored as it leaves 0, and forgotten when it returns there.
    float pose_override; ///< Multiplies the mount's; default 1.
    float straighten;    ///< Multiplies the rig's; default 1.
    float clearance;     ///< Multiplies the rig's; default 1.
    float support; ///< Multiplies a grip's support weight in place of its own fading. Negative, the default, fades.

    bore_vec3 up;     ///< What straightening takes for up, in model space. Zero, the default, is the rig's.
    bool replace_eye; ///< Use `eye` in place of the rig's, as for a camera that the game moves.
    bore_vec3 eye;    ///< In model space.
    bore_motion_input motion;

    /// Out of the wall, in model space, of any length. Zero, the default, is a wall that faces the aim.
    bore_vec3 wall_normal;
    bool wall_contact; ///< The trace began in contact, so there is a wall although `wall_distance_m` is 0.
    float lean;        ///< From -1, to the left, to 1; default 0. The body follows it through a short spring.
    bool replace_look; ///< The head and eyes look at `look_at` in place of the target, until the sights come up.
    bore_vec3 look_at; ///< In model space.
    uint32_t seed;     ///< Of the eyes' saccades and the kick's variation. Give each character its own.
    bore_foot_input feet[BORE_MAX_LEGS]; ///< For each of the rig's legs. The shooter fills these in.
    /// Which sight to look through: 0, the default, is the main one, and `sights.others` count from 1. One that the
    /// mount lacks is the main one. A change takes `sights.change_s`.
    int32_t sight;

    // These rein in the clip's motion that `lock` lets through.
    float lock_limit_deg; ///< Shrinks that motion until it turns the weapon by no more. 0, the default, is no limit.
    float lock_damping;   ///< Then takes this share of it off, 0 to 1; default 0.
} bore_aim_input;

typedef enum bore_aim_flag {
    BORE_AIM_ON_TARGET = 1 << 0,     ///< The pose really aims within 0.001 degrees.
    BORE_AIM_DRAWN_BACK = 1 << 1,    ///< The weapon retreated from the target or a wall.
    BORE_AIM_REACH_SHIFTED = 1 << 2, ///< The weapon moved so that an arm could follow.
    BORE_AIM_PUSHED = 1 << 3,        ///< The weapon advanced to clear the body.
    BORE_AIM_LOCKED = 1 << 4,        ///< Aim lock let the clip's own motion through.
    BORE_AIM_IN_MOTION = 1 << 5,     ///< Motion layers moved the weapon from `aimed_muzzle`.
    BORE_AIM_HAND_SLID = 1 << 6,     ///< A support hand slid along the fore-end, by `slide_m`.
    BORE_AIM_STRAINED = 1 << 7,      ///< The pose is past a range of motion. Turn the character by `turn_deg`.

    BORE_AIM_BAD_INPUT = 1 << 8,     ///< The input, time step or pose wasn't finite; pose and state are untouched.
    BORE_AIM_ANGLE_LIMITED = 1 << 9, ///< The target is past the tracking limits.
    BORE_AIM_RATE_LIMITED = 1 << 10, ///< The weapon is still turning toward the target.
    BORE_AIM_TOO_CLOSE = 1 << 11,    ///< The weapon aims at a stand-in beyond the target.
    BORE_AIM_BLOCKED = 1 << 12,      ///< A wall leaves no room for the weapon.
    BORE_AIM_CLAMPED = 1 << 13,      ///< The pivot's clamp acted.
    BORE_AIM_SETTLING = 1 << 14,     ///< A spring hasn't arrived.
    BORE_AIM_OUT_OF_REACH = 1 << 15, ///< A hand couldn't stay on the weapon.
    BORE_AIM_UNEVEN_SCALE = 1 << 16, ///< Non-uniform scale above a driven joint caused a miss.
    BORE_AIM_PUSH_CAPPED = 1 << 17,  ///< The cap, a wall or a near target left the weapon inside the body.
    BORE_AIM_OFF_SIGHTS = 1 << 18,   ///< Fully sighted, but the arms couldn't bring the sights to the eye's line.
    BORE_AIM_LIMITS = 0x7fffff00,    ///< Every flag that can explain a miss or a drifting hand.
} bore_aim_flag;

/// Positions and directions are in model space, and describe the pose as it was returned.
typedef struct bore_aim_result {
    bore_frame muzzle;
    bore_frame aimed_muzzle;           ///< Before the motion layers.
    bore_vec3 front_sight, rear_sight; ///< Of the sight in use; during a change, of the blend.
    /// For a shot that flies parallel to the bore, or along the camera's ray: the aimed muzzle's position, which rises
    /// to the sight line as the sights come up. It stays on the near side of a wall.
    bore_vec3 shot_origin;
    bore_vec3 pivot;      ///< What the weapon turned about.
    float error_deg;      ///< From the aimed muzzle's bore to the target; as `sights` rises, from its sight line.
    float sights_error_m; ///< With `sights` above 0, how far the aimed sights are from the line from eye to target.
    float retreat_m;      ///< How far the weapon drew back from the target or a wall.
    float push_m;         ///< How far it had to advance to clear the body, before the cap, weight and spring.
    float turn_deg;       ///< How far the game should turn the character, to the right, to face the target.
    uint32_t flags;       ///< Of bore_aim_flag.
    float hand_drift_m[BORE_MAX_ARMS]; ///< For each of the rig's arms, how far its hand is from where it should be.
    float slide_m;                     ///< How far a support hand slid back along the bore.
    bore_vec3 eye; ///< What the sights were brought to, before recoil. Only for a mount with sights.
    /// Each sight's share of that blend, as the input counts them. They sum to 1, and after a change of mind may pass 0
    /// or 1 by a little.
    float sight_weights[BORE_MAX_SIGHTS];
    /// How a shot leaves the muzzle: from the aimed muzzle, or the near side of a wall that it has passed, toward
    /// `zero_point`. So it hits what the sights show, as a zeroed gun does.
    bore_frame shot;
    /// What the weapon is aimed at, as far off as the target. Neither motion layers nor a clip's recoil move it.
    bore_vec3 zero_point;
} bore_aim_result;

/// One character's part in a batch.
typedef struct bore_aim_job {
    const bore_aim *aim;
    bore_aim_state *state; ///< May be NULL.
    const bore_aim_input *input;
    bore_transform *pose;
    bore_aim_result *result; ///< May be NULL.
} bore_aim_job;

/// A viewmodel's weapon that the game draws at another size, through bore_viewmodel_scale_weapon (zoom.h).
typedef struct bore_scaled_weapon {
    const bore_skeleton *skeleton; ///< The one that the solver was made for.
    int32_t joint;                 ///< The weapon's, or BORE_NO_JOINT for a separate object.
    bore_vec3 grip;                ///< What it is scaled about, in that joint's coordinates, or else in model space.
    float scale;
} bore_scaled_weapon;

BORE_API bore_aim_def bore_default_aim_def(void);
BORE_API bore_aim_state bore_default_aim_state(void);
BORE_API bore_aim_input bore_default_aim_input(void);

/// Checks and compiles a definition. The solver keeps no pointer to either argument.
BORE_API bore_aim *bore_aim_create(const bore_skeleton *skeleton, const bore_aim_def *def, bore_error *error);

/// The same, for compact poses: each holds only the joints of bore_aim_reads, side by side in that order. It gives the
/// same bits, and suits a host that copies joints in and out. bore_aim_fit_scaled_weapon still takes a whole pose.
BORE_API bore_aim *bore_aim_create_compact(const bore_skeleton *skeleton, const bore_aim_def *def, bore_error *error);
BORE_API void bore_aim_destroy(bore_aim *aim);

/// Aims `pose`, a freshly animated transform for each joint of the skeleton, in place. With `state` NULL, as in the
/// first update of a new state, springs are settled and the turn rate has no effect. Never allocates.
BORE_API bore_aim_result bore_aim_update(const bore_aim *aim, bore_aim_state *state, const bore_aim_input *input,
                                         double dt_s, bore_transform *pose);

/// Gives each job the bits that bore_aim_update would, several characters at a time. Jobs may mix solvers in any
/// order, but must not share a pose, state or result.
BORE_API void bore_aim_update_batch(const bore_aim_job *jobs, size_t count, double dt_s);

/// After an update, moves a viewmodel so that its weapon, once scaled, has the sights in line, the aim on its target
/// and both hands on it. `sights` is the update's. The result's muzzles and sights become the scaled weapon's, and its
/// shots stay as they were. Returns false, with nothing changed, for a body, or a scale or grip that can't be used.
BORE_API bool bore_aim_fit_scaled_weapon(const bore_aim *aim, const bore_scaled_weapon *weapon, float sights,
                                         bore_transform *pose, bore_aim_result *result);

/// How many characters the batch call solves at once with this solver, on this processor.
BORE_API int32_t bore_aim_width(const bore_aim *aim);

/// The joints that an update reads, and those of them that it may change. A binding need copy no others.
BORE_API bore_joint_list bore_aim_reads(const bore_aim *aim);
BORE_API bore_joint_list bore_aim_writes(const bore_aim *aim);

/// Where each joint of bore_aim_writes is in this solver's poses. Unless those are compact, the two lists are the same.
BORE_API bore_joint_list bore_aim_write_places(const bore_aim *aim);

/// The arms on the weapon as indices into the rig's arms, the owner first. Returns how many there are.
BORE_API int32_t bore_aim_arms(const bore_aim *aim, int32_t arms[BORE_MAX_ARMS]);

#ifdef __cplusplus
}
#endif

#endif
