// The tests' rifleman as a model, with the draft rig's skinned triangle, and a clip that turns every other joint.
#ifndef TEST_FUZZ_RIFLEMAN_H
#define TEST_FUZZ_RIFLEMAN_H

#include "io/draft.h"

draft draft_rifleman(bool is_viewmodel);

#endif
