// The tuned alpha-beta: principal variation search (PVS) with a transposition table, and move
// ordering by killers and history. It prunes only what cannot matter, so a win or an exact margin
// is a proof.
#include "engines/core/alphabeta/hooks.h"
#include "engines/core/search/iterative_deepening.h"

enum { TT_MOVE_BONUS = 1 << 28, KILLER_BONUS = 1 << 13, HISTORY_LIMIT = 1 << 13 };

typedef struct {
    const Position *position;
    int depth, ply, alpha, beta;
    TTKey key;
    Move move; // the table's move before the search, and the best one after it
} Node;

static Value search_node(Searcher *searcher, const Position *position, int depth, int ply,
                         int alpha, int beta);

// Settles a node without looking at its moves, if that can be done.
static bool settle_statically(Searcher *searcher, const Node *node, Value *value) {
    const Position *position = node->position;
    Result result = position_result(position);
    // A repetition depends on the path to a position, so it proves nothing about the position.
    if (hook_repeats(position, node->ply) && (result == RESULT_NONE || result == RESULT_DRAW)) {
        *value = (Value){0, false};
        return true;
    }
    if (result != RESULT_NONE) {
        *value = (Value){final_score(position, result, node->ply), true};
        return true;
    }
    Bounds known = hook_bounds(position, node->ply);
    if (known.lower >= node->beta || known.lower == known.upper)
        *value = (Value){known.lower, true};
    else if (known.upper <= node->alpha)
        *value = (Value){known.upper, true};
    else if (node->depth <= 0 && (node->ply >= MAX_PLY - 1 || !hook_extends(position, node->depth)))
        *value = (Value){clamp(evaluate(position, searcher->heuristic), known.lower, known.upper),
                         false};
    else
        return false;
    return true;
}

// Returns true if the transposition table settles the node. Even an entry that is too shallow for
// that gives the move to try first.
static bool probe_position(Searcher *searcher, Node *node, Value *value) {
    TTEntry entry;

    if (!tt_probe(&searcher->tt, node->key.hash, &entry))
        return false;
    node->move = hook_move_from_tt(node->position, node->key, entry.move);
    *value = (Value){score_delayed(entry.score, node->ply) + node->key.banked, entry.proved};
    bool forced_result =
        is_decisive(entry.score) && (entry.bound & (entry.score > 0 ? BOUND_LOWER : BOUND_UPPER));
    // A score inside the window is searched again, to give the whole line.
    bool outside = value->score <= node->alpha || value->score >= node->beta;
    return outside && (entry.depth >= node->depth || entry.proved || forced_result) &&
           bound_settles(entry.bound, value->score, node->alpha, node->beta);
}

static void store_position(Searcher *searcher, const Node *node, Value value) {
    TTEntry entry = {.score = score_delayed(value.score - node->key.banked, -node->ply),
                     .move = hook_move_to_tt(node->position, node->key, node->move),
                     .depth = (uint8_t)node->depth,
                     .bound = bound_of(value.score, node->alpha, node->beta),
                     .proved = value.proved};
    tt_store(&searcher->tt, node->key.hash, entry);
}

// Move ordering: the sooner the best move comes, the more is cut off. The table's move goes first.
// The game's own ratings get a bonus for the killer move, which refuted a sibling, and for the
// history heuristic, which counts a move's cut-offs anywhere.
static void order_moves(const Searcher *searcher, const Node *node, RatedMove *moves, int count) {
    const int *history = searcher->history[position_side(node->position)];

    for (int i = 0; i < count; i++) {
        Move move = moves[i].move;
        moves[i].rating += history[move] + (move == node->move ? TT_MOVE_BONUS : 0) +
                           (move == searcher->killers[node->ply] ? KILLER_BONUS : 0);
    }
}

// Rewards the move that cut off, at the expense of those tried before it. Each step shrinks as the
// count nears its limit, so old lessons fade.
static void update_history(Searcher *searcher, const Node *node, const RatedMove *moves, int last) {
    int *history = searcher->history[position_side(node->position)];
    int step = min(8 * node->depth * node->depth, HISTORY_LIMIT / 4);
    for (int i = 0; i <= last; i++) {
        int *count = &history[moves[i].move];
        *count += (i == last ? step : -step) - *count * step / HISTORY_LIMIT;
    }
    searcher->killers[node->ply] = moves[last].move;
}

