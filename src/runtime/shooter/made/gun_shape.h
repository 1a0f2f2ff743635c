// What a mount tells of its gun: its kind, and where a hand would load it and work it.
#ifndef BORE_SHOOTER_MADE_GUN_SHAPE_H
#define BORE_SHOOTER_MADE_GUN_SHAPE_H

#include "boresight/rig.h"

/// In muzzle space, on the gun's middle plane.
typedef struct bore_gun_shape {
    bore_gun_style style;   ///< Never unknown.
    bore_offset wrist_m;    ///< Of the main hand.
    bore_offset magazine_m; ///< Its foot.
    bore_offset port_m, bolt_m;
} bore_gun_shape;

/// `size` is the character's, against a person's. `wrist_m` serves a mount that doesn't say where its main hand is.
bore_gun_shape bore_read_gun_shape(const bore_mount_def *mount, bore_offset wrist_m, float size);

/// Whether the clips have one hand over the other, as on a pistol. The mount must have two grips.
bool bore_hands_are_together(const bore_mount_def *mount);

#endif
