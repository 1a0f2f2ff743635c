#include "scene.h"

#include <stdio.h>
#include <string.h>

/// For a value without padding.
#define ADD(hash, value) ((hash) = hash_bytes(hash, &(value), sizeof(value)))

/// For the fields from `first` to `last`, which have no padding between them.
#define ADD_FIELDS(hash, first, last) \
    ((hash) = hash_bytes(hash, &(first), (size_t)((const char *)(&(last) + 1) - (const char *)&(first))))

const char *const part_names[PART_COUNT] = {"events",  "controls", "aim",     "poses",
                                            "solvers", "wire",     "proxies", "state"};

/// One actor's inputs and outputs in a frame.
typedef struct turn {
    const role *role;
    cue cue;
    bore_transform pose[JOINT_COUNT], second_pose[JOINT_COUNT];
    bore_shooter_result result;
    bore_gun_events events;
    bore_aim_result held_lock;
    bore_chain_result chain;
    bore_limb_result leg;
    bore_proxy_input onlooker;
    bore_transform proxy_pose[JOINT_COUNT];
    bore_proxy_result proxy;
} turn;

static uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
    return hash ^ hash >> 32;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    for (uint64_t word = 0; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_word(hash, word);
    }
    for (; size > 0; size--) {
        hash = hash_word(hash, *next++);
    }
    return hash;
}

uint64_t scene_hash(const frame_hashes frames[FRAME_COUNT]) {
    uint64_t hash = 0;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        hash = hash_bytes(hash, frames[frame].parts, PART_STATE * sizeof(uint64_t));
    }
    return hash;
}

void scene_start(const cast *players, actor actors[ACTOR_COUNT]) {
    for (uint32_t i = 0; i < ACTOR_COUNT; i++) {
        actors[i] = (actor){bore_shooter_new_state(players->roles[script_role(i)].shooter), bore_default_aim_state(),
                            bore_default_chain_state(), bore_default_limb_state(), bore_default_proxy_state()};
    }
}

static uint64_t hash_events(uint64_t hash, turn *own, sightings *seen) {
    bore_gun_event event;
    while (bore_gun_next_event(&own->events, &event)) {
        seen->events |= 1U << event.type;
        ADD_FIELDS(hash, event.type, event.weapon);
        if (event.type != BORE_GUN_SHOT) {
            continue;
        }
        seen->weapons_fired |= 1U << event.weapon;
        ADD_FIELDS(hash, event.shot.seed, event.shot.charge);
        for (int32_t i = 0; i < event.shot.pellets; i++) {
            bore_offset pellet = bore_gun_pellet(bore_shooter_gun(own->role->shooter), &event.shot, i);
            bore_vec3 direction = bore_frame_to_model(&own->role->space, own->result.camera.aim, pellet);
            ADD(hash, pellet);
            ADD(hash, direction);
        }
    }
    return hash;
}

static uint64_t hash_controls(uint64_t hash, const bore_shooter_result *result) {
    bore_matrix viewmodel = bore_viewmodel_matrix(&result->zoom, result->camera.view, BORE_VIEWMODEL_WORLD_PROJECTION);
    ADD_FIELDS(hash, result->gun.event_count, result->gun.shot_count);
    ADD_FIELDS(hash, result->gun.since_shot_s, result->gun.reticle);
    ADD_FIELDS(hash, result->gun.recovered_deg, result->gun.breath);
    ADD_FIELDS(hash, result->gun.charge, result->gun.phase_progress);
    ADD_FIELDS(hash, result->zoom.fov_deg, result->zoom.obstruction_scale);
    ADD_FIELDS(hash, result->camera.look_deg, result->camera.free_aim_deg);
    ADD_FIELDS(hash, result->camera.boom_ray, result->camera.aim_ray);
    ADD_FIELDS(hash, result->animation.layer, result->animation.fades);
    ADD_FIELDS(hash, result->posed_weapon, result->lock);
    ADD_FIELDS(hash, result->let_go, result->let_go);
    return ADD(hash, viewmodel);
}

