// The lines that an engine writes about a search, in the dialect of the last handshake.
#pragma once

#include "protocol/message.h"

extern Dialect reply_dialect;

void reply_info(const Info *info);
void reply_game_over(const Info *info); // only UCI wants a score for a finished game
PRINTF_LIKE(1) void reply_note(const char *format, ...);
void reply_margin(int lower, int upper);                   // as far as it is proved
void reply_solved(const char *verdict);                    // NULL if unsolved
void reply_bestmove(const char *move, const char *ponder); // either may be NULL
void reply_perft_move(const char *move, uint64_t count);
void reply_nodes_searched(uint64_t count);
void reply_speed(uint64_t nodes, double milliseconds);
