// The settings of animation.
#ifndef BORE_ANIM_TABLES_H
#define BORE_ANIM_TABLES_H

#include "settings/table.h"

/// For a bore_animation_def.
extern const bore_table bore_animation_table;

#endif
