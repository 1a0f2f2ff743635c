#include "classes/solvers.h"

#include "engine/transforms.h"
#include "godot_records.h"

#include <math.h>
#include <stdlib.h>

typedef struct shooter_solver {
    solver base;
    const bore_shooter *shooter;
    bore_transform *scratch;
    bore_shooter_input input;
    bore_shooter_state state;
    bore_shooter_result result;
    bore_camera_result ahead;
    bore_gun_events events;
    bool has_events;
} shooter_solver;

static void start_with_defaults(void *instance) {
    shooter_solver *self = instance;
    self->input = bore_default_shooter_input();
    self->result.posed_weapon = BORE_NO_WEAPON;
}

static void finish(void *instance) {
    free(((shooter_solver *)instance)->scratch);
    solver_finish(instance);
}

static bool expect_started(const gd_call *call) {
    return gd_expect(call, ((shooter_solver *)call->self)->shooter, "The solver hasn't been started.");
}

/// Keeps the look.
static void renew_state(shooter_solver *self) {
    bore_camera_state camera = self->state.camera;
    self->state = bore_shooter_new_state(self->shooter);
    self->state.camera.yaw_deg = camera.yaw_deg;
    self->state.camera.pitch_deg = camera.pitch_deg;
    self->has_events = false;
}

/// Play goes on where the new outfit has a slot for each of the old one's weapons. Pick up those that have changed.
static void start(const gd_call *call) {
    shooter_solver *self = call->self;
    outfit *made = call->opened[0];
    const bore_shooter *shooter = outfit_shooter(made);
    if (!gd_expect(call, shooter, "The outfit wasn't created to shoot.") ||
        !solver_expect_match(call, made, call->opened[1])) {
        return;
    }
    bore_transform *scratch = calloc(bore_shooter_scratch_count(shooter) + 1, sizeof *scratch);
    if (!gd_expect(call, scratch, "There isn't enough memory.")) {
        return;
    }
    bool goes_on = self->shooter && made->def.weapon_count >= self->base.outfit->def.weapon_count;
    free(self->scratch);
    self->scratch = scratch;
    self->shooter = shooter;
    self->has_events = false;
    self->result = (bore_shooter_result){.posed_weapon = BORE_NO_WEAPON};
    solver_attach(&self->base, made, call->opened[1]);
    if (!goes_on) {
        renew_state(self);
    }
    gd_return_bool(call, goes_on);
}

static void reset(const gd_call *call) {
    if (expect_started(call)) {
        renew_state(call->self);
    }
}

static void set_look(const gd_call *call) {
    shooter_solver *self = call->self;
    if (gd_expect(call, isfinite(gd_float(call, 0)) && isfinite(gd_float(call, 1)), "The angles must be finite.")) {
        self->state.camera.yaw_deg = remainder(gd_float(call, 0), 360);
        self->state.camera.pitch_deg = fmax(-90, fmin(gd_float(call, 1), 90));
    }
}

static void pick_up(const gd_call *call) {
    shooter_solver *self = call->self;
    gd_return_bool(call, expect_started(call) &&
                             bore_gun_pick_up(bore_shooter_gun(self->shooter), &self->state.gun, gd_int(call, 0)));
}

static void preview(const gd_call *call) {
    shooter_solver *self = call->self;
    if (expect_started(call)) {
        self->ahead = bore_shooter_preview(self->shooter, &self->state, &self->input, gd_float(call, 0));
    }
}

/// Returns whether anything has moved one of the skeleton's bones from its rest.
static bool read_pose(pose *posed) {
    pose_read(posed, pose_all_joints(posed));
    for (int32_t joint = 0; joint < posed->joint_count; joint++) {
        if (posed->links[joint].is_undone_by_godot && !pose_is_at_rest(posed, joint)) {
            return true;
        }
    }
    return false;
}

static void update(const gd_call *call) {
    shooter_solver *self = call->self;
    if (!expect_started(call)) {
        return;
    }
    pose *posed = self->base.pose;
    bore_transform *joints = posed ? posed->joints : NULL;
    double dt_s = gd_float(call, 0);
    bore_shooter_input input = self->input;
    input.has_locomotion = posed && (read_pose(posed) || input.has_locomotion);
    if (posed && self->base.shapes) {
        self->base.shape_count = bore_shooter_debug(self->shooter, &self->state, &input, dt_s, joints, self->scratch, 1,
                                                    self->base.shapes, SOLVER_MAX_SHAPES);
    }
    self->result = bore_shooter_update(self->shooter, &self->state, &input, dt_s, joints, self->scratch, &self->events);
    self->has_events = !self->result.bad_input;
    if (posed && !self->result.bad_input) {
        pose_write(posed, pose_all_joints(posed), (float)gd_float(call, 1));
    }
    if (gd_float(call, 1) < 1) {
        self->result.aim.flags &= ~(uint32_t)BORE_AIM_ON_TARGET; // The skeleton shows only a part of this pose.
    }

    // These happen once.
    self->input.gun.reload = self->input.inspect = self->input.camera.teleported = false;
    self->input.camera.look_right = self->input.camera.look_up = self->input.landing_speed_mps = 0;
    self->input.camera.flinch_deg = (bore_angles){0, 0, 0};
}

