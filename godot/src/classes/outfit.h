// BoresightOutfit: what set-up makes of a character, its weapons and their guns. A crowd of like characters shares one.
#ifndef BORE_GODOT_OUTFIT_H
#define BORE_GODOT_OUTFIT_H

#include "classes/model.h"

#include <boresight/outfit.h>
#include <boresight/stance.h>

/// What it takes to aim the first weapon without a shooter.
typedef struct aiming {
    bore_aim *solver; ///< It and the stance take compact poses, of bore_stance_joints.
    bore_stance *stance;
    bore_transform *ready_pose; ///< The moment of the clip that set-up looked at; NULL where there was none.
    int32_t upper_arm;          ///< Of the arm that owns the gun, or BORE_NO_JOINT.
} aiming;

typedef struct outfit {
    reporter report;
    bore_outfit_def def;
    bore_weapon_def weapons[BORE_MAX_WEAPONS];
    model *guns[BORE_MAX_WEAPONS];
    char *gun_names[BORE_MAX_WEAPONS];
    bool is_created;
    model *character;
    bore_outfit *made;
    bore_shooter *bodiless; ///< In place of `made`, where there is no character.
    aiming aim;
} outfit;

extern const gd_class outfit_class;

/// NULL for one that only aims, or that failed.
const bore_shooter *outfit_shooter(const outfit *self);

bool aiming_create(aiming *self, const bore_outfit *made, const model *character, bore_error *error);
void aiming_destroy(aiming *self);

/// The pose in which set-up saw a weapon held, to release with free; NULL where memory ran out.
bore_transform *new_held_pose(const bore_outfit *made, const model *character, int32_t weapon);

#endif
