// Walls: their settings are among the mount's `distance`. The ready poses are here.
#include "runtime/aim/weapon/wall.h"

#include "runtime/aim/weapon/shoulder.h"

/// For a right hand: from the middle of the shoulders in arms' lengths, and from the way that the chest faces.
typedef struct ready_def {
    bore_offset hand;
    bore_angles weapon_deg;
} ready_def;

typedef struct ready_set {
    ready_def low, middle, high;
} ready_set;

static const ready_set long_across = {{{0.38F, 0.14F, -0.36F}, {-90, -32, 0}},
                                      {{0.4F, 0.09F, -0.36F}, {-90, 5, -7}},
                                      {{0.42F, 0.04F, -0.35F}, {-90, 42, -14}}};
static const ready_set short_across = {{{0.29F, 0.08F, -0.62F}, {-12, -62, -10}},
                                       {{0.3F, 0.16F, -0.42F}, {-45, 10, -5}},
                                       {{0.32F, 0.13F, -0.15F}, {-12, 84, 0}}};
// A tube can't cross the body, since the neck is in its way. It tips over the shoulder, and comes back along itself.
static const ready_set tube_across = {
    {{0.33F, 0.32F, -0.3F}, {-16, -72, 0}}, {{0.2F, 0.36F, 0}, {-18, -5, 0}}, {{0.36F, 0.34F, 0.3F}, {-20, 62, 0}}};

// Beside the body. A long gun's are far enough out that it is clear of the wall well before it gets there.
static const ready_set long_beside = {{{0.27F, 0.34F, -0.55F}, {-53, -110, -8}},
                                      {{0.04F, 0.53F, -0.49F}, {-30, -18, 48}},
                                      {{0.23F, 0.56F, -0.54F}, {-43, 75, 22}}};
static const ready_set short_beside = {
    {{0.25F, 0.16F, -0.62F}, {0, -66, 0}}, {{0.22F, 0.3F, -0.42F}, {20, 10, 0}}, {{0.3F, 0.2F, -0.15F}, {0, 84, 0}}};
static const ready_set tube_beside = {
    {{0.33F, 0.34F, -0.3F}, {0, -72, 0}}, {{0.2F, 0.4F, 0}, {15, -5, 0}}, {{0.36F, 0.36F, 0.3F}, {0, 62, 0}}};

static bore_ready_pose compile_ready(const bore_axes *axes, const ready_def *def, float outward) {
    angles turn = {def->weapon_deg.yaw * outward * RADIANS_PER_DEGREE, def->weapon_deg.pitch * RADIANS_PER_DEGREE,
                   def->weapon_deg.roll * outward * RADIANS_PER_DEGREE};
    return (bore_ready_pose){
        pointing_vector(axes->handedness, (vec3){def->hand.forward, def->hand.right * outward, def->hand.up}),
        pointing_turn(axes->handedness, turn)};
}

static bore_readies compile_set(const bore_axes *axes, const ready_set *set, float outward) {
    return (bore_readies){compile_ready(axes, &set->low, outward), compile_ready(axes, &set->middle, outward),
                          compile_ready(axes, &set->high, outward)};
}

/// From the muzzle to the rear of the solids, or to the owner's hand if that is farther.
static float weapon_length(const bore_rig_plan *rig) {
    float length = -rig->arms[0].grip.x;
    for (const bore_gun_box *box = rig->boxes; box < rig->boxes + rig->box_count; box++) {
        length = lane_max(length, box->half_size.x - box->centre.x);
    }
    return length;
}

static void compile_readies(bore_aim_builder *builder, int32_t chest, bore_wall_plan *plan) {
    const float long_from = 0.75F; // In arms' lengths.
    const bore_axes *axes = &builder->rig->axes;
    const bore_matrix *rest = builder->planner.rest;
    const bore_arm_plan *owner = &builder->rig->arms[0];
    bore_arm_joints arm = builder->arms[owner->index];
    float outward = vec3_dot(vec3_sub(rest[arm.upper].origin, rest[chest].origin), axes->right) < 0 ? -1 : 1;
    float length = vec3_distance(rest[arm.upper].origin, rest[arm.lower].origin) +
                   vec3_distance(rest[arm.lower].origin, rest[arm.hand].origin);
    bool is_long = weapon_length(builder->rig) > long_from * length;
    bool is_tube = bore_lies_over_shoulder(&builder->def->mount);
    plan->readies = true;
    plan->toward_level = is_long && !is_tube ? 0.5F : 0;
    plan->chest = bore_plan_frame(&builder->planner, chest, axes->forward, axes->up);
    int32_t waist =
        bore_planner_require(&builder->planner, &builder->def->rig.body.spine[0].joint, "body.spine[0].joint");
    plan->waist = bore_plan_frame(&builder->planner, waist, axes->forward, axes->up);
    plan->owners_side = outward;
    plan->outward = pointing_vector(axes->handedness, (vec3){0, outward, 0});
    plan->across = compile_set(axes, is_tube ? &tube_across : is_long ? &long_across : &short_across, outward);
    plan->beside = compile_set(axes, is_tube ? &tube_beside : is_long ? &long_beside : &short_beside, outward);
}

void bore_compile_wall(bore_aim_builder *builder, bore_wall_plan *plan) {
    const float least_room_m = 0.01F;
    const bore_distance_def *def = &builder->def->mount.distance;
    float metre = builder->rig->axes.units_per_metre;
    *plan = (bore_wall_plan){
        .enabled = def->enabled,
        .margin = def->wall_margin_m * metre,
        .least_room = lane_at_least(def->floor_m, least_room_m) * metre,
        .usual_side = def->tip == BORE_TIP_UP ? 1 : -1,
        .max_tip = def->max_tip_deg * RADIANS_PER_DEGREE,
        .ready_s = def->ready_s,
    };
    if (def->enabled && def->ready && builder->rig->carry == BORE_CARRIED_IN_HAND) {
        int32_t chest = bore_chest_joint(builder);
        if (chest != BORE_NO_JOINT) {
            compile_readies(builder, chest, plan);
        }
    }
}
