// The lines that an engine writes, in the dialect of the last handshake.
#pragma once

#include "protocol/message.h"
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

Reply reply_open(WriteLine write_line, void *context);
void reply_close(Reply *reply);

// Sends what has been written to `out`, which must be whole lines.
void reply_send(Reply *reply);

// Each of these ends its line, and sends.
PRINTF_LIKE(2) void reply_line(Reply *reply, const char *format, ...);
PRINTF_LIKE(2) void reply_note(Reply *reply, const char *format, ...);
void reply_info(Reply *reply, const Info *info);
void reply_game_over(Reply *reply, const Info *info);  // only UCI wants a finished game's score
void reply_margin(Reply *reply, int lower, int upper); // as far as it is proved
void reply_solved(Reply *reply, const char *verdict);  // NULL if unsolved
void reply_bestmove(Reply *reply, const char *move, const char *ponder); // either may be NULL
void reply_perft_move(Reply *reply, const char *move, uint64_t count);
void reply_nodes_searched(Reply *reply, uint64_t count);
void reply_signature(Reply *reply, uint32_t signature);
void reply_speed(Reply *reply, uint64_t nodes, double milliseconds);
