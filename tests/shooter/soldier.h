// A shooter for the tests: the rifleman, with a rifle and a pistol and clips made in code.
#ifndef TEST_SHOOTER_SOLDIER_H
#define TEST_SHOOTER_SOLDIER_H

#include "boresight/shooter.h"
#include "support/figure.h"
#include "support/test.h"

enum {
    RIFLE,
    PISTOL,
    CLIP_COUNT = 5,
};

/// The rifle's fire clip tips the muzzle up by this much, 0.05 s in. Its equip clip starts 40 degrees down.
#define CLIMB_DEG 12.0

typedef struct soldier {
    figure body;
    bore_weapon_def weapons[2];
    bore_mount_def mounts[2];
    bore_clip *clips[CLIP_COUNT];
    bore_shooter_def def;
    char warning[sizeof(bore_error)];
    int allocations;

    bore_shooter *shooter;
    bore_shooter_state state;
    bore_shooter_input input;
    bore_shooter_result result;
    pose posed;
    bore_transform scratch[3 * FIGURE_MAX_JOINTS];
} soldier;

/// Its definition may be changed before soldier_start.
soldier *soldier_new(figure_carry carry);
void soldier_start(soldier *self);
void soldier_free(soldier *self);

/// One update, from the animated pose. Requests for a reload or an inspection are made once.
void soldier_step(soldier *self, double dt_s);
void soldier_run(soldier *self, double seconds);

/// The posed weapon's bore, along (forward, right, up).
point soldier_bore(const soldier *self);
double soldier_error_deg(const soldier *self);

#endif
