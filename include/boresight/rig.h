// What belongs to one character: the rig, and a mount for each gun that it can hold. Set-up (setup.h) fills these in;
// the aim solver (aim.h) is made from them. Each field's name is also its key in a rig file.
//
// Muzzle space is (forward, right, up) at the muzzle, in metres, with right = the side that the rig's space calls
// right when the weapon points ahead and stands upright. A spring covers half the distance in its half-life; 0 is no
// lag.
#ifndef BORESIGHT_RIG_H
#define BORESIGHT_RIG_H

#include "skeleton.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MAX_ARMS = 4,
    BORE_MAX_TWIST_JOINTS = 4,
    BORE_MAX_BODY_LINKS = 8,
    BORE_MAX_PIVOTS = 4,
    BORE_MAX_ROOTS = 56, ///< Enough for two arms with fingers, in a skeleton that has no hierarchy.
    BORE_MAX_MOUNTS = 8,
    BORE_MAX_SHAPES = 16,
    BORE_MAX_HULL_POINTS = 32,
    BORE_MAX_CONTACTS = 32,
    BORE_MAX_SOLIDS = 8,
    BORE_GIVES_UNFLAGGED = 5, ///< A solid that ends deeper than this many times `clearance.give_m` is flagged.
    BORE_MAX_OTHER_SIGHTS = 3,
    BORE_MAX_SIGHTS = 4, ///< The main one and those.
    BORE_MAX_LEGS = 2,
    BORE_MAX_EYES = 2,
    BORE_MAX_STANCE_JOINTS = 80,
    BORE_MAX_MASK_JOINTS = 16,
    BORE_MAX_MEASURED_BONES = 8,
};

/// Limits where the weapon may point, in model space, and how fast it gets there.
typedef struct bore_tracking_def {
    bool enabled;              ///< Default on. A viewmodel ignores it.
    float max_yaw_deg;         ///< To either side, 0 to 180; default 100. At 180 the weapon may pass behind.
    float max_pitch_deg;       ///< Up and down, 0 to 90; default 90.
    float turn_rate_deg_per_s; ///< Default 720; 0 is unlimited. Toward a target past the limits, half of it.
} bore_tracking_def;

/// One joint of an aim chain.
typedef struct bore_link_def {
    bore_joint joint;
    float weight;  ///< The fraction that it takes of the turn that earlier links left, 0 to 1; default 1.
    float max_deg; ///< The most that it turns, 0 to 180; default 180.
} bore_link_def;

typedef enum bore_turn_origin {
    BORE_FROM_MUZZLE, ///< For poses that already aim about forward.
    BORE_FROM_FACING, ///< For poses that don't, such as a T-pose.
} bore_turn_origin;

/// Turns the torso and head toward the target, so that the arms have less to do. With no links it is off.
typedef struct bore_body_def {
    bore_turn_origin measure_from; ///< Where the turn starts; default the muzzle.
    float spine_share;             ///< The part of the turn that the spine is offered, 0 to 1; default 0.5.
    int32_t spine_count;
    bore_link_def spine[BORE_MAX_BODY_LINKS]; ///< From the hips up.
    float look_share; ///< The part of the turn that the head is to end up with, the spine's included; default 0.9.
    int32_t look_count;
    bore_link_def look[BORE_MAX_BODY_LINKS]; ///< Neck, then head.
    float lean_deg; ///< How far the spine bends sideways at a full `lean` in the input, 0 to 90; default 30.
    float recoil;   ///< How far the shoulder, spine and head give to a weapon's kick, 0 to 2; default 0.
} bore_body_def;

typedef struct bore_leg_def {
    bore_joint upper, lower, foot; ///< The joints at the hip, the knee and the ankle.
} bore_leg_def;

/// The hips take a share of the body's turn, and the legs bend so that the feet stay where the animation has them.
typedef struct bore_hips_def {
    bore_joint joint;  ///< Above the spine and the legs. Empty, the default, is off.
    float yaw_share;   ///< Of the spine's yaw, 0 to 1; default 0.4. They take more once the waist is at its limit.
    float pitch_share; ///< Of its pitch, 0 to 1; default 0.3.
    float max_yaw_deg; ///< Against the feet, 0 to 90; default 70.
    int32_t leg_count;
    bore_leg_def legs[BORE_MAX_LEGS];
} bore_hips_def;

