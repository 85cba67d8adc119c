// The tuned alpha-beta: principal variation search (PVS) with a transposition table. A win or an
// exact margin that it finds is a proof.
#include "engines/core/alphabeta/ordering.h"
#include "engines/core/alphabeta/selective.h"
#include "engines/core/search/busy.h"

// Quiescence: the plies by which a threat is followed beyond the depth. A selective search does
// better without, since its net has learnt what threats lead to.
enum { QUIESCENCE = 2 };

// A shallower subtree is over too soon for threads to share out.
enum { SHARED_FROM_DEPTH = 3 };

// See Method's `win_bonus`. It is more than any estimate.
enum { WIN_BONUS = SCORE_DECISIVE / 4 };

typedef struct {
    const Position *position;
    int depth, ply, alpha, beta;
    TTKey key;
    Move move; // the table's move before the search, and the best one after it
} SearchNode;

static Value search_node(Searcher *searcher, const Position *position, int depth, int ply,
                         int alpha, int beta);

static int estimate(const Searcher *searcher, const Position *position) {
    return searcher->method.uses_net ? hook_net_score(position)
                                     : evaluate(position, searcher->heuristic);
}

static bool is_leaf(const Searcher *searcher, const SearchNode *node) {
    int quiescence = searcher->method.selective ? 0 : QUIESCENCE;
    return node->ply >= MAX_PLY - 1 || node->depth <= -quiescence ||
           (node->depth <= 0 && !hook_is_threatened(node->position));
}

static int with_bonus(const Searcher *searcher, int margin) {
    return is_decisive(margin)
               ? margin
               : margin + ((margin > 0) - (margin < 0)) * searcher->method.win_bonus;
}

// If the winner is known, though not the margin, the estimate has the bonus too.
static int estimate_within(const Searcher *searcher, const Position *position, Bounds known) {
    int score = clamp(estimate(searcher, position), known.lower, known.upper);
    return known.lower > 0 || known.upper < 0 ? with_bonus(searcher, score) : score;
}

// Settles a node without looking at its moves, if that can be done.
static bool settle_statically(Searcher *searcher, const SearchNode *node, Value *value) {
    const Position *position = node->position;
    Result result = position_result(position);
    // A repetition depends on the path to a position, so it proves nothing about the position.
    if (hook_repeats(position, node->ply) && (result == RESULT_NONE || result == RESULT_DRAW)) {
        *value = (Value){0, false};
        return true;
    }
    if (result != RESULT_NONE) {
        *value = (Value){with_bonus(searcher, final_score(position, result, node->ply)), true};
        return true;
    }
    Bounds known = hook_bounds(position, node->ply);
    Bounds sure = {with_bonus(searcher, known.lower), with_bonus(searcher, known.upper)};
    if (sure.lower >= node->beta || sure.lower == sure.upper)
        *value = (Value){sure.lower, true};
    else if (sure.upper <= node->alpha)
        *value = (Value){sure.upper, true};
    else if (is_leaf(searcher, node))
        *value = (Value){estimate_within(searcher, position, known), false};
    else
        return false;
    return true;
}

// Reverse futility pruning: an estimate far above a null window is unlikely to fall back into it in
// the few plies that are left.
static bool prune_by_estimate(const Searcher *searcher, const SearchNode *node, Value *value) {
    if (!searcher->method.selective || node->depth > DEEPEST_FUTILITY ||
        node->alpha + 1 < node->beta || is_decisive(node->beta) ||
        hook_is_threatened(node->position))
        return false;
    *value = (Value){estimate(searcher, node->position), false};
    return value->score >= node->beta + futility_margin(node->depth);
}

// A selective search has entries of its own, since at the same depth it has seen fewer moves.
static TTKey key_of(const Searcher *searcher, const Position *position) {
    TTKey key = hook_key(position);
    key.hash ^= searcher->method.selective ? scramble(0) : 0;
    return key;
}

