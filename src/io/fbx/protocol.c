// Sends and receives whole runs of bytes.
#include "io/fbx/protocol.h"

#include <errno.h>
#include <sys/socket.h>

bool bore_fbx_send(int channel, const void *data, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t sent = send(channel, (const uint8_t *)data + at, size - at, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        at += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool bore_fbx_receive(int channel, void *data, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t received = recv(channel, (uint8_t *)data + at, size - at, 0);
        if (received == 0 || (received < 0 && errno != EINTR)) {
            return false;
        }
        at += received > 0 ? (size_t)received : 0;
    }
    return true;
}
