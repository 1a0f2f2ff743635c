// Finds the nodes of a gun's file whose names say what they are.
#ifndef BORE_AUTHORING_GUN_MARKS_H
#define BORE_AUTHORING_GUN_MARKS_H

#include "authoring/gun/surface.h"

typedef enum bore_gun_part {
    BORE_PART_MUZZLE,
    BORE_PART_FRONT_SIGHT,
    BORE_PART_REAR_SIGHT,
    BORE_PART_STOCK,
    BORE_PART_GRIP,
    BORE_PART_FOREGRIP,
    BORE_PART_COUNT,
} bore_gun_part;

typedef struct bore_gun_mark {
    bore_box box;  ///< Unfilled where no node has the name.
    bool is_point; ///< An empty node, which outranks a mesh.
} bore_gun_mark;

/// In the surface's present coordinates. Uses the survey's marks.
void bore_gun_marks_find(bore_gun_mark marks[BORE_PART_COUNT], const bore_survey *survey,
                         const bore_gun_surface *surface);

#endif
