// Which joints a solver needs, and in what order to read and write them.
//
// A solver works on a few *slots*, each holding one joint, or a point fixed to one, in model space. The joints between
// slots are folded into the next slot as they are read, so a hierarchy of any depth takes no more room.
#ifndef BORE_POSE_PLAN_H
#define BORE_POSE_PLAN_H

#include "base/text.h"
#include "boresight/skeleton.h"
#include "math/angles.h"

enum {
    BORE_MAX_SLOTS = 64,
    BORE_MAX_MOVED = BORE_MAX_SLOTS,
    BORE_MAX_MARKERS = 8,
    BORE_MAX_LINES = 32,
    BORE_CACHE_LINE = 64, ///< In bytes.
    BORE_NO_SLOT = -1,
};

/// A bit for each slot.
typedef uint64_t slot_set;

/// Slot `to` becomes slot `from` followed by the joint's local transform.
typedef struct bore_read {
    int32_t joint;
    int32_t place; ///< Of the joint in a pose: its index, unless poses are compact.
    int16_t from, to;
} bore_read;

/// A joint that the solver changes, and the slot of its own parent.
typedef struct bore_write {
    int32_t joint, place;
    int16_t slot, parent;
} bore_write;

/// A point fixed in the coordinates of the joint in slot `on`.
typedef struct bore_marker {
    int16_t slot, on;
    bore_vec3 position;
} bore_marker;

typedef struct bore_plan {
    int32_t slot_count;
    int32_t read_count;
    bore_read *reads;    ///< Parents first.
    int32_t origin_read; ///< The read that completes the first slot. Positions are measured from that joint.
    int32_t turned_count, moved_count;
    bore_write turned[BORE_MAX_SLOTS]; ///< Their rotations are written.
    bore_write moved[BORE_MAX_MOVED];  ///< Their translations are written.
    int32_t marker_count;
    bore_marker markers[BORE_MAX_MARKERS];
    int16_t ray, ray_on; ///< The slot that points, such as the muzzle, and its joint's. BORE_NO_SLOT for none.
    slot_set below[BORE_MAX_SLOTS]; ///< Each slot, with those that hang from it and are used after the read.
    slot_set leaves;                ///< The joints' slots that have no other joint's under them.
    int32_t *read_joints;
    int32_t written_count;
    int32_t written_joints[BORE_MAX_SLOTS], written_places[BORE_MAX_SLOTS];
    int32_t line_count;
    uint32_t lines[BORE_MAX_LINES]; ///< Offsets into a pose that touch the cache lines of the joints read.
} bore_plan;

/// Collects a solver's needs. After a failure every call does nothing, so check once, with bore_planner_finish.
typedef struct bore_planner {
    const bore_skeleton *skeleton;
    const bore_allocator *allocator;
    bore_error *error;
    bool failed;
    bool is_compact; ///< Poses will hold only the joints that are read, side by side.
    bore_plan *plan;
    bore_matrix *rest; ///< Each joint of the rest pose in model space.
    int32_t slot_count;
    int32_t joints[BORE_MAX_SLOTS]; ///< Of each slot; for a marker, the joint that it is fixed to.
    slot_set markers;
    slot_set used; ///< The others only lead to these.
} bore_planner;

bore_planner bore_planner_start(bore_plan *plan, const bore_skeleton *skeleton, const bore_allocator *allocator,
                                bore_error *error);

/// Records the first failure.
#define BORE_PLANNER_FAIL(planner, ...) \
    ((planner)->failed = (planner)->failed || !bore_fail((planner)->error, BORE_INVALID, __VA_ARGS__))

/// The path of a setting, for messages.
typedef struct bore_key {
    char text[96];
} bore_key;

BORE_FORMAT(1, 2) bore_key bore_key_of(const char *format, ...);

/// The joint that the setting `key` names, or BORE_NO_JOINT where it is empty.
int32_t bore_planner_find(bore_planner *planner, const bore_joint *reference, const char *key);

/// The same, but an empty reference is an error.
int32_t bore_planner_require(bore_planner *planner, const bore_joint *reference, const char *key);

/// Each returns the joint's slot, or BORE_NO_SLOT for BORE_NO_JOINT.
int16_t bore_planner_read(bore_planner *planner, int32_t joint);
int16_t bore_planner_turn(bore_planner *planner, int32_t joint);
int16_t bore_planner_move(bore_planner *planner, int32_t joint);

/// A slot for a point fixed to a joint.
int16_t bore_planner_mark(bore_planner *planner, int32_t joint, bore_vec3 position);

/// Gives the plan its ray, which is fixed to `joint`.
void bore_planner_ray(bore_planner *planner, int32_t joint);

/// The orientation that points that way; the two directions must differ. `key` starts their keys.
bore_quat bore_planner_orient(bore_planner *planner, bore_vec3 forward, bore_vec3 up, const char *key);

/// Whether `joint` is `ancestor` or lies under it.
bool bore_planner_within(const bore_planner *planner, int32_t joint, int32_t ancestor);

/// Completes the plan. Whatever this returns, release the plan with bore_plan_release.
bool bore_planner_finish(bore_planner *planner);
void bore_plan_release(bore_plan *plan, const bore_allocator *allocator);

bore_joint_list bore_plan_reads(const bore_plan *plan);
bore_joint_list bore_plan_writes(const bore_plan *plan);
bore_joint_list bore_plan_write_places(const bore_plan *plan);

#endif
