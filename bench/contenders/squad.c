// Sets Boresight up for the crowd.
#include "contenders/squad.h"

#include "contenders/contender.h"

#include <stdlib.h>

bore_aim_def squad_plain_def(const humanoid *body) {
    bore_aim_def def = bore_default_aim_def();
    def.rig.tracking.enabled = false;
    def.rig.arm_count = ARM_COUNT;
    for (int i = 0; i < ARM_COUNT; i++) {
        def.rig.arms[i].upper = bore_joint_at(body->arms[i].upper);
        def.rig.arms[i].lower = bore_joint_at(body->arms[i].lower);
        def.rig.arms[i].hand = bore_joint_at(body->arms[i].hand);
    }
    def.mount.distance.enabled = false;
    def.mount.muzzle.joint = bore_joint_at(body->gun);
    def.mount.muzzle.position = body->muzzle;
    return def;
}

void squad_add_body(const humanoid *body, bore_rig_def *rig) {
    rig->tracking.enabled = true;
    rig->body.spine_count = SPINE_COUNT;
    for (int i = 0; i < SPINE_COUNT; i++) {
        rig->body.spine[i] = (bore_link_def){bore_joint_at(body->spine[i]), 1.0F / (float)(SPINE_COUNT - i), 45};
    }
    rig->body.look_count = 2;
    rig->body.look[0] = (bore_link_def){bore_joint_at(body->neck), 0.5F, 45};
    rig->body.look[1] = (bore_link_def){bore_joint_at(body->head), 1, 45};
    rig->eye = (bore_eye_def){bore_joint_at(body->head), {-0.03F, 0.05F, 0.09F}};
    rig->straighten = 1;
    rig->lock = BORE_LOCK_FOLLOW;

    bore_shape_def *shapes = rig->clearance.shapes;
    rig->clearance.weight = 1;
    rig->clearance.shape_count = 3;
    shapes[0] = (bore_shape_def){
        .type = BORE_SHAPE_CAPSULE, .joint = bore_joint_at(body->spine[0]), .end = {0, 0.2F, 0}, .radius = 0.13F};
    shapes[1] = (bore_shape_def){.type = BORE_SHAPE_BOX,
                                 .joint = bore_joint_at(body->spine[SPINE_COUNT - 1]),
                                 .position = {0, 0.08F, 0},
                                 .half_size = {0.19F, 0.12F, 0.11F},
                                 .rotation = {0, 0, 0, 1}};
    shapes[2] = (bore_shape_def){
        .type = BORE_SHAPE_SPHERE, .joint = bore_joint_at(body->head), .position = {0, 0.07F, 0}, .radius = 0.11F};
}

static bore_aim *create_solver(solver_maker *make, const humanoid *body, const bore_aim_def *def, bore_error *error) {
    bore_skeleton_def skeleton_def = bore_default_skeleton_def();
    skeleton_def.joint_count = JOINT_COUNT;
    skeleton_def.parents = body->parents;
    skeleton_def.rest_pose = body->rest_pose;
    bore_skeleton *skeleton = bore_skeleton_create(&skeleton_def, error);
    if (!skeleton) {
        return NULL;
    }
    bore_aim *aim = make(skeleton, def, error);
    bore_skeleton_destroy(skeleton);
    return aim;
}

squad *squad_made_by(solver_maker *make, crowd *people, const bore_aim_def *def, bore_error *error) {
    squad *team = malloc(sizeof *team);
    if (!team) {
        return NULL;
    }
    size_t size = (size_t)people->size;
    *team = (squad){create_solver(make, &people->body, def, error),
                    people->size,
                    calloc(size, sizeof *team->states),
                    calloc(size, sizeof *team->inputs),
                    calloc(size, sizeof *team->results),
                    calloc(size, sizeof *team->jobs)};
    if (!team->aim || !team->states || !team->inputs || !team->results || !team->jobs) {
        squad_destroy(team);
        return NULL;
    }
    for (int i = 0; i < team->size; i++) {
        team->states[i] = bore_default_aim_state();
        team->inputs[i] = bore_default_aim_input();
        team->inputs[i].target = people->targets[i];
        team->jobs[i] = (bore_aim_job){.aim = team->aim,
                                       .state = &team->states[i],
                                       .input = &team->inputs[i],
                                       .pose = people->poses[i],
                                       .result = &team->results[i]};
    }
    return team;
}

squad *squad_from(crowd *people, const bore_aim_def *def, bore_error *error) {
    return squad_made_by(bore_aim_create, people, def, error);
}

void squad_set_in_motion(bore_aim_input *input, int index) {
    const int frames_a_shot = 6;
    input->wall_distance_m = squad_far_wall_m;
    input->motion.speed_mps = (float)(index % 5);
    input->motion.landing_speed_mps = index % 64 == 0 ? 3 : 0;
    input->motion.yaw_deg_per_s = (float)(index % 200 - 100);
    input->motion.shots = index % frames_a_shot == 0;
    input->motion.since_shot_s = (float)frame_s / 2;
}

void *squad_create(crowd *people, int32_t max_width, bore_error *error) {
    bore_aim_def def = squad_plain_def(&people->body);
    def.max_width = max_width;
    return squad_from(people, &def, error);
}

void squad_update_batch(void *context) {
    const squad *team = context;
    bore_aim_update_batch(team->jobs, (size_t)team->size, frame_s);
}

void squad_update_singly(void *context) {
    const squad *team = context;
    for (const bore_aim_job *job = team->jobs; job < team->jobs + team->size; job++) {
        *job->result = bore_aim_update(job->aim, job->state, job->input, frame_s, job->pose);
    }
}

void squad_destroy(void *context) {
    squad *team = context;
    bore_aim_destroy(team->aim);
    free(team->states);
    free(team->inputs);
    free(team->results);
    free(team->jobs);
    free(team);
}

int32_t squad_widest(const humanoid *body, bore_error *error) {
    bore_aim_def def = squad_plain_def(body);
    bore_aim *aim = create_solver(bore_aim_create, body, &def, error);
    if (!aim) {
        return 0;
    }
    int32_t width = bore_aim_width(aim);
    bore_aim_destroy(aim);
    return width;
}
