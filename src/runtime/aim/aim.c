// The weapon solver's public functions.
#include "runtime/aim/stages.h"

#include "base/error.h"
#include "runtime/aim/tables.h"
#include "runtime/batch/prefetch.h"
#include "runtime/pose/space.h"

_Static_assert(sizeof(bore_aim_job) == sizeof(bore_job) && offsetof(bore_aim_job, pose) == offsetof(bore_job, pose),
               "a batch reads its jobs as bore_job");

bore_aim_def bore_default_aim_def(void) {
    bore_aim_def def;
    memset(&def, 0, sizeof def);
    bore_table_defaults(&bore_rig_table, &def.rig);
    bore_table_defaults(&bore_mount_table, &def.mount);
    bore_table_defaults(&bore_motion_table, &def.motion);
    return def;
}

bore_aim_state bore_default_aim_state(void) {
    return (bore_aim_state){0};
}

bore_aim_input bore_default_aim_input(void) {
    return (bore_aim_input){
        .weight = 1,
        .arm_weights = {1, 1, 1, 1},
        .muzzle = {.forward = {0, 0, 1}, .up = {0, 1, 0}},
        .pose_override = 1,
        .straighten = 1,
        .clearance = 1,
        .support = -1,
        .motion = {.comfort = {1, 1, 1, 1, 1}},
    };
}

bore_vec3 bore_muzzle_offset(const bore_axes *axes, bore_offset offset_m) {
    vec3 offset = {offset_m.forward, offset_m.right, offset_m.up};
    return vec3_scale(pointing_vector(axes->handedness, offset), axes->units_per_metre);
}

static void compile_muzzle(bore_aim_builder *builder) {
    const bore_mount_def *mount = &builder->def->mount;
    builder->muzzle_joint = bore_planner_require(&builder->planner, &mount->muzzle.joint, "muzzle.joint");
    bore_planner_ray(&builder->planner, builder->muzzle_joint);
    builder->rig->muzzle_position = mount->muzzle.position;
    builder->rig->muzzle_rotation =
        bore_planner_orient(&builder->planner, mount->muzzle.forward, mount->muzzle.up, "muzzle.");
}

static void compile_eye(bore_aim_builder *builder) {
    const bore_rig_def *rig = &builder->def->rig;
    builder->eye_joint = bore_planner_find(&builder->planner, &rig->eye.joint, "eye.joint");
    builder->rig->eye_position = rig->eye.position;
    builder->rig->eye = BORE_NO_SLOT;
    builder->rig->uses_eye = rig->viewmodel.enabled || builder->def->mount.sights.enabled;
    if (builder->rig->uses_eye) {
        builder->rig->eye = bore_planner_mark(&builder->planner, builder->eye_joint, rig->eye.position);
    }
}

static void compile_rig(bore_aim_builder *builder) {
    static void (*const steps[])(bore_aim_builder *) = {compile_muzzle, compile_eye, bore_compile_arms,
                                                        bore_compile_carry, bore_compile_gun_boxes};
    for (size_t i = 0; i < BORE_COUNT_OF(steps) && !builder->planner.failed; i++) {
        steps[i](builder);
    }
}

static bore_aim *create(const bore_skeleton *skeleton, const bore_aim_def *def, bool is_compact, bore_error *error) {
    if (!bore_solver_has_arguments(skeleton, def, error) || !bore_table_check(&bore_rig_table, &def->rig, "", error) ||
        !bore_space_check(&def->rig.space, error) || !bore_table_check(&bore_mount_table, &def->mount, "", error) ||
        !bore_table_check(&bore_motion_table, &def->motion, "", error)) {
        return NULL;
    }
    bore_aim *aim = bore_solver_create(sizeof *aim, def->max_width, &def->allocator, error);
    if (!aim) {
        return NULL;
    }
    aim->rig.axes = bore_space_axes(&def->rig.space);
    bore_aim_builder builder = {
        .planner = bore_planner_start(&aim->base.plan, skeleton, &def->allocator, error), .def = def, .rig = &aim->rig};
    builder.planner.is_compact = is_compact;
    compile_rig(&builder);
#define COMPILE_STAGE(stage, rows, state) \
    (builder.planner.failed ? (void)0 : bore_compile_##stage(&builder, &aim->stage));
    BORE_AIM_STAGES(COMPILE_STAGE)
    return bore_solver_finish(&aim->base, &builder.planner);
}

bore_aim *bore_aim_create(const bore_skeleton *skeleton, const bore_aim_def *def, bore_error *error) {
    return create(skeleton, def, false, error);
}

bore_aim *bore_aim_create_compact(const bore_skeleton *skeleton, const bore_aim_def *def, bore_error *error) {
    return create(skeleton, def, true, error);
}

void bore_aim_destroy(bore_aim *aim) {
    bore_solver_destroy((bore_solver *)aim);
}

bore_aim_result bore_aim_update(const bore_aim *aim, bore_aim_state *state, const bore_aim_input *input, double dt_s,
                                bore_transform *pose) {
    bore_aim_result result;
    bore_job job = {&aim->base, state, input, pose, &result};
    // The character's cache lines are then fetched together, and not one after another.
    prefetch_poses(&job, &aim->base.plan, 0, BORE_MAX_LINES);
    prefetch_record(&job, offsetof(bore_job, input), input_size_to_prefetch(aim));
    if (state) {
        prefetch_record(&job, offsetof(bore_job, state), BORE_CACHE_LINE);
    }
    BORE_SINGLE_KERNELS[BORE_WEAPON_JOB](&job, 1, dt_s, NULL);
    return result;
}

void bore_aim_update_batch(const bore_aim_job *jobs, size_t count, double dt_s) {
    bore_run_batch(BORE_WEAPON_JOB, jobs, count, dt_s);
}

int32_t bore_aim_width(const bore_aim *aim) {
    return aim->base.width;
}

bore_joint_list bore_aim_reads(const bore_aim *aim) {
    return bore_plan_reads(&aim->base.plan);
}

bore_joint_list bore_aim_writes(const bore_aim *aim) {
    return bore_plan_writes(&aim->base.plan);
}

bore_joint_list bore_aim_write_places(const bore_aim *aim) {
    return bore_plan_write_places(&aim->base.plan);
}

int32_t bore_aim_arms(const bore_aim *aim, int32_t arms[BORE_MAX_ARMS]) {
    memcpy(arms, aim->rig.holding, sizeof aim->rig.holding);
    return aim->rig.holding_count;
}