/// Ranges of motion, measured from the rest pose. None is ever tighter than the animated pose. The neck's are in
/// bore_gaze_def.
typedef struct bore_ranges_def {
    bool enabled;          ///< Default off.
    float waist_deg;       ///< The chest's twist against the hips; default 43.
    float back_deg;        ///< Its bend backward; default 30.
    float bow_deg;         ///< Its bend forward, against the hips and against the vertical; default 50.
    float arms_yaw_deg;    ///< How far the arms turn the weapon before the body takes over; default 15.
    float arms_pitch_deg;  ///< Likewise, up and down; default 40.
    float wrist_deg;       ///< The hand's bend against the forearm; default 65.
    float forearm_deg;     ///< The hand's roll against the upper arm; default 135.
    float soft_margin_deg; ///< How far before a limit a joint starts to slow; default 12.
} bore_ranges_def;

/// Look-at for the head and eyes. It turns the joints of `body.look`, in place of that share of the body's turn.
typedef struct bore_gaze_def {
    bool enabled;        ///< Default off.
    float max_yaw_deg;   ///< Of the head against the chest, 0 to 90; default 65.
    float max_pitch_deg; ///< Likewise; default 60.
    float give_up_deg;   ///< From the chest's forward. Past it the gaze fades, to none straight behind; default 110.
    float half_life_s;   ///< Of the head's spring; default 0.08. The eyes have none, so they lead.
    int32_t eye_count;
    bore_joint eyes[BORE_MAX_EYES]; ///< Under the head. With none, the head does all the looking.
    float eye_max_deg;              ///< Of an eye against the head; default 25.
    float saccade_deg;              ///< How far the eyes dart about the point; default 1.5.
    float saccade_s;                ///< The mean time between darts; default 0.8.
} bore_gaze_def;

/// What an arm does when its goal is farther than it can reach.
typedef enum bore_full_reach {
    BORE_REACH_STOP,    ///< Straightens, and stops short.
    BORE_REACH_SOFTEN,  ///< Falls behind gradually from `soften_from`, so the elbow never snaps straight.
    BORE_REACH_STRETCH, ///< Lengthens its bones, up to `max_stretch`.
} bore_full_reach;

/// A two-bone limb. Its hinge comes from the animated pose, or the rest pose when it is straight.
typedef struct bore_arm_def {
    char name[BORE_NAME_SIZE]; ///< What a mount's grips call it, such as "right".
    bore_joint upper;          ///< The joint at the shoulder.
    bore_joint lower;          ///< The joint at the elbow; empty for an arm without one.
    bore_joint hand;           ///< The joint at the wrist; empty for an arm without one.
    bore_vec3 tip;             ///< Where an arm without a hand ends, in its last joint's coordinates. Zero is a guess.
    float weight;              ///< How closely it follows its goal, 0 to 1; default 1.
    float twist_deg; ///< Swings the elbow about the line from shoulder to hand, clockwise seen from the shoulder.
    bore_full_reach full_reach; ///< Default stop.
    float soften_from;          ///< A fraction of the arm's length, 0.5 to 1; default 0.9.
    float max_stretch;          ///< A ratio of the arm's length, 1 to 2; default 1.2.
    int32_t twist_joint_count;
    /// Joints under the elbow that share the roll added to the wrist, each by how far along the forearm it lies.
    bore_joint twist_joints[BORE_MAX_TWIST_JOINTS];
    bore_joint clavicle;    ///< Optional: moves the shoulder, to help the arm reach and to raise it.
    float clavicle_max_deg; ///< 0 to 45; default 20.
} bore_arm_def;

/// Moves the weapon toward an arm that couldn't follow it, then points it where it pointed before.
typedef struct bore_reach_def {
    bool enabled;    ///< Default on.
    float ease_from; ///< The fraction of an arm's length at which it starts, 0.5 to 1; default 0.92. Lower is softer.
} bore_reach_def;

