// A shooter as it is compiled, and the steps of its update.
#ifndef BORE_SHOOTER_SHOOTER_H
#define BORE_SHOOTER_SHOOTER_H

#include "boresight/blend.h"
#include "boresight/shooter.h"
#include "math/angles.h"
#include "runtime/anim/compiled_clip.h"
#include "runtime/shooter/made/layer.h"
#include "runtime/shooter/standing.h"

enum {
    MAX_RUN_SHOTS = 64,
    // To the unit, in a bore_event_run.
    DEGREE_STEPS = 100,
    CHARGE_STEPS = 255,
    SPRAY_SCALE_STEPS = 50,
};

/// Past this, a planted foot slides round with the body.
#define MOST_FOOT_LAG_DEG 70.0F

typedef enum bore_step_phase {
    STEP_NONE,
    STEP_LEADING, ///< The other foot goes next.
    STEP_FOLLOWING,
} bore_step_phase;

/// A gun whose joint isn't under the chest, and the joint of the hand that holds it. Any other has BORE_NO_JOINT.
typedef struct bore_loose_gun {
    int32_t joint, hand;
} bore_loose_gun;

/// One weapon of the loadout, as this character holds it.
typedef struct bore_kit {
    bore_animation_def animation; ///< With the lengths of its clips.
    const bore_clip *clips[BORE_SLOT_COUNT];
    bore_clip *in_place[BORE_SLOT_COUNT]; ///< Those of them that were made for want of one that stays in place.
    bore_clip *stance, *low_ready;        ///< NULL where the mount has none. A made sprint takes the low ready's place.
    /// What each slot shows, with the stance over it; NULL for nothing. The shooter owns them.
    const bore_compiled_clip *shown[BORE_SLOT_COUNT];
    bore_standing standing;
    bore_loose_gun loose_gun;
    bore_aim *aim;         ///< NULL without a skeleton.
    bore_aim *distant_aim; ///< The same, without the stages that a distant character skips.
    uint32_t made_slots;   ///< A bit for each slot whose motion is made.
    bore_made_layer *made; ///< NULL without a skeleton, or with `make_motions` off.
} bore_kit;

/// Slots that show the same clip under the same stance share one.
typedef struct bore_shown_clip {
    const bore_clip *clip, *stance;
    bore_compiled_clip *compiled;
} bore_shown_clip;

struct bore_shooter {
    bore_allocator allocator;
    bore_gun *gun;
    bore_camera_def camera;
    bore_camera_def steered_camera; ///< For a look that is set from outside, to which recoil adds nothing.
    bore_axes world_axes, model_axes;
    float world_per_model_unit, model_per_world_unit;
    float swap_fade_s;
    bore_animation_def empty_hands;

    int32_t joint_count; ///< 0 without a skeleton.
    bore_space space;
    bool is_viewmodel;
    bool follows_tilt; ///< The mask keeps the locomotion's tilt, and the aim lock follows.
    bore_vec3 eye;     ///< In model space, in the rest pose.
    bore_vec3 eye_on_joint;
    int32_t *eye_joints; ///< The eye's joint, then each above it.
    int32_t eye_joint_count;
    bore_mask *mask;
    const bore_pose_kernels *kernels;
    bore_shown_clip *shown;
    int32_t shown_count;
    bool has_legs;
    int32_t right_leg; ///< In the model, however it is drawn.
    float lifts_m[BORE_MAX_LEGS];

    int32_t kit_count;
    bore_kit kits[];
};

/// `aim` is the mount's solver.
bore_loose_gun bore_find_loose_gun(const bore_aim *aim, const bore_shooter_def *def, const bore_mount_def *mount);

/// Call it after bore_mask_layer, with the same arguments, for the weapon whose clips are in `layer`.
void bore_layer_loose_gun(const bore_mask *joint_mask, bore_loose_gun gun, bore_transform *pose,
                          const bore_transform *layer, float weight);

/// Replaces each of the kit's clips that has root motion.
bool bore_keep_clips_in_place(bore_kit *kit, const bore_shooter_def *def, bore_error *error);

/// Gives the weapon's slots their clips, and chooses those whose motion is made. `names` are the clips', and `scratch`
/// has room for a pose. Both are NULL without a skeleton.
void bore_fill_slots(bore_kit *kit, const bore_shooter_def *def, bore_shooter_weapon held, const char *const *names,
                     bore_transform *scratch);

/// Compiles what each slot of each kit shows. The kits must have their clips, stances and solvers.
bool bore_compile_shown_clips(bore_shooter *shooter, const bore_shooter_def *def, bore_error *error);