/// Draws a viewmodel's weapon at another size. The joint is -1 for a separate gun, whose grip is in model space.
static void scale_weapon(const gd_call *call) {
    shooter_solver *self = call->self;
    pose *posed = self->base.pose;
    int32_t joint = gd_int(call, 0);
    if (!gd_expect(call, posed && joint >= BORE_NO_JOINT && joint < posed->joint_count, "There is no such joint.")) {
        return;
    }
    bore_scaled_weapon scaled = {posed->model->skeleton, joint, *(const bore_vec3 *)call->arguments[1],
                                 (float)gd_float(call, 2)};
    bore_transform unscaled = {0};
    if (joint != BORE_NO_JOINT) {
        unscaled = posed->joints[joint];
        posed->joints[joint] = bore_viewmodel_scale_weapon(unscaled, scaled.grip, scaled.scale);
    }
    if (bore_shooter_fit_scaled_weapon(self->shooter, &scaled, posed->joints, &self->result)) {
        pose_write(posed, pose_all_joints(posed), (float)gd_float(call, 3));
        gd_return_bool(call, true);
    } else if (joint != BORE_NO_JOINT) {
        posed->joints[joint] = unscaled;
    }
}

/// Null after the last of the update's.
static void next_event(const gd_call *call) {
    shooter_solver *self = call->self;
    bore_gun_event event;
    record_return_copy(call, self->has_events && bore_gun_next_event(&self->events, &event) ? &event : NULL);
}

static void get_pellet_direction(const gd_call *call) {
    const shooter_solver *self = call->self;
    bore_vec3 *direction = call->returned;
    *direction = (bore_vec3){0, 0, -1};
    if (expect_started(call)) {
        bore_space space = bore_space_godot();
        bore_offset pellet = bore_gun_pellet(bore_shooter_gun(self->shooter), record_at(call, 0), gd_int(call, 1));
        *direction = bore_frame_to_model(&space, self->result.camera.aim, pellet);
    }
}

/// In the camera's own space, for a viewmodel that is drawn with the world.
static void get_viewmodel_stretch(const gd_call *call) {
    const shooter_solver *self = call->self;
    bore_frame camera = {.forward.z = -1, .up.y = 1};
    gd_return_transform(
        call, gd_from_matrix(bore_viewmodel_matrix(&self->result.zoom, camera, BORE_VIEWMODEL_WORLD_PROJECTION)));
}

static void to_vertical_fov(const gd_call *call) {
    gd_return_float(call, bore_fov_vertical((float)gd_float(call, 0)));
}

static void from_vertical_fov(const gd_call *call) {
    gd_return_float(call, bore_fov_from_vertical((float)gd_float(call, 0)));
}

static const gd_method methods[] = {
    {.name = "start",
     .run = start,
     .is_exclusive = true,
     .returns = {.type = GD_BOOL},
     .parameters = {{"outfit", GD_OBJECT, &outfit_class}, {"pose", GD_OBJECT, &pose_class, .may_be_null = true}}},
    {.name = "reset", .run = reset},
    {.name = "set_look", .run = set_look, .parameters = {{"yaw_deg", GD_FLOAT}, {"pitch_deg", GD_FLOAT}}},
    {.name = "pick_up", .run = pick_up, .returns = {.type = GD_BOOL}, .parameters = {{"slot", GD_INT}}},
    {.name = "preview", .run = preview, .parameters = {{"delta", GD_FLOAT}}},
    {.name = "update",
     .run = update,
     .is_exclusive = true,
     .parameters = {{"delta", GD_FLOAT}, {"influence", GD_FLOAT}}},
    {.name = "scale_weapon",
     .run = scale_weapon,
     .is_exclusive = true,
     .returns = {.type = GD_BOOL},
     .parameters = {{"joint", GD_INT}, {"grip", GD_VECTOR3}, {"scale", GD_FLOAT}, {"influence", GD_FLOAT}}},
    {.name = "next_event", .run = next_event, .returns = {.type = GD_OBJECT, .of = &gun_event_class.described}},
    {.name = "get_pellet_direction",
     .run = get_pellet_direction,
     .returns = {.type = GD_VECTOR3},
     .parameters = {{"shot", GD_OBJECT, &shot_class.described}, {"pellet", GD_INT}}},
    {.name = "get_viewmodel_stretch", .run = get_viewmodel_stretch, .returns = {.type = GD_TRANSFORM}},
    {.name = "to_vertical_fov",
     .run = to_vertical_fov,
     .returns = {.type = GD_FLOAT},
     .parameters = {{"fov_deg", GD_FLOAT}}},
    {.name = "from_vertical_fov",
     .run = from_vertical_fov,
     .returns = {.type = GD_FLOAT},
     .parameters = {{"vertical_deg", GD_FLOAT}}},
    SOLVER_RECORD("get_input", shooter_solver, input, shooter_input_class),
    SOLVER_RECORD("get_result", shooter_solver, result, shooter_result_class),
    SOLVER_RECORD("get_preview", shooter_solver, ahead, camera_result_class),
    SOLVER_DEBUG_METHODS,
    {0},
};

const gd_class shooter_solver_class = {.name = "BoresightShooterSolver",
                                       .size = sizeof(shooter_solver),
                                       .start = start_with_defaults,
                                       .finish = finish,
                                       .methods = methods};
