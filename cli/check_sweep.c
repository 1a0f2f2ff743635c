// Sweeps targets round a rig: a grid of directions without state, then circles with it.
#include "cli/check_sweep.h"

#include "boresight/frame.h"
#include "cli/measure.h"
#include "cli/memory.h"
#include "cli/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const double check_bounds[FIGURE_COUNT] = {0.001, 1e-5, 1e-5, 1e-5, MAX_STEP_DEG, MAX_LIMITED_STEP_DEG};

enum {
    CLIP_MOMENTS = 3,
    CIRCLE_SPACING_DEG = 30,
    CIRCLE_FPS = 30,
};

static const float NEAR_MARGIN = 1.5F; ///< Times the least distance that leaves the weapon its room.
static const float FAR_RATIO = 10;
static const float PROBE_SHRINK = 1 - 1e-4F; ///< So that a point pushed to a shape's very surface is outside it.

typedef struct sweeper {
    check_sweep *sweep;
    const character *actor;
    const aimer *with;
    aimer probe;
    bore_transform *animated, *poses; ///< One pose, and one for each column.
    bore_vec3 centre;
} sweeper;

/// A solver with every stage off but clearance, whose `push_m` is thus the penetration of the pose that it is given.
static bool compile_probe(sweeper *run, bore_error *error) {
    bore_preset preset = run->with->preset;
    bore_rig_def *rig = &preset.rig;
    bore_mount_def *mount = &preset.mount;
    rig->tracking.enabled = rig->reach.enabled = mount->pivot.enabled = mount->distance.enabled = false;
    rig->body.spine_count = rig->body.look_count = 0;
    rig->straighten = mount->pose_override.weight = 0;
    rig->clearance.weight = 1;
    for (int32_t i = 0; i < rig->clearance.shape_count; i++) {
        rig->clearance.shapes[i].radius *= PROBE_SHRINK;
        rig->clearance.shapes[i].end_radius *= PROBE_SHRINK;
    }
    run->sweep->has_shapes = rig->clearance.shape_count > 0 && mount->contact_count > 0;
    return aimer_compile(&run->probe, run->with->skeleton, &preset, error);
}

/// Animates a moment, centres the sweep on its pivot, and returns how far the muzzle is from there.
static float take_moment(sweeper *run, double time_s) {
    character_animate(run->actor, time_s, run->animated);
    memcpy(run->poses, run->animated, run->actor->joint_count * sizeof *run->poses);
    const bore_space *space = &run->with->preset.rig.space;
    bore_frame muzzle = measure_muzzle(run->with, run->animated);
    bore_aim_input input = bore_default_aim_input();
    input.target = vec3_along(muzzle.position, muzzle.forward, FAR_RATIO * space->units_per_metre);
    run->centre = bore_aim_update(run->probe.solver, NULL, &input, 0, run->poses).pivot;
    return vec3_distance(run->centre, muzzle.position) / space->units_per_metre;
}

static bore_aim_input input_at(const sweeper *run, const check_map *map, int yaw_deg, int pitch_deg) {
    const bore_space *space = &run->with->preset.rig.space;
    bore_frame facing = bore_frame_at(space, run->centre, (bore_angles){(float)yaw_deg, (float)pitch_deg, 0});
    bore_aim_input input = bore_default_aim_input();
    input.target = vec3_along(run->centre, facing.forward, map->distance_m * space->units_per_metre);
    input.sights = map->sighted ? 1 : 0;
    return input;
}

static check_cell *cell_at(check_map *map, int yaw_deg, int pitch_deg) {
    return &map->cells[(pitch_deg + 90) / CELL_DEG][(yaw_deg + 180 + CELL_DEG / 2) / CELL_DEG];
}

