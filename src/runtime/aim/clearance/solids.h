// The gun as a solid: balls spread over its boxes, and how deep they lie in the body's shapes.
//
// A ball leaves a shape along the line from the shape's middle. Unlike the shortest way out, which jumps from face to
// face, that is continuous wherever the ball is. So is the shift that frees one ball after another.
//
// Few balls touch anything, so cheaper tests come first: a sphere about the shape against the whole gun's box, each
// part's box and each ball, and then the ball against an ellipsoid about the shape. None of them changes the outcome.
#ifndef BORE_AIM_CLEARANCE_SOLIDS_H
#define BORE_AIM_CLEARANCE_SOLIDS_H

#include "runtime/aim/clearance/shapes.h"
#include "runtime/aim/gun_box.h"
#include "runtime/aim/rig_plan.h"
#include "runtime/pose/joints.h"

enum {
    BORE_MAX_BALLS = 160
};

/// The balls of one box, in the muzzle's coordinates.
typedef struct bore_ball_run {
    int32_t first, count;
    float radius;     ///< Of each, less what the flesh gives.
    bore_gun_box box; ///< Holds them.
} bore_ball_run;

typedef struct bore_solid_gun {
    bore_gun_box bounds;
    int32_t run_count;
    bore_ball_run runs[BORE_MAX_SOLIDS];
    bore_vec3 balls[BORE_MAX_BALLS];
} bore_solid_gun;

bore_gun_box bore_box_of_solid(const bore_axes *axes, const bore_solid_def *solid);
void bore_spread_balls(bore_solid_gun *gun, const bore_gun_box *boxes, int32_t count, float give, float metre);

/// From the shape's middle, which for a capsule is the nearest point of its axis.
LANE_INLINE vec3 from_middle(const bore_shape *shape, vec3 point) {
    vec3 offset = vec3_sub(point, vec3_of(shape->start));
    if (shape->length == 0) {
        return offset;
    }
    vec3 axis = vec3_of(shape->axis);
    return vec3_along(offset, axis, -lane_clamp(vec3_dot(offset, axis), lane_of(0), lane_of(shape->length)));
}

/// How far the surface is from the middle, in a unit direction.
LANE_INLINE lane surface_distance(const bore_shapes *shapes, const bore_shape *shape, vec3 direction) {
    lane steepest = lane_of(1 / shape->radius);
    for (int32_t i = 0; i < shape->plane_count; i++) {
        const bore_plane *plane = &shapes->planes[shape->first_plane + i];
        steepest = lane_max(steepest, vec3_dot(direction, vec3_of(plane->normal)) * plane->per_height);
    }
    return 1.0F / steepest;
}

/// Passes over the gun's balls, during which it doesn't turn and its slack doesn't shrink.
typedef struct freeing {
    rigid muzzle;  ///< Moves as they are freed.
    vec3 ahead;    ///< The direction of the aim.
    lane on_rails; ///< 1 lets the gun move only that way.
    lane slack;    ///< A depth that is let pass.
    lane deepest;
    bool only_measures, skips_legs, skips_trunk;
    mask is_free;                      ///< An earlier pass met nothing, so the next would too.
    lane travelled;                    ///< By the muzzle, in all.
    lane clear_until[BORE_MAX_SHAPES]; ///< Each shape is out of the gun's reach until it has travelled that far.
} freeing;

/// The gun in the coordinates of a shape's joint.
typedef struct gun_at_shape {
    quat rotation;
    vec3 muzzle, ahead;
    lane size, per_scale; ///< Of the joint.
    mask moved;
} gun_at_shape;

/// For the characters in `near`, whose ball has this `radius` in the joint's coordinates. Returns whether any gun
/// moved.
LANE_INLINE bool free_ball(const bore_shapes *shapes, const bore_shape *shape, bore_vec3 ball, lane radius, mask near,
                           gun_at_shape *gun, freeing *pass) {
    const float side_on = 0.15F, head_on = 0.6F; // Cosines. Sliding hardly frees a ball that meets the shape side on.
    vec3 offset =
        from_middle(shape, vec3_along(gun->muzzle, quat_rotate(gun->rotation, vec3_of(ball)), gun->per_scale));
    lane distance = vec3_length(offset);
    lane over_ellipsoid = vec3_length(vec3_mul(offset, vec3_of(shape->per_reach)));
    near = near & (distance < radius + shape->radius) & ((distance - radius) * over_ellipsoid <= distance);
    if (!mask_any(near)) {
        return false;
    }
    vec3 outward = vec3_normalize_or(offset, gun->ahead);
    lane depth = surface_distance(shapes, shape, outward) + radius - distance;
    mask inside = near & (depth > 0.0F);
    pass->deepest = lane_select(inside, lane_max(pass->deepest, depth * gun->size), pass->deepest);
    if (pass->only_measures || !mask_any(inside)) {
        return false;
    }
    lane facing = vec3_dot(outward, gun->ahead);
    vec3 sliding = vec3_scale(gun->ahead, lane_smoothstep(facing, side_on, head_on) / lane_at_least(facing, head_on));
    gun->muzzle =
        vec3_select(inside, vec3_along(gun->muzzle, vec3_lerp(outward, sliding, pass->on_rails), depth), gun->muzzle);
    gun->moved = gun->moved | inside;
    return true;
}

