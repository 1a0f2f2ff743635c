// The scene's shared, immutable part: skeletons, clips, shooters and solvers, with every stage turned on somewhere.
#ifndef TEST_DETERMINISM_CAST_H
#define TEST_DETERMINISM_CAST_H

#include "boresight/boresight.h"

enum {
    JOINT_COUNT = 29,
    WEAPON_COUNT = 5,
    CLIP_COUNT = BORE_SLOT_COUNT,
};

typedef enum role_name {
    SOLDIER,   ///< Clearance, straightening, ranges on the pivot, springs and a mask.
    VIEWMODEL, ///< With a pose override.
    MUTANT,    ///< Mirrored and unevenly scaled, with a cone on the pivot, stretching arms and converged sights.
    RECRUIT,   ///< In centimetres, with the rig, mount and stance that automatic set-up makes.
    VETERAN,   ///< The whole body behind a solid, shouldered gun: hips, ranges, gaze, cheek, slide, recoil and readies.
    DUELLIST,  ///< The same body with a short gun, which a pose override holds out.
    ROLE_COUNT,
} role_name;

typedef struct role {
    bore_space space;
    bore_skeleton *skeleton;
    bore_clip *clips[CLIP_COUNT], *locomotion;
    bore_shooter *shooter;
    bore_chain *chain;
    bore_limb *leg;
    bore_aim *held_lock; ///< What a shooter never asks of the solver.
} role;

typedef struct cast {
    role roles[ROLE_COUNT];
} cast;

/// Prints the reason and exits, where the library refuses anything.
cast cast_create(int32_t max_width);
void cast_destroy(cast *self);

/// Some number from `low` up to `high` thousandths, in steps that make it exact under any compiler flags.
float pick(uint32_t subject, uint32_t moment, int low, int high);

/// True `percent` times in a hundred.
bool chance(uint32_t subject, uint32_t moment, uint32_t percent);

#endif