/// Where the character looks from.
typedef struct bore_eye_def {
    bore_joint joint;   ///< Empty for a fixed position in model space.
    bore_vec3 position; ///< In the joint's coordinates.
} bore_eye_def;

/// First-person arms and a gun, with no spine: the whole rig turns about the eye.
typedef struct bore_viewmodel_def {
    bool enabled; ///< Default off.
    int32_t root_count;
    /// The joints to move; none may lie under another. By default, the top of every branch that doesn't hold the eye.
    bore_joint roots[BORE_MAX_ROOTS];
} bore_viewmodel_def;

typedef enum bore_shape_type {
    BORE_SHAPE_SPHERE,          ///< `position` and `radius`.
    BORE_SHAPE_CAPSULE,         ///< From `position` to `end`, with `radius`.
    BORE_SHAPE_TAPERED_CAPSULE, ///< With `end_radius` too. It counts as a plain capsule of the larger radius.
    BORE_SHAPE_BOX,             ///< About `position`, with `half_size` and `rotation`.
    BORE_SHAPE_HULL,            ///< The convex hull of `points`, at least four and not in one plane.
} bore_shape_type;

/// Part of the body that the weapon must stay out of. Every length is in the joint's own coordinates.
typedef struct bore_shape_def {
    bore_shape_type type;
    bore_joint joint;
    bore_vec3 position, end;
    float radius, end_radius;
    bore_vec3 half_size;
    bore_quat rotation;
    int32_t point_count;
    bore_vec3 points[BORE_MAX_HULL_POINTS];
} bore_shape_def;

/// Keeps the weapon out of the shapes. It advances along its bore, as little as it can, until no contact point of the
/// mount is inside one; and it moves whichever way frees the mount's solids.
typedef struct bore_clearance_def {
    float weight;      ///< 0, the default, is off.
    float max_push_m;  ///< Default 0.25; 0 or less is no cap.
    float half_life_s; ///< Of the push's spring; default 0.05. A jump of the push is crossed at 7 mm a half-life.
    float give_m;      ///< How far a solid may press into a shape, as into flesh; default 0.005.
    int32_t shape_count;
    bore_shape_def shapes[BORE_MAX_SHAPES];
} bore_clearance_def;

/// What the input's `lock` keeps, so that a recoil or reload clip plays as authored instead of being aimed away.
typedef enum bore_lock_mode {
    BORE_LOCK_OFF,
    BORE_LOCK_HOLD,   ///< The adjustment that was last made. The weapon stops following the target.
    BORE_LOCK_FOLLOW, ///< The muzzle as it was last animated. That goes on being aimed, with the clip's motion on top.
} bore_lock_mode;

/// A joint and all under it, down to the next joint that the mask lists.
typedef struct bore_mask_joint {
    bore_joint joint;
    float weight; ///< 0 to 1; default 1.
} bore_mask_joint;

/// Which joints a weapon's clip takes from locomotion (blend.h). With none listed, it takes them all.
typedef struct bore_mask_def {
    /// Default on: each joint turns toward the layer's rotation in model space, so swinging hips don't swing the gun.
    bool model_space;
    int32_t joint_count;
    bore_mask_joint joints[BORE_MAX_MASK_JOINTS];
    /// In model space: how much of the locomotion's own lean, flinch or lying down each listed joint keeps under the
    /// layer, 0 to 1; default 0.
    float keep_tilt;
} bore_mask_def;

/// The least and greatest coordinates of a mesh's vertices.
typedef struct bore_bounds {
    bore_vec3 low, high;
} bore_bounds;

/// A bone as set-up found it in the rest pose.
typedef struct bore_bone_def {
    bore_joint joint;      ///< At its far end.
    bore_vec3 translation; ///< Of that joint, in its parent's coordinates.
    bore_vec3 offset;      ///< The same, in model space.
    bore_bounds bounds;    ///< Of the skin on that joint, along its axes, in model units; zero is unknown.
} bore_bone_def;

