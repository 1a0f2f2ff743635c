#include "classes/solvers.h"

#include "godot_records.h"

typedef struct aim_solver {
    solver base;
    bore_aim_input input;
    bore_aim_result result;
    bore_aim_state state;
    bore_stance_state stance;
    bool shows_ready_pose;
} aim_solver;

static void start_with_defaults(void *instance) {
    aim_solver *self = instance;
    self->input = bore_default_aim_input();
    self->state = bore_default_aim_state();
}

static void reset(const gd_call *call) {
    aim_solver *self = call->self;
    self->state = bore_default_aim_state();
    self->result = (bore_aim_result){0};
}

/// The input stays as it is.
static void start(const gd_call *call) {
    aim_solver *self = call->self;
    outfit *made = call->opened[0];
    if (gd_expect(call, made->aim.solver, "The outfit wasn't created to aim.") &&
        solver_expect_match(call, made, call->opened[1])) {
        solver_attach(&self->base, made, call->opened[1]);
        reset(call);
    }
}

static bool are_arms_unanimated(const aiming *aim, const pose *posed) {
    if (aim->upper_arm != BORE_NO_JOINT) {
        return pose_is_at_rest(posed, aim->upper_arm);
    }
    bore_joint_list held = bore_stance_joints(aim->stance);
    int32_t resting = 0;
    while (resting < held.count && pose_is_at_rest(posed, held.joints[resting])) {
        resting++;
    }
    return resting == held.count;
}

/// A gun that is held in a clip would stick out of a T-pose while no clip plays, as in the editor. So where nothing has
/// moved the arms, each joint that is at rest takes that clip's pose.
static void read_ready_pose(const aiming *aim, pose *posed, bore_joint_list held) {
    pose_read(posed, pose_all_joints(posed));
    for (int32_t joint = 0; joint < posed->joint_count; joint++) {
        if (pose_is_at_rest(posed, joint)) {
            posed->joints[joint] = aim->ready_pose[joint];
        }
    }
    for (int32_t i = 0; i < held.count; i++) {
        posed->compact[i] = posed->joints[held.joints[i]];
    }
}

static void read_pose(aim_solver *self, bore_joint_list held) {
    const aiming *aim = &self->base.outfit->aim;
    pose *posed = self->base.pose;
    pose_read_compact(posed, held);
    if (aim->ready_pose && are_arms_unanimated(aim, posed)) {
        read_ready_pose(aim, posed, held);
        self->shows_ready_pose = true;
    } else if (self->shows_ready_pose) {
        pose_restore(posed);
        self->shows_ready_pose = false;
    }
}

static void write_pose(const aim_solver *self, bore_joint_list held, float influence) {
    pose *posed = self->base.pose;
    if (!self->shows_ready_pose) {
        pose_write_compact(posed, held, influence);
        return;
    }
    for (int32_t i = 0; i < held.count; i++) {
        posed->joints[held.joints[i]] = posed->compact[i];
    }
    pose_write(posed, pose_all_joints(posed), influence);
}

static void update(const gd_call *call) {
    aim_solver *self = call->self;
    if (!gd_expect(call, self->base.outfit, "The solver hasn't been started.")) {
        return;
    }
    const aiming *aim = &self->base.outfit->aim;
    bore_transform *joints = self->base.pose->compact;
    double dt_s = gd_float(call, 0);
    bore_joint_list held = bore_stance_joints(aim->stance);
    read_pose(self, held);
    bore_aim_input input = self->input;
    input.weight *=
        (1 - bore_stance_update(aim->stance, &self->stance, gd_bool(call, 2), dt_s, joints)) * (float)gd_bool(call, 3);
    if (self->base.shapes) {
        self->base.shape_count =
            bore_aim_debug(aim->solver, &self->state, &input, dt_s, joints, 1, self->base.shapes, SOLVER_MAX_SHAPES);
    }
    self->result = bore_aim_update(aim->solver, &self->state, &input, dt_s, joints);
    write_pose(self, held, (float)gd_float(call, 1));
    if (gd_float(call, 1) < 1) {
        self->result.flags &= ~(uint32_t)BORE_AIM_ON_TARGET; // The skeleton shows only a part of this pose.
    }
    self->input.motion.shots = 0;
    self->input.motion.landing_speed_mps = 0;
}

static const gd_method methods[] = {
    {.name = "start",
     .run = start,
     .is_exclusive = true,
     .parameters = {{"outfit", GD_OBJECT, &outfit_class}, {"pose", GD_OBJECT, &pose_class}}},
    {.name = "reset", .run = reset},
    {.name = "update",
     .run = update,
     .is_exclusive = true,
     .parameters = {{"delta", GD_FLOAT}, {"influence", GD_FLOAT}, {"lowered", GD_BOOL}, {"has_target", GD_BOOL}}},
    SOLVER_RECORD("get_input", aim_solver, input, aim_input_class),
    SOLVER_RECORD("get_result", aim_solver, result, aim_result_class),
    SOLVER_DEBUG_METHODS,
    {0},
};

const gd_class aim_solver_class = {.name = "BoresightAimSolver",
                                   .size = sizeof(aim_solver),
                                   .start = start_with_defaults,
                                   .finish = solver_finish,
                                   .methods = methods};
