#include "protocol/server/reply.h"

#include <inttypes.h>
#include <stdarg.h>

Dialect reply_dialect = DIALECT_UGI;

void reply_info(const Info *info) {
    info_write(stdout, info, reply_dialect);
    putchar('\n');
}

void reply_game_over(const Info *info) {
    if (reply_dialect == DIALECT_UCI)
        printf("info depth 0 score %s %" PRId64 "\n",
               info->score_kind == SCORE_MATE ? "mate" : "cp", info->score);
}

void reply_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("info string ", stdout);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

void reply_margin(int lower, int upper) {
    reply_note("margin %d to %d", lower, upper);
}

void reply_solved(const char *verdict) {
    if (verdict)
        reply_note("solved %s", verdict);
    else
        reply_note("unsolved");
}

void reply_bestmove(const char *move, const char *ponder) {
    const char *none = reply_dialect == DIALECT_UCI ? "(none)" : "none";
    printf("bestmove %s%s%s\n", move ? move : none, ponder ? " ponder " : "", ponder ? ponder : "");
    fflush(stdout);
}

void reply_perft_move(const char *move, uint64_t count) {
    printf("%s: %" PRIu64 "\n", move, count);
}

void reply_nodes_searched(uint64_t count) {
    printf("Nodes searched: %" PRIu64 "\n", count);
}

void reply_speed(uint64_t nodes, double milliseconds) {
    printf("Time (ms): %.0f\nNodes/second: %.0f\n", milliseconds,
           (double)nodes * 1000 / milliseconds);
}