// PVS: after the first move, a null window is enough to show that a move is no better. Only one
// that proves better is searched again for its score. With late move reductions (LMR), an even
// cheaper test at a lower depth comes first.
static Value search_move(Searcher *searcher, const Node *node, Move move, int alpha, int index) {
    int reduction = hook_reduction(node->depth, index);
    if (reduction > 0) {
        Value value = search_child(search_node, searcher, node->position, move,
                                   node->depth - reduction, node->ply, (Bounds){alpha, alpha + 1});
        if (value.score <= alpha)
            return value;
    }
    if (index > 0 && alpha + 1 < node->beta) {
        Value value = search_child(search_node, searcher, node->position, move, node->depth,
                                   node->ply, (Bounds){alpha, alpha + 1});
        if (value.score <= alpha || value.score >= node->beta)
            return value;
    }
    return search_child(search_node, searcher, node->position, move, node->depth, node->ply,
                        (Bounds){alpha, node->beta});
}

// Enhanced transposition cut-off (ETC): before any move is searched, the table may already know
// that one of them refutes the node.
static bool has_transposition_cutoff(Searcher *searcher, Node *node, Move move, Value *value) {
    Position position;
    position_play(&position, node->position, move);
    Node child = {&position,   node->depth - 1, node->ply + 1,
                  -node->beta, 1 - node->beta,  hook_key(&position)};
    Value known;
    if (position_side(&position) == position_side(node->position) ||
        position_result(&position) != RESULT_NONE || hook_repeats(&position, child.ply) ||
        !probe_position(searcher, &child, &known) || known.score > child.alpha)
        return false;
    node->move = move;
    *value = (Value){-known.score, known.proved};
    return true;
}

static Value search_moves(Searcher *searcher, Node *node, RatedMove *moves, int count) {
    order_moves(searcher, node, moves, count);
    Value best = {-SCORE_INFINITE, true};
    for (int i = 0; i < count && node->depth >= ETC_FROM_DEPTH; i++)
        if (has_transposition_cutoff(searcher, node, moves[i].move, &best))
            return best;
    for (int i = 0; i < count && !searcher->worker.stopped; i++) {
        // After a few failures a cut-off is unlikely, and near the leaves not worth sorting for.
        Move move = i < 2 + 4 * max(node->depth, 0) ? pick_best(moves, i, count) : moves[i].move;
        int alpha = max(node->alpha, best.score);
        Value value = search_move(searcher, node, move, alpha, i);
        if (i == 0 || value.score > alpha)
            node->move = move;
        if (value.score >= node->beta) {
            update_history(searcher, node, moves, i);
            return value;
        }
        if (value.score > alpha)
            extend_line(searcher, node->ply, move);
        best = (Value){max(best.score, value.score), best.proved && value.proved};
    }
    return best;
}

static Value search_node(Searcher *searcher, const Position *position, int depth, int ply,
                         int alpha, int beta) {
    Node node = {position, depth, ply, alpha, beta, .move = NO_MOVE};
    Value value = {0, false};
    if (!enter_node(searcher, ply) || settle_statically(searcher, &node, &value))
        return value;
    // A probe misses the CPU cache, which costs more than searching the smallest subtrees again.
    RatedMove moves[MAX_MOVES];
    if (depth < TT_FROM_DEPTH)
        return search_moves(searcher, &node, moves, hook_moves(position, moves));
    // Prefetch the entry, and list the moves while it is on its way from memory.
    node.key = hook_key(position);
    tt_prefetch(&searcher->tt, node.key.hash);
    int count = hook_moves(position, moves);
    if (probe_position(searcher, &node, &value))
        return value;
    value = search_moves(searcher, &node, moves, count);
    if (!searcher->worker.stopped)
        store_position(searcher, &node, value);
    return value;
}

RatedMove alphabeta_guess(Search *search, int64_t nodes) {
    Search quick;
    search_init(&quick, search->root, search->memory, search->random);
    memcpy(quick.moves, search->moves, sizeof quick.moves);
    quick.move_count = search->move_count;
    quick.node_limit = search->node_limit == NO_LIMIT ? nodes : min64(search->node_limit, nodes);
    quick.allowance = search->allowance;
    quick.clock_from = search->clock_from;
    // It has memory of its own, so that it spoils nothing that the solver has stored.
    Memory scratch = {0};
    Error error;
    quick.memory = memory_resize(&scratch, 1, &error) ? &scratch : must_exist(NULL);
    alphabeta_search(&quick);
    memory_release(&scratch);
    search->nodes += quick.nodes;
    return (RatedMove){quick.best, quick.score};
}

void alphabeta_search(Search *search) {
    deepen(search, (Method){search_node, .uses_tt = true, .tuned = true});
}
