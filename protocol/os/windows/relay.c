#include <event2/util.h>

#include "protocol/os/windows/relay.h"

#include <errno.h>
#include <stdlib.h>

#include "protocol/base/base.h"
#include "protocol/os/descriptor.h"

typedef struct {
    HANDLE handle;
    int socket;
} Relay;

bool socket_pair(int ends[2]) {
    evutil_socket_t pair[2];
    errno = ENOBUFS;
    if (evutil_socketpair(AF_INET, SOCK_STREAM, 0, pair) != 0)
        return false;
    for (int i = 0; i < 2; i++)
        socket_send_at_once(ends[i] = (int)pair[i]);
    return true;
}

static DWORD finish(Relay *relay) {
    CloseHandle(relay->handle);
    descriptor_close(relay->socket);
    free(relay);
    return 0;
}

static DWORD WINAPI copy_to_socket(void *context) {
    Relay *relay = context;
    char bytes[READ_SIZE];
    for (int size; (size = (int)handle_read(relay->handle, bytes)) > 0;)
        if (send(relay->socket, bytes, size, 0) != size)
            break;
    return finish(relay);
}

static DWORD WINAPI copy_from_socket(void *context) {
    Relay *relay = context;
    char bytes[READ_SIZE];
    for (int size; (size = recv(relay->socket, bytes, sizeof bytes, 0)) > 0;)
        if (!handle_write(relay->handle, bytes, (size_t)size))
            break;
    return finish(relay);
}

static int start_relay(HANDLE handle, LPTHREAD_START_ROUTINE copy) {
    int ends[2];
    if (!socket_pair(ends)) {
        CloseHandle(handle);
        return -1;
    }
    Relay *relay = allocate(1, sizeof *relay);
    *relay = (Relay){handle, ends[1]};
    run_in_background(copy, relay);
    return ends[0];
}

int relay_from(HANDLE source) {
    return start_relay(source, copy_to_socket);
}

int relay_to(HANDLE sink) {
    return start_relay(sink, copy_from_socket);
}
