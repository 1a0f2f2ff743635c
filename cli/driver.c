// Wires a take and a gun to the solver's input.
#include "cli/driver.h"

#include "cli/firing.h"
#include "math/vec3.h"

#include <math.h>

bool driver_start(driver *source, const character *actor, const script *plan, bore_error *error) {
    *source = (driver){.actor = actor, .plan = plan};
    if (!actor->weapon_source || !plan->take) {
        return true;
    }
    source->gun = bore_gun_create(&(bore_gun_def){.weapon_count = 1, .weapons = &actor->weapon}, error);
    if (source->gun) {
        source->state = bore_gun_new_state(source->gun);
    }
    return source->gun != NULL;
}

void driver_free(driver *source) {
    bore_gun_destroy(source->gun);
}

static bore_spray_point bearing_of(const bore_space *space, bore_vec3 viewpoint, bore_vec3 target) {
    return direction_angles(bore_space_from_model(space, vec3_sub(target, viewpoint)));
}

/// The view of someone who looks along a bearing with their head level.
static bore_frame level_view(const bore_space *space, bore_vec3 viewpoint, bore_spray_point bearing) {
    bore_frame ahead = {viewpoint, bore_space_to_model(space, (bore_offset){.forward = 1}),
                        bore_space_to_model(space, (bore_offset){.up = 1})};
    return bore_frame_turn(space, ahead, (bore_angles){bearing.yaw, bearing.pitch, 0});
}

/// The kick needs the mean time between shots where an update holds several.
static float shot_interval_s(bore_gun_events *events) {
    double first_s = 0, last_s = 0;
    int32_t count = 0;
    for (bore_gun_event event; bore_gun_next_event(events, &event);) {
        if (event.type == BORE_GUN_SHOT) {
            first_s = count++ == 0 ? event.time_s : first_s;
            last_s = event.time_s;
        }
    }
    return count > 1 ? (float)((last_s - first_s) / (count - 1)) : 0;
}

static void run_gun(driver *source, const bore_take_input *keyed, bore_vec3 viewpoint, bore_aim_input *input) {
    const bore_space *space = &source->actor->chosen->preset.rig.space;
    double fps = source->plan->fps;
    bore_gun_input controls = gun_input_of(keyed, source->plan->seed);
    bore_gun_events events;
    bore_gun_result gun = bore_gun_update(source->gun, &source->state, &controls, 1 / fps, &events);
    bore_spray_point from = bearing_of(space, viewpoint, keyed->target);
    bore_spray_point to = bearing_of(space, viewpoint, input->target);

    input->sights = gun.ads_alpha;
    input->target = bore_spray_target(&source->actor->weapon.spray, gun.burst_count, space,
                                      level_view(space, viewpoint, to), input->target);
    input->motion.landing_speed_mps = keyed->landing_speed_mps;
    input->motion.yaw_deg_per_s = (float)(remainderf(to.yaw - from.yaw, 360) * fps);
    input->motion.pitch_deg_per_s = (float)((to.pitch - from.pitch) * fps);
    input->motion.shots = (int32_t)gun.shot_count;
    input->motion.since_shot_s = (float)gun.since_shot_s;
    input->motion.shot_interval_s = shot_interval_s(&events);
}

/// The take's controls as they stand when that frame's update begins.
static bore_take_input keyed_for(const script *plan, int32_t frame) {
    return bore_take_sample(plan->take, (frame - 2) / plan->fps, fmax(frame - 1, 0) / plan->fps);
}

bool driver_sprints(const driver *source, int32_t frame) {
    return source->plan->take && keyed_for(source->plan, frame).sprint;
}

bool driver_step(driver *source, int32_t frame, bore_vec3 viewpoint, bore_aim_input *input, bore_error *error) {
    const script *plan = source->plan;
    *input = bore_default_aim_input();
    input->target = plan->target;
    if (!plan->take) {
        return true;
    }
    double start_s = fmax(frame - 1, 0) / plan->fps, end_s = frame / plan->fps;
    bore_take_input keyed = keyed_for(plan, frame);
    input->target = bore_take_sample(plan->take, start_s, end_s).target;
    input->weight = keyed.weight;
    input->wall_distance_m = keyed.wall_distance_m;
    input->lock = keyed.lock;
    input->motion.speed_mps = keyed.speed_mps;
    input->motion.airborne = keyed.airborne;
    input->motion.comfort = (bore_comfort){keyed.comfort, keyed.comfort, keyed.comfort, keyed.comfort, keyed.comfort};
    if (source->gun && keyed.weapon > 0) {
        return bore_fail(error, BORE_NOT_FOUND,
                         "At %g s the take asks for weapon %d, counting from 0, but aim holds only one. Remove that "
                         "key, or run the take with \"boresight fire\".",
                         start_s, keyed.weapon);
    }
    if (source->gun && frame > 0) {
        run_gun(source, &keyed, viewpoint, input);
    }
    return true;
}
