// A simulated network link, in one direction. It delays, loses and repeats packets, and its jitter reorders them.
#ifndef EXAMPLE_LINK_H
#define EXAMPLE_LINK_H

#include <stddef.h>
#include <stdint.h>

enum {
    LINK_PACKETS = 64, // In flight. More are lost.
    LINK_PACKET_SIZE = 8192,
};

typedef struct link_packet {
    double arrives_s;
    size_t size;
    unsigned char bytes[LINK_PACKET_SIZE];
} link_packet;

// Set the first two lines, and zero the rest.
typedef struct net_link {
    double delay_s, jitter_s, lost_share, repeated_share;
    uint64_t random;

    int count;
    link_packet packets[LINK_PACKETS];
} net_link;

void link_send(net_link *link, double now_s, const void *bytes, size_t size);

// Gives a packet that has arrived and returns its size, or returns 0.
size_t link_receive(net_link *link, double now_s, void *bytes, size_t capacity);

#endif
