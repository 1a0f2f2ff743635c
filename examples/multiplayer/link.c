#include "link.h"

#include <string.h>

// From 0 up to 1.
static double draw(net_link *link) {
    link->random = link->random * UINT64_C(6364136223846793005) + 1;
    return (double)(link->random >> 11) * 0x1p-53;
}

void link_send(net_link *link, double now_s, const void *bytes, size_t size) {
    double luck = draw(link);
    int copies = luck < link->lost_share ? 0 : luck < link->lost_share + link->repeated_share ? 2 : 1;
    for (; copies > 0 && link->count < LINK_PACKETS && size <= LINK_PACKET_SIZE; copies--) {
        link_packet *packet = &link->packets[link->count++];
        packet->arrives_s = now_s + link->delay_s + link->jitter_s * draw(link);
        packet->size = size;
        memcpy(packet->bytes, bytes, size);
    }
}

size_t link_receive(net_link *link, double now_s, void *bytes, size_t capacity) {
    for (link_packet *packet = link->packets; packet < link->packets + link->count; packet++) {
        if (packet->arrives_s <= now_s) {
            size_t size = packet->size < capacity ? packet->size : capacity;
            memcpy(bytes, packet->bytes, size);
            memmove(packet, &link->packets[--link->count], sizeof *packet);
            return size;
        }
    }
    return 0;
}
