// Reads local poses into model-space slots.
#ifndef BORE_BATCH_POSE_READ_H
#define BORE_BATCH_POSE_READ_H

#include "runtime/batch/pose_fields.h"
#include "runtime/batch/prefetch.h"

/// Summed over the joints read, non-uniform scale up to this fraction is left alone: it costs at most a sixth of the
/// promised accuracy.
#define NEGLIGIBLE_UNEVENNESS 3e-6F

/// Replaces a scale whose parts differ by its mean, and returns by what fraction they differ.
LANE_FUNCTION lane even_out(joints *self, vec3 scale, placed *local) {
    vec3 size = {lane_abs(scale.x), lane_abs(scale.y), lane_abs(scale.z)};
    lane mean = size.x + ((size.y - size.x) + (size.z - size.x)) * (1 / 3.0F);
    mask reverses = ((scale.x < 0.0F) != (scale.y < 0.0F)) != (scale.z < 0.0F);
    local->scale = lane_select(vec3_parts_differ(scale), lane_select(reverses, -mean, mean), scale.x);

    mask turned = holds_half_turn(scale);
    if (mask_any(turned)) {
        local->rotation = quat_select(turned, quat_mul(local->rotation, half_turn_of(scale)), local->rotation);
        self->mirrored = true;
    }
    lane spread = lane_max(size.x, lane_max(size.y, size.z)) - lane_min(size.x, lane_min(size.y, size.z));
    return spread / lane_at_least(mean, TINY_SQUARED);
}

/// Poses nearly always hold unit rotations, which need no square root.
LANE_INLINE quat unit_rotation(quat rotation) {
    const float nearly_unit = 1e-4F;
    quat unit = quat_renormalize(rotation);
    mask far = lane_abs(quat_dot(rotation, rotation) - 1.0F) > nearly_unit;
    if (mask_any(far)) { // The second pass makes a NaN of the zeros that an overflowing length leaves.
        unit = quat_select(far, quat_normalize(quat_normalize(rotation)), unit);
    }
    return unit;
}

typedef struct gathered {
    vec3 translation, scale;
    quat rotation;
} gathered;

LANE_INLINE gathered gather_joint(const joints *self, int32_t place) {
    return (gathered){pose_translation(self, place), pose_scale(self, place), pose_rotation(self, place)};
}

LANE_FUNCTION void read_slots(joints *self) {
    const bore_plan *plan = self->plan;
    lane unevenness = lane_of(0);
    self->origin = vec3_zero();
    self->mirrored = false;

    // Each joint is gathered one step ahead of its use, so that the processor has two things to work on.
    gathered next = gather_joint(self, plan->reads[0].place);
    for (int32_t i = 0; i < plan->read_count; i++) {
        prefetch_poses(self->next_jobs, plan, i, i + 1);
        bore_read read = plan->reads[i];
        vec3 scale = next.scale;
        placed local = {next.translation, unit_rotation(next.rotation), scale.x};
        if (mask_any(vec3_parts_differ(scale))) {
            unevenness += even_out(self, scale, &local);
        }
        if (i + 1 < plan->read_count) {
            next = gather_joint(self, plan->reads[i + 1].place);
        }

        if (read.from == BORE_NO_SLOT) {
            local.position = vec3_sub(local.position, self->origin);
            self->slots[read.to] = local;
        } else {
            const placed *parent = &self->slots[read.from];
            self->slots[read.to] = (placed){placed_point(parent, local.position),
                                            quat_mul(parent->rotation, local.rotation), parent->scale * local.scale};
        }
        if (i == plan->origin_read) {
            self->origin = self->slots[read.to].position;
            self->slots[read.to].position = vec3_zero();
        }
    }
    prefetch_poses(self->next_jobs, plan, plan->read_count, BORE_MAX_LINES);
    self->next_jobs = NULL;

    // A value that isn't finite spreads to every slot below it.
    lane everything = self->origin.x + self->origin.y + self->origin.z;
    for (slot_set leaves = plan->leaves; leaves != 0; leaves &= leaves - 1) {
        const placed *leaf = &self->slots[first_slot(leaves)];
        everything += (leaf->position.x + leaf->position.y) + (leaf->position.z + (leaf->scale + leaf->rotation.w));
    }
    self->finite = lane_is_finite(everything);
    self->uneven = unevenness > NEGLIGIBLE_UNEVENNESS;
}

