#include "adapters/core/game/blocking_client.h"

#include <stdarg.h>
#include <stdlib.h>

#include "protocol/base/text.h"

static bool start(BlockingClient *client, EngineSetup setup, double milliseconds, Error *error) {
    *client = (BlockingClient){engine_new(&setup)};
    bool ok = await(engine_start(client->engine, milliseconds), error);
    client->driver = client->engine->driver;
    return ok;
}

bool blocking_open(BlockingClient *client, const char *command, const Pairs *options,
                   Error *error) {
    return start(client, (EngineSetup){command, .options = options}, HANDSHAKE_MS, error);
}

bool blocking_open_player(BlockingClient *client, const Player *player, const Pairs *rules,
                          Error *error) {
    return start(client, (EngineSetup){.player = player, .defaults = rules},
                 (double)player->tc.starttime, error);
}

void blocking_close(BlockingClient *client) {
    engine_free(client->engine);
    *client = (BlockingClient){0};
}

void blocking_send(BlockingClient *client, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(format, arguments);
    va_end(arguments);
    driver_line(client->driver, line);
    free(line);
}

bool blocking_await(BlockingClient *client, ReplyKind kind, double milliseconds, Error *error) {
    bool ok = await(engine_expect(client->engine, kind, milliseconds), error);
    client->reply = ok || client->engine->ending.text[0] ? *driver_reply(client->driver)
                                                         : (Reply){REPLY_OTHER, "", "", .word = ""};
    return ok;
}

bool blocking_next(BlockingClient *client, double until) {
    return blocking_await(client, REPLY_ANY, until - now_ms(), &(Error){0});
}

bool blocking_failure(const BlockingClient *client, ReplyKind awaited, double milliseconds,
                      Error *error) {
    const char *name = reply_name(awaited, client->engine->setup.dialect);
    if (loop_interrupted())
        return fail(error, "interrupted");
    if (client->reply.kind == REPLY_GONE)
        return fail(error, "no '%s' came: it %s", name, client->reply.text);
    return fail(error, "no '%s' came within %.0f ms", name, milliseconds);
}