/// One character.
typedef struct bore_rig_def {
    bore_space space; ///< Default glTF's.
    bore_viewmodel_def viewmodel;
    bore_eye_def eye;
    bore_tracking_def tracking;
    bore_body_def body;
    bore_hips_def hips;
    bore_ranges_def ranges;
    bore_gaze_def gaze;
    float straighten; ///< How far to roll the weapon upright, 0 to 1; default 0, which is off.
    bore_clearance_def clearance;
    bore_lock_mode lock; ///< Default off.
    bore_reach_def reach;
    int32_t arm_count;
    bore_arm_def arms[BORE_MAX_ARMS];
    bore_mask_def mask;
    int32_t made_for_count;
    /// Tells this character from another with the same joint names; see bore_setup_check_fit. No solver reads it.
    bore_bone_def made_for[BORE_MAX_MEASURED_BONES];
} bore_rig_def;

/// Where shots leave the weapon. The bore is the ray from `position` along `forward`.
typedef struct bore_muzzle_def {
    bore_joint joint;
    bore_vec3 position; ///< In the joint's coordinates.
    bore_vec3 forward;  ///< In the joint's coordinates; default +Z.
    bore_vec3 up;       ///< In the joint's coordinates; default +Y. It only has to differ from `forward`.
} bore_muzzle_def;

/// What the eye looks through. An optic's front and rear sights are the middles of its two ends.
typedef enum bore_sight_kind {
    BORE_SIGHT_IRON,   ///< A notch or an aperture and a post, or just a line over the top of the gun.
    BORE_SIGHT_REFLEX, ///< A window or a short tube, which works at any distance from the eye.
    BORE_SIGHT_SCOPE,  ///< A long tube, whose eyepiece must be near the eye.
} bore_sight_kind;

/// A further sight on the same weapon, such as a reflex sight on top of a scope.
typedef struct bore_other_sight_def {
    bore_sight_kind kind; ///< Default iron.
    bore_offset front_m;  ///< As in bore_sights_def, with the same defaults.
    bore_offset rear_m;
    float eye_relief_m;
    /// How far round the bore it is mounted, from the top toward the right; default 0. The weapon rolls the other way
    /// to stand it upright.
    float cant_deg;
} bore_other_sight_def;

/// By the input's `sights`, brings the eye, both sights and the target into line.
typedef struct bore_sights_def {
    bool enabled;         ///< Default off.
    bore_sight_kind kind; ///< Default iron. The solver treats all alike.
    bore_offset front_m;  ///< The front sight from the muzzle, in muzzle space; default (0, 0, 0.04).
    bore_offset rear_m;   ///< The rear sight from the front sight, in muzzle space; default (-0.3, 0, 0).
    float eye_relief_m;   ///< From the eye to the rear sight. 0, the default, is as animated.
    /// Off by default, so the bore passes the target by the height of the sights. On, the weapon tips about the front
    /// sight to make the bore hit, which takes the rear sight just off the line.
    bool converge;
    float half_life_s; ///< Of the added rotation's spring; default 0.
    int32_t other_count;
    bore_other_sight_def others[BORE_MAX_OTHER_SIGHTS]; ///< The input's `sight` counts them from 1.
    float cant_deg;                                     ///< Of the main sight, as in bore_other_sight_def.
    float change_s;                                     ///< From one sight to another; default 0.25. 0 is instant.
} bore_sights_def;

/// Puts the muzzle somewhere other than where the animation has it, before aiming. It places a first-person weapon.
typedef struct bore_override_def {
    float weight;         ///< 0, the default, is off.
    bore_joint reference; ///< Empty for model space.
    bore_vec3 position;   ///< In the reference's coordinates, as are the two directions.
    bore_vec3 forward;    ///< Default +Z.
    bore_vec3 up;         ///< Default +Y.
} bore_override_def;

/// Takes a hand to a place on the weapon other than the animated one, so that pistol clips can carry a rifle.
typedef struct bore_support_def {
    /// 0, the default, is off. It fades by itself as the clip takes the hand from `hold_radius_m` to `free_radius_m`
    /// away.
    float weight;
    bore_offset position_m; ///< Of the hand's joint, in muzzle space.
    bore_quat rotation;     ///< Of the hand's joint, in axes at the muzzle with X forward and Z up.
} bore_support_def;

