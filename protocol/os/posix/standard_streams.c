#include "protocol/os/standard_streams.h"

#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "protocol/os/descriptor.h"

void survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool has_keyboard(void) {
    return isatty(STDIN_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

TerminalSize terminal_size(void) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (TerminalSize){size.ws_row, size.ws_col};
}

bool output_is_closed(void) {
    return poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, 0) > 0;
}

StreamState input_read(char *bytes, size_t *size, bool wait) {
    struct pollfd streams[] = {{.fd = STDIN_FILENO, .events = POLLIN}, {.fd = STDOUT_FILENO}};
    if (poll(streams, 2, wait ? -1 : 0) > 0 && !streams[1].revents)
        return descriptor_read(STDIN_FILENO, bytes, size) ? INPUT_OPEN : INPUT_ENDED;
    *size = 0;
    return streams[1].revents ? OUTPUT_CLOSED : INPUT_OPEN;
}
