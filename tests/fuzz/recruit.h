// The shooter that the fuzz targets drive: the tests' soldier, with the built-in rifle and pistol.
#ifndef TEST_FUZZ_RECRUIT_H
#define TEST_FUZZ_RECRUIT_H

#include "fuzz/feed.h"
#include "shooter/soldier.h"

/// One that is shared, put back to a new state.
soldier *recruit_new(void);

/// One update with input from `source`. Bad input must change nothing, and the state must stay one that can be loaded.
void recruit_step(soldier *self, feed *source);

/// A step that is no more than a minute, or else is refused: an update's work grows with the shots in it.
double recruit_step_s(feed *source);

#endif
