// Checks a rig: sweeps targets all round it, looks at its meshes in a few poses, and says where it stops working, why,
// and which setting to change.
#ifndef BORESIGHT_CHECK_H
#define BORESIGHT_CHECK_H

#include "setup.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_CHECK_CELL_DEG = 5, ///< Between the directions that are tried, in yaw and in pitch.
    BORE_MAX_CHECK_SWEEPS = 4,
    BORE_MAX_CHECK_VIEWS = 10 + BORE_MAX_OTHER_SIGHTS,
    BORE_MAX_FINDINGS = 48,
    BORE_AIM_FLAG_COUNT = 19, ///< Of bore_aim_flag_words.
};

/// Everything is read during the call alone. The skeleton, rig and mount are required.
typedef struct bore_check_input {
    const bore_skeleton *skeleton;
    const bore_rig_def *rig;
    const bore_mount_def *mount; ///< Its stance goes over the clip.
    const bore_clip *clip;       ///< For that skeleton; NULL is the rest pose. Three moments are tried.
    double preview_time_s;       ///< A fourth, with the weapon raised, such as a preset's. Default 0.
    bool sighted;                ///< Sweep again fully sighted, if the mount has its sights on. Default false.
    int32_t sight;               ///< Which one then, as in bore_aim_input. Default 0.
    const char *misfit;          ///< The message of bore_setup_check_fit, to list as a fault; or NULL.
    bore_allocator allocator;

    // What is seen. With none of it, the report has the finding "unseen".
    const bore_setup_input *character; ///< For its meshes, as set-up takes them. Its skeleton is the one above.
    const bore_setup_input *gun_file;  ///< A separate gun's model, which goes where the mount's `attachment` says.
    /// Or the joint that holds that gun, where the host has already added it to the skeleton and the meshes. Default
    /// BORE_NO_JOINT.
    int32_t gun_joint;
    bool hip_only; ///< The game never sights this weapon, so neither its sights nor the eye are judged. Default false.
} bore_check_input;

/// What is measured. The first three count only where no flag of BORE_AIM_LIMITS explains them.
typedef enum bore_check_figure {
    BORE_CHECK_AIM_ERROR_DEG,
    BORE_CHECK_GRIP_DRIFT_M,
    BORE_CHECK_SIGHTS_ERROR_M,
    BORE_CHECK_PENETRATION_M,          ///< The move that would free the gun, beyond three times the flesh's give.
    BORE_CHECK_JOINT_STEP_DEG,         ///< A joint's turn as the target moves by a degree, within the tracking limits.
    BORE_CHECK_LIMITED_JOINT_STEP_DEG, ///< The same while the weapon swings from one limit to the other.
    BORE_CHECK_FIGURE_COUNT,
} bore_check_figure;

/// The first six are the figures that passed their bounds, each at the bit of its figure.
typedef enum bore_fault_flag {
    BORE_FAULT_MISS = 1 << 0,
    BORE_FAULT_HAND_DRIFT = 1 << 1,
    BORE_FAULT_SIGHTS_ERROR = 1 << 2,
    BORE_FAULT_UNCLEARED = 1 << 3, ///< Only with clearance at full weight, and nothing that outranks it.
    BORE_FAULT_JOINT_STEP = 1 << 4,
    BORE_FAULT_LIMITED_JOINT_STEP = 1 << 5,
    BORE_FAULT_HAND_OFF = 1 << 6,  ///< Out of reach, within 90 degrees of yaw and 60 of pitch.
    BORE_FAULT_STRETCHED = 1 << 7, ///< Uneven scale, within the same.
    BORE_FAULT_UNUSABLE_POSE = 1 << 8,
} bore_fault_flag;

/// What is measured from the meshes and the joints alone. Angles are from the rest pose.
typedef enum bore_seen_figure {
    BORE_SEEN_GUN_DEPTH_M,   ///< Under the skin of the head, trunk or legs.
    BORE_SEEN_HAND_GAP_M,    ///< From a hand's skin to the gun, or to the hand that it cups.
    BORE_SEEN_MUZZLE_GAP_M,  ///< From the muzzle to the barrel's tip.
    BORE_SEEN_LEFT_BEHIND_M, ///< How far aiming takes a piece of the gun from its place at the muzzle.
    BORE_SEEN_EYE_GAP_M,     ///< Fully sighted, from the eye to the line of the sights behind them.
    BORE_SEEN_BLOCKED_SHARE, ///< Of the view down that line, from 0 to 1.
    BORE_SEEN_WRIST_DEG,
    BORE_SEEN_FOREARM_DEG, ///< The hand's roll against the upper arm.
    BORE_SEEN_WAIST_DEG,   ///< The chest's twist against the hips.
    BORE_SEEN_BACK_DEG,    ///< Its bend backward.
    BORE_SEEN_NECK_DEG,    ///< The head's twist against the chest.
    BORE_SEEN_FIGURE_COUNT,
} bore_seen_figure;

/// A box of directions round the pivot. Yaw is to the right of the rig's forward, and pitch up.
typedef struct bore_check_range {
    int32_t min_yaw_deg, max_yaw_deg, min_pitch_deg, max_pitch_deg;
} bore_check_range;