static void record(const sweeper *run, check_map *map, check_figure figure, check_peak sample, bool promised) {
    check_cell *cell = cell_at(map, sample.yaw_deg, sample.pitch_deg);
    cell->figures[figure] = fmax(cell->figures[figure], sample.value);
    cell->faults |= promised && !(sample.value <= check_bounds[figure]) ? 1U << figure : 0;
    if (sample.value > run->sweep->peaks[figure].value) {
        sample.map = map->name;
        run->sweep->peaks[figure] = sample;
    }
}

/// Leaves the job's pose spoilt.
static void judge(const sweeper *run, check_map *map, const bore_aim_job *job, int yaw_deg, int pitch_deg) {
    uint32_t flags = job->result->flags;
    check_cell *cell = cell_at(map, yaw_deg, pitch_deg);
    cell->flags |= flags;
    cell->faults |= flags & BORE_AIM_BAD_INPUT ? 1U << FAULT_BAD_INPUT : 0;
    if (abs(yaw_deg) <= CORE_YAW_DEG && abs(pitch_deg) <= CORE_PITCH_DEG) {
        cell->faults |= flags & BORE_AIM_OUT_OF_REACH ? 1U << FAULT_HAND_OFF : 0;
        cell->faults |= flags & BORE_AIM_UNEVEN_SCALE ? 1U << FAULT_UNEVEN_SCALE : 0;
    }
    bool unlimited = !(flags & BORE_AIM_LIMITS);
    double figures[FIGURE_COUNT] = {0};
    if (unlimited) {
        accuracy measured = measure_update(run->with, run->animated, job->pose, job->input, job->result);
        figures[FIGURE_AIM_DEG] = measured.aim_error_deg;
        figures[FIGURE_DRIFT_M] = measured.grip_drift_m;
        figures[FIGURE_SIGHTS_M] = measured.sights_error_m;
    }
    if (run->sweep->has_shapes) {
        bore_aim_input input = bore_default_aim_input();
        input.target = job->input->target;
        figures[FIGURE_PENETRATION_M] = bore_aim_update(run->probe.solver, NULL, &input, 0, job->pose).push_m;
    }
    // Reach outranks clearance, and says so with a flag that is no limit.
    bool cleared = unlimited && !(flags & BORE_AIM_REACH_SHIFTED) && run->sweep->clears;
    for (check_figure figure = 0; figure <= FIGURE_PENETRATION_M; figure++) {
        check_peak sample = {figures[figure], yaw_deg, pitch_deg, BORE_NO_JOINT, NULL};
        record(run, map, figure, sample, figure != FIGURE_PENETRATION_M || cleared);
    }
}

static bore_transform *fresh_pose(const sweeper *run, int index) {
    size_t count = run->actor->joint_count;
    return memcpy(run->poses + (size_t)index * count, run->animated, count * sizeof *run->poses);
}

static void sweep_row(const sweeper *run, check_map *map, int pitch_deg) {
    bore_aim_input inputs[YAW_CELLS];
    bore_aim_result results[YAW_CELLS];
    bore_aim_job jobs[YAW_CELLS];
    for (int i = 0; i < YAW_CELLS; i++) {
        inputs[i] = input_at(run, map, cell_yaw_deg(i), pitch_deg);
        jobs[i] = (bore_aim_job){run->with->solver, NULL, &inputs[i], fresh_pose(run, i), &results[i]};
    }
    bore_aim_update_batch(jobs, YAW_CELLS, 0);
    for (int i = 0; i < YAW_CELLS; i++) {
        judge(run, map, &jobs[i], cell_yaw_deg(i), pitch_deg);
    }
}

static double rotation_between_deg(bore_quat a, bore_quat b) {
    const double from[] = {a.x, a.y, a.z, a.w}, to[] = {b.x, b.y, b.z, b.w};
    double both = 0, from_squared = 0, to_squared = 0;
    for (int i = 0; i < 4; i++) {
        both += from[i] * to[i];
        from_squared += from[i] * from[i];
        to_squared += to[i] * to[i];
    }
    return 2 * acos(fmin(fabs(both) / sqrt(from_squared * to_squared), 1)) * RADIAN_DEG;
}

