// The weapon solver, for a group of characters that share a definition.
#ifndef BORE_AIM_PIPELINE_H
#define BORE_AIM_PIPELINE_H

#include "runtime/aim/body/spine.h"
#include "runtime/aim/intent/tracking.h"
#include "runtime/aim/limbs/arms.h"
#include "runtime/aim/motion/motion.h"
#include "runtime/aim/result.h"
#include "runtime/aim/weapon/clearance.h"
#include "runtime/aim/weapon/distance.h"
#include "runtime/aim/weapon/fade.h"
#include "runtime/aim/weapon/lock.h"
#include "runtime/aim/weapon/override.h"
#include "runtime/aim/weapon/pivot.h"
#include "runtime/aim/weapon/reach.h"
#include "runtime/aim/weapon/sights.h"
#include "runtime/aim/weapon/straighten.h"

LANE_RARE void replace_muzzles(aiming *self, mask replaced) {
    rigid *muzzle = &self->body.ray;
    group *io = &self->io;
    vec3 position = input_vec3_or(io, offsetof(bore_aim_input, muzzle.position), replaced, muzzle->position);
    vec3 forward = input_vec3_or(io, offsetof(bore_aim_input, muzzle.forward), replaced, vec3_zero());
    vec3 up = input_vec3_or(io, offsetof(bore_aim_input, muzzle.up), replaced, vec3_zero());
    quat rotation = quat_looking(within_float_range(forward), within_float_range(up));
    *muzzle = (rigid){position, quat_select(replaced, rotation, muzzle->rotation)};
}

LANE_FUNCTION void read_characters(aiming *self, const bore_job *jobs, int count, double dt_s, const void *coming) {
    const bore_aim *aim = (const bore_aim *)jobs[0].solver;
    self->aim = aim;
    self->body.plan = &aim->base.plan;
    group_start(&self->io, &self->body, jobs, count, dt_s, coming);

    self->body.ray = (rigid){vec3_of(aim->muzzle_position), quat_of(aim->muzzle_rotation)};
    mask replaced;
    if (input_flag(&self->io, offsetof(bore_aim_input, replace_muzzle), &replaced)) {
        replace_muzzles(self, replaced);
    }
    self->following = self->in_motion = mask_none();
    joints_read(&self->body);
    pick_up_weapon(self);
    self->original = self->animated;

    lane4 target_and_weight = input_quad(&self->io, offsetof(bore_aim_input, target));
    self->target = self->aim_point = vec3_sub(within_float_range(quad_vec3(target_and_weight)), self->body.origin);
    self->weight = lane_saturate(quat_w(quad_quat(target_and_weight)));
    self->carry = quat_identity();
    self->room = self->wall_room = lane_of(FLT_MAX);
    self->wall_excess = self->retreat = self->push = lane_of(0);
    self->sighted = self->by_sights = self->lock = lane_of(0);
    self->flags = (lane_int){0};

    lane4 running = state_quad(&self->io, STATE_RUNNING);
    self->running = lane_to_int(lane_clamp(running.a, lane_of(0), lane_of(1 << STATE_QUAD_COUNT)));
    self->roll_lagging = running.b > 0.0F;
}

LANE_INLINE mask is_good(const aiming *self) {
    return self->io.valid & joints_are_finite(&self->body) & state_is_finite(&self->io) &
           lane_is_finite(vec3_dot(self->weapon.position, self->weapon.position));
}

LANE_INLINE void write_characters(aiming *self) {
    lane lagging = lane_select(self->roll_lagging, lane_of(1), lane_of(0));
    set_state_quad(&self->io, STATE_RUNNING,
                   (lane4){lane_of((float)self->io.changed_quads), lagging, lane_of(0), lane_of(0)});
    mask good = is_good(self);
    mask posed = good & (self->weight > 0.0F);
    group_write_state(&self->io, mask_to_set(good) & self->io.present);
    joints_write(&self->body, mask_to_set(posed) & self->io.present);

    flag_drifting_hands(self);
    if (mask_any(posed & self->body.uneven)) {
        correct_uneven_scale(self, posed & self->body.uneven);
    }
    report(self, mask_to_set(good));
}

LANE_FUNCTION void run_stages(aiming *self) {
    start_lock(self);
    track_target(self);
    turn_body(self);
    support_riders(self);
    take_holds(self);
    override_pose(self);
    measure_relief(self);
    keep_distance(self);
    turn_about_pivot(self);
    prefetch_results(self->io.coming, sizeof(bore_aim_result));
    line_up_sights(self);
    straighten(self);
    clear_body(self);
    converge_bore(self);
    finish_lock(self);
    tip_at_wall(self);
    fade_by_weight(self);
    keep_within_reach(self);
    add_motion(self);
    keep_motion_within_reach(self);
    prefetch_inputs(self->io.coming, sizeof(bore_aim_input));
    move_arms(self, false);
    if (self->aim->sights.enabled) { // An eye that hangs from what has just moved is judged where it ends up.
        find_eye(self);
    }
}

static void solve_weapons(const bore_job *jobs, int count, double dt_s, const void *coming) {
    aiming characters;
    read_characters(&characters, jobs, count, dt_s, coming);
    run_stages(&characters);
    write_characters(&characters);
}

#endif
