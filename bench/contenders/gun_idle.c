// Boresight's fire control in a frame without a shot: the built-in rifle, carried on the move, every other one aimed.
#include "contenders/contender.h"

#include <boresight/gun.h>

#include <math.h>
#include <stdlib.h>

static const double equipped_s = 10; // Long enough to draw any weapon.

typedef struct patrol {
    bore_gun *gun;
    int frames;
    bore_gun_state states[CROWD_SIZE];
    bore_gun_input inputs[CROWD_SIZE];
    bore_gun_result results[CROWD_SIZE];
} patrol;

static bore_gun *create_rifle(bore_error *error) {
    bore_weapon_def rifle;
    if (!bore_weapon_built_in(&rifle, "rifle", error)) {
        return NULL;
    }
    bore_gun_def def = bore_default_gun_def();
    def.weapon_count = 1;
    def.weapons = &rifle;
    return bore_gun_create(&def, error);
}

static void *create(crowd *people, int32_t max_width, bore_error *error) {
    (void)people;
    (void)max_width;
    bore_gun *gun = create_rifle(error);
    patrol *team = gun ? calloc(1, sizeof *team) : NULL;
    if (!team) {
        bore_gun_destroy(gun);
        return NULL;
    }
    team->gun = gun;
    for (int i = 0; i < CROWD_SIZE; i++) {
        team->states[i] = bore_gun_new_state(gun);
        team->inputs[i] = bore_default_gun_input();
        team->inputs[i].ads = i % 2;
        team->inputs[i].speed_mps = (float)(i % 7);
        bore_gun_update(gun, &team->states[i], &team->inputs[i], equipped_s, NULL);
    }
    return team;
}

static void update(void *context) {
    patrol *team = context;
    for (int i = 0; i < CROWD_SIZE; i++) {
        bore_gun_events events;
        team->results[i] = bore_gun_update(team->gun, &team->states[i], &team->inputs[i], frame_s, &events);
    }
    team->frames++;
}

// The rifle's cone is 2 degrees from the hip, and 1 when aimed.
static bool stands_ready(const patrol *team, int i) {
    const bore_gun_result *result = &team->results[i];
    bool aimed = team->inputs[i].ads;
    bool on_time = fabs(team->states[i].time_s - (equipped_s + team->frames * frame_s)) < 1e-6;
    return on_time && !result->bad_input && result->event_count == 0 && result->action == BORE_GUN_READY &&
           result->ammo == bore_gun_weapon(team->gun, 0)->magazine.size && result->ads_alpha == (aimed ? 1.0F : 0.0F) &&
           result->cone_deg == (aimed ? 1.0F : 2.0F);
}

static int count_wrong(const void *context) {
    int wrong = 0;
    for (int i = 0; i < CROWD_SIZE; i++) {
        wrong += !stands_ready(context, i);
    }
    return wrong;
}

static void destroy(void *context) {
    patrol *team = context;
    bore_gun_destroy(team->gun);
    free(team);
}

const contender gun_idle_contender = {
    .create = create, .update = update, .destroy = destroy, .count_wrong = count_wrong};
