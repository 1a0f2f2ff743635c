// Boresight: makes a game character handle a weapon. This includes the whole core; each header also stands alone.
#ifndef BORESIGHT_H
#define BORESIGHT_H

#include "aim.h"
#include "base.h"
#include "chain.h"
#include "clip.h"
#include "limb.h"
#include "mesh.h"
#include "rig.h"
#include "setup.h"
#include "skeleton.h"
#include "take.h"

#endif
