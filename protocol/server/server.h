// An engine as a library: lines of the protocol go in, and lines come out through a callback. It
// reads and prints nothing itself and needs no thread. engines/main.c is one caller.
//
//     Server *server = server_new(engine_init(), (ServerCallbacks){.write_line = show});
//     server_send(server, "go depth 5");
//     server_free(server);
//
// A game's rules and options are global, so a process has one server at a time.
#pragma once

#include "protocol/server/inbox.h"
#include "protocol/server/reply.h"

typedef struct Server Server;

// How an engine obeys one command. It has at most one of `with_words` and `plain`.
typedef struct {
    const char *name, *help;
    bool (*with_words)(Server *server, Words words, Error *error); // false if it refuses
    void (*plain)(Server *server);
    bool needs_position;
    // Optional: sees that no caller hangs, or gets a move for the wrong board.
    void (*after_refusal)(Server *server);
} Handler;

// An engine as its callers see it.
typedef struct {
    const char *name, *game;
    const Handler *handlers;
    size_t handler_count;
    bool (*set_option)(const char *name, const char *value, Error *error);
    bool (*has_position)(Error *error);
} Service;

typedef struct {
    WriteLine write_line;
    // Optional. A search calls it about once a millisecond, to be handed any pending input through
    // server_send or server_queue. With `wait`, the search has nothing to do until there is some.
    // Returns whether more may come; if not, `go infinite` and `go ponder` end.
    bool (*read_input)(void *context, bool wait);
    void *context;
} ServerCallbacks;

// The long job in hand, if any.
typedef struct {
    bool building, searching, infinite, pondering;
} Work;

struct Server {
    const Service *engine;
    ServerCallbacks callbacks;
    bool is_running, has_quit, has_refused;
    bool quit_cut_search; // a search with a limit, whose answer was probably wanted
    Work work;
    double asked_at; // when the command in hand was read, or the last long job ended, if later
    ReplyWriter reply;
    Inbox inbox;
};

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

void server_write_help(const Service *engine, FILE *out);

// The rest is for the engine, while it obeys a command.

typedef enum { SIGNAL_NONE, SIGNAL_STOP, SIGNAL_PONDERHIT } Signal;

// For long jobs to call about once a millisecond. With `wait`, blocks until there is a signal.
Signal server_poll(Server *server, bool wait);

void server_end_work(Server *server);
