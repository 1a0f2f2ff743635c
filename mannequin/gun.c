// Draws a gun from its design.
#include "gun.h"

#include "base/memory.h"
#include "loft.h"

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
    bore_loft(pen_at(pen_in(pen, handle->colour), handle_frame(handle)), sections, BORE_COUNT_OF(sections), 0.4F);
}

void bore_figure_draw_gun(surface *mesh, const gun_design *gun) {
    surface_pen pen = {mesh, GRAPHITE, rigid_at(vec3_zero()), LEFT};
    for (size_t i = 0; i < gun->slab_count; i++)
        bore_solid_slab(pen, &gun->slabs[i]);
    for (size_t i = 0; i < gun->tube_count; i++)
        bore_solid_tube(pen, &gun->tubes[i]);
    draw_handle(pen, gun->grip);
    if (gun->foregrip)
        draw_handle(pen, gun->foregrip);
}
