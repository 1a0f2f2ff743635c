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

static bore_aim *create_solver(const humanoid *body, const bore_aim_def *def, bore_error *error) {
    bore_skeleton_def skeleton_def = bore_default_skeleton_def();
    skeleton_def.joint_count = JOINT_COUNT;
    skeleton_def.parents = body->parents;
    skeleton_def.rest_pose = body->rest_pose;
    bore_skeleton *skeleton = bore_skeleton_create(&skeleton_def, error);
    if (!skeleton)
        return NULL;
    bore_aim *aim = bore_aim_create(skeleton, def, error);
    bore_skeleton_destroy(skeleton);
    return aim;
}

squad *squad_from(crowd *people, const bore_aim_def *def, bore_error *error) {
    squad *team = malloc(sizeof *team);
    if (!team)
        return NULL;
    team->aim = create_solver(&people->body, def, error);
    if (!team->aim) {
        free(team);
        return NULL;
    }
    for (int i = 0; i < CROWD_SIZE; i++) {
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

void *squad_create(crowd *people, int32_t max_width, bore_error *error) {
    bore_aim_def def = squad_plain_def(&people->body);
    def.max_width = max_width;
    return squad_from(people, &def, error);
}

void squad_update_batch(void *context) {
    const squad *team = context;
    bore_aim_update_batch(team->jobs, CROWD_SIZE, frame_s);
}

void squad_destroy(void *context) {
    squad *team = context;
    bore_aim_destroy(team->aim);
    free(team);
}

int32_t squad_widest(const humanoid *body, bore_error *error) {
    bore_aim_def def = squad_plain_def(body);
    bore_aim *aim = create_solver(body, &def, error);
    if (!aim)
        return 0;
    int32_t width = bore_aim_width(aim);
    bore_aim_destroy(aim);
    return width;
}
