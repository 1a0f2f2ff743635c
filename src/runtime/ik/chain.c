// The aim chain's settings and public functions.
#include "runtime/ik/chain.h"

#include "base/error.h"
#include "runtime/ik/links.h"

_Static_assert(sizeof(bore_chain_job) == sizeof(bore_job) && offsetof(bore_chain_job, pose) == offsetof(bore_job, pose),
               "a batch reads its jobs as bore_job");

static const bore_row link_item = BORE_GROUP_ITEM(bore_link_def, bore_link_table);

static const bore_row rows[] = {
    BORE_LIST(bore_chain_def, links, link_count, link_item, "The joints to turn, parents first."),
    BORE_POINT(bore_chain_def, forward, (0, 0, 1), "The axis to point, in each link's or the effector's coordinates."),
    BORE_POINT(bore_chain_def, up, (0, 1, 0), "The axis that faces the pole."),
    BORE_JOINT(bore_chain_def, effector, "A joint under every link, whose ray is aimed in place of each link's."),
    BORE_POINT(bore_chain_def, effector_position, (0, 0, 0), "Where that ray starts, in the effector's coordinates."),
    BORE_HALF_LIFE(bore_chain_def, 0, "Of each link's spring. 0 is no lag."),
};
static const bore_table table = BORE_TABLE(bore_chain_def, rows);

bore_chain_def bore_default_chain_def(void) {
    bore_chain_def def;
    bore_table_defaults(&table, &def);
    return def;
}

bore_chain_state bore_default_chain_state(void) {
    return (bore_chain_state){0};
}

bore_chain_input bore_default_chain_input(void) {
    return (bore_chain_input){.weight = 1};
}

static void compile_chain(bore_planner *planner, const bore_chain_def *def, bore_chain *chain) {
    if (def->link_count == 0) {
        BORE_PLANNER_FAIL(planner, "links is empty. Give the chain at least one joint, and set link_count.");
        return;
    }
    int32_t joints[BORE_MAX_CHAIN_LINKS];
    bore_find_links(planner, def->links, def->link_count, "links", joints, 0);
    int32_t effector = bore_planner_find(planner, &def->effector, "effector");
    chain->has_effector = effector != BORE_NO_JOINT;
    chain->link_count = def->link_count;
    for (int32_t i = 0; i < def->link_count; i++) {
        const bore_link_def *link = &def->links[i];
        if (chain->has_effector && !bore_planner_within(planner, effector, joints[i])) {
            BORE_PLANNER_FAIL(
                planner, "effector: \"%s\" isn't under links[%d], \"%s\", so that link can't aim it. Remove the link.",
                def->effector.name, i, link->joint.name);
        }
        chain->links[i] =
            (bore_chain_link){bore_planner_turn(planner, joints[i]), link->weight, link->max_deg * RADIANS_PER_DEGREE};
    }
    bore_planner_ray(planner, chain->has_effector ? effector : joints[def->link_count - 1]);
    chain->ray_position = chain->has_effector ? def->effector_position : vec3_zero();
    chain->ray_rotation = bore_planner_orient(planner, def->forward, def->up, "");
    chain->half_life_s = def->half_life_s;
}

bore_chain *bore_chain_create(const bore_skeleton *skeleton, const bore_chain_def *def, bore_error *error) {
    if (!bore_solver_has_arguments(skeleton, def, error) || !bore_table_check(&table, def, "", error)) {
        return NULL;
    }
    bore_chain *chain = bore_solver_create(sizeof *chain, def->max_width, &def->allocator, error);
    if (!chain) {
        return NULL;
    }
    bore_planner planner = bore_planner_start(&chain->base.plan, skeleton, &def->allocator, error);
    compile_chain(&planner, def, chain);
    return bore_solver_finish(&chain->base, &planner);
}

void bore_chain_destroy(bore_chain *chain) {
    bore_solver_destroy((bore_solver *)chain);
}

bore_chain_result bore_chain_update(const bore_chain *chain, bore_chain_state *state, const bore_chain_input *input,
                                    double dt_s, bore_transform *pose) {
    bore_chain_result result;
    bore_job job = {&chain->base, state, input, pose, &result};
    BORE_SINGLE_KERNELS[BORE_CHAIN_JOB](&job, 1, dt_s, NULL);
    return result;
}

void bore_chain_update_batch(const bore_chain_job *jobs, size_t count, double dt_s) {
    bore_run_batch(BORE_CHAIN_JOB, jobs, count, dt_s);
}

bore_joint_list bore_chain_reads(const bore_chain *chain) {
    return bore_plan_reads(&chain->base.plan);
}

bore_joint_list bore_chain_writes(const bore_chain *chain) {
    return bore_plan_writes(&chain->base.plan);
}