// Returns true if the transposition table settles the node. Even an entry that is too shallow for
// that gives the move to try first.
static bool probe_position(Searcher *searcher, SearchNode *node, Value *value) {
    TTEntry entry;

    if (!tt_probe(&searcher->tt, node->key.hash, &entry))
        return false;
    node->move = hook_move_from_tt(node->position, node->key, entry.move);
    *value = (Value){score_delayed(entry.score, node->ply) + node->key.banked, entry.proved};
    bool forced_result =
        is_decisive(entry.score) && (entry.bound & (entry.score > 0 ? BOUND_LOWER : BOUND_UPPER));
    // A score inside the window is searched again, to give the whole line.
    bool outside = value->score <= node->alpha || value->score >= node->beta;
    // A forced result may lie far beyond the depth. Its line is followed to the end, or the shallow
    // search would overwrite it.
    if (forced_result && !outside && searcher->method.selective)
        node->depth = max(node->depth, 2);
    return outside && (entry.depth >= node->depth || entry.proved || forced_result) &&
           bound_settles(entry.bound, value->score, node->alpha, node->beta);
}

static void store_position(Searcher *searcher, const SearchNode *node, Value value) {
    TTEntry entry = {.score = score_delayed(value.score - node->key.banked, -node->ply),
                     .move = hook_move_to_tt(node->position, node->key, node->move),
                     .depth = (uint8_t)node->depth,
                     .bound = bound_of(value.score, node->alpha, node->beta),
                     .proved = value.proved};
    tt_store(&searcher->tt, node->key.hash, entry);
}