/// One pose that was tried, for an editor to show again.
typedef struct bore_check_trial {
    bore_vec3 target; ///< In model space.
    double time_s;    ///< Of the clip.
    int32_t yaw_deg, pitch_deg;
    bool is_sighted;
    int32_t sight; ///< As in bore_aim_input.
} bore_check_trial;

typedef struct bore_finding {
    const char *key;    ///< For scripts, such as "misfit", "gun_in_body", or a fault's or a flag's name in lower case.
    const char *cause;  ///< Completes "In 3 directions".
    const char *remedy; ///< Names the settings to change.
    bool is_fault;      ///< Otherwise a limit that acted as its settings say, or penetration that they allow.
    int32_t direction_count;
    bore_check_range range; ///< The smallest that holds those directions.
    bore_check_trial trial; ///< In the one of them that is nearest straight ahead.
} bore_finding;

/// One pass over every direction.
typedef struct bore_check_sweep {
    const char *name; ///< "near", "far", "sighted near" or "sighted far".
    float distance_m; ///< From the pivot to the target.
    bool is_sighted;
} bore_check_sweep;

/// The largest value of a figure, and its place.
typedef struct bore_check_peak {
    double value;
    int32_t sweep; ///< An index into the report's; -1 where the figure never rose above 0.
    int32_t yaw_deg, pitch_deg;
    int32_t joint; ///< Of a step; otherwise BORE_NO_JOINT.
} bore_check_peak;

/// A pose in which the meshes were looked at: the preview, aimed at a far target.
typedef struct bore_check_view {
    int32_t yaw_deg, pitch_deg;
    bool is_sighted;
    int32_t sight;    ///< 0 for the mount's own, and from 1 for its others.
    bool has_fault;   ///< Of this pose, as against one that every pose has.
    bore_vec3 target; ///< In model space.
} bore_check_view;

/// Where a figure came nearest to its bound, or went farthest past it.
typedef struct bore_seen_peak {
    double value;
    double bound;  ///< The most that it may be without a fault, for a character of this size.
    int32_t view;  ///< An index into the report's; -1 where there was nothing to measure.
    int32_t joint; ///< That bends, or whose skin it is about; or BORE_NO_JOINT.
} bore_seen_peak;

typedef struct bore_check_report {
    int32_t fault_count; ///< 0 passes.
    int32_t finding_count;
    bore_finding findings[BORE_MAX_FINDINGS]; ///< Faults first.
    bool works_ahead;                         ///< The sweeps have no limit or fault straight ahead.
    bore_check_range working_range;           ///< If so, the largest box round it that has none.
    bool has_shapes;                          ///< And solids or contact points. Without both, penetration is unknown.
    int32_t pose_count, sweep_count;
    bore_check_sweep sweeps[BORE_MAX_CHECK_SWEEPS];
    bore_check_peak worst[BORE_CHECK_FIGURE_COUNT];
    int32_t view_count; ///< 0 without meshes.
    bore_check_view views[BORE_MAX_CHECK_VIEWS];
    bore_seen_peak seen[BORE_SEEN_FIGURE_COUNT];
} bore_check_report;

/// The worst of all that one sweep tried in one direction.
typedef struct bore_check_cell {
    uint32_t flags;  ///< Of bore_aim_flag.
    uint32_t faults; ///< Of bore_fault_flag.
    double figures[BORE_CHECK_FIGURE_COUNT];
    bore_check_trial trial; ///< The preview, unless another moment added a fault, a limit or penetration.
} bore_check_cell;

/// A flag of the solver's, for people and for scripts.
typedef struct bore_flag_words {
    uint32_t flag;       ///< One of bore_aim_flag.
    const char *key;     ///< Its name in lower case, such as "too_close".
    const char *meaning; ///< Completes "In 3 frames".
    const char *remedy;  ///< Names the settings that change it. NULL where nothing is amiss.
} bore_flag_words;

/// A finished check. What its getters return, with the text in it, lasts as long as it does.
typedef struct bore_check bore_check;

BORE_API bore_check_input bore_default_check_input(void);

/// Runs the whole check, without motion layers: up to 50,000 updates. A rig with faults still gives a check; NULL is
/// for one that bore_aim_create refuses, and for meshes that set-up would.
BORE_API bore_check *bore_check_create(const bore_check_input *input, bore_error *error);
BORE_API void bore_check_destroy(bore_check *check);

BORE_API const bore_check_report *bore_check_summary(const bore_check *check);

/// For drawing a map: the cell nearest to a yaw from -180 to 180 and a pitch from -90 to 90. NULL outside those, and
/// past the last sweep.
BORE_API const bore_check_cell *bore_check_cell_at(const bore_check *check, int32_t sweep, int32_t yaw_deg,
                                                   int32_t pitch_deg);

/// The most that a figure may be without a fault.
BORE_API double bore_check_bound(bore_check_figure figure);

/// Each flag in turn, from 0. NULL past the last.
BORE_API const bore_flag_words *bore_aim_flag_words(int32_t index);

#ifdef __cplusplus
}
#endif

#endif
