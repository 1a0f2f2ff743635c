// Cuts a gun into thin slices across its bore, and joins neighbours into the boxes of least volume.
#include "authoring/gun/solids.h"

#include "authoring/gun/profile.h"

enum {
    SLICES = 40
};

/// Forward, right and up, at the muzzle.
static bore_matrix axes_of(const bore_frame *muzzle) {
    vec3 forward = vec3_normalize(muzzle->forward), right = vec3_normalize(vec3_cross(forward, muzzle->up));
    return (bore_matrix){forward, right, vec3_cross(right, forward), muzzle->position};
}

LANE_INLINE vec3 from_muzzle(const bore_matrix *axes, vec3 point) {
    vec3 offset = vec3_sub(point, axes->origin);
    return (vec3){vec3_dot(offset, axes->x), vec3_dot(offset, axes->y), vec3_dot(offset, axes->z)};
}

static bore_solid_def solid_of(const bore_box *box) {
    return (bore_solid_def){{box->low.x, box->low.y, box->low.z}, {box->high.x, box->high.y, box->high.z}};
}

static bore_box join_slices(const bore_box *slices, int from, int to) {
    bore_box box = {0};
    for (int i = from; i < to; i++) {
        box_join(&box, &slices[i]);
    }
    return box;
}

/// The volume within `reach` of it, in slices' lengths. The reach makes a thin sight post count for its height.
static float cost_of(const bore_box *box, int slice_count, float reach) {
    vec3 size = box_size(box);
    return box->filled ? (float)slice_count * (size.y + reach) * (size.z + reach) : 0;
}

/// The cheapest k + 1 boxes for the slices from i on cost least[k][i], and the first of them ends at ends[k][i].
static void choose_ends(const bore_box *slices, float reach, int ends[BORE_MAX_SOLIDS][SLICES + 1]) {
    const float clearly_less = 0.9999F; // So that rounding doesn't settle a tie.
    float least[BORE_MAX_SOLIDS][SLICES + 1] = {{0}};
    float costs[SLICES][SLICES + 1] = {{0}}; // Of one box, from a slice to before another.
    for (int from = 0; from < SLICES; from++) {
        bore_box box = {0};
        for (int to = from + 1; to <= SLICES; to++) {
            box_join(&box, &slices[to - 1]);
            costs[from][to] = cost_of(&box, to - from, reach);
        }
    }
    for (int k = 0; k < BORE_MAX_SOLIDS; k++) {
        for (int from = 0; from < SLICES; from++) {
            least[k][from] = FLT_MAX;
            for (int to = SLICES; to > (k == 0 ? SLICES - 1 : from); to--) {
                float cost = costs[from][to] + (k == 0 ? 0 : least[k - 1][to]);
                if (to == SLICES || cost < least[k][from] * clearly_less) {
                    least[k][from] = cost;
                    ends[k][from] = to;
                }
            }
        }
    }
}

int32_t bore_fit_solids(const vec3 *points, int32_t point_count, const bore_frame *muzzle,
                        bore_solid_def solids[BORE_MAX_SOLIDS]) {
    const float reach_share = 0.05F; // Of the gun's length.
    const float off_round = 0.0137F; // Of a slice. Vertices at round numbers would otherwise fall by rounding.
    const bore_matrix axes = axes_of(muzzle);
    bore_box whole = {0}, slices[SLICES] = {0};
    for (int32_t i = 0; i < point_count; i++) {
        bore_box_add(&whole, from_muzzle(&axes, points[i]));
    }
    float length = box_size(&whole).x;
    if (!(length > 0 && lane_is_finite(length))) {
        return 0;
    }
    for (int32_t i = 0; i < point_count; i++) {
        vec3 point = from_muzzle(&axes, points[i]);
        bore_box_add(
            &slices[lane_to_int(lane_clamp((point.x - whole.low.x) / length * SLICES + off_round, 0, SLICES - 1))],
            point);
    }

    int ends[BORE_MAX_SOLIDS][SLICES + 1] = {{0}};
    choose_ends(slices, reach_share * length, ends);
    int32_t count = 0;
    for (int k = BORE_MAX_SOLIDS - 1, from = 0; k >= 0 && from < SLICES; from = ends[k--][from]) {
        bore_box box = join_slices(slices, from, ends[k][from]);
        if (box.filled) {
            solids[count++] = solid_of(&box);
        }
    }
    return count;
}

int32_t bore_guess_solids(const bore_gun_model *gun, bore_solid_def solids[BORE_MAX_SOLIDS]) {
    const bore_handle *grip = &gun->main_grip;
    const bore_matrix axes = axes_of(&gun->muzzle);
    vec3 stock = from_muzzle(&axes, gun->stock), palm = from_muzzle(&axes, grip->position);
    float width = grip->half_width, depth = grip->half_depth;
    solids[0] = (bore_solid_def){{stock.x, -width, lane_min(2 * stock.z, 0) - depth}, {palm.x, width, depth}};
    solids[1] = (bore_solid_def){{palm.x - depth, -width, palm.z - 2 * depth}, {palm.x + depth, width, depth}};
    solids[2] = (bore_solid_def){{palm.x, -width, -depth}, {0, width, depth}};
    return 3;
}

void bore_scale_solids(bore_solid_def *solids, int32_t count, float scale, float side) {
    for (bore_solid_def *solid = solids; solid < solids + count; solid++) {
        bore_offset min = solid->min_m, max = solid->max_m;
        *solid = (bore_solid_def){{min.forward * scale, (side < 0 ? -max.right : min.right) * scale, min.up * scale},
                                  {max.forward * scale, (side < 0 ? -min.right : max.right) * scale, max.up * scale}};
    }
}
