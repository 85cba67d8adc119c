// An engine as a library: lines of the protocol go in, and lines come out through a callback. It
// reads and prints nothing itself and needs no thread. engines/main.c is one caller.
//
//     Server *server = server_new(engine_init(), (ServerCallbacks){.write_line = show});
//     server_send(server, "go depth 5");
//     server_free(server);
//
// A game's rules and options are global, so a process has one server at a time.
#pragma once

#include "protocol/server/reply.h"
#include "protocol/server/service.h"

typedef struct {
    WriteLine write_line;
    // Optional. A search calls it about once a millisecond, to be handed any pending input through
    // server_send or server_queue. With `wait`, the search has nothing to do until there is some.
    // Returns whether more may come; if not, `go infinite` and `go ponder` end.
    bool (*read_input)(void *context, bool wait);
    void *context;
} ServerCallbacks;

Server *server_new(const Service *engine, ServerCallbacks callbacks);
void server_free(Server *server);

// Queues bytes, which may hold any number of lines and end in the middle of one.
void server_queue(Server *server, const char *bytes, size_t size);

// Whether so much is queued that a caller who can should hold further input back.
bool server_is_full(const Server *server);

// Obeys the queued commands, up to `quit`. Inside a callback it leaves them to the outer call.
void server_run(Server *server);

// Queues one line, and runs.
void server_send(Server *server, const char *line);

typedef struct {
    bool has_quit, has_refused;
    bool quit_cut_search; // a search with a limit, whose answer was probably wanted
} ServerStatus;

ServerStatus server_status(const Server *server);

void server_write_help(FILE *out);

// The rest is for the engine, while it obeys a command.

Reply *server_reply(Server *server);

typedef enum { SIGNAL_NONE, SIGNAL_STOP, SIGNAL_PONDERHIT } Signal;

// For long jobs to call about once a millisecond. With `wait`, blocks until there is a signal.
Signal server_poll(Server *server, bool wait);