/// Returns a distance that the gun can move without touching the shape, which is negative where it may touch already.
LANE_FUNCTION lane leave_shape(const bore_solid_gun *gun, const bore_shapes *shapes, const bore_shape *shape,
                               const placed *joint, freeing *pass) {
    const float rounding = 1e-3F; // Of the sizes involved, and far more than these tests can be out by.
    lane size = lane_abs(joint->scale);
    vec3 centre = vec3_along(vec3_of(shape->start), vec3_of(shape->axis), lane_of(shape->length / 2));
    vec3 sphere = rigid_local(pass->muzzle, placed_point(joint, centre));
    lane reach = size * ((shape->radius + shape->length / 2) * (1 + rounding)) + rounding * gun->bounds.half_size.x;
    lane nearest_squared = squared_distance_to_box(&gun->bounds, sphere);
    mask chosen = mask_not(pass->is_free) & (nearest_squared < reach * reach);
    if (!mask_any(chosen)) {
        return lane_sqrt(nearest_squared) - reach;
    }

    lane per_scale = 1.0F / joint->scale;
    vec3 start =
        vec3_scale(quat_unrotate(joint->rotation, vec3_sub(pass->muzzle.position, joint->position)), per_scale);
    gun_at_shape local = {.rotation = quat_mul(quat_inverse(joint->rotation), pass->muzzle.rotation),
                          .muzzle = start,
                          .ahead = vec3_scale(quat_unrotate(joint->rotation, pass->ahead), size * per_scale),
                          .size = size,
                          .per_scale = per_scale,
                          .moved = mask_none()};
    nearest_squared = lane_of(FLT_MAX);
    for (const bore_ball_run *run = gun->runs; run < gun->runs + gun->run_count; run++) {
        lane squared = squared_distance_to_box(&run->box, sphere);
        nearest_squared = lane_min(nearest_squared, squared);
        mask run_is_near = chosen & (squared < reach * reach);
        if (!mask_any(run_is_near)) {
            continue;
        }
        lane radius = (run->radius - pass->slack) / size,
             touching = reach + lane_at_least(run->radius - pass->slack, 0);
        for (int32_t i = run->first; i < run->first + run->count; i++) {
            vec3 to_ball = vec3_sub(vec3_of(gun->balls[i]), sphere);
            mask near = run_is_near & (vec3_dot(to_ball, to_ball) < touching * touching);
            if (mask_any(near) && free_ball(shapes, shape, gun->balls[i], radius, near, &local, pass)) {
                vec3 moved = quat_unrotate(local.rotation, vec3_scale(vec3_sub(centre, local.muzzle), joint->scale));
                sphere = vec3_select(local.moved, moved, sphere);
            }
        }
    }
    if (mask_any(local.moved)) {
        vec3 shift = quat_rotate(joint->rotation, vec3_scale(vec3_sub(local.muzzle, start), joint->scale));
        pass->muzzle.position = vec3_select(local.moved, vec3_add(pass->muzzle.position, shift), pass->muzzle.position);
        pass->travelled += lane_select(local.moved, vec3_length(shift), lane_of(0));
    }
    return lane_sqrt(nearest_squared) - reach;
}

/// Returns the depth of the deepest ball, as it was met.
LANE_FUNCTION lane leave_shapes(const bore_solid_gun *gun, const bore_shapes *shapes, const placed *slots,
                                freeing *pass) {
    pass->deepest = lane_of(0);
    for (int32_t i = 0; i < shapes->count; i++) {
        bool skips = shapes->at[i].is_on_leg ? pass->skips_legs : pass->skips_trunk;
        if (!skips && mask_any(mask_not(pass->is_free) & (pass->travelled >= pass->clear_until[i]))) {
            lane room = leave_shape(gun, shapes, &shapes->at[i], &slots[shapes->at[i].slot], pass);
            pass->clear_until[i] = pass->travelled + room;
        }
    }
    pass->is_free = pass->deepest == 0.0F;
    return pass->deepest;
}

#endif
