#include "protocol/server/reply.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void reply_send(ReplyWriter *reply) {
    char *line = memory_stream_take(reply->stream);
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        reply->write_line(reply->context, line);
    }
}

static void end_line(ReplyWriter *reply) {
    fputc('\n', reply->out);
    reply_send(reply);
}

void reply_line(ReplyWriter *reply, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(reply->out, format, arguments);
    va_end(arguments);
    end_line(reply);
}

void reply_note(ReplyWriter *reply, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("info string ", reply->out);
    vfprintf(reply->out, format, arguments);
    va_end(arguments);
    end_line(reply);
}

void reply_handshake(ReplyWriter *reply, const char *name, const Option *options, size_t count) {
    reply_line(reply, "id name %s " PLYWOOD_VERSION, name);
    reply_line(reply, "id author the Plywood authors");
    for (size_t i = 0; i < count; i++)
        option_write(reply->out, &options[i]);
    reply_line(reply, "%sok", DIALECT_NAMES[reply->dialect]);
}

void reply_info(ReplyWriter *reply, const Info *info) {
    info_write(reply->out, info, reply->dialect);
    end_line(reply);
}

void reply_game_over(ReplyWriter *reply, const Info *info) {
    if (reply->dialect == DIALECT_UCI)
        reply_line(reply, "info depth 0 score %s %" PRId64,
                   info->score_kind == SCORE_MATE ? "mate" : "cp", info->score);
}

void reply_margin(ReplyWriter *reply, int lower, int upper) {
    reply_note(reply, "margin %d to %d", lower, upper);
}

void reply_solved(ReplyWriter *reply, const char *verdict) {
    if (verdict)
        reply_note(reply, "solved %s", verdict);
    else
        reply_note(reply, "unsolved");
}

void reply_bestmove(ReplyWriter *reply, const char *move, const char *ponder) {
    const char *none = reply->dialect == DIALECT_UCI ? "(none)" : "none";
    reply_line(reply, "bestmove %s%s%s", move ? move : none, ponder ? " ponder " : "",
               ponder ? ponder : "");
}

void reply_perft_move(ReplyWriter *reply, const char *move, uint64_t count) {
    reply_line(reply, "%s: %" PRIu64, move, count);
}

void reply_nodes_searched(ReplyWriter *reply, uint64_t count) {
    reply_line(reply, "Nodes searched: %" PRIu64, count);
}

void reply_bench(ReplyWriter *reply, uint64_t nodes, uint32_t signature, double milliseconds) {
    reply_nodes_searched(reply, nodes);
    reply_line(reply, "Signature: %08" PRIx32, signature);
    reply_line(reply, "Time (ms): %.0f", milliseconds);
    reply_line(reply, "Nodes/second: %.0f", (double)nodes * 1000 / milliseconds);
}

bool may_skip_words(const ReplyWriter *reply) {
    return reply->dialect == DIALECT_UCI;
}

void note_skipped(ReplyWriter *reply, Words words) {
    Error note; // it makes the words safe to print
    char *text = words_join(words);
    error_set(&note, "skipped unknown words: '%.60s'", text);
    if (words.count > 0)
        reply_note(reply, "%s", note.text);
    free(text);
}

bool no_more_words(ReplyWriter *reply, Words words, Error *error) {
    if (may_skip_words(reply))
        note_skipped(reply, words);
    return may_skip_words(reply) || words_end(words, error);
}
