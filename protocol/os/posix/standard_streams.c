#include "protocol/os/standard_streams.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

void survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool input_is_terminal(void) {
    return isatty(STDIN_FILENO);
}

bool output_is_closed(void) {
    return poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, 0) > 0;
}

StreamState input_read(char *bytes, size_t *size, bool wait) {
    struct pollfd streams[] = {{.fd = STDIN_FILENO, .events = POLLIN}, {.fd = STDOUT_FILENO}};
    size_t room = *size;
    *size = 0;
    if (poll(streams, 2, wait ? -1 : 0) <= 0)
        return INPUT_OPEN;
    if (streams[1].revents)
        return OUTPUT_CLOSED;
    ssize_t count = read(STDIN_FILENO, bytes, room);
    if (count < 0)
        return errno == EINTR || errno == EAGAIN ? INPUT_OPEN : INPUT_ENDED;
    *size = (size_t)count;
    return count > 0 ? INPUT_OPEN : INPUT_ENDED;
}
