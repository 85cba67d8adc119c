#include "tests/fuzz/session.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/shell.h"
#include "adapters/core/io/loop.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

// A session that has gone quiet, or has run this long, is interrupted as if by its user.
enum { QUIET_MS = 15, LONGEST_MS = 300 };

typedef struct {
    Delivery delivery;
    const char *bytes;
    size_t size;
    int listener;
    struct sockaddr_in address;
    double started;
    atomic_bool over;
} Peer;

void run_subcommand(const char *command) {
    Words words = {0};
    Error error;
    shell_split(command, &words, &error);
    launch_player = program_launch;
    subcommand_run(words);
    loop_close();
    words_clear(&words);
}

static bool may_wait(const Peer *peer) {
    return !peer->over && now_ms() - peer->started < LONGEST_MS;
}

static bool is_readable(int fd, int milliseconds) {
    return poll(&(struct pollfd){fd, POLLIN}, 1, milliseconds) > 0;
}

static int meet(Peer *peer) {
    for (; may_wait(peer); usleep(500)) {
        if (peer->delivery == AS_SERVER && is_readable(peer->listener, 0))
            return accept(peer->listener, NULL, NULL);
        int fd = peer->delivery >= AS_CLIENT ? socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
        if (fd >= 0 && connect(fd, (struct sockaddr *)&peer->address, sizeof peer->address) == 0)
            return fd;
        close(fd);
    }
    return -1;
}

static void send_post(int fd, const Peer *peer) {
    char *path = fuzz_text((const uint8_t *)peer->bytes, peer->size), *body = path;
    strsep(&body, "\n");
    dprintf(fd,
            "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nConnection: "
            "close\r\n"
            "Content-Length: %zu\r\n\r\n%s",
            path, body ? strlen(body) : 0, body ? body : "");
    free(path);
}

// Lines go one at a time, each when the subcommand has had a moment for the last.
static void send_lines(int fd, const Peer *peer) {
    char answer[4096];
    for (const char *at = peer->bytes, *end = at + peer->size, *next; at < end && may_wait(peer);
         at = next) {
        next = memchr(at, '\n', (size_t)(end - at));
        next = next ? next + 1 : end;
        if (write(fd, at, (size_t)(next - at)) < 0 ||
            (is_readable(fd, 1) && read(fd, answer, sizeof answer) <= 0))
            return;
    }
}

static void *play_peer(void *context) {
    Peer *peer = context;
    int fd = meet(peer);
    if (fd >= 0) {
        (peer->delivery == AS_POST ? send_post : send_lines)(fd, peer);
        for (char answer[4096];
             may_wait(peer) && is_readable(fd, QUIET_MS) && read(fd, answer, sizeof answer) > 0;)
            continue;
        setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
        close(fd); // at once, so that ports do not run out
    }
    for (usleep(1000); !peer->over; usleep(2000))
        kill(getpid(), SIGHUP);
    return NULL;
}

static void listen_on_any_port(Peer *peer) {
    socklen_t size = sizeof peer->address;
    peer->address = (struct sockaddr_in){AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    peer->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(peer->listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    // A socket that is only bound keeps the port from others, until the subcommand listens on it.
    if (bind(peer->listener, (struct sockaddr *)&peer->address, size) != 0 ||
        getsockname(peer->listener, (struct sockaddr *)&peer->address, &size) != 0 ||
        (peer->delivery == AS_SERVER && listen(peer->listener, 1) != 0))
        abort();
}

static void open_as(int target, const char *path, int flags) {
    int fd = open(path, flags);
    if (fd != target) {
        dup2(fd, target);
        close(fd);
    }
}

static void on_hangup(int number) {
    (void)number;
}

static void run_with_peer(const Session *session, Peer *peer) {
    signal(SIGPIPE, SIG_IGN);
    sigaction(SIGHUP, &(struct sigaction){.sa_handler = on_hangup, .sa_flags = SA_RESTART}, NULL);
    open_as(STDIN_FILENO, "input", O_RDONLY);
    open_as(STDOUT_FILENO, "/dev/null", O_WRONLY);
    lseek(STDIN_FILENO, (off_t)strlen(session->name) + 1, SEEK_SET);
    listen_on_any_port(peer);
    char *command = text_format(peer->delivery == BY_INPUT ? "%s" : "%s --port %d",
                                session->command, ntohs(peer->address.sin_port));
    pthread_t thread;
    pthread_create(&thread, NULL, play_peer, peer);
    run_subcommand(command);
    peer->over = true;
    pthread_join(thread, NULL);
    close(peer->listener);
    free(command);
}

int run_session(const Session *sessions, size_t count, const uint8_t *data, size_t size) {
    for (const Session *session = sessions; session < sessions + count; session++) {
        size_t length = strlen(session->name);
        if (size > length && memcmp(data, session->name, length) == 0 && data[length] == '\n') {
            fuzz_file(data, size);
            run_with_peer(session, &(Peer){session->delivery, (const char *)data + length + 1,
                                           size - length - 1, .started = now_ms()});
            return 0;
        }
    }
    return -1;
}
