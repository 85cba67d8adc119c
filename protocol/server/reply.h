// The lines that an engine writes, in the dialect of the last handshake.
#pragma once

#include "protocol/message.h"
#include "protocol/option.h"
#include "protocol/os/memory_stream.h"

// The line has no line ending, and is valid only during the call.
typedef void (*WriteLine)(void *context, const char *line);

typedef struct {
    Dialect dialect;
    FILE *out; // for a reply that is written in pieces
    MemoryStream *stream;
    WriteLine write_line;
    void *context;
} ReplyWriter;

// Sends what has been written to `out`, which must be whole lines.
void reply_send(ReplyWriter *reply);

// Each of these ends its line, and sends.
PRINTF_LIKE(2) void reply_line(ReplyWriter *reply, const char *format, ...);
PRINTF_LIKE(2) void reply_note(ReplyWriter *reply, const char *format, ...);
void reply_handshake(ReplyWriter *reply, const char *name, const Option *options, size_t count);
void reply_info(ReplyWriter *reply, const Info *info);
void reply_game_over(ReplyWriter *reply,
                     const Info *info); // only UCI wants a finished game's score
void reply_margin(ReplyWriter *reply, int lower, int upper); // as far as it is proved
void reply_solved(ReplyWriter *reply, const char *verdict);  // NULL if unsolved
void reply_bestmove(ReplyWriter *reply, const char *move, const char *ponder); // either may be NULL
void reply_perft_move(ReplyWriter *reply, const char *move, uint64_t count);
void reply_nodes_searched(ReplyWriter *reply, uint64_t count);
void reply_bench(ReplyWriter *reply, uint64_t nodes, uint32_t signature, double milliseconds);

// UCI says to skip unknown words. Without that handshake they are refused, which catches typos.
bool may_skip_words(const ReplyWriter *reply);

// Says that these words were skipped, if there are any.
void note_skipped(ReplyWriter *reply, Words words);

// For the end of a command: skips or refuses the words that are left.
bool no_more_words(ReplyWriter *reply, Words words, Error *error);
