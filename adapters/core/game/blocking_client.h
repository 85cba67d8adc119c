// What `plywood solve` still uses of an Engine.
#pragma once

#include "adapters/core/game/engine.h"

typedef struct {
    Engine *engine;
    Driver *driver;
    Reply reply;
} BlockingClient;

bool blocking_open(BlockingClient *client, const char *command, const Pairs *options, Error *error);
bool blocking_open_player(BlockingClient *client, const Player *player, const Pairs *rules,
                          Error *error);
void blocking_close(BlockingClient *client);
PRINTF_LIKE(2) void blocking_send(BlockingClient *client, const char *format, ...);
bool blocking_next(BlockingClient *client, double until);
bool blocking_await(BlockingClient *client, ReplyKind kind, double milliseconds, Error *error);
bool blocking_failure(const BlockingClient *client, ReplyKind awaited, double milliseconds,
                      Error *error);