/// An arm that is on the weapon.
typedef struct bore_grip_def {
    char arm[BORE_NAME_SIZE]; ///< The name of one of the rig's arms.
    /// Off by default. When on, a hand that the clip takes away from the weapon blends over to following the body, so
    /// that it finds its pouch whatever the aim. Its distance counts from `position_m` or the nearest of the solids.
    bool lets_go;
    bore_offset position_m; ///< Where the animation has the hand's joint, in muzzle space, while it holds on.
    float hold_radius_m;    ///< This near to that, the hand is holding on; default 0.1.
    float free_radius_m;    ///< This far, it has let go; default 0.3.
    bore_support_def support;
    float slide_m; ///< How far back along the bore the hand may slide to stay in reach; default 0.
    /// Which way the elbow points while the pose override is on, in muzzle space. Zero, the default, is as animated.
    bore_offset elbow_m;
} bore_grip_def;

/// Part of a gun: a box along the axes of muzzle space.
typedef struct bore_solid_def {
    bore_offset min_m, max_m;
} bore_solid_def;

/// Rests a long gun's butt on the shoulder, so that it turns about that point in place of the pivot.
typedef struct bore_shoulder_def {
    bool enabled;               ///< Default off.
    bore_offset butt_m;         ///< The point that rests there, in muzzle space.
    bore_joint joint;           ///< Carries the next. Empty leaves the butt where it is when sighted.
    bore_vec3 sighted_position; ///< Where the butt rises to when sighted, in that joint's coordinates.
    /// How far this hold turns the chest to the right of square hips; default 0. A pose override adds that turn, and
    /// otherwise the stance has it. The hips help with it when the waist is near its limit.
    float blade_deg;
} bore_shoulder_def;

/// When sighted, sets the head behind the sights, whatever the clip does with it. With a shoulder, the neck also brings
/// the cheek down to the stock.
typedef struct bore_cheek_def {
    float weight;         ///< 0, the default, is off.
    bore_angles head_deg; ///< The head's yaw, pitch and roll against the weapon.
    float neck_deg;       ///< How far the neck tips toward the target, 0 to 80; default 0.
} bore_cheek_def;

typedef enum bore_clamp_shape {
    BORE_CLAMP_NONE,
    BORE_CLAMP_CONE,   ///< The whole rotation, up to `cone_deg`.
    BORE_CLAMP_RANGES, ///< Yaw, pitch and roll, each from `min_deg` to `max_deg`.
} bore_clamp_shape;

/// The one rotation that puts the bore through the target.
typedef struct bore_pivot_def {
    bool enabled; ///< Default on.
    int32_t joint_count;
    /// It turns about their mean position; by default, the shoulders of the arms on the weapon. A viewmodel turns about
    /// its eye, and an arm without a wrist or elbow about its shoulder.
    bore_joint joints[BORE_MAX_PIVOTS];
    bore_clamp_shape
        clamp;             ///< Default none. Ranges turn with the first pivot joint, as the animation and body move it.
    float cone_deg;        ///< 0 to 180; default 90.
    bore_angles min_deg;   ///< Each -180 to 0; default -90.
    bore_angles max_deg;   ///< Each 0 to 180; default 90.
    float soft_margin_deg; ///< How far before a limit the rotation starts to slow; default 0.
    float half_life_s;     ///< Of the rotation's spring; default 0.
} bore_pivot_def;

typedef enum bore_tip_direction {
    BORE_TIP_UP,
    BORE_TIP_DOWN,
} bore_tip_direction;

/// Draws the weapon back from a near target or a wall.
typedef struct bore_distance_def {
    bool enabled;           ///< Default on.
    float gap_m;            ///< To leave between muzzle and target; default 0.1.
    float floor_m;          ///< The muzzle stays at least this far ahead of the pivot; default 0.4.
    float wall_margin_m;    ///< To leave between muzzle and wall; default 0.02.
    bore_tip_direction tip; ///< Which way the weapon tips when a wall leaves no room; default up.
    float max_tip_deg;      ///< 0 to 90; default 70.
    float half_life_s;      ///< Of the distance's spring; default 0.
    /// In place of tipping, drop the sights and take the weapon to a high or low ready, whichever leaves the wall;
    /// `tip` settles a tie. Default off. It needs a spine, and a hand that carries the weapon.
    bool ready;
    float ready_s; ///< The shortest time from the aim to the ready; default 0.25.
} bore_distance_def;

