// A gun's marks and mesh, from its design.
#include "gun.h"

#include "base/memory.h"
#include "loft.h"

int bore_figure_gun_marks(const gun_design *gun, gun_mark marks[MAX_GUN_MARKS]) {
    int count = 0;
    marks[count++] = (gun_mark){"muzzle", gun->muzzle};
    marks[count++] = (gun_mark){"sight_front", gun->sight_front};
    marks[count++] = (gun_mark){"sight_rear", gun->sight_rear};
    marks[count++] = (gun_mark){"grip", gun->grip->centre};
    if (gun->foregrip) {
        marks[count++] = (gun_mark){"foregrip", gun->foregrip->centre};
    }
    if (gun->stock) {
        marks[count++] = (gun_mark){"stock", *gun->stock};
    }
    return count;
}

static void draw_handle(surface_pen pen, const gun_handle *handle) {
    const float edge = 0.004F;
    const loft_section sections[] = {
        {-handle->half_y, handle->half_x - edge, handle->half_z - edge, 0, ROOT},
        {-handle->half_y, handle->half_x, handle->half_z, 0, ROOT},
        {2 * edge - handle->half_y, handle->half_x, handle->half_z, 0, ROOT},
        {handle->half_y - 2 * edge, handle->half_x, handle->half_z, 0, ROOT},
        {handle->half_y, handle->half_x, handle->half_z, 0, ROOT},
        {handle->half_y, handle->half_x - edge, handle->half_z - edge, 0, ROOT},
    };
    pen.frame = (rigid){handle->centre, quat_along(handle->along, handle->depthwards)};
    bore_loft(pen_in(pen, handle->colour), sections, BORE_COUNT_OF(sections), 0);
}

static void draw_notch(surface_pen pen, const solid_slab *blade) {
    const float half_gap = 0.0034F;
    pen.frame = rigid_at((vec3){half_gap + blade->half_width, 0, 0});
    for (pen.side = LEFT; pen.side < SIDE_COUNT; pen.side++) {
        bore_solid_slab(pen, blade);
    }
}

static void draw_stud(surface_pen pen, const gun_stud *stud) {
    const float pinhole = 0.0005F; // A tube with no hole at all would have triangles with no area.
    vec3 along = vec3_sub(stud->tip, stud->base);
    pen = pen_in(pen, stud->colour);
    pen.frame = (rigid){stud->base, quat_between(AXIS_Z, vec3_normalize(along))};
    bore_solid_tube(pen, &(solid_tube){stud->colour, 0, 0, vec3_length(along), stud->radius, pinhole});
    if (stud->knob_radius > 0) {
        bore_loft_ball(pen_at(pen, rigid_at(stud->tip)), stud->knob_radius, ROOT);
    }
}

void bore_figure_draw_gun(surface *mesh, const gun_design *gun) {
    surface_pen pen = {mesh, GRAPHITE, rigid_at(vec3_zero()), LEFT};
    for (size_t i = 0; i < gun->slab_count; i++) {
        bore_solid_slab(pen, &gun->slabs[i]);
    }
    for (size_t i = 0; i < gun->tube_count; i++) {
        bore_solid_tube(pen, &gun->tubes[i]);
    }
    for (size_t i = 0; i < gun->funnel_count; i++) {
        bore_solid_funnel(pen, &gun->funnels[i]);
    }
    for (size_t i = 0; i < gun->stud_count; i++) {
        draw_stud(pen, &gun->studs[i]);
    }
    if (gun->notch_blade) {
        draw_notch(pen, gun->notch_blade);
    }
    draw_handle(pen, gun->grip);
    if (gun->foregrip) {
        draw_handle(pen, gun->foregrip);
    }
}
