// What the mannequin knows of a gun. All is in the gun's coordinates: the bore is the +Z axis, and +Y is up.
#ifndef BORE_MANNEQUIN_GUN_H
#define BORE_MANNEQUIN_GUN_H

#include "solid.h"

/// A rod of rounded cross-section, along the Y axis of its frame, that fingers close on.
typedef struct gun_handle {
    paint colour;
    vec3 centre;
    vec3 along, depthwards; ///< Its Y and Z axes.
    float half_x, half_y, half_z;
} gun_handle;

typedef struct gun_grip {
    const gun_handle *handle;
    vec3 palm;        ///< Where the middle of the palm's skin lies.
    vec3 fingerwards; ///< From the wrist to the knuckles.
    vec3 palm_facing;
    /// The way that each bone points, for digits that are laid in place. Those left zero close on the handle.
    vec3 laid[DIGIT_COUNT][BONES_PER_DIGIT];
} gun_grip;

typedef struct gun_design {
    const char *name;
    vec3 muzzle, sight_front, sight_rear;
    float eye_relief;           ///< From the rear sight back to the eye.
    gun_grip grips[SIDE_COUNT]; ///< The right hand carries the gun.
    const gun_handle *grip;
    const gun_handle *foregrip; ///< NULL where both hands share the grip.
    const vec3 *stock;          ///< The middle of the butt, or NULL.
    const solid_slab *slabs;
    size_t slab_count;
    const solid_tube *tubes;
    size_t tube_count;
    const solid_slab *notch_blade; ///< Drawn on both sides of an open rear sight, or NULL.
} gun_design;

LANE_FUNCTION rigid handle_frame(const gun_handle *handle) {
    return (rigid){quat_along(handle->along, handle->depthwards), handle->centre};
}

const gun_design *bore_figure_rifle(void);
const gun_design *bore_figure_shotgun(void);
const gun_design *bore_figure_pistol(void);

void bore_figure_draw_gun(surface *mesh, const gun_design *gun);

#endif
