// Weapons with any mix of actions, for the tests of what holds for all of them.
#ifndef TEST_GUN_RANDOM_WEAPON_H
#define TEST_GUN_RANDOM_WEAPON_H

#include "gun/range.h"
#include "support/random.h"

bool one_in(dice *source, int count);

/// With two fire modes. A third of its times are 0.
bore_weapon_def random_weapon(dice *source);

#endif