typedef enum bore_gun_style {
    BORE_STYLE_UNKNOWN,
    BORE_STYLE_PISTOL,   ///< Held out in both hands, one over the other.
    BORE_STYLE_LONG_GUN, ///< Held at the shoulder, with a hand on each grip.
    BORE_STYLE_LAUNCHER, ///< A tube that lies over the shoulder, and runs on behind it.
} bore_gun_style;

/// One line of sight on a separate gun.
typedef struct bore_gun_sight {
    bore_sight_kind kind;
    bore_vec3 front, rear;
} bore_gun_sight;

/// What a hand closes round: a rod whose section is a rounded box.
typedef struct bore_handle {
    bore_vec3 position; ///< On its centre line, level with the middle of the palm.
    bore_vec3 axis;     ///< Unit, from the little finger to the index finger.
    float half_width;   ///< From side to side of the gun.
    float half_depth;   ///< The other way across it.
} bore_handle;

/// What is known of a separate gun, in the coordinates of its own file. It suits any character.
typedef struct bore_gun_model {
    bore_gun_style style;
    float length; ///< Along the bore; 0 where the mount has no separate gun.
    bore_frame muzzle;
    bore_vec3 front_sight, rear_sight;
    bore_sight_kind sight_kind; ///< Of those.
    int32_t other_sight_count;
    bore_gun_sight other_sights[BORE_MAX_OTHER_SIGHTS]; ///< Such as iron sights under a scope.
    /// The middle of its butt, or else of its rear end. A launcher's is the point under its tube that lies on the
    /// shoulder.
    bore_vec3 stock;
    bore_handle main_grip;
    bore_handle support_grip;  ///< Along the barrel or upright. A pistol's is its main grip.
    char name[BORE_NAME_SIZE]; ///< Of the node that holds its meshes; may be empty. Set-up names the mount after it.
    /// Tells this gun from another; zero is unknown. For a gun that is part of the character it is the one field in
    /// use, and bounds the gun's largest part, along that part's axes, in model units.
    bore_bounds bounds;
    int32_t solid_count;
    bore_solid_def solids[BORE_MAX_SOLIDS]; ///< From its muzzle, in its own units, with right = forward x up.
} bore_gun_model;

/// Where a separate gun goes: make it a child of `joint`, with this local transform.
typedef struct bore_attachment_def {
    bore_joint joint; ///< Empty for a gun that is already part of the character.
    bore_vec3 translation;
    bore_quat rotation;
    bore_vec3 scale;
} bore_attachment_def;

typedef struct bore_stance_joint {
    bore_joint joint;
    bore_quat rotation; ///< Local.
} bore_stance_joint;

/// A pose of some joints, which goes over whatever clip is playing. See bore_stance_create_clip, in shooter.h.
typedef struct bore_stance_def {
    int32_t joint_count;
    /// Up to BORE_MAX_STANCE_JOINTS. They belong to the rig file or preset that the mount came from, or are the
    /// caller's.
    const bore_stance_joint *joints;
} bore_stance_def;

/// A mount's `clip`, where it was made for none.
#define BORE_REST_POSE_NAME "(rest pose)"

