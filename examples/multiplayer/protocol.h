// What the client and the server say to each other. A real game packs these, and checks each field as it unpacks it.
#ifndef EXAMPLE_PROTOCOL_H
#define EXAMPLE_PROTOCOL_H

#include <boresight/boresight.h>

#define TICK_S (1.0 / 60)

enum {
    MAX_SHOTS = 2,   // In a tick.
    MAX_PELLETS = 8, // In a shot.
    MAX_COMMANDS = 24,
};

typedef struct claimed_shot {
    bore_shot shot;
    bore_offset pellets[MAX_PELLETS];
} claimed_shot;

// One tick of a player's input, and what the client says came of it.
typedef struct command {
    bore_gun_input buttons;
    float look_right, look_up;
    int shot_count;
    claimed_shot shots[MAX_SHOTS];
} command;

// Every command that the server hasn't confirmed, oldest first, so that a lost packet loses nothing.
typedef struct client_packet {
    int first_tick, count;
    command commands[MAX_COMMANDS];
} client_packet;

typedef struct server_packet {
    int ticks_done;
    uint64_t gun_hash; // Of its state after them.
} server_packet;

// Both sides run a shooter with no skeleton. A game's client would add one, and get the same shots.
typedef struct player {
    const bore_shooter *shooter;
    bore_shooter_state state;
    bore_shooter_input input;
    bore_shooter_result result;
    bore_gun_events events;
} player;

static inline void run_command(player *self, const command *order, uint64_t seed) {
    self->input = bore_default_shooter_input();
    self->input.gun = order->buttons;
    self->input.gun.seed = seed; // The server chose it. A client must never pick its own.
    self->input.camera.look_right = order->look_right;
    self->input.camera.look_up = order->look_up;
    self->result = bore_shooter_update(self->shooter, &self->state, &self->input, TICK_S, NULL, NULL, &self->events);
}

static inline uint64_t gun_state_hash(const player *self) {
    return bore_state_hash(&self->state.gun, sizeof self->state.gun);
}

#endif