/// `kit` may be NULL.
static inline bool is_made(const bore_kit *kit, bore_slot slot) {
    return kit && (kit->made_slots >> slot & 1) != 0;
}

/// NULL for empty hands.
static inline const bore_kit *kit_of(const bore_shooter *shooter, int32_t weapon) {
    return weapon >= 0 && weapon < shooter->kit_count ? &shooter->kits[weapon] : NULL;
}

static inline const bore_animation_def *animation_of(const bore_shooter *shooter, int32_t weapon) {
    const bore_kit *kit = kit_of(shooter, weapon);
    return kit ? &kit->animation : &shooter->empty_hands;
}

/// Where such a slot has no clip, the idle loops on in its place; any other shows the idle's first pose.
static inline bool idles_on(bore_slot slot) {
    return slot == BORE_SLOT_WALK || slot == BORE_SLOT_SPRINT || slot == BORE_SLOT_ADS_IDLE;
}

static inline bool is_walking(const bore_gun_input *input) {
    const float slowest_walk_mps = 0.1F;
    return input->speed_mps > slowest_walk_mps || input->speed_mps < -slowest_walk_mps;
}

/// Once the camera and the model's space are set.
void bore_compile_controls(bore_shooter *shooter);

/// Runs the gun, zoom, camera and animation states. Returns false, with the state as it was, for bad input.
bool bore_run_controls(const bore_shooter_job *job, double dt_s);

/// Of those, the zoom and camera alone, from the gun's state and result. It finds what to aim the pose at.
void bore_run_camera(const bore_shooter_job *job, double dt_s);

/// Their results, for input that may be bad. It leaves the state alone.
void bore_try_camera(const bore_shooter_job *job, double dt_s);

/// As bore_run_camera for a proxy, which is sent its look: `toward_deg`, about the space's up.
void bore_run_proxy_camera(const bore_shooter_job *job, bore_angles toward_deg, double dt_s);

/// And the animation states alone. `picked_up` where the gun has just equipped a new weapon in the slot that was in
/// hand.
void bore_run_states(const bore_shooter_job *job, bool picked_up, double dt_s);

/// Fills in how fast the look has turned since the last update, in the model's own terms.
void bore_measure_turn(const bore_shooter_job *job, float dt_s, bore_motion_input *motion);

/// A gun's listener, which adds an event to a bore_recent_events.
void bore_remember_event(void *recent_events, const bore_gun *gun, const bore_gun_event *event);

/// From one of a run's shots to the next.
double bore_run_interval_s(const bore_gun *gun, const bore_event_run *run);

/// Fills in the solver's input from what the controls gave.
void bore_fill_aim_input(const bore_shooter_job *job, double dt_s, bore_aim_input *aim);

void bore_compile_feet(bore_shooter *shooter, const bore_shooter_def *def);

/// Leaves `feet` alone for a character with no legs.
void bore_step_feet(const bore_shooter_job *job, double dt_s, bore_foot_input feet[BORE_MAX_LEGS]);

/// Whether the slot's clip takes the weapon away from the eye.
bool bore_lowers_sights(bore_slot slot);

/// Notes whether it is a clip that lowers the sights, or a made motion, which keeps the pose override. Call it before
/// they move.
void bore_share_lowering(const bore_shooter_job *job, float dt_s);

/// Limits what aim lock lets through of the fire clip, during automatic or rapid fire. It reads `motion`.
void bore_rein_in_recoil(const bore_shooter_job *job, float dt_s, bore_aim_input *aim);

/// From the body's position to the rig's eye at rest, in the camera's space.
bore_vec3 bore_eye_from_body(const bore_shooter *shooter, const bore_shooter_input *input);

/// In model space, from the pose's target to where this update's last shot goes without its spread.
bore_vec3 bore_shot_from_target(const bore_shooter_job *job);

bool bore_compile_shooter_eye(bore_shooter *shooter, const bore_shooter_def *def, bore_error *error);

/// A viewmodel's camera is at its eye, so what the camera looks at goes wherever `pose` has taken that from its rest.
bore_vec3 bore_move_with_eye(const bore_shooter *shooter, bore_vec3 target, const bore_transform *pose);

/// Takes out of `aim` what a distant character goes without.
void bore_compile_distant_aim(bore_aim_def *aim);

/// Moves toward the detail that the input asks for, and fades those stages of `aim` out or in.
void bore_follow_distance(const bore_shooter_job *job, float dt_s, bore_aim_input *aim);

/// From 0 for full detail to 1 for a distant character's.
float bore_distant_share(const bore_shooter_state *state);

/// The aim lock that these clips and the game ask for.
float bore_lock_for(const bore_shooter_job *job, const bore_fade *fades, int32_t count);

#endif