LANE_FUNCTION void place_markers(joints *self) {
    const bore_plan *plan = self->plan;
    for (int32_t i = 0; i < plan->marker_count; i++) {
        const bore_marker *marker = &plan->markers[i];
        const placed *on = &self->slots[marker->on];
        self->slots[marker->slot] = (placed){placed_point(on, vec3_of(marker->position)), on->rotation, on->scale};
    }
    if (plan->ray != BORE_NO_SLOT) {
        const placed *on = &self->slots[plan->ray_on];
        self->slots[plan->ray] =
            (placed){placed_point(on, self->ray.position), placed_pointing(on, self->ray.rotation), lane_of(1)};
    }
}

LANE_FUNCTION basis pose_basis(const joints *self, int32_t place) {
    quat rotation = quat_normalize(pose_rotation(self, place));
    vec3 scale = pose_scale(self, place);
    vec3 x = quat_forward(rotation);
    vec3 z = quat_up(rotation);
    return (basis){vec3_scale(x, scale.x), vec3_scale(vec3_cross(z, x), scale.y), vec3_scale(z, scale.z)};
}

LANE_INLINE void set_exact_position(joints *self, int slot, vec3 position) {
    self->slots[slot].position = vec3_select(self->uneven, position, self->slots[slot].position);
}

/// Corrects every position, and the ray's direction, for the characters that have non-uniform scale.
LANE_RARE void place_exactly(joints *self) {
    const bore_plan *plan = self->plan;
    basis bases[BORE_MAX_SLOTS];
    vec3 origin = vec3_zero();

    for (int32_t i = 0; i < plan->read_count; i++) {
        bore_read read = plan->reads[i];
        basis axes = pose_basis(self, read.place);
        vec3 position = pose_translation(self, read.place);
        if (read.from == BORE_NO_SLOT) {
            position = vec3_sub(position, origin);
        } else {
            const basis *parent = &bases[read.from];
            position = vec3_add(joints_position(self, read.from), basis_vector(parent, position));
            axes = (basis){basis_vector(parent, axes.x), basis_vector(parent, axes.y), basis_vector(parent, axes.z)};
        }
        if (i == plan->origin_read) {
            origin = position;
            position = vec3_zero();
        }
        bases[read.to] = axes;
        set_exact_position(self, read.to, position);
    }
    self->origin = vec3_select(self->uneven, origin, self->origin);

    for (int32_t i = 0; i < plan->marker_count; i++) {
        const bore_marker *marker = &plan->markers[i];
        vec3 offset = basis_vector(&bases[marker->on], vec3_of(marker->position));
        set_exact_position(self, marker->slot, vec3_add(joints_position(self, marker->on), offset));
    }
    if (plan->ray != BORE_NO_SLOT) {
        const basis *on = &bases[plan->ray_on];
        self->ray_basis = *on;
        set_exact_position(self, plan->ray,
                           vec3_add(joints_position(self, plan->ray_on), basis_vector(on, self->ray.position)));
        quat *rotation = &self->slots[plan->ray].rotation;
        quat exact = quat_looking(basis_vector(on, quat_forward(self->ray.rotation)),
                                  basis_vector(on, quat_up(self->ray.rotation)));
        *rotation = quat_select(self->uneven, quat_beside(exact, *rotation), *rotation);
    }
}

/// Fills every slot from the poses. `plan`, `poses`, `next_jobs` and `ray` must be set.
LANE_FUNCTION void joints_read(joints *self) {
    read_slots(self);
    place_markers(self);
    if (mask_any(self->uneven)) {
        place_exactly(self);
    }
    for (int32_t i = 0; i < self->plan->moved_count; i++) {
        self->offsets[i] = offset_in_parent(self, self->plan->moved[i]);
    }
}

#endif
