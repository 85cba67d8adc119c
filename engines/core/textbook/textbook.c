// Minimax and alpha-beta as the textbook has them: every move, in the order of the rules, to a
// fixed depth. They always agree on the value; alpha-beta just visits fewer nodes.
#include "engines/core/search/iterative_deepening.h"
#include "engines/core/textbook/action_order.h"

int action_order = ORDER_ASSIGNMENT;

// Gives the value of a node that is not searched further.
static bool is_leaf(Searcher *searcher, const Position *position, int depth, int ply,
                    Value *value) {
    *value = (Value){0, false};
    if (!enter_node(searcher, ply))
        return true;
    Result result = position_result(position);
    if (result != RESULT_NONE)
        *value = (Value){final_score(position, result, ply), true};
    else if (depth == 0)
        value->score = evaluate(position, searcher->heuristic);
    return result != RESULT_NONE || depth == 0;
}

static Value minimax(Searcher *searcher, const Position *position, int depth, int ply, int alpha,
                     int beta) {
    (void)alpha, (void)beta;
    Value best;
    if (is_leaf(searcher, position, depth, ply, &best))
        return best;
    best = (Value){-SCORE_INFINITE, true};
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves);
    for (int i = 0; i < count; i++) {
        Value value = search_child(minimax, searcher, position, moves[i], depth, ply, UNBOUNDED);
        best.proved &= value.proved;
        if (value.score > best.score) {
            best.score = value.score;
            extend_line(searcher, ply, moves[i]);
        }
    }
    return best;
}

// Only a score from the same depth is reused, so the table never changes a value.
static bool probe_position(Searcher *searcher, const Position *position, int depth, int ply,
                           Bounds window, Value *value) {
    TTEntry entry;
    if (!tt_probe(&searcher->tt, (TTKey){position_key(position)}, &entry) || entry.depth != depth)
        return false;
    *value = (Value){score_delayed(entry.score, ply), entry.proved};
    return bound_settles(entry.bound, value->score, window.lower, window.upper);
}

static void store_position(Searcher *searcher, const Position *position, int depth, int ply,
                           Bounds window, Value value) {
    TTEntry entry = {.score = score_delayed(value.score, -ply),
                     .depth = (uint8_t)depth,
                     .bound = bound_of(value.score, window.lower, window.upper),
                     .proved = value.proved};
    if (!searcher->worker.stopped)
        tt_store(&searcher->tt, (TTKey){position_key(position)}, entry);
}

static Value alphabeta(Searcher *searcher, const Position *position, int depth, int ply, int alpha,
                       int beta) {
    Value best;
    Bounds asked = {alpha, beta};
    if (is_leaf(searcher, position, depth, ply, &best) ||
        (GAME.textbook_has_tt && probe_position(searcher, position, depth, ply, asked, &best)))
        return best;
    best = (Value){-SCORE_INFINITE, true};
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves);
    order_actions(moves, count);
    // Once a move reaches beta the opponent will avoid this node, and the rest cannot matter.
    for (int i = 0; i < count && best.score < beta; i++) {
        Bounds window = {max(alpha, best.score), beta};
        Value value = search_child(alphabeta, searcher, position, moves[i], depth, ply, window);
        best.proved &= value.proved;
        if (value.score > best.score) {
            best.score = value.score;
            extend_line(searcher, ply, moves[i]);
        }
    }
    if (GAME.textbook_has_tt)
        store_position(searcher, position, depth, ply, asked, best);
    return best;
}

static void textbook_search(Search *search, Method method) {
    order_actions(search->moves, search->move_count);
    int completed = deepen(search, method);
    if (completed < min64(search->limits.depth, MAX_PLY - 1) && !search_is_forced(search))
        search_note(search, "depth %lld was cut short: completed depth %d",
                    (long long)search->limits.depth, completed);
}

void minimax_search(Search *search) {
    textbook_search(search, (Method){.subtree = minimax});
}

void textbook_alphabeta_search(Search *search) {
    textbook_search(search, (Method){alphabeta, .uses_tt = GAME.textbook_has_tt});
}
