#include "engines/core/uci/commands.h"

static uint64_t perft(Worker *worker, const Position *position, int64_t depth) {
    if (depth == 0 || !worker_step(worker))
        return 1;
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves);
    uint64_t leaves = depth == 1 ? (uint64_t)count : 0;
    for (int i = 0; depth > 1 && i < count; i++) {
        Position child;
        position_play(&child, position, moves[i]);
        leaves += perft(worker, &child, depth - 1);
    }
    return leaves;
}

void perft_divide(ReplyWriter *reply, Search *search, int64_t depth) {
    Worker worker = worker_for(search, 0);
    uint64_t total = depth == 0;
    for (int i = 0; depth > 0 && i < search->move_count; i++) {
        Position child;
        position_play(&child, search->root, search->moves[i]);
        uint64_t leaves = perft(&worker, &child, depth - 1);
        if (worker.stopped) {
            reply_note(reply, "perft was stopped: the total covers only the moves above");
            break;
        }
        reply_perft_move(reply, move_text(search->root, search->moves[i]).text, leaves);
        total += leaves;
    }
    reply_nodes_searched(reply, total);
}
