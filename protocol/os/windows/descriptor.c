// A descriptor is a socket, but for standard output, which is only written to.
#include <winsock2.h>

#include "protocol/os/descriptor.h"

#include <event2/util.h>

#include "protocol/os/windows/relay.h"

enum { STANDARD_OUTPUT = 1 };

int descriptor_of(FILE *in) {
    HANDLE own = GetCurrentProcess(), copy = NULL;
    DuplicateHandle(own, handle_of(fileno(in)), own, &copy, 0, false, DUPLICATE_SAME_ACCESS);
    return relay_from(copy);
}

bool descriptor_read(int descriptor, char *bytes, size_t *size) {
    int count = recv(descriptor, bytes, (int)*size, 0);
    *size = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && WSAGetLastError() == WSAEWOULDBLOCK);
}

bool descriptor_write(int descriptor, const char *bytes, size_t *size) {
    if (descriptor == STANDARD_OUTPUT)
        return handle_write(GetStdHandle(STD_OUTPUT_HANDLE), bytes, *size);
    int count = send(descriptor, bytes, (int)*size, 0);
    *size = count > 0 ? (size_t)count : 0;
    return count >= 0 || WSAGetLastError() == WSAEWOULDBLOCK;
}

bool descriptor_wait(int descriptor, int milliseconds) {
    return WSAPoll(&(WSAPOLLFD){descriptor, POLLIN}, 1, milliseconds) > 0;
}

void descriptor_catch_up(int descriptor) {
    relay_catch_up(descriptor);
}

void socket_send_at_once(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, (char *)&(BOOL){true}, sizeof(BOOL));
}

// Windows's own words for the common causes run to several lines.
const char *socket_problem(void) {
    int code = WSAGetLastError();
    switch (code) {
    case WSAEADDRINUSE:
        return "Address already in use";
    case WSAEADDRNOTAVAIL:
        return "Cannot assign requested address";
    case WSAECONNREFUSED:
        return "Connection refused";
    case WSAETIMEDOUT:
        return "Connection timed out";
    default:
        return evutil_socket_error_to_string(code);
    }
}

void descriptor_close(int descriptor) {
    relay_forget(descriptor);
    closesocket(descriptor);
}
