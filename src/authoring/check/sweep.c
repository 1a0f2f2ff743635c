// Sweeps targets round a rig: a grid of directions without state, then circles with it.
#include "authoring/check/check.h"
#include "authoring/check/doubles.h"
#include "base/memory.h"
#include "boresight/frame.h"
#include "boresight/gauge.h"
#include "boresight/stance.h"
#include "math/vec3.h"

#include <string.h>

enum {
    ORDINARY_YAW_DEG = 90, ///< A usable rig keeps its hands on the weapon this far round, and this far up and down.
    ORDINARY_PITCH_DEG = 60,
    CLIP_MOMENTS = 3,
    CIRCLE_SPACING_DEG = 30,
    CIRCLE_FPS = 30,
};

static const float NEAR_MARGIN = 1.5F; ///< Times the least distance that leaves the weapon its room.
static const float FAR_RATIO = 10;
static const float PROBE_SHRINK = 1 - 1e-4F; ///< So that a point pushed to a shape's very surface is outside it.

typedef struct sweeper {
    bore_check *check;
    const bore_check_input *given;
    size_t joint_count;
    bore_aim_def def; ///< Here because it is too large for a small stack, like the row's arrays.
    bore_aim *solver, *probe;
    bore_gauge *gauge;
    bore_stance *stance;
    bore_transform *animated, *poses; ///< One pose, and one for each column.
    bore_aim_input inputs[YAW_CELLS];
    bore_aim_result results[YAW_CELLS];
    bore_aim_job jobs[YAW_CELLS];
    int32_t sweep; ///< The one under way.
    int moment;    ///< Likewise.
    vec3 centre;
} sweeper;

double bore_check_bound(bore_check_figure figure) {
    // The solver's promises, then the steps at which a joint is seen to jump.
    static const double bounds[BORE_CHECK_FIGURE_COUNT] = {0.001, 1e-5, 1e-5, 1e-5, 4, 25};
    return (unsigned)figure < BORE_CHECK_FIGURE_COUNT ? bounds[figure] : 0;
}

/// Turns every stage off but clearance, so that a solver's `push_m` is the penetration of the pose that it is given.
static void keep_only_clearance(bore_rig_def *rig, bore_mount_def *mount) {
    rig->tracking.enabled = rig->reach.enabled = mount->pivot.enabled = mount->distance.enabled = false;
    rig->body.spine_count = rig->body.look_count = 0;
    rig->straighten = mount->pose_override.weight = 0;
    rig->clearance.weight = 1;
    rig->clearance.give_m =
        BORE_GIVES_UNFLAGGED * rig->clearance.give_m + (float)bore_check_bound(BORE_CHECK_PENETRATION_M);
    mount->shoulder.enabled = false;
    for (int32_t i = 0; i < rig->clearance.shape_count; i++) {
        rig->clearance.shapes[i].radius *= PROBE_SHRINK;
        rig->clearance.shapes[i].end_radius *= PROBE_SHRINK;
    }
}

static bool compile(sweeper *run, bore_error *error) {
    const bore_check_input *given = run->given;
    run->def = bore_default_aim_def();
    run->def.rig = *given->rig;
    run->def.mount = *given->mount;
    run->def.allocator = given->allocator;
    run->solver = bore_aim_create(given->skeleton, &run->def, error);
    run->gauge = run->solver ? bore_gauge_create(given->skeleton, &run->def, run->solver, error) : NULL;
    if (!run->gauge) {
        return false;
    }
    keep_only_clearance(&run->def.rig, &run->def.mount);
    run->probe = bore_aim_create(given->skeleton, &run->def, error);
    if (!run->probe) {
        return false;
    }
    run->stance = bore_stance_create(given->skeleton, given->rig, given->mount, &given->allocator, error);
    return run->stance != NULL;
}

static bore_transform *fresh_pose(const sweeper *run, int index) {
    return memcpy(run->poses + (size_t)index * run->joint_count, run->animated, run->joint_count * sizeof *run->poses);
}

