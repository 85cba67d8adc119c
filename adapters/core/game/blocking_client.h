// A client of an engine that waits for each reply. Not for use inside a callback of the main loop.
#pragma once

#include "adapters/core/game/engine.h"

enum { TRANSCRIPT_LINES = 8, HANDSHAKE_MS = 10000 };

typedef struct {
    Driver *driver;
    Dialect dialect;
    Reply reply; // the last one taken; its kind is REPLY_GONE once the engine has ended
    Channel *channel;
    char *line, *ending; // the text of the reply; how the engine ended, or NULL
    bool has_news;
    char transcript[TRANSCRIPT_LINES][120]; // the last lines in both directions, oldest first
} BlockingClient;

// Starts the engine and sends the handshake. The client must stay where it is.
bool blocking_start(BlockingClient *client, const char *command, Dialect dialect, Error *error);

// Starts it, waits for the handshake, and sets the options, which may be NULL.
bool blocking_open(BlockingClient *client, const char *command, const Pairs *options, Error *error);

// The same for a player, with its own options and the rules that it knows.
bool blocking_open_player(BlockingClient *client, const Player *player, const Pairs *rules,
                          Error *error);

void blocking_close(BlockingClient *client);

// Sends a line as it is, and notes it in the transcript.
PRINTF_LIKE(2) void blocking_send(BlockingClient *client, const char *format, ...);

// Empties the transcript.
void blocking_forget(BlockingClient *client);

// Takes the next reply. Returns false if the engine has gone, or none came by the time `until`.
bool blocking_next(BlockingClient *client, double until);

// Skips replies until one of this kind.
bool blocking_await(BlockingClient *client, ReplyKind kind, double milliseconds, Error *error);

// Searches a position to the end. Then `reply.word` is the move, and driver_report has the rest.
bool blocking_search(BlockingClient *client, const char *fen, Words moves, const Limits *limits,
                     double milliseconds, Error *error);

// The answer to `query WHAT`, for the caller to free: "none" if the engine has no such query.
// Returns NULL if the engine has gone or hangs.
char *blocking_query(BlockingClient *client, const char *what, Error *error);

// The error for a wait that failed.
bool blocking_failure(const BlockingClient *client, ReplyKind awaited, double milliseconds,
                      Error *error);
