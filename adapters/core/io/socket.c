#include "adapters/core/io/socket.h"

#include <errno.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/loop.h"
#include "protocol/base/text.h"
#include "protocol/os/descriptor.h"

enum { RETRY_MS = 100, ATTEMPT_SECONDS = 5, ADDRESS_SIZE = 80 };
enum { LISTENER_FLAGS = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE };

struct Listener {
    struct evconnlistener *acceptor;
    char address[ADDRESS_SIZE];
    Timer rest;
    OnConnection on_connection;
    void *context;
};

static struct evutil_addrinfo *resolve(const char *host, int port, Error *error) {
    struct evutil_addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = EVUTIL_AI_NUMERICSERV},
                           *found = NULL;
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    int problem = evutil_getaddrinfo(host, service, &hints, &found);
    if (problem)
        error_set(error, "cannot find the host '%.200s': %s", host, evutil_gai_strerror(problem));
    return problem ? NULL : found;
}

typedef enum { OUR_END, THEIR_END } End;

static void describe(int socket, End end, char text[ADDRESS_SIZE]) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    char host[64] = "?", port[8] = "?";
    if ((end == OUR_END ? getsockname : getpeername)(socket, (struct sockaddr *)&address, &size) ==
        0)
        getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(text, ADDRESS_SIZE, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

int socket_port(int socket) {
    char address[ADDRESS_SIZE];
    describe(socket, OUR_END, address);
    return (int)strtol(strrchr(address, ':') + 1, NULL, 10);
}

// Retrying a local port can make the system pick that very port for our own end.
static bool reached_itself(int socket) {
    char ours[ADDRESS_SIZE], theirs[ADDRESS_SIZE];
    describe(socket, OUR_END, ours);
    describe(socket, THEIR_END, theirs);
    return text_equal(ours, theirs);
}

// Returns the socket, or -1 with the cause in `*problem`.
static int try_each(const struct evutil_addrinfo *address, const char **problem) {
    for (; address; address = address->ai_next) {
        int fd = socket(address->ai_family, SOCK_STREAM, 0);
        if (fd < 0) {
            *problem = socket_problem();
            continue;
        }
        evutil_make_socket_closeonexec(fd);
        struct timeval limit = {.tv_sec = ATTEMPT_SECONDS};
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, (void *)&limit, sizeof limit);
        if (connect(fd, address->ai_addr, address->ai_addrlen) != 0)
            *problem = socket_problem();
        else if (reached_itself(fd))
            *problem = strerror(ECONNREFUSED);
        else
            return fd;
        evutil_closesocket(fd);
    }
    return -1;
}

Channel *socket_channel(int socket, const ChannelSetup *setup) {
    int on = 1;
    socket_send_at_once(socket);
    setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, (void *)&on, sizeof on);
    return channel_open(loop_main(), socket, socket, setup);
}

Channel *socket_connect(const char *host, int port, double patience_ms, const ChannelSetup *setup,
                        Error *error) {
    struct evutil_addrinfo *addresses = resolve(host, port, error);
    if (!addresses)
        return NULL;
    const bool never = false;
    double until = now_ms() + patience_ms;
    const char *problem = "";
    int fd = try_each(addresses, &problem);
    if (fd < 0 && patience_ms > 0)
        fprintf(stderr, "Waiting for a server at %s:%d (%s)\n", host, port, problem);
    while (fd < 0 && now_ms() < until && !loop_interrupted()) {
        loop_until(loop_main(), &never, RETRY_MS);
        fd = try_each(addresses, &problem);
    }
    evutil_freeaddrinfo(addresses);
    if (fd >= 0)
        return socket_channel(fd, setup);
    error_set(error, "cannot connect to %.200s:%d: %s", host, port, problem);
    return NULL;
}

static void on_accept(struct evconnlistener *acceptor, evutil_socket_t socket,
                      struct sockaddr *address, int size, void *context) {
    (void)acceptor, (void)address, (void)size;
    Listener *listener = context;
    char peer[ADDRESS_SIZE];
    describe(socket, THEIR_END, peer);
    listener->on_connection(listener->context, socket, peer);
}

// Out of descriptors, accept would fail again at once, and spin.
static void on_accept_error(struct evconnlistener *acceptor, void *context) {
    Listener *listener = context;
    evconnlistener_disable(acceptor);
    timer_set(&listener->rest, RETRY_MS);
}

static void accept_again(void *context) {
    Listener *listener = context;
    evconnlistener_enable(listener->acceptor);
}

static Listener *listener_new(struct evconnlistener *acceptor, OnConnection on_connection,
                              void *context) {
    Listener *listener = allocate(1, sizeof *listener);
    *listener = (Listener){acceptor, .on_connection = on_connection, .context = context};
    evconnlistener_set_cb(acceptor, on_accept, listener);
    evconnlistener_set_error_cb(acceptor, on_accept_error);
    timer_init(&listener->rest, loop_main(), accept_again, listener);
    describe(evconnlistener_get_fd(acceptor), OUR_END, listener->address);
    return listener;
}

Listener *socket_listen_at(int socket, OnConnection on_connection, void *context) {
    evutil_make_socket_nonblocking(socket);
    evutil_make_socket_closeonexec(socket);
    return listener_new(
        must_exist(evconnlistener_new(loop_main(), NULL, NULL, LISTENER_FLAGS, 0, socket)),
        on_connection, context);
}

Listener *socket_listen(const char *host, int port, OnConnection on_connection, void *context,
                        Error *error) {
    host = host ? host : LOOPBACK;
    struct evutil_addrinfo *addresses = resolve(host, port, error);
    if (!addresses)
        return NULL;
    struct evconnlistener *acceptor = NULL;
    for (const struct evutil_addrinfo *at = addresses; at && !acceptor; at = at->ai_next)
        acceptor = evconnlistener_new_bind(loop_main(), NULL, NULL, LISTENER_FLAGS, SOMAXCONN,
                                           at->ai_addr, (int)at->ai_addrlen);
    const char *problem = acceptor ? NULL : socket_problem();
    evutil_freeaddrinfo(addresses);
    if (acceptor)
        return listener_new(acceptor, on_connection, context);
    error_set(error, "cannot listen on %.200s:%d: %s", host, port, problem);
    return NULL;
}

const char *listener_address(const Listener *listener) {
    return listener->address;
}

void listener_close(Listener *listener) {
    if (!listener)
        return;
    timer_free(&listener->rest);
    evconnlistener_free(listener->acceptor);
    free(listener);
}