/// One turn to the right from straight ahead, a degree a frame. The clip stands still, so every step is the solver's.
static void circle(const sweeper *run, check_map *map, int pitch_deg) {
    bore_aim_state state = bore_default_aim_state();
    bore_joint_list driven = bore_aim_writes(run->with->solver);
    const bore_transform *before = NULL;
    uint32_t flags_before = 0;
    for (int frame = 0; frame <= 360; frame++) {
        int yaw_deg = frame > 180 ? frame - 360 : frame;
        bore_aim_input input = input_at(run, map, yaw_deg, pitch_deg);
        bore_transform *pose = fresh_pose(run, frame % 2);
        uint32_t flags = bore_aim_update(run->with->solver, &state, &input, 1.0 / CIRCLE_FPS, pose).flags;
        bool limited = (flags | flags_before) & (BORE_AIM_ANGLE_LIMITED | BORE_AIM_RATE_LIMITED);
        for (int32_t i = 0; before && i < driven.count; i++) {
            int32_t joint = driven.joints[i];
            double step_deg = rotation_between_deg(before[joint].rotation, pose[joint].rotation);
            check_peak sample = {step_deg, yaw_deg, pitch_deg, joint, NULL};
            record(run, map, limited ? FIGURE_LIMITED_STEP_DEG : FIGURE_STEP_DEG, sample, true);
        }
        before = pose;
        flags_before = flags;
    }
}

/// The preview pose first, then the middles of equal parts of the clip.
static double moment_s(const sweeper *run, int moment) {
    return moment == 0 ? run->with->preset.preview_time_s
                       : character_clip_duration_s(run->actor) * (moment - 0.5) / CLIP_MOMENTS;
}

static void sweep_maps(sweeper *run) {
    static const char *const names[] = {"near", "far", "sighted near", "sighted far"};
    check_sweep *sweep = run->sweep;
    const bore_distance_def *distance = &run->with->preset.mount.distance;
    float reach_m = distance->floor_m;
    for (int moment = 0; moment < sweep->moment_count; moment++) {
        reach_m = fmaxf(reach_m, take_moment(run, moment_s(run, moment)));
    }
    for (int i = 0; i < sweep->map_count; i++) {
        check_map *map = &sweep->maps[i];
        map->name = names[i];
        map->distance_m = NEAR_MARGIN * (reach_m + distance->gap_m) * (i % 2 ? FAR_RATIO : 1);
        map->sighted = i >= 2;
        for (int moment = 0; moment < sweep->moment_count; moment++) {
            take_moment(run, moment_s(run, moment));
            for (int row = 0; row < PITCH_CELLS; row++) {
                sweep_row(run, map, cell_pitch_deg(row));
            }
        }
        take_moment(run, moment_s(run, 0));
        for (int pitch_deg = -CORE_PITCH_DEG; pitch_deg <= CORE_PITCH_DEG; pitch_deg += CIRCLE_SPACING_DEG) {
            circle(run, map, pitch_deg);
        }
    }
}

bool check_sweep_run(check_sweep *sweep, const character *actor, bool sighted, bore_error *error) {
    sweep->map_count = sighted ? 4 : 2;
    sweep->clears = actor->chosen->preset.rig.clearance.weight == 1;
    sweep->moment_count = character_clip_duration_s(actor) > 0 ? 1 + CLIP_MOMENTS : 1;
    aimer still = {0}; // The promises are made without the weapon's motion layers.
    sweeper run = {
        .sweep = sweep,
        .actor = actor,
        .with = &still,
        .animated = character_allocate_poses(actor, 1 + YAW_CELLS, error),
    };
    bool ready = run.animated && aimer_compile(&still, actor->skeleton, &actor->chosen->preset, error) &&
                 compile_probe(&run, error);
    if (ready) {
        run.poses = run.animated + actor->joint_count;
        sweep_maps(&run);
    }
    aimer_free(&run.probe);
    aimer_free(&still);
    free(run.animated);
    return ready;
}
