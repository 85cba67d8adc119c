#include "adapters/dialogue.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/loop.h"
#include "adapters/shell.h"
#include "protocol/text.h"

struct Heard {
    char *line;
    bool gone;
    Heard *next;
};

static void note(Dialogue *dialogue, const char *mark, const char *line) {
    char(*lines)[sizeof dialogue->transcript[0]] = dialogue->transcript;
    memmove(lines, lines + 1, (TRANSCRIPT_LINES - 1) * sizeof *lines);
    snprintf(lines[TRANSCRIPT_LINES - 1], sizeof *lines, "%s %.110s", mark, line);
    text_make_printable(lines[TRANSCRIPT_LINES - 1]);
}

static void on_reply(void *context, const Reply *reply) {
    Dialogue *dialogue = context;
    Heard *heard = allocate(1, sizeof *heard);
    *heard = (Heard){text_copy(reply->line), reply->kind == REPLY_GONE, NULL};
    *(dialogue->first ? &dialogue->last->next : &dialogue->first) = heard;
    dialogue->last = heard;
    dialogue->any_waiting = true;
}

static void take_first(Dialogue *dialogue) {
    if (dialogue->current)
        free(dialogue->current->line);
    free(dialogue->current);
    reply_free(&dialogue->reply);
    dialogue->reply = (Reply){.kind = REPLY_OTHER, .line = "", .text = ""};
    Heard *heard = dialogue->current = dialogue->first;
    if (!heard)
        return;
    dialogue->first = heard->next;
    dialogue->any_waiting = heard->next != NULL;
    dialogue->reply = heard->gone ? (Reply){REPLY_GONE, heard->line, heard->line}
                                  : reply_parse(heard->line, dialogue->dialect);
}

bool dialogue_start(Dialogue *dialogue, const char *command, Dialect dialect, Error *error) {
    *dialogue = (Dialogue){.dialect = dialect};
    Words argv = {0};
    if (command_split(command, &argv, error))
        dialogue->driver =
            driver_start(loop_main(), argv.at, "engine", dialect, on_reply, dialogue, error);
    words_clear(&argv);
    note(dialogue, "<", DIALECT_NAMES[dialect]);
    return dialogue->driver != NULL;
}

bool dialogue_open(Dialogue *dialogue, const char *command, const Pairs *options, Error *error) {
    if (!dialogue_start(dialogue, command, DIALECT_UGI, error))
        return false;
    if (!dialogue_await(dialogue, REPLY_HANDSHAKEN, HANDSHAKE_MS, error))
        return fail(error, "the engine '%s': %s", command, error->text);
    for (size_t i = 0; i < options->count; i++)
        if (!driver_set_option(dialogue->driver, options->at[i].name, options->at[i].value, error))
            return fail(error, "%s%s", options->at[i].origin, error->text);
    return true;
}

void dialogue_close(Dialogue *dialogue) {
    driver_stop(dialogue->driver, true);
    dialogue->driver = NULL;
    do
        take_first(dialogue);
    while (dialogue->current);
}

void dialogue_say(Dialogue *dialogue, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(format, arguments);
    va_end(arguments);
    note(dialogue, "<", line);
    driver_line(dialogue->driver, line);
    driver_flush(dialogue->driver);
    free(line);
}

void dialogue_forget(Dialogue *dialogue) {
    memset(dialogue->transcript, 0, sizeof dialogue->transcript);
}

bool dialogue_next(Dialogue *dialogue, double until) {
    double left = until - now_ms();
    if (dialogue->reply.kind == REPLY_GONE ||
        (!dialogue->any_waiting &&
         (left < 0 || !loop_until(loop_main(), &dialogue->any_waiting, left))))
        return false;
    take_first(dialogue);
    if (dialogue->reply.kind != REPLY_GONE)
        note(dialogue, ">", dialogue->reply.line);
    return dialogue->reply.kind != REPLY_GONE;
}

bool dialogue_failure(const Dialogue *dialogue, ReplyKind awaited, double milliseconds,
                      Error *error) {
    const char *const names[REPLY_GONE + 1] = {
        [REPLY_HANDSHAKEN] = dialogue->dialect == DIALECT_UCI ? "uciok" : "ugiok",
        [REPLY_READY] = "readyok",
        [REPLY_REFUSAL] = "info string error:",
        [REPLY_BESTMOVE] = "bestmove",
        [REPLY_RESPONSE] = "response",
        [REPLY_PERFT] = "Nodes searched:"};
    const char *name = names[awaited] ? names[awaited] : "answer";
    if (loop_interrupted())
        return fail(error, "interrupted");
    if (dialogue->reply.kind == REPLY_GONE)
        return fail(error, "no '%s' came: it %s", name, dialogue->reply.text);
    return fail(error, "no '%s' came within %.0f ms", name, milliseconds);
}

bool dialogue_await(Dialogue *dialogue, ReplyKind kind, double milliseconds, Error *error) {
    for (double until = now_ms() + milliseconds; dialogue_next(dialogue, until);)
        if (dialogue->reply.kind == kind)
            return true;
    return dialogue_failure(dialogue, kind, milliseconds, error);
}

const char *dialogue_word(const Dialogue *dialogue) {
    return dialogue->reply.words.count ? dialogue->reply.words.at[0] : "";
}
