#include "adapters/core/game/blocking_client.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/loop.h"
#include "protocol/base/text.h"

static void note(BlockingClient *client, const char *mark, const char *line) {
    char(*lines)[sizeof client->transcript[0]] = client->transcript;
    memmove(lines, lines + 1, (TRANSCRIPT_LINES - 1) * sizeof *lines);
    snprintf(lines[TRANSCRIPT_LINES - 1], sizeof *lines, "%s %.110s", mark, line);
    text_make_printable(lines[TRANSCRIPT_LINES - 1]);
}

// The channel is paused after each line, so that the next one waits until it is asked for.
static void on_reply(void *context, const Reply *reply) {
    BlockingClient *client = context;
    char **text = reply->kind == REPLY_GONE ? &client->ending : &client->line;
    free(*text);
    *text = text_copy(reply->line);
    channel_pause(client->channel, true);
    client->has_news = true;
}

static bool adopt(BlockingClient *client, Driver *driver, Dialect dialect) {
    *client = (BlockingClient){driver, dialect};
    note(client, "<", DIALECT_NAMES[dialect]);
    if (!driver)
        return false;
    client->channel = process_input(driver_process(driver));
    channel_pause(client->channel, true);
    return true;
}

bool blocking_start(BlockingClient *client, const char *command, Dialect dialect, Error *error) {
    Driver *driver = engine_start(loop_main(), command, "engine", dialect, on_reply, client, error);
    return adopt(client, driver, dialect);
}

bool blocking_open(BlockingClient *client, const char *command, const Pairs *options,
                   Error *error) {
    if (!blocking_start(client, command, DIALECT_UGI, error))
        return false;
    if (!blocking_await(client, REPLY_HANDSHAKEN, HANDSHAKE_MS, error))
        return fail(error, "the engine '%s': %s", command, error->text);
    return engine_set_options(client->driver, options, ALL_OPTIONS, error);
}

bool blocking_open_player(BlockingClient *client, const Player *player, const Pairs *rules,
                          Error *error) {
    Driver *driver = engine_start_player(player, rules, on_reply, client, error);
    if (!adopt(client, driver, engine_dialect(player)))
        return false;
    if (!blocking_await(client, REPLY_HANDSHAKEN, (double)player->tc.starttime, error))
        return fail(error, "the engine '%s': %s", player->command, error->text);
    return engine_configure(driver, player, rules, error);
}

void blocking_close(BlockingClient *client) {
    driver_stop(client->driver, true);
    reply_free(&client->reply);
    free(client->line);
    free(client->ending);
    *client = (BlockingClient){0};
}

void blocking_send(BlockingClient *client, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(format, arguments);
    va_end(arguments);
    note(client, "<", line);
    driver_line(client->driver, line);
    driver_flush(client->driver);
    free(line);
}

void blocking_forget(BlockingClient *client) {
    memset(client->transcript, 0, sizeof client->transcript);
}

bool blocking_next(BlockingClient *client, double until) {
    reply_free(&client->reply);
    client->reply = (Reply){REPLY_OTHER, "", "", .word = ""};
    client->has_news = false;
    if (!client->ending && now_ms() <= until) {
        channel_pause(client->channel, false);
        loop_until(loop_main(), &client->has_news, until - now_ms());
        channel_pause(client->channel, true);
    }
    if (client->ending)
        client->reply = (Reply){REPLY_GONE, client->ending, client->ending, .word = ""};
    if (client->ending || !client->has_news)
        return false;
    client->reply = reply_parse(client->line, client->dialect);
    note(client, ">", client->line);
    return true;
}

bool blocking_failure(const BlockingClient *client, ReplyKind awaited, double milliseconds,
                      Error *error) {
    const char *const names[REPLY_GONE + 1] = {
        [REPLY_HANDSHAKEN] = client->dialect == DIALECT_UCI ? "uciok" : "ugiok",
        [REPLY_READY] = "readyok",
        [REPLY_REFUSAL] = "info string error:",
        [REPLY_BESTMOVE] = "bestmove",
        [REPLY_RESPONSE] = "response",
        [REPLY_PERFT] = "Nodes searched:"};
    const char *name = names[awaited] ? names[awaited] : "answer";
    if (loop_interrupted())
        return fail(error, "interrupted");
    if (client->reply.kind == REPLY_GONE)
        return fail(error, "no '%s' came: it %s", name, client->reply.text);
    return fail(error, "no '%s' came within %.0f ms", name, milliseconds);
}

bool blocking_await(BlockingClient *client, ReplyKind kind, double milliseconds, Error *error) {
    double due = loop_running_ms() + milliseconds;
    while (blocking_next(client, now_ms() + due - loop_running_ms()))
        if (client->reply.kind == kind)
            return true;
    return blocking_failure(client, kind, milliseconds, error);
}

bool blocking_search(BlockingClient *client, const char *fen, Words moves, const Limits *limits,
                     double milliseconds, Error *error) {
    driver_search(client->driver, fen, moves, limits);
    return blocking_await(client, REPLY_BESTMOVE, milliseconds, error);
}

// `isready` marks the end of the answer, since an engine may ignore a query that it lacks.
char *blocking_query(BlockingClient *client, const char *what, Error *error) {
    char *answer = text_copy("none");
    driver_query(client->driver, what);
    driver_ask_ready(client->driver);
    for (double until = now_ms() + HANDSHAKE_MS; blocking_next(client, until);) {
        if (client->reply.kind == REPLY_READY)
            return answer;
        if (client->reply.kind == REPLY_RESPONSE) {
            free(answer);
            answer = words_join(client->reply.words);
        }
    }
    free(answer);
    blocking_failure(client, REPLY_RESPONSE, HANDSHAKE_MS, error);
    return NULL;
}
