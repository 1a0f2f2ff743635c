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

/// A rod that stands out of the gun, square to its bore, such as a scope's turret or a bolt's handle.
typedef struct gun_stud {
    paint colour;
    vec3 base, tip;
    float radius;
    float knob_radius; ///< Of a ball at its tip; 0 for none.
} gun_stud;

typedef struct gun_design {
    const char *name;
    vec3 muzzle, sight_front, sight_rear;
    const gun_handle *grip;
    const gun_handle *foregrip; ///< NULL where both hands share the grip.
    const vec3 *stock;          ///< The middle of the butt, or NULL.
    const solid_slab *slabs;
    size_t slab_count;
    const solid_tube *tubes;
    size_t tube_count;
    const solid_slab *notch_blade; ///< Drawn on both sides of an open rear sight, or NULL.
    const solid_funnel *funnels;
    size_t funnel_count;
    const gun_stud *studs;
    size_t stud_count;
} gun_design;

/// An empty node under the gun's own.
typedef struct gun_mark {
    const char *name;
    vec3 position;
} gun_mark;

enum {
    AIMING_MARKS = 3, ///< The muzzle and the sights, which come first.
    MAX_GUN_MARKS = 6,
    GUN_COUNT = 4,
};

const gun_design *bore_figure_rifle(void);
const gun_design *bore_figure_shotgun(void);
const gun_design *bore_figure_pistol(void);
const gun_design *bore_figure_sniper(void);

/// Returns how many the gun has.
int bore_figure_gun_marks(const gun_design *gun, gun_mark marks[MAX_GUN_MARKS]);

void bore_figure_draw_gun(surface *mesh, const gun_design *gun);

#endif