/// Sends a snapshot every third frame, over a link that loses some.
static void transmit(frame_hashes *sums, uint32_t index, uint32_t frame, const bore_shooter_job *job,
                     bore_proxy_state *proxy) {
    if ((frame + index) % 3 != 0 || job->result->bad_input) {
        return;
    }
    uint8_t saved[sizeof *job->state + BORE_SAVED_OVERHEAD] = {0};
    bore_shooter_state_save(job->shooter, job->state, saved, sizeof saved);
    bore_snapshot snapshot = bore_shooter_snapshot(job->shooter, job->state, job->input, job->result);
    bool taken = chance(index, frame, 85) && bore_proxy_receive(job->shooter, proxy, &snapshot, sizeof snapshot, NULL);
    uint64_t hash = hash_word(index + 1, taken);
    hash = hash_word(hash, bore_gun_hash(bore_shooter_gun(job->shooter)));
    sums->parts[PART_WIRE] += ADD(hash, snapshot);
    hash = hash_word(hash, bore_state_hash(job->state, sizeof *job->state));
    sums->parts[PART_STATE] += ADD(hash, saved);
}

static uint64_t hash_proxy(uint64_t hash, const turn *own, sightings *seen) {
    for (const bore_gun_event *event = own->proxy.events; event < own->proxy.events + own->proxy.event_count; event++) {
        seen->proxy_events |= 1U << event->type;
        ADD_FIELDS(hash, event->type, event->weapon);
    }
    return ADD(hash, own->proxy_pose);
}

static void record(frame_hashes *sums, uint64_t salt, const actor *state, turn *own, sightings *seen) {
    uint64_t solvers = salt;
    ADD_FIELDS(solvers, own->held_lock, own->leg);
    ADD(solvers, own->second_pose);
    sums->parts[PART_EVENTS] += hash_events(salt, own, seen);
    sums->parts[PART_CONTROLS] += hash_controls(salt, &own->result);
    uint64_t states = salt;
    ADD(states, state->shooter);
    ADD_FIELDS(states, state->held_lock, state->leg);
    sums->parts[PART_STATE] += ADD(states, state->proxy);
    sums->parts[PART_AIM] += hash_bytes(salt, &own->result.aim, sizeof own->result.aim);
    sums->parts[PART_POSES] += hash_bytes(salt, own->pose, sizeof own->pose);
    sums->parts[PART_SOLVERS] += solvers;
    sums->parts[PART_PROXIES] += hash_proxy(salt, own, seen);

    seen->aim_flags |= own->result.aim.flags | own->held_lock.flags;
    seen->chain_flags |= own->chain.flags;
    seen->leg_flags |= own->leg.flags;
    seen->slots |= own->result.bad_input ? 0 : 1U << own->result.animation.state;
    seen->bad_input |= own->result.bad_input;
}

