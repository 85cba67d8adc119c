// Move ordering: the sooner the best move comes, the more is cut off.
#pragma once

#include "engines/core/alphabeta/hooks.h"
#include "engines/core/search/iterative_deepening.h"

enum { TT_MOVE_BONUS = 1 << 28, KILLER_BONUS = 1 << 13, HISTORY_LIMIT = 1 << 13 };

// The ratings of the game, or of its net, get a bonus for the killer move, which refuted a sibling,
// and for the history heuristic, which counts a move's cut-offs anywhere. The net needs less of
// this help. Returns the best rating, before the table's move is put first.
static inline int order_moves(const Searcher *searcher, const Position *position, int ply,
                              Move tt_move, RatedMove *moves, int count) {
    const int *history = searcher->history[position_side(position)];
    bool uses_net = searcher->method.uses_net;
    if (uses_net && count > 1)
        hook_net_rate(position, moves, count);
    int top = INT32_MIN;
    for (int i = 0; i < count; i++) {
        Move move = moves[i].move;
        int bonus = history[move] + (move == searcher->killers[ply] ? KILLER_BONUS : 0);
        moves[i].rating += uses_net ? bonus / 4 : bonus;
        top = max(top, moves[i].rating);
        moves[i].rating += move == tt_move ? TT_MOVE_BONUS : 0;
    }
    return top;
}

// Rewards the move that cut off, at the expense of those tried before it. Each step shrinks as the
// count nears its limit, so old counts decay (history gravity).
static inline void update_history(Searcher *searcher, int side, int depth, const RatedMove *moves,
                                  int last) {
    int step = min(8 * depth * depth, HISTORY_LIMIT / 4);
    for (int i = 0; i <= last; i++) {
        int *count = &searcher->history[side][moves[i].move];
        *count += (i == last ? step : -step) - *count * step / HISTORY_LIMIT;
    }
}

// Sorts the candidates by the net's policy.
static inline void order_root(Search *search) {
    RatedMove moves[MAX_MOVES];
    for (int i = 0; i < search->move_count; i++)
        moves[i] = (RatedMove){search->moves[i], 0};
    hook_net_rate(search->root, moves, search->move_count);
    for (int i = 0; i < search->move_count; i++)
        search->moves[i] = pick_best(moves, i, search->move_count);
}
