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
} Reply;

// Sends what has been written to `out`, which must be whole lines.
void reply_send(Reply *reply);

// Each of these ends its line, and sends.
PRINTF_LIKE(2) void reply_line(Reply *reply, const char *format, ...);
PRINTF_LIKE(2) void reply_note(Reply *reply, const char *format, ...);
void reply_handshake(Reply *reply, const char *name, const Option *options, size_t count);
void reply_info(Reply *reply, const Info *info);
void reply_game_over(Reply *reply, const Info *info);  // only UCI wants a finished game's score
void reply_margin(Reply *reply, int lower, int upper); // as far as it is proved
void reply_solved(Reply *reply, const char *verdict);  // NULL if unsolved
void reply_bestmove(Reply *reply, const char *move, const char *ponder); // either may be NULL
void reply_perft_move(Reply *reply, const char *move, uint64_t count);
void reply_nodes_searched(Reply *reply, uint64_t count);
void reply_bench(Reply *reply, uint64_t nodes, uint32_t signature, double milliseconds);

// UCI says to skip unknown words. Without that handshake they are refused, which catches typos.
bool may_skip_words(const Reply *reply);

// Says that these words were skipped, if there are any.
void note_skipped(Reply *reply, Words words);

// For the end of a command: skips or refuses the words that are left.
bool no_more_words(Reply *reply, Words words, Error *error);
