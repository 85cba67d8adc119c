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

// A socket holds more than a pipe, so that a relay can catch up.
enum { BUFFER_SIZE = 1 << 18, CATCH_UP_MS = 200 };

// Those of relay_from.
static struct {
    int socket;
    HANDLE thread;
} * readers;
static size_t reader_count;

bool socket_pair(int ends[2]) {
    evutil_socket_t pair[2];
    errno = ENOBUFS;
    if (evutil_socketpair(AF_INET, SOCK_STREAM, 0, pair) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        socket_send_at_once(ends[i] = (int)pair[i]);
        setsockopt(pair[i], SOL_SOCKET, SO_RCVBUF, (char *)&(int){BUFFER_SIZE}, sizeof(int));
    }
    return true;
}

static DWORD finish(Relay *relay) {
    CloseHandle(relay->handle);
    closesocket(relay->socket);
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

static int start_relay(HANDLE handle, LPTHREAD_START_ROUTINE copy, HANDLE *thread) {
    int ends[2];
    if (!socket_pair(ends)) {
        CloseHandle(handle);
        return -1;
    }
    Relay *relay = allocate(1, sizeof *relay);
    *relay = (Relay){handle, ends[1]};
    *thread = run_in_background(copy, relay);
    return ends[0];
}

int relay_from(HANDLE source) {
    HANDLE thread;
    int socket = start_relay(source, copy_to_socket, &thread);
    if (socket >= 0) {
        ARRAY_PUSH(readers, reader_count).socket = socket;
        readers[reader_count - 1].thread = thread;
    }
    return socket;
}

int relay_to(HANDLE sink) {
    HANDLE thread;
    int socket = start_relay(sink, copy_from_socket, &thread);
    if (socket >= 0)
        CloseHandle(thread);
    return socket;
}

// A read can be cancelled only while it waits, and so once all before it has been passed on. The
// first may have been just about to return with bytes.
static void wait_until_idle(HANDLE thread) {
    double until = now_ms() + CATCH_UP_MS;
    for (int cancelled = 0; cancelled < 2 && now_ms() < until; SwitchToThread()) {
        if (WaitForSingleObject(thread, 0) == WAIT_OBJECT_0)
            return;
        cancelled += CancelSynchronousIo(thread);
    }
}

void relay_catch_up(int socket) {
    for (size_t i = 0; i < reader_count; i++)
        if (readers[i].socket == socket)
            wait_until_idle(readers[i].thread);
}

void relay_forget(int socket) {
    for (size_t i = 0; i < reader_count; i++)
        if (readers[i].socket == socket) {
            CloseHandle(readers[i].thread);
            readers[i] = readers[--reader_count];
        }
}
