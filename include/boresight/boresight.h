// Boresight: makes a game character handle a weapon. This includes the whole core; each header also stands alone.
#ifndef BORESIGHT_H
#define BORESIGHT_H

#include "ads.h"
#include "aim.h"
#include "animation.h"
#include "base.h"
#include "blend.h"
#include "camera.h"
#include "chain.h"
#include "clip.h"
#include "debug.h"
#include "easing.h"
#include "frame.h"
#include "gun.h"
#include "holding.h"
#include "limb.h"
#include "mesh.h"
#include "motion.h"
#include "reticle.h"
#include "rig.h"
#include "setup.h"
#include "shooter.h"
#include "skeleton.h"
#include "spray.h"
#include "spread.h"
#include "states.h"
#include "take.h"
#include "weapon.h"
#include "zoom.h"

#endif