/// One gun, as one character holds it.
typedef struct bore_mount_def {
    char name[BORE_NAME_SIZE];
    bore_muzzle_def muzzle;
    /// For a weapon outside the arms: the joint to move, at or above the muzzle's. Empty is the muzzle's own joint.
    bore_joint carrier;
    bore_sights_def sights;
    int32_t grip_count;
    /// The arms on the weapon, its owner first. With none listed, every arm of the rig is.
    bore_grip_def grips[BORE_MAX_ARMS];
    int32_t contact_count;
    bore_offset contacts_m[BORE_MAX_CONTACTS]; ///< Points that must clear the body, such as the stock, in muzzle space.
    int32_t solid_count;
    bore_solid_def solids[BORE_MAX_SOLIDS]; ///< The whole gun, which must clear the body and walls.
    float overlap_m; ///< How much deeper than `clearance.give_m` they may go, for a hold that has them so; default 0.
    bore_shoulder_def shoulder;
    bore_cheek_def cheek;
    bore_override_def pose_override;
    bore_pivot_def pivot;
    bore_distance_def distance;

    /// The name of the clip that it was made for, or BORE_REST_POSE_NAME; empty where that isn't known. The solver
    /// doesn't read it: see bore_match_clips.
    char clip[BORE_NAME_SIZE];

    // For the host, where the gun is separate. The solver doesn't read these.
    bore_gun_model gun;
    bore_attachment_def attachment;
    bore_stance_def stance;    ///< The whole upper body where there is no aiming clip; else fingers and clavicles.
    bore_stance_def low_ready; ///< The same with the gun lowered, for sprinting. Empty over an aiming clip.
    /// Blades the hips and feet where no clip moves them. Each rotation is a turn that goes before the joint's own, in
    /// its parent's coordinates. The first joint is the hips; the spine's joints turn back by as much.
    bore_stance_def standing;
    bore_vec3 standing_shift; ///< Added to the first joint's translation with it, which bends the knees.
} bore_mount_def;

/// Each fills in the entries of its lists too, so raise a count and set only the fields that matter.
BORE_API bore_rig_def bore_default_rig_def(void);
BORE_API bore_mount_def bore_default_mount_def(void);

/// Whether a mount is meant for a weapon: its name holds the weapon's, in any letter case.
BORE_API bool bore_setup_mount_suits(const char *mount_name, const char *weapon_name);

/// What a rig file holds. In the text, the rig's keys stand at the top level beside "mounts".
typedef struct bore_rig_file {
    bore_rig_def rig;
    int32_t mount_count;
    bore_mount_def mounts[BORE_MAX_MOUNTS];
    bore_storage storage; ///< Of the stances that were read or set.
} bore_rig_file;

BORE_API bore_rig_file bore_default_rig_file(void);

/// Releases what reading and setting allocated, and empties the stances. Copies of the file or of its mounts share that
/// memory, so release one of them, after their last use. Solvers, shooters and clips need none of it.
BORE_API void bore_rig_file_release(bore_rig_file *file);

/// Gives `copy` stances of its own, so that it outlasts `file`; release it too. `allocator` may be NULL.
BORE_API bool bore_rig_file_copy(bore_rig_file *copy, const bore_rig_file *file, const bore_allocator *allocator,
                                 bore_error *error);

/// Reads `size` bytes of text. A missing key takes its default. Release `file` afterward; what it held before
/// isn't released. On failure it is unchanged or, if memory ran out, at its defaults.
BORE_API bool bore_rig_file_read(bore_rig_file *file, const char *text, size_t size, const bore_read_options *options,
                                 bore_error *error);

/// Writes text that reads back to the same bits. Like snprintf, returns the whole text's length whether it fits or not.
BORE_API size_t bore_rig_file_write(const bore_rig_file *file, char *text, size_t capacity);

/// Writes `old_text`, a rig file, with only the values that differ from `file` changed. Its comments, unknown keys and
/// layout stay. Returns the length likewise, or 0 where `old_text` doesn't read, or where a list that became shorter
/// would lose an unknown key.
BORE_API size_t bore_rig_file_rewrite(const bore_rig_file *file, const char *old_text, size_t old_size, char *text,
                                      size_t capacity, bore_error *error);

/// Changes one setting, such as "tracking.max_yaw_deg" to "80" or "mounts[0].muzzle.position" to "0,0,0.4".
BORE_API bool bore_rig_file_set(bore_rig_file *file, const char *key, const char *value, bore_error *error);

/// Writes one setting, group or list as a line of JSON, which bore_rig_file_set takes back. Like snprintf, returns the
/// whole text's length; or 0, with BORE_NOT_FOUND, for a key or index that isn't there.
BORE_API size_t bore_rig_file_get(const bore_rig_file *file, const char *key, char *text, size_t capacity,
                                  bore_error *error);

/// Writes the file's JSON Schema, with each key's unit, default, range and help, as bore_rig_file_write writes text.
BORE_API size_t bore_rig_file_schema(char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
