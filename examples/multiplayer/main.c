// A client, an authoritative server and an onlooker, joined by bad links. It plays one honest match, then one for each
// cheat, in which the client has edited its weapon.
#include "client.h"
#include "link.h"
#include "server.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct cheat {
    const char *name, *key, *value;
    bore_verdict expected;
} cheat;

static const cheat cheats[] = {
    {"honest", "name", "My lucky rifle", BORE_CLAIM_ACCEPTED},
    {"no spread", "fire_modes[0].spread.cone_deg", "0", BORE_CLAIM_WRONG_SPREAD},
    {"no recoil", "spray.weight", "0", BORE_CLAIM_WRONG_SPRAY},
    {"fast fire", "fire_modes[0].rounds_per_minute", "900", BORE_CLAIM_TOO_FAST},
    {"no reloads", "magazine.size", "0", BORE_CLAIM_NO_AMMO},
};

typedef struct match {
    client client;
    server server;
    bore_proxy_state onlooker;
    int shots_seen;
    net_link up, down, across;
} match;

static bore_shooter *create_shooter(const cheat *edit, bore_error *error) {
    bore_weapon_def rifle;
    bore_weapon_def shotgun;
    bore_shooter_def def = bore_default_shooter_def();
    def.weapons[def.weapon_count++].weapon = &rifle;
    def.weapons[def.weapon_count++].weapon = &shotgun;
    bool made = bore_weapon_built_in(&rifle, "rifle", error) && bore_weapon_built_in(&shotgun, "shotgun", error) &&
                (!edit || bore_weapon_set(&rifle, edit->key, edit->value, error));
    return made ? bore_shooter_create(&def, error) : NULL;
}

// Another player's machine, which gets 20 snapshots a second. With a skeleton, it would get a pose too.
static void watch(match *self, int tick) {
    const player *remote = &self->server.remote;
    const bore_shooter *shooter = remote->shooter;
    if (tick % 3 == 0 && self->server.ticks_done > 0) {
        bore_snapshot snapshot = bore_shooter_snapshot(shooter, &remote->state, &remote->input, &remote->result);
        link_send(&self->across, tick * TICK_S, snapshot.bytes, sizeof snapshot.bytes);
    }
    uint8_t bytes[BORE_SNAPSHOT_SIZE];
    for (size_t size; (size = link_receive(&self->across, tick * TICK_S, bytes, sizeof bytes)) > 0;) {
        bore_proxy_receive(shooter, &self->onlooker, bytes, size, NULL);
    }
    bore_proxy_input input = bore_default_proxy_input();
    bore_proxy_result result = bore_proxy_update(shooter, &self->onlooker, &input, TICK_S, NULL, NULL);
    self->shots_seen += (int)result.shown.gun.shot_count;
}

static void run_tick(match *self, int tick) {
    double now_s = tick * TICK_S;
    client_packet request;
    server_packet reply;
    client_tick(&self->client, &request);
    link_send(&self->up, now_s, &request, sizeof request);
    while (link_receive(&self->up, now_s, &request, sizeof request) == sizeof request) {
        reply = server_receive(&self->server, &request, tick);
        link_send(&self->down, now_s, &reply, sizeof reply);
    }
    while (link_receive(&self->down, now_s, &reply, sizeof reply) == sizeof reply) {
        client_receive(&self->client, &reply);
    }
    watch(self, tick);
}

static void start_link(net_link *link, uint64_t luck) {
    link->delay_s = 0.04;
    link->jitter_s = 0.06;
    link->lost_share = 0.1;
    link->repeated_share = 0.05;
    link->random = luck;
}

// Returns whether the server did as it should.
static bool play_match(match *self, const bore_shooter *ours, const bore_shooter *theirs, const cheat *edit) {
    self->server.remote = (player){.shooter = ours, .state = bore_shooter_new_state(ours)};
    self->client.self = (player){.shooter = theirs, .state = bore_shooter_new_state(theirs)};
    self->client.seed = self->server.seed = 20261225; // A real server draws one for each player and each life.
    start_link(&self->up, 1);
    start_link(&self->down, 2);
    start_link(&self->across, 3);
    for (int tick = 0; tick < MATCH_TICKS + 60; tick++) {
        run_tick(self, tick);
    }

    // Comparing these at the join stops an outdated client. A cheat would lie about its hash, so the match went on.
    bool same_weapons = bore_gun_hash(bore_shooter_gun(ours)) == bore_gun_hash(bore_shooter_gun(theirs));
    const server *host = &self->server;
    printf("%-10s %3d shots claimed, %3d accepted; %3d seen by the onlooker; weapons %s\n", edit->name,
           self->client.shots, host->accepted, self->shots_seen, same_weapons ? "match" : "differ");
    if (host->rejected > 0) {
        printf("%10s %s: %s\n", "", bore_verdict_name(host->first_rejection), host->why.message);
    }
    bool all_accepted = host->accepted == self->client.shots && self->client.desyncs == 0 && same_weapons;
    return host->ticks_done == MATCH_TICKS && host->first_rejection == edit->expected &&
           self->shots_seen == host->fired && all_accepted == (edit->expected == BORE_CLAIM_ACCEPTED);
}

int main(void) {
    bore_error error = {.message = "Out of memory."};
    bore_shooter *ours = create_shooter(NULL, &error);
    bool passed = true;
    for (size_t i = 0; i < sizeof cheats / sizeof *cheats; i++) {
        bore_shooter *theirs = ours ? create_shooter(&cheats[i], &error) : NULL;
        match *game = theirs ? calloc(1, sizeof *game) : NULL;
        if (!game) {
            fprintf(stderr, "%s\n", error.message);
        }
        passed = game && play_match(game, ours, theirs, &cheats[i]) && passed;
        free(game);
        bore_shooter_destroy(theirs);
    }
    bore_shooter_destroy(ours);
    return passed ? 0 : 1;
}
