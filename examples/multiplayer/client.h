// The client fires at once, without waiting for the server, and tells it what it fired.
#ifndef EXAMPLE_CLIENT_H
#define EXAMPLE_CLIENT_H

#include "protocol.h"

enum {
    MATCH_TICKS = 20 * 60
};

typedef struct client {
    player self;
    uint64_t seed;
    int ticks_done, ticks_confirmed;
    int shots, desyncs;
    command commands[MATCH_TICKS];
    uint64_t gun_hashes[MATCH_TICKS];
} client;

// Plays one tick of a scripted match, and fills in the packet to send.
void client_tick(client *self, client_packet *packet);
void client_receive(client *self, const server_packet *packet);

#endif
