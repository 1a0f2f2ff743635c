// The shooter: one call a frame takes look, movement and buttons, and returns the pose, shots, camera, reticle and
// animation state. It wires the gun, camera, states, clips and aim together, and each of those also works alone.
#ifndef BORESIGHT_SHOOTER_H
#define BORESIGHT_SHOOTER_H

#include "aim.h"
#include "camera.h"
#include "clip.h"
#include "debug.h"
#include "gun.h"
#include "states.h"
#include "zoom.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MAX_EVENT_RUNS = 8,
    BORE_MADE_KEY_POSES = 18,
};

typedef struct bore_shooter_weapon {
    const bore_weapon_def *weapon;
    const bore_mount_def *mount; ///< Needed with a skeleton.
} bore_shooter_weapon;

/// The shooter copies what it needs, except the clips.
typedef struct bore_shooter_def {
    int32_t weapon_count;
    bore_shooter_weapon weapons[BORE_MAX_WEAPONS];
    const bore_skeleton *skeleton; ///< NULL runs without a pose, as on a server.
    /// Needed with a skeleton. Weapon clips need its `lock`, so off means follow. Without one, it only says what model
    /// space is, which is otherwise the camera's.
    const bore_rig_def *rig;
    int32_t clip_count;
    /// Matched to each weapon's slots by bore_setup_match_clip (states.h). They must outlive the shooter. A slot whose
    /// clip is missing has its motion made, or else gets a warning and shows the idle pose.
    const bore_clip *const *clips;
    bore_camera_def camera;
    float swap_fade_s; ///< From one weapon's hold to the next one's, once the first is down; default 0.2.
    int32_t max_width; ///< As in bore_aim_def.
    bore_warnings warnings;
    bore_allocator allocator;
} bore_shooter_def;

/// Immutable, so any number of characters and threads may share it.
typedef struct bore_shooter bore_shooter;

/// Private: one of a gun's events, or shots in a row at the weapon's rate that differ in nothing but their counts.
typedef struct bore_event_run {
    double time_s; ///< Of the last, as `burst_count` is.
    int32_t burst_count;
    int16_t cone, off_yaw, off_pitch; ///< In hundredths of a degree. The shot left that far off its pattern.
    int8_t weapon;
    uint8_t type, fire_mode;
    uint8_t count;       ///< 0 where the entry is unused.
    uint8_t charge;      ///< In 255ths.
    uint8_t spray_scale; ///< In 50ths.
} bore_event_run;

/// Private: a gun's latest events, for snapshots (proxy.h) to carry.
typedef struct bore_recent_events {
    bore_event_run runs[BORE_MAX_EVENT_RUNS]; ///< Newest first.
    uint32_t event_count, shot_count;         ///< The gun's, after them.
} bore_recent_events;

/// Private: where a standing character's feet are planted.
typedef struct bore_feet_state {
    bore_vec3 facing;              ///< The body's, in the last update.
    float lags_deg[BORE_MAX_LEGS]; ///< To the right of that, as the player sees it.
    int32_t phase, leg;            ///< Of the step under way.
    float progress;                ///< Through it, from 0 to 1.
    float still_s;                 ///< Since the body last turned.
    float released;                ///< From 0 while it stands to 1 while it moves.
} bore_feet_state;

/// Private: the weight of each key pose of the made motions. Zeroed is the aim.
typedef struct bore_made_pose {
    float weights[BORE_MADE_KEY_POSES];
} bore_made_pose;

/// Private: the made motion that is playing.
typedef struct bore_made_state {
    bore_made_pose shown;
    bore_made_pose from;     ///< What was showing when it began, and fades out.
    bore_made_pose outgoing; ///< Where the last weapon was left, in a swap.
    float age_s, fade_s, progress, length_s;
    float clips_share; ///< Of the lowering of the sights: how much is for a clip, and not for a made motion.
    uint16_t motion;
    uint16_t showing; ///< Any weight of `shown` is above 0.
} bore_made_state;

/// What one character carries from update to update. Copy it to save it.
typedef struct bore_shooter_state {
    bore_gun_state gun;
    bore_camera_state camera;
    bore_states_state animation;

    BORE_PRIVATE bore_recent_events recent;
    bore_aim_state aim;
    bore_made_state made;
    bore_feet_state feet;
    bore_fade posed_clip, outgoing_clip;
    float outgoing_weight, sights_lowered, lock;
    float yaw_deg, pitch_deg, unspent_yaw_deg, unspent_pitch_deg;
    uint16_t started, has_target;
    float recoil_reined, distant_progress;
} bore_shooter_state;

