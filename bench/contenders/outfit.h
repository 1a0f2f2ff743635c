// One kind of character for the shooter's contender: a skeleton, its clips, and a shooter with every built-in weapon.
#ifndef BENCH_OUTFIT_H
#define BENCH_OUTFIT_H

#include "crowd.h"

#include <boresight/shooter.h>

enum {
    WEAPON_COUNT = 3
};

typedef enum outfit_style {
    OUTFIT_VIEWMODEL,  ///< Arms and a gun.
    OUTFIT_UPPER_BODY, ///< The crowd's body, with the stages of squad_add_body.
    OUTFIT_WHOLE_BODY, ///< The same with those of whole_body_describe.
} outfit_style;

typedef struct outfit {
    outfit_style style;
    humanoid body;
    float sight_height_m;
    bore_clip *clips[BORE_SLOT_COUNT];
    bore_shooter *shooter;
} outfit;

static inline bool is_viewmodel(const outfit *kind) {
    return kind->style == OUTFIT_VIEWMODEL;
}

/// `kind` must be zeroed. Release it even after a failure.
bool outfit_make(outfit *kind, const crowd *people, outfit_style style, bore_allocator allocator, bore_error *error);
void outfit_release(outfit *kind);

#endif
