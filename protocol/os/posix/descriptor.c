#include "protocol/os/descriptor.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

int descriptor_of(FILE *in) {
    return fileno(in);
}

bool descriptor_read(int descriptor, char *bytes, size_t *size) {
    ssize_t count = read(descriptor, bytes, *size);
    *size = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

bool descriptor_write(int descriptor, const char *bytes, size_t *size) {
    ssize_t count = write(descriptor, bytes, *size);
    *size = count > 0 ? (size_t)count : 0;
    return count >= 0 || errno == EINTR || errno == EAGAIN;
}

bool descriptor_wait(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){descriptor, POLLIN}, 1, milliseconds) > 0;
}

void descriptor_catch_up(int descriptor) {
    (void)descriptor;
}

void socket_send_at_once(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

// A `connect` that runs out of time says that it is in progress.
const char *socket_problem(void) {
    return strerror(errno == EINPROGRESS ? ETIMEDOUT : errno);
}

void descriptor_close(int descriptor) {
    close(descriptor);
}