/// Moment 0 is the preview, and the rest are the middles of equal parts of the clip.
static double time_of_moment(const bore_check_input *given, int moment) {
    return moment == 0 ? given->preview_time_s : bore_clip_duration_s(given->clip) * (moment - 0.5) / CLIP_MOMENTS;
}

static void animate(const sweeper *run, int moment) {
    const bore_check_input *given = run->given;
    memcpy(run->animated, bore_skeleton_rest_pose(given->skeleton), run->joint_count * sizeof *run->animated);
    if (given->clip) {
        bore_clip_sample(given->clip, time_of_moment(given, moment), run->animated);
    }
    bore_stance_update(run->stance, &(bore_stance_state){0}, false, 0, run->animated);
}

/// Animates a moment, centres the sweep on its pivot, and returns how many metres the muzzle is from there.
static float take_moment(sweeper *run, int moment) {
    run->moment = moment;
    animate(run, moment);
    float metre = run->given->rig->space.units_per_metre;
    bore_frame muzzle = bore_gauge_landmarks(run->gauge, run->animated, BORE_NO_JOINT).muzzle;
    bore_aim_input input = bore_default_aim_input();
    input.target = vec3_along(muzzle.position, muzzle.forward, FAR_RATIO * metre);
    run->centre = bore_aim_update(run->probe, NULL, &input, 0, fresh_pose(run, 0)).pivot;
    return vec3_distance(run->centre, muzzle.position) / metre;
}

static bore_aim_input input_at(const sweeper *run, int32_t yaw_deg, int32_t pitch_deg) {
    const bore_check_sweep *sweep = &run->check->report.sweeps[run->sweep];
    const bore_space *space = &run->given->rig->space;
    bore_frame facing = bore_frame_at(space, run->centre, (bore_angles){(float)yaw_deg, (float)pitch_deg, 0});
    bore_aim_input input = bore_default_aim_input();
    input.target = vec3_along(run->centre, facing.forward, sweep->distance_m * space->units_per_metre);
    input.sights = sweep->is_sighted ? 1 : 0;
    input.sight = run->given->sight;
    return input;
}

static bore_check_cell *cell_at(const sweeper *run, int32_t yaw_deg, int32_t pitch_deg) {
    return &run->check->cells[run->sweep][nearest_row(pitch_deg)][nearest_column(yaw_deg)];
}

/// A figure past its bound is a fault only where the solver has promised to keep within it.
static void record(const sweeper *run, bore_check_figure figure, bore_check_peak sample, bool is_promised) {
    bore_check_cell *cell = cell_at(run, sample.yaw_deg, sample.pitch_deg);
    cell->figures[figure] = fmax(cell->figures[figure], sample.value);
    cell->faults |= is_promised && !(sample.value <= bore_check_bound(figure)) ? 1U << figure : 0;
    bore_check_peak *worst = &run->check->report.worst[figure];
    *worst = sample.value > worst->value ? sample : *worst;
}

static uint32_t faults_of_flags(uint32_t flags, int32_t yaw_deg, int32_t pitch_deg) {
    uint32_t faults = flags & BORE_AIM_BAD_INPUT ? BORE_FAULT_UNUSABLE_POSE : 0;
    if (fabs((double)yaw_deg) <= ORDINARY_YAW_DEG && fabs((double)pitch_deg) <= ORDINARY_PITCH_DEG) {
        faults |= flags & BORE_AIM_OUT_OF_REACH ? BORE_FAULT_HAND_OFF : 0;
        faults |= flags & BORE_AIM_UNEVEN_SCALE ? BORE_FAULT_STRETCHED : 0;
    }
    return faults;
}