frame_hashes scene_play(const cast *players, actor actors[ACTOR_COUNT], uint32_t first, uint32_t end, uint32_t frame,
                        sightings *seen) {
    turn turns[ACTOR_COUNT];
    bore_shooter_job shooters[ACTOR_COUNT];
    bore_aim_job aims[ACTOR_COUNT];
    bore_chain_job chains[ACTOR_COUNT];
    bore_proxy_job proxies[ACTOR_COUNT];
    bore_transform scratch[8 * JOINT_COUNT];
    for (uint32_t i = first; i < end; i++) {
        turn *own = &turns[i];
        const role *part = own->role = &players->roles[script_role(i)];
        own->cue = script_cue(i, frame, &part->space);
        memcpy(own->pose, bore_skeleton_rest_pose(part->skeleton), sizeof own->pose);
        bore_clip_sample(part->locomotion, own->cue.locomotion_s, own->pose);
        memcpy(own->second_pose, own->pose, sizeof own->pose);
        shooters[i] = (bore_shooter_job){part->shooter, &actors[i].shooter, &own->cue.shooter,
                                         own->pose,     &own->result,       &own->events};
        aims[i] = (bore_aim_job){part->held_lock, &actors[i].held_lock, &own->cue.held_lock, own->second_pose,
                                 &own->held_lock};
        chains[i] = (bore_chain_job){part->chain, &actors[i].chain, &own->cue.chain, own->second_pose, &own->chain};
        memcpy(own->proxy_pose, own->pose, sizeof own->pose);
        own->onlooker = bore_default_proxy_input();
        own->onlooker.mirrored = own->cue.shooter.mirrored;
        own->onlooker.has_locomotion = own->cue.shooter.has_locomotion;
        proxies[i] = (bore_proxy_job){part->shooter, &actors[i].proxy, &own->onlooker, own->proxy_pose, &own->proxy};
    }

    double dt_s = script_step_s(frame);
    bore_shooter_update_batch(shooters + first, end - first, dt_s, scratch);
    bore_proxy_update_batch(proxies + first, end - first, dt_s, scratch);
    bore_aim_update_batch(aims + first, end - first, dt_s);
    bore_chain_update_batch(chains + first, end - first, dt_s);

    frame_hashes sums = {0};
    for (uint32_t i = first; i < end; i++) {
        turn *own = &turns[i];
        own->leg = bore_limb_update(own->role->leg, &actors[i].leg, &own->cue.leg, own->second_pose);
        transmit(&sums, i, frame, &shooters[i], &actors[i].proxy);
        record(&sums, i + 1, &actors[i], own, seen);
        seen->roles_aimed |= own->result.aim.flags & BORE_AIM_IN_MOTION ? 1U << script_role(i) : 0;
        seen->veteran_flags |= script_role(i) == VETERAN ? own->result.aim.flags : 0;
        seen->duellist_flags |= script_role(i) == DUELLIST ? own->result.aim.flags : 0;
    }
    return sums;
}

static uint32_t bits_up_to(uint32_t last_bit) {
    return 2 * last_bit - 1;
}

bool scene_was_complete(const sightings *seen) {
    const uint32_t limits = bits_up_to(BORE_AIM_OFF_SIGHTS) & ~bits_up_to(BORE_AIM_BAD_INPUT);
    const uint32_t whole_body = BORE_AIM_ON_TARGET | BORE_AIM_PUSHED | BORE_AIM_STRAINED | BORE_AIM_BLOCKED;
    const struct {
        const char *name;
        uint32_t seen, wanted;
    } sets[] = {
        {"aim flags", seen->aim_flags, bits_up_to(BORE_AIM_STRAINED) | limits},
        {"veteran's flags", seen->veteran_flags, whole_body | BORE_AIM_HAND_SLID | BORE_AIM_CLAMPED},
        {"duellist's flags", seen->duellist_flags, whole_body | BORE_AIM_DRAWN_BACK},
        {"chain flags", seen->chain_flags, BORE_AIM_ON_TARGET | BORE_AIM_CLAMPED | BORE_AIM_SETTLING},
        {"limb flags", seen->leg_flags, BORE_AIM_OUT_OF_REACH},
        {"events", seen->events, bits_up_to(1U << BORE_GUN_SWAP)},
        {"proxy events", seen->proxy_events, bits_up_to(1U << BORE_GUN_SWAP)},
        {"animation slots", seen->slots, (1U << BORE_SLOT_COUNT) - 1},
        {"weapons", seen->weapons_fired, (1U << WEAPON_COUNT) - 1},
        {"roles", seen->roles_aimed, (1U << ROLE_COUNT) - 1},
        {"bad input", seen->bad_input, 1},
    };
    bool complete = true;
    for (size_t i = 0; i < sizeof sets / sizeof sets[0]; i++) {
        uint32_t missing = sets[i].wanted & ~sets[i].seen;
        if (missing) {
            fprintf(stderr, "The scene never showed these %s: 0x%x\n", sets[i].name, (unsigned)missing);
            complete = false;
        }
    }
    return complete;
}
