#include "adapters/game/blocking_client.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/cli/shell.h"
#include "adapters/io/loop.h"
#include "protocol/base/text.h"

struct Heard {
    char *line;
    bool gone;
    Heard *next;
};

static void note(BlockingClient *client, const char *mark, const char *line) {
    char(*lines)[sizeof client->transcript[0]] = client->transcript;
    memmove(lines, lines + 1, (TRANSCRIPT_LINES - 1) * sizeof *lines);
    snprintf(lines[TRANSCRIPT_LINES - 1], sizeof *lines, "%s %.110s", mark, line);
    text_make_printable(lines[TRANSCRIPT_LINES - 1]);
}

static void on_reply(void *context, const Reply *reply) {
    BlockingClient *client = context;
    Heard *heard = allocate(1, sizeof *heard);
    *heard = (Heard){text_copy(reply->line), reply->kind == REPLY_GONE, NULL};
    *(client->first ? &client->last->next : &client->first) = heard;
    client->last = heard;
    client->any_waiting = true;
}

static void take_first(BlockingClient *client) {
    if (client->current)
        free(client->current->line);
    free(client->current);
    reply_free(&client->reply);
    client->reply = (Reply){.kind = REPLY_OTHER, .line = "", .text = ""};
    Heard *heard = client->current = client->first;
    if (!heard)
        return;
    client->first = heard->next;
    client->any_waiting = heard->next != NULL;
    client->reply = heard->gone ? (Reply){REPLY_GONE, heard->line, heard->line}
                                : reply_parse(heard->line, client->dialect);
}

bool blocking_start(BlockingClient *client, const char *command, Dialect dialect, Error *error) {
    *client = (BlockingClient){.dialect = dialect};
    Words argv = {0};
    if (command_split(command, &argv, error))
        client->driver =
            driver_start(loop_main(), argv.at, "engine", dialect, on_reply, client, error);
    words_clear(&argv);
    note(client, "<", DIALECT_NAMES[dialect]);
    return client->driver != NULL;
}

bool blocking_open(BlockingClient *client, const char *command, const Pairs *options,
                   Error *error) {
    if (!blocking_start(client, command, DIALECT_UGI, error))
        return false;
    if (!blocking_await(client, REPLY_HANDSHAKEN, HANDSHAKE_MS, error))
        return fail(error, "the engine '%s': %s", command, error->text);
    for (size_t i = 0; i < options->count; i++)
        if (!driver_set_option(client->driver, options->at[i].name, options->at[i].value, error))
            return fail(error, "%s%s", options->at[i].origin, error->text);
    return true;
}

void blocking_close(BlockingClient *client) {
    driver_stop(client->driver, true);
    client->driver = NULL;
    do
        take_first(client);
    while (client->current);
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
    double left = until - now_ms();
    if (client->reply.kind == REPLY_GONE ||
        (!client->any_waiting &&
         (left < 0 || !loop_until(loop_main(), &client->any_waiting, left))))
        return false;
    take_first(client);
    if (client->reply.kind != REPLY_GONE)
        note(client, ">", client->reply.line);
    return client->reply.kind != REPLY_GONE;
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
    for (double until = now_ms() + milliseconds; blocking_next(client, until);)
        if (client->reply.kind == kind)
            return true;
    return blocking_failure(client, kind, milliseconds, error);
}

const char *blocking_word(const BlockingClient *client) {
    return client->reply.words.count ? client->reply.words.at[0] : "";
}
