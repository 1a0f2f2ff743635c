// The server runs the player's input through its own gun, and judges each shot that the client claims.
#ifndef EXAMPLE_SERVER_H
#define EXAMPLE_SERVER_H

#include "protocol.h"

typedef struct server {
    player remote;
    uint64_t seed;
    int ticks_done;
    int fired, accepted, rejected;
    bore_verdict first_rejection;
    bore_error why;
} server;

// `tick` is the server's own clock. Returns the reply.
server_packet server_receive(server *self, const client_packet *packet, int tick);

#endif