/// The probe overwrites the job's pose.
static void judge(const sweeper *run, const bore_aim_job *job, int32_t yaw_deg, int32_t pitch_deg) {
    uint32_t flags = job->result->flags;
    bore_check_cell *cell = cell_at(run, yaw_deg, pitch_deg);
    cell->flags |= flags;
    cell->faults |= faults_of_flags(flags, yaw_deg, pitch_deg);
    bool is_unlimited = !(flags & BORE_AIM_LIMITS);
    double figures[BORE_CHECK_FIGURE_COUNT] = {0};
    if (is_unlimited) {
        bore_accuracy measured = bore_gauge_accuracy(run->gauge, run->animated, job->pose, job->input, job->result);
        figures[BORE_CHECK_AIM_ERROR_DEG] = measured.aim_error_deg;
        figures[BORE_CHECK_GRIP_DRIFT_M] = measured.grip_drift_m;
        figures[BORE_CHECK_SIGHTS_ERROR_M] = measured.sights_error_m;
    }
    if (run->check->report.has_shapes) {
        bore_aim_input input = bore_default_aim_input();
        input.target = job->input->target;
        figures[BORE_CHECK_PENETRATION_M] = bore_aim_update(run->probe, NULL, &input, 0, job->pose).push_m;
    }
    // Reach may move a contact point sideways into a shape, and says so with a flag that is no limit.
    bool is_excused = (flags & BORE_AIM_REACH_SHIFTED) && run->given->mount->contact_count > 0;
    bool must_be_clear = is_unlimited && !is_excused && run->check->clears;
    for (bore_check_figure figure = 0; figure <= BORE_CHECK_PENETRATION_M; figure++) {
        bore_check_peak sample = {figures[figure], run->sweep, yaw_deg, pitch_deg, BORE_NO_JOINT};
        record(run, figure, sample, figure != BORE_CHECK_PENETRATION_M || must_be_clear);
    }
}

static bool is_inside(const bore_check_cell *cell) {
    return cell->figures[BORE_CHECK_PENETRATION_M] > bore_check_bound(BORE_CHECK_PENETRATION_M);
}

static bool has_worsened(const bore_check_cell *before, const bore_check_cell *after) {
    return after->faults != before->faults || ((after->flags ^ before->flags) & BORE_AIM_LIMITS) ||
           is_inside(after) != is_inside(before);
}

static void sweep_row(sweeper *run, int32_t pitch_deg) {
    for (int i = 0; i < YAW_CELLS; i++) {
        run->inputs[i] = input_at(run, column_yaw_deg(i), pitch_deg);
        run->jobs[i] = (bore_aim_job){run->solver, NULL, &run->inputs[i], fresh_pose(run, i), &run->results[i]};
    }
    bore_aim_update_batch(run->jobs, YAW_CELLS, 0);
    for (int i = 0; i < YAW_CELLS; i++) {
        int32_t yaw_deg = column_yaw_deg(i);
        bore_check_cell *cell = cell_at(run, yaw_deg, pitch_deg), before = *cell;
        judge(run, &run->jobs[i], yaw_deg, pitch_deg);
        if (run->moment == 0 || has_worsened(&before, cell)) {
            const bore_aim_input *input = &run->inputs[i];
            cell->trial = (bore_check_trial){input->target,     time_of_moment(run->given, run->moment),
                                             yaw_deg,           pitch_deg,
                                             input->sights > 0, input->sight};
        }
    }
}

static double rotation_between_deg(bore_quat a, bore_quat b) {
    vector from = {a.x, a.y, a.z}, to = {b.x, b.y, b.z};
    // The parts of conjugate(a) b, which are the sine and cosine of half the angle, times the two lengths.
    vector sine = between(cross(from, to), along(scaled(to, a.w), from, -b.w));
    double cosine = dot(from, to) + (double)a.w * b.w;
    return length(sine) > 0 ? 2 * arctangent_deg(length(sine), fabs(cosine)) : 0;
}