typedef struct bore_shooter_input {
    bore_gun_input gun; ///< Buttons and movement.
    bool inspect;       ///< Asks for it in this update.
    float landing_speed_mps;
    bore_camera_input camera; ///< The shooter fills in what comes from its gun, the zoom sensitivity and the lean.
    bore_zoom_input zoom;
    bore_comfort comfort;

    /// Where a third-person character is in the camera's space, and the way it faces; with no direction, that space's
    /// forward. A viewmodel is fixed to the view.
    bore_frame body;
    bool mirrored;       ///< The game draws the model flipped from left to right, as for a left-handed player.
    bool replace_target; ///< Aim the pose and the shots at `target`, in place of what the camera looks at.
    bore_vec3 target;    ///< In model space.
    /// Those shots start at `eye`. Otherwise they start at the camera's `position`, or where that is zero, at the rig's
    /// eye in the rest pose.
    bool replace_eye;
    bore_vec3 eye; ///< In model space.
    /// `pose` holds the game's own locomotion, and the weapon's clips go over it through the rig's mask. Off, the
    /// default, they pose the whole body.
    bool has_locomotion;
    float aim_weight;                  ///< Default 1.
    float lock;                        ///< The least aim lock, for a clip of the game's own.
    float blend_in_s, animation_speed; ///< As `blend_in_s` and `speed` in bore_states_input.

    // As in bore_aim_input, with the same defaults.
    float wall_distance_m;
    bore_vec3 up;
    float arm_weights[BORE_MAX_ARMS];
    float pose_override, straighten, clearance, support;
    bool replace_muzzle;
    bore_frame muzzle;
    bool sight_from_eye; ///< Bring the sights to `eye`, as `replace_eye` does there.
    bore_vec3 wall_normal;
    bool wall_contact, replace_look;
    bore_vec3 look_at;
    uint32_t gaze_seed; ///< Of the eyes' saccades. Give each character its own, and keep it.

    /// From -1 to 1, to the player's right even when `mirrored`; default 0. It bends a body, and moves and rolls the
    /// camera.
    float lean;
    /// Scales the weapon's clips, its stance and the aim together; default 1. At 0, `pose` keeps its bits.
    float layer_weight;
    /// While `body` turns on the spot, its feet stay planted and step round; default on. It needs the rig's `hips`,
    /// with two legs. Turn it off while the game plays a turn of its own.
    bool plant_feet;
    int32_t sight;            ///< Of the mount in hand, as in bore_aim_input.
    bore_modifiers modifiers; ///< Of the weapon in hand. They replace those in the gun's state.
    /// The level of detail, for a character that is small on screen; default off. Over a second, its fingers and face
    /// come to rest, and its gun loses the motion layers and clearance. The aim stays exact, and the controls are
    /// unchanged.
    bool distant;
} bore_shooter_input;

typedef struct bore_shooter_result {
    bool bad_input;      ///< The state and pose are untouched, and no event happened.
    bore_gun_result gun; ///< With the reticle.
    bore_zoom_result zoom;
    bore_camera_result camera;
    bore_states_result animation;
    int32_t posed_weapon; ///< Whose mount `aim` describes. It follows the weapon in hand once the last one is down.
    bore_vec3 target;     ///< What the pose was aimed at, in model space.
    float sights, lock;   ///< As the solver got them.
    bore_aim_result aim;  ///< Zeroed without a skeleton or a weapon.
    float let_go;         ///< How far a made motion has taken the support hand from its grip, from 0 to 1.
} bore_shooter_result;

/// One character's part in a batch.
typedef struct bore_shooter_job {
    const bore_shooter *shooter;
    bore_shooter_state *state;
    const bore_shooter_input *input;
    bore_transform *pose; ///< In: locomotion, or the rest pose. Out: the finished pose. NULL skips it.
    bore_shooter_result *result;
    bore_gun_events *events; ///< May be NULL.
} bore_shooter_job;

BORE_API bore_shooter_def bore_default_shooter_def(void);
BORE_API bore_shooter_input bore_default_shooter_input(void);

BORE_API bore_shooter *bore_shooter_create(const bore_shooter_def *def, bore_error *error);
BORE_API void bore_shooter_destroy(bore_shooter *shooter);

BORE_API bore_shooter_state bore_shooter_new_state(const bore_shooter *shooter);

/// For bore_gun_pellet.
BORE_API const bore_gun *bore_shooter_gun(const bore_shooter *shooter);

/// The clip that a weapon's slot plays, or NULL.
BORE_API const bore_clip *bore_shooter_clip(const bore_shooter *shooter, int32_t weapon, bore_slot slot);

/// How many transforms of scratch an update needs.
BORE_API size_t bore_shooter_scratch_count(const bore_shooter *shooter);

/// `pose`, `events` and the result are as in bore_shooter_job. Without a pose, `scratch` may be NULL. Never allocates.
BORE_API bore_shooter_result bore_shooter_update(const bore_shooter *shooter, bore_shooter_state *state,
                                                 const bore_shooter_input *input, double dt_s, bore_transform *pose,
                                                 bore_transform *scratch, bore_gun_events *events);

/// The `camera` that bore_shooter_update would return, so that a game can trace this frame's rays and face the body
/// first. See bore_camera_preview.
BORE_API bore_camera_result bore_shooter_preview(const bore_shooter *shooter, const bore_shooter_state *state,
                                                 const bore_shooter_input *input, double dt_s);

/// Runs any mix of shooters, and gives each job the bits that it would get alone. A host spreads ranges of jobs over
/// its threads, each with its own `scratch`, large enough for every shooter in the range.
BORE_API void bore_shooter_update_batch(const bore_shooter_job *jobs, size_t count, double dt_s,
                                        bore_transform *scratch);

/// As bore_aim_fit_scaled_weapon, for the pose and result of an update.
BORE_API bool bore_shooter_fit_scaled_weapon(const bore_shooter *shooter, const bore_scaled_weapon *weapon,
                                             bore_transform *pose, bore_shooter_result *result);

/// The debug shapes (debug.h) of what bore_shooter_update would do with the same arguments. It changes nothing but
/// `scratch`, so call it just before. In a swap they are the new weapon's. Returns how many there are, whether they fit
/// or not.
BORE_API size_t bore_shooter_debug(const bore_shooter *shooter, const bore_shooter_state *state,
                                   const bore_shooter_input *input, double dt_s, const bore_transform *pose,
                                   bore_transform *scratch, float scale, bore_debug_shape *shapes, size_t capacity);

/// A mount's stance as a clip of one frame. Sample it after any other clip: it overwrites only the joints that it
/// lists. `allocator` may be NULL. Release it with bore_clip_destroy.
BORE_API bore_clip *bore_stance_create_clip(const bore_skeleton *skeleton, const bore_stance_def *stance,
                                            const bore_allocator *allocator, bore_error *error);

#ifdef __cplusplus
}
#endif

#endif
