// A rig and one of its mounts while they are being upgraded, and the steps that do it.
#ifndef BORE_AUTHORING_UPGRADE_UPGRADER_H
#define BORE_AUTHORING_UPGRADE_UPGRADER_H

#include "authoring/figure/figure.h"
#include "boresight/upgrade.h"

typedef struct bore_upgrader {
    bore_aim_def def;   ///< A copy of the rig and the mount, which the file gets once every step has succeeded.
    bore_survey survey; ///< Posed by the clip and the mount's stance.
    bore_figure figure; ///< In the rig's space. Its arms are the rig's, in the same order.
    int32_t owner;      ///< The arm that carries the weapon.
    int32_t support;    ///< The second arm on it, or -1.
    bool has_made_stance;
    bore_stance_joint standing[BORE_MAX_STANCE_JOINTS]; ///< Room for the mount's.
    bore_upgrade_report report;
} bore_upgrader;

LANE_INLINE void note_change(bore_upgrader *self, bool is_of_mount, const char *key, const char *what) {
    if (self->report.change_count < BORE_MAX_UPGRADE_CHANGES) {
        self->report.changes[self->report.change_count++] = (bore_upgrade_change){key, what, is_of_mount};
    }
}

/// A grown person's metre on this character, in model units.
LANE_INLINE float person_metre(const bore_upgrader *self) {
    return self->figure.arm_length / HUMAN_ARM_M;
}

LANE_INLINE bool has_separate_gun(const bore_mount_def *mount) {
    return mount->attachment.joint.name[0] && mount->gun.length > 0;
}

// preview.c

/// Finds the figure, and poses the survey as the mount holds its gun.
bool bore_preview_mount(bore_upgrader *self, bore_error *error);

/// A frame in a joint's coordinates, in model space as the survey is posed.
bore_frame bore_posed_frame(const bore_survey *survey, const bore_joint *joint, bore_frame local);

/// The mount's muzzle as it is animated, before any pose override.
bore_frame bore_posed_muzzle(const bore_upgrader *self);

/// From a separate gun's coordinates to model space.
bore_matrix bore_posed_attachment(const bore_upgrader *self);

// body.c and head.c

void bore_upgrade_body(bore_upgrader *self);

/// Moves an eye and a hull that were fitted to only part of the head's skin. `fitted` has today's shapes.
void bore_upgrade_head(bore_upgrader *self, const bore_clearance_def *fitted);

// solids.c

/// `gun_file` may be NULL.
bool bore_upgrade_solids(bore_upgrader *self, const bore_setup_input *gun_file, bore_error *error);

// hold.c

/// Fits the shoulder, cheek, ready, elbows, slide and standing stance, once the rig has its shapes and the mount its
/// solids. It may leave the survey in another pose.
bool bore_upgrade_hold(bore_upgrader *self, bore_error *error);

#endif