/// One turn to the right from straight ahead, a degree a frame. The clip stands still, so every step is the solver's.
static void circle(const sweeper *run, int32_t pitch_deg) {
    bore_aim_state state = bore_default_aim_state();
    bore_joint_list driven = bore_aim_writes(run->solver);
    const bore_transform *before = NULL;
    uint32_t flags_before = 0;
    for (int32_t frame = 0; frame <= 360; frame++) {
        int32_t yaw_deg = frame > 180 ? frame - 360 : frame;
        bore_aim_input input = input_at(run, yaw_deg, pitch_deg);
        bore_transform *pose = fresh_pose(run, frame % 2);
        uint32_t flags = bore_aim_update(run->solver, &state, &input, 1.0 / CIRCLE_FPS, pose).flags;
        bool is_limited = (flags | flags_before) & (BORE_AIM_ANGLE_LIMITED | BORE_AIM_RATE_LIMITED);
        for (int32_t i = 0; before && i < driven.count; i++) {
            int32_t joint = driven.joints[i];
            double step_deg = rotation_between_deg(before[joint].rotation, pose[joint].rotation);
            bore_check_peak sample = {step_deg, run->sweep, yaw_deg, pitch_deg, joint};
            record(run, is_limited ? BORE_CHECK_LIMITED_JOINT_STEP_DEG : BORE_CHECK_JOINT_STEP_DEG, sample, true);
        }
        before = pose;
        flags_before = flags;
    }
}

static void plan_sweeps(sweeper *run) {
    static const char *const names[BORE_MAX_CHECK_SWEEPS] = {"near", "far", "sighted near", "sighted far"};
    const bore_check_input *given = run->given;
    bore_check_report *report = &run->check->report;
    run->check->clears = given->rig->clearance.weight == 1;
    report->has_shapes =
        given->rig->clearance.shape_count > 0 && given->mount->contact_count + given->mount->solid_count > 0;
    report->pose_count = given->clip && bore_clip_duration_s(given->clip) > 0 ? 1 + CLIP_MOMENTS : 1;
    report->sweep_count = given->sighted && given->mount->sights.enabled ? 4 : 2;
    float reach_m = given->mount->distance.floor_m;
    for (int moment = 0; moment < report->pose_count; moment++) {
        reach_m = fmaxf(reach_m, take_moment(run, moment));
    }
    float near_m = NEAR_MARGIN * (reach_m + given->mount->distance.gap_m);
    for (int i = 0; i < report->sweep_count; i++) {
        report->sweeps[i] = (bore_check_sweep){names[i], i % 2 ? near_m * FAR_RATIO : near_m, i >= 2};
    }
    for (int i = 0; i < BORE_CHECK_FIGURE_COUNT; i++) {
        report->worst[i] = (bore_check_peak){.sweep = -1, .joint = BORE_NO_JOINT};
    }
}

static void sweep_once(sweeper *run) {
    for (int moment = 0; moment < run->check->report.pose_count; moment++) {
        take_moment(run, moment);
        for (int row = 0; row < PITCH_CELLS; row++) {
            sweep_row(run, row_pitch_deg(row));
        }
    }
    take_moment(run, 0);
    for (int32_t pitch_deg = -ORDINARY_PITCH_DEG; pitch_deg <= ORDINARY_PITCH_DEG; pitch_deg += CIRCLE_SPACING_DEG) {
        circle(run, pitch_deg);
    }
}

bool bore_check_run_sweeps(bore_check *check, const bore_check_input *input, bore_error *error) {
    sweeper *run = bore_allocate(&input->allocator, 1, sizeof *run, error);
    if (!run) {
        return false;
    }
    run->check = check;
    run->given = input;
    run->joint_count = (size_t)bore_skeleton_joint_count(input->skeleton);
    run->animated = bore_allocate(&input->allocator, (1 + YAW_CELLS) * run->joint_count, sizeof *run->animated, error);
    bool is_ready = run->animated && compile(run, error);
    if (is_ready) {
        run->poses = run->animated + run->joint_count;
        plan_sweeps(run);
        for (run->sweep = 0; run->sweep < check->report.sweep_count; run->sweep++) {
            sweep_once(run);
        }
    }
    bore_stance_destroy(run->stance);
    bore_gauge_destroy(run->gauge);
    bore_aim_destroy(run->probe);
    bore_aim_destroy(run->solver);
    bore_release(&input->allocator, run->animated);
    bore_release(&input->allocator, run);
    return is_ready;
}
