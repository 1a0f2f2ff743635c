// Writes a held gun into a preset, from the pose and the place that the holder has reached.
#ifndef BORE_AUTHORING_HOLD_HOLD_PRESET_H
#define BORE_AUTHORING_HOLD_HOLD_PRESET_H

#include "authoring/hold/holder.h"

/// The rig, and the mount with its attachment. `how` ends the preset's reason.
void bore_fill_held_preset(const bore_holder *self, bore_preset *preset, const char *how);

/// Keeps the gun where it now is on the chest.
void bore_fill_held_override(const bore_holder *self, bore_mount_def *mount);

/// Lets a support hand that set-up placed slide along the fore-end.
void bore_fill_slide(const bore_holder *self, bore_mount_def *mount);

/// Takes the support hand to where it now is.
void bore_fill_support(const bore_holder *self, bore_grip_def *grip);

/// Frees that hand when a clip takes its wrist away from `animated`, where this one has it.
void bore_fill_letting_go(const bore_holder *self, vec3 animated, bore_grip_def *grip);

/// Adds the joints under `top` to a stance that is empty, or was the last to be added to. For BORE_NO_JOINT, it adds
/// all of the upper body that a stance poses.
void bore_record_stance(bore_holder *self, int32_t top, bore_stance_def *stance);
void bore_record_clavicles(bore_holder *self, bore_stance_def *stance);

#endif
