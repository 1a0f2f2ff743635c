// What a clip's name says.
#ifndef BORE_ANIM_CLIP_WORDS_H
#define BORE_ANIM_CLIP_WORDS_H

#include "boresight/animation.h"
#include "runtime/names/words.h"

/// A prefix, as in "Rifle|Fire", may name the weapon, but says nothing of what the clip does. `name` may be NULL.
bore_words bore_clip_words(const char *name);

/// Whether the slot has the name under which it takes any clip of its kind, such as "WeaponReload".
bool bore_slot_has_usual_name(const bore_animation_def *animation, bore_slot slot);

#endif