// PVS: after the first move, a null window is enough to show that a move is no better. Only one
// that proves better is searched again for its score. With late move reductions (LMR), an even
// cheaper test at a lower depth comes first.
static Value search_move(Searcher *searcher, const SearchNode *node, Move move, int alpha,
                         int index, int reduction) {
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
static bool has_transposition_cutoff(Searcher *searcher, SearchNode *node, Move move,
                                     Value *value) {
    Position position;
    position_play(&position, node->position, move);
    SearchNode child = {&position,   node->depth - 1, node->ply + 1,
                        -node->beta, 1 - node->beta,  key_of(searcher, &position)};
    Value known;
    if (position_side(&position) == position_side(node->position) ||
        position_result(&position) != RESULT_NONE || hook_repeats(&position, child.ply) ||
        !probe_position(searcher, &child, &known) || known.score > child.alpha)
        return false;
    node->move = move;
    *value = (Value){-known.score, known.proved};
    return true;
}

// In the search for a quicker win or a slower loss, the net's opinion is of no use.
static int reduction_of(const Searcher *searcher, const SearchNode *node, int alpha, int index,
                        int shortfall) {
    if (!searcher->method.selective)
        return hook_reduction(node->depth, index);
    if (index == 0 || is_decisive(alpha))
        return 0;
    return late_move_reduction(node->depth, index, shortfall, node->alpha + 1 < node->beta);
}

typedef enum { SEARCHED, REFUTED, PRUNED, PUT_OFF } Outcome;

// A node's moves, and the best that they have given so far.
typedef struct {
    RatedMove *moves;
    int top_rating;
    Value best;
} Trial;

static inline __attribute__((always_inline)) Outcome
try_move(Searcher *searcher, SearchNode *node, Trial *trial, int index, bool may_put_off) {
    Move move = trial->moves[index].move;
    Value *best = &trial->best;
    int alpha = max(node->alpha, best->score);
    int reduction =
        reduction_of(searcher, node, alpha, index, trial->top_rating - trial->moves[index].rating);
    // Late move pruning: a move with no depth left is not searched, nor is any after it.
    if (searcher->method.selective && reduction >= node->depth && best->score > -SCORE_DECISIVE) {
        best->proved = false;
        return PRUNED;
    }
    bool is_shared = searcher->worker.search->options.threads > 1 &&
                     node->depth - reduction >= SHARED_FROM_DEPTH;
    uint64_t mark = is_shared ? scramble(node->key.hash + move) : 0;
    if (is_shared && may_put_off && is_busy(mark))
        return PUT_OFF;
    if (is_shared)
        set_busy(mark, true);
    Value value = search_move(searcher, node, move, alpha, index, min(reduction, node->depth - 1));
    if (is_shared)
        set_busy(mark, false);
    if (index == 0 || value.score > alpha)
        node->move = move;
    if (value.score >= node->beta) {
        update_history(searcher, position_side(node->position), node->depth, trial->moves, index);
        searcher->killers[node->ply] = move;
        *best = value;
        return REFUTED;
    }
    if (value.score > alpha)
        extend_line(searcher, node->ply, move);
    *best = (Value){max(best->score, value.score), best->proved && value.proved};
    return SEARCHED;
}

static Value search_moves(Searcher *searcher, SearchNode *node, RatedMove *moves, int count) {
    bool selective = searcher->method.selective;
    Trial trial = {moves, .best = {-SCORE_INFINITE, true}};
    for (int i = 0; i < count && node->depth >= ETC_FROM_DEPTH && !selective; i++)
        if (has_transposition_cutoff(searcher, node, moves[i].move, &trial.best))
            return trial.best;
    trial.top_rating = order_moves(searcher, node->position, node->ply, node->move, moves, count);
    int put_off[MAX_MOVES], waiting = 0;
    for (int i = 0; i < count && !searcher->worker.stopped; i++) {
        // After a few failures a cut-off is unlikely, and near the leaves not worth sorting for.
        if (selective || i < 2 + 4 * max(node->depth, 0))
            pick_best(moves, i, count);
        Outcome outcome = try_move(searcher, node, &trial, i, i > 0);
        if (outcome == REFUTED)
            return trial.best;
        if (outcome == PRUNED)
            break;
        if (outcome == PUT_OFF)
            put_off[waiting++] = i;
    }
    for (int i = 0; i < waiting && !searcher->worker.stopped; i++)
        if (try_move(searcher, node, &trial, put_off[i], false) == REFUTED)
            break;
    return trial.best;
}

static Value search_node(Searcher *searcher, const Position *position, int depth, int ply,
                         int alpha, int beta) {
    SearchNode node = {position, depth, ply, alpha, beta, .move = NO_MOVE};
    Value value = {0, false};
    if (!enter_node(searcher, ply) || settle_statically(searcher, &node, &value))
        return value;
    // A probe misses the CPU cache, which costs more than searching the smallest subtrees again.
    // The entry is prefetched, so that other work is done while it is on its way from memory.
    bool uses_tt = depth >= TT_FROM_DEPTH;
    if (uses_tt) {
        node.key = key_of(searcher, position);
        tt_prefetch(&searcher->tt, node.key.hash);
    }
    if (prune_by_estimate(searcher, &node, &value))
        return value;
    RatedMove moves[MAX_MOVES];
    int count = hook_moves(position, moves);
    if (uses_tt && probe_position(searcher, &node, &value))
        return value;
    value = search_moves(searcher, &node, moves, count);
    if (uses_tt && !searcher->worker.stopped)
        store_position(searcher, &node, value);
    return value;
}

RatedMove alphabeta_guess(Search *search, int64_t nodes, int share) {
    Search quick;
    search_init(&quick, search->root, search->memory, search->random);
    memcpy(quick.moves, search->moves, sizeof quick.moves);
    quick.move_count = search->move_count;
    quick.limits.nodes =
        search->limits.nodes == NO_LIMIT ? nodes : min64(search->limits.nodes / share, nodes);
#ifndef SCORED_BY_MARGIN
    quick.options.full_width = true; // it must overlook no quick win
#endif
    quick.limits.allowance = search->limits.allowance;
    quick.limits.clock_from = search->limits.clock_from;
    // It has memory of its own, so that it spoils nothing that the solver has stored.
    Memory scratch = {0};
    Error error;
    quick.memory = memory_resize(&scratch, 1, &error) ? &scratch : must_exist(NULL);
    alphabeta_search(&quick);
    memory_release(&scratch);
    search->nodes += quick.nodes;
    return (RatedMove){quick.result.best, quick.result.score};
}

void alphabeta_search(Search *search) {
    bool uses_net = HAS_NET && search->options.heuristic == &HEURISTICS[0];
    if (uses_net)
        order_root(search);
    deepen(search, (Method){search_node, .uses_tt = true, .tuned = true, .uses_net = uses_net,
                            .selective = uses_net && !search->options.full_width,
                            .win_bonus = uses_net && hook_plays_for_the_win() ? WIN_BONUS : 0});
}
