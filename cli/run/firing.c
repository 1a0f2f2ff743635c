// Runs a gun update by update.
#include "cli/run/firing.h"

#include "cli/base/memory.h"
#include "cli/base/terminal.h"
#include "cli/run/script.h"

#include <math.h>

enum {
    /// Of pellets and other events. Keeps a run to a few hundred MB, and fits the most frames of the fastest weapon at
    /// the default frame rate.
    MAX_RECORDS = 2000000,
};

bore_spray_point direction_angles(bore_offset direction) {
    double forward = direction.forward, right = direction.right, up = direction.up;
    return (bore_spray_point){(float)(atan2(right, forward) * 180 / M_PI),
                              (float)(atan2(up, hypot(forward, right)) * 180 / M_PI)};
}

bore_shooter_input shooter_input_of(const bore_take_input *keyed, uint64_t seed) {
    bore_shooter_input input = bore_default_shooter_input();
    input.gun = (bore_gun_input){
        .trigger = keyed->trigger,
        .ads = keyed->ads,
        .sprint = keyed->sprint,
        .airborne = keyed->airborne,
        .crouched = keyed->crouched,
        .reload = keyed->reload,
        .speed_mps = keyed->speed_mps,
        .weapon = keyed->weapon,
        .fire_mode = keyed->fire_mode,
        .seed = seed,
        .hold_breath = keyed->hold_breath,

        .zoom_level = keyed->zoom_level,

    };
    input.gaze_seed = (uint32_t)(seed ^ seed >> 32);
    input.modifiers = keyed->modifiers;
    input.inspect = keyed->inspect;
    input.landing_speed_mps = keyed->landing_speed_mps;
    input.aim_weight = keyed->weight;
    input.lock = keyed->lock;
    input.wall_distance_m = keyed->wall_distance_m;
    input.wall_normal = keyed->wall_normal;
    input.wall_contact = keyed->wall_contact;
    input.lean = keyed->lean;
    input.sight = keyed->sight;
    input.layer_weight = keyed->layer_weight;
    input.replace_look = keyed->has_look_at;
    input.look_at = keyed->look_at;
    input.comfort = (bore_comfort){keyed->comfort, keyed->comfort, keyed->comfort, keyed->comfort, keyed->comfort};
    return input;
}

/// One for each k at which k / fps is before the end. The product may round either way, so the division decides.
static bool count_frames(firing *fired, bore_error *error) {
    const firing_plan *plan = &fired->plan;
    double frames = floor(plan->duration_s * plan->fps);
    frames += frames / plan->fps < plan->duration_s;
    if (!check_frame_count(frames, plan->duration_s, plan->fps, plan->take ? "take" : "run", error)) {
        return false;
    }
    fired->frame_count = (int32_t)frames;
    return true;
}

static bool keep_event(firing *fired, const bore_gun_event *event, bore_error *error) {
    if (event->type == BORE_GUN_SHOT) {
        float cone_deg = event->shot.cone_deg;
        fired->narrowest_cone_deg = fired->shot_count > 0 ? fminf(fired->narrowest_cone_deg, cone_deg) : cone_deg;
        fired->widest_cone_deg = fmaxf(fired->widest_cone_deg, cone_deg);
        fired->shot_count++;
        fired->pellet_count += event->shot.pellets;
    }
    bool loads = event->type == BORE_GUN_RELOAD_COMMIT;
    fired->reload_count += loads && !fired->has_loaded;
    fired->has_loaded = loads || (fired->has_loaded && event->type != BORE_GUN_RELOAD_START);
    fired->dry_fire_count += event->type == BORE_GUN_DRY_FIRE;
    fired->event_count++;
    if (fired->pellet_count + fired->event_count - fired->shot_count > MAX_RECORDS) {
        return fail(error, BORE_TOO_LARGE,
                    "After %g s the run is past the limit of 2,000,000 pellets and other events. Shorten it.",
                    event->time_s);
    }
    buffer_add_bytes(&fired->event_storage, (const char *)event, sizeof *event);
    return buffer_check(&fired->event_storage, error);
}

static bool update(firing *fired, bore_shooter_state *state, int32_t index, bore_error *error) {
    const firing_plan *plan = &fired->plan;
    double start_s = index / plan->fps, end_s = fmin((index + 1) / plan->fps, plan->duration_s);
    bore_take_input keyed = {.trigger = true};
    if (plan->take) {
        keyed = bore_take_sample(plan->take, (index - 1) / plan->fps, start_s);
    }
    if (keyed.weapon != BORE_NO_WEAPON && !bore_gun_weapon(plan->gun, keyed.weapon)) {
        return fail(error, BORE_NOT_FOUND,
                    "At %g s the take asks for weapon %d, counting from 0. Name %d weapons, as in \"boresight "
                    "fire rifle pistol\".",
                    start_s, keyed.weapon, keyed.weapon + 1);
    }
    if (keyed.pick_up) {
        bore_gun_pick_up(plan->gun, &state->gun, keyed.weapon);
    }
    bore_shooter_input input = shooter_input_of(&keyed, plan->seed);
    input.zoom.base_fov_deg = plan->base_fov_deg;
    bore_shooter_result result;
    bore_gun_events events;
    result = bore_shooter_update(plan->shooter, state, &input, end_s - start_s, NULL, NULL, &events);
    for (bore_gun_event event; bore_gun_next_event(&events, &event);) {
        if (!keep_event(fired, &event, error)) {
            return false;
        }
    }
    fired->frames[index] = (firing_frame){
        .time_s = end_s,
        .action = result.gun.action,
        .weapon = result.gun.weapon,
        .ammo = result.gun.ammo,
        .reserve = result.gun.reserve,
        .shots = fired->shot_count,
        .cone_deg = result.gun.cone_deg,
        .ads_alpha = result.gun.ads_alpha,
        .fov_deg = result.zoom.fov_deg,
        .bloom = result.gun.bloom,
        .reticle = result.gun.reticle,
        .spray_deg = result.gun.spray_deg,
        .sway_deg = result.gun.sway_deg,
        .breath = result.gun.breath,
        .charge = result.gun.charge,
        .sprinting = result.gun.sprinting,
        .scoped = result.zoom.scoped,
        .state = result.animation.state,
        .playing = result.animation.playing,
        .finished = result.animation.finished,
        .busy = result.animation.busy,
    };
    return true;
}

bool firing_run(firing *fired, const firing_plan *plan, bore_error *error) {
    *fired = (firing){.plan = *plan};
    if (!count_frames(fired, error)) {
        return false;
    }
    fired->frames = allocate((size_t)fired->frame_count, sizeof *fired->frames, error);
    bool running = fired->frames != NULL;
    bore_shooter_state state = bore_shooter_new_state(plan->shooter);
    progress line = progress_start("Running frame", fired->frame_count);
    for (int32_t i = 0; i < fired->frame_count && running; i++) {
        running = update(fired, &state, i, error);
        progress_update(&line, i + 1);
    }
    progress_finish(&line);
    fired->events = (const void *)fired->event_storage.bytes;
    return running;
}

void firing_free(firing *fired) {
    free(fired->frames);
    buffer_free(&fired->event_storage);
}

const bore_gun_event *firing_next_shot(const firing *fired, const bore_gun_event *shot) {
    for (ptrdiff_t i = shot ? shot - fired->events + 1 : 0; i < fired->event_count; i++) {
        if (fired->events[i].type == BORE_GUN_SHOT) {
            return &fired->events[i];
        }
    }
    return NULL;
}
