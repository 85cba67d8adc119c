// The tuned alpha-beta: principal variation search (PVS) with a transposition table (TT). A win or
// an exact margin that it finds is a proof. `search_node` and `search_moves` list its steps.
#include "engines/core/alphabeta/ordering.h"
#include "engines/core/alphabeta/selective.h"
#include "engines/core/search/busy.h"

// How much of each technique a search uses.
struct Techniques {
    int quiescence_plies;  // a threat is followed this far beyond the depth
    int futility_to_depth; // reverse futility pruning applies up to this depth
    int etc_from_depth;    // enhanced transposition cut-offs apply from this one
    int mate_line_depth;   // the mate extension raises a node's depth to this
    int sorted_moves;      // so many moves are sorted at a leaf, and four more for each ply
    bool reduces_by_policy, prunes_late_moves;
    uint64_t tt_salt; // at the same depth the two searches see different moves, so share no entries
};

enum { NEVER = -MAX_PLY };

static const Techniques FULL_WIDTH = {.quiescence_plies = 2,
                                      .futility_to_depth = NEVER,
                                      .etc_from_depth = ETC_FROM_DEPTH,
                                      .mate_line_depth = NEVER,
                                      .sorted_moves = 2};

// It does better without quiescence, since its net has learnt what threats lead to.
static const Techniques SELECTIVE = {.futility_to_depth = 9,
                                     .etc_from_depth = MAX_PLY,
                                     .mate_line_depth = 2,
                                     .sorted_moves = MAX_MOVES,
                                     .reduces_by_policy = true,
                                     .prunes_late_moves = true,
                                     .tt_salt = 0xE220A8397B1DCDAF};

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

static inline int evaluate_node(const Searcher *searcher, const SearchNode *node) {
    return searcher->method.uses_net ? hook_net_score(node->position)
                                     : evaluate(node->position, searcher->heuristic);
}

static int with_bonus(const Searcher *searcher, int margin) {
    int sign = (margin > 0) - (margin < 0);
    return is_decisive(margin) ? margin : margin + sign * searcher->method.win_bonus;
}

// Each step that may end a node returns whether it has, and then sets the node's value.

// A repetition depends on the path to a position, so it proves nothing about the position.
static bool terminal_check(const Searcher *searcher, const SearchNode *node, Value *value) {
    Result result = position_result(node->position);
    if (hook_repeats(node->position, node->ply) && (result == RESULT_NONE || result == RESULT_DRAW))
        *value = (Value){0, false};
    else if (result != RESULT_NONE)
        *value =
            (Value){with_bonus(searcher, final_score(node->position, result, node->ply)), true};
    else
        return false;
    return true;
}

// Costly bounds are asked for while they settle one node in NODES_PER_HIT, and else only at every
// such node, to notice when they begin to.
static inline Bounds known_bounds(Searcher *searcher, const Position *position, int ply) {
    enum { NODES_PER_HIT = 64, MOST_CREDIT = 16 * NODES_PER_HIT };
    if (!BOUNDS_ARE_COSTLY)
        return hook_bounds(position, ply);
    int *debt = &searcher->bounds_debt;
    if (++*debt > NODES_PER_HIT && *debt < 2 * NODES_PER_HIT)
        return (Bounds){loss_in(ply + 1), win_in(ply + 1)};
    Bounds known = hook_bounds(position, ply);
    *debt = min(*debt, NODES_PER_HIT);
    if (known.lower == known.upper)
        *debt = max(*debt - NODES_PER_HIT, -MOST_CREDIT);
    return known;
}

static bool bound_check(const Searcher *searcher, const SearchNode *node, Bounds known,
                        Value *value) {
    int lower = with_bonus(searcher, known.lower), upper = with_bonus(searcher, known.upper);
    *value = (Value){lower >= node->beta ? lower : upper, true};
    return lower >= node->beta || upper <= node->alpha || lower == upper;
}

// If the bounds tell the winner, though not the margin, the estimate has the bonus too.
static bool leaf_evaluation(const Searcher *searcher, const SearchNode *node, Bounds known,
                            Value *value) {
    bool searches_on =
        node->depth > 0 || (node->depth > -searcher->method.techniques->quiescence_plies &&
                            hook_is_threatened(node->position));
    if (searches_on && node->ply < MAX_PLY - 1)
        return false;
    int score = clamp(evaluate_node(searcher, node), known.lower, known.upper);
    *value = (Value){known.lower > 0 || known.upper < 0 ? with_bonus(searcher, score) : score};
    return true;
}

// An estimate far above a null window is unlikely to fall back into it in the few plies left.
static bool reverse_futility_pruning(const Searcher *searcher, const SearchNode *node,
                                     Value *value) {
    if (node->depth > searcher->method.techniques->futility_to_depth ||
        node->alpha + 1 < node->beta || is_decisive(node->beta) ||
        hook_is_threatened(node->position))
        return false;
    *value = (Value){evaluate_node(searcher, node), false};
    return value->score >= node->beta + futility_margin(node->depth);
}

static TTKey key_of(const Searcher *searcher, const Position *position) {
    TTKey key = hook_key(position);
    key.hash ^= searcher->method.techniques->tt_salt;
    return key;
}

// Even an entry that is too shallow to end the node gives the move to try first.
static bool tt_cutoff(Searcher *searcher, SearchNode *node, Value *value) {
    TTEntry entry;
    if (!tt_probe(&searcher->tt, node->key, &entry))
        return false;
    node->move = hook_move_from_tt(node->position, node->key, entry.move);
    *value = (Value){score_delayed(entry.score, node->ply) + node->key.banked, entry.proved};
    bool is_mate =
        is_decisive(entry.score) && (entry.bound & (entry.score > 0 ? BOUND_LOWER : BOUND_UPPER));
    if (value->score <= node->alpha || value->score >= node->beta)
        return (entry.depth >= node->depth || entry.proved || is_mate) &&
               bound_settles(entry.bound, value->score, node->alpha, node->beta);

    // A score inside the window is searched again, to give the whole line. Mate extension: a mate
    // may lie far beyond the depth, and a shallow search would overwrite it.
    if (is_mate)
        node->depth = max(node->depth, searcher->method.techniques->mate_line_depth);
    return false;
}

static void tt_store_node(Searcher *searcher, const SearchNode *node, Value value) {
    TTEntry entry = {.score = score_delayed(value.score - node->key.banked, -node->ply),
                     .move = hook_move_to_tt(node->position, node->key, node->move),
                     .depth = (uint8_t)node->depth,
                     .bound = bound_of(value.score, node->alpha, node->beta),
                     .proved = value.proved};
    tt_store(&searcher->tt, node->key, entry);
}

// Whether the table already knows that this move refutes the node.
static bool enhanced_tt_cutoff(Searcher *searcher, SearchNode *node, Move move, Value *value) {
    Position position;
    position_play(&position, node->position, move);
    SearchNode child = {&position,   node->depth - 1, node->ply + 1,
                        -node->beta, 1 - node->beta,  key_of(searcher, &position)};
    Value known;
    if (position_side(&position) == position_side(node->position) ||
        position_result(&position) != RESULT_NONE || hook_repeats(&position, child.ply) ||
        !tt_cutoff(searcher, &child, &known) || known.score > child.alpha)
        return false;
    node->move = move;
    *value = (Value){-known.score, known.proved};
    return true;
}

// A node's moves, and the best that they have given so far.
typedef struct {
    RatedMove *moves;
    int top_rating;
    Value best;
} MoveLoop;

// In the search for a quicker win or a slower loss, the policy is of no use.
static inline int late_move_reduction(const Searcher *searcher, const SearchNode *node,
                                      const MoveLoop *loop, int index, int alpha) {
    if (!searcher->method.techniques->reduces_by_policy)
        return hook_reduction(node->depth, index);
    if (index == 0 || is_decisive(alpha))
        return 0;
    return policy_reduction(node->depth, index, loop->top_rating - loop->moves[index].rating,
                            node->alpha + 1 < node->beta);
}

// After the first move, a null window is enough to show that a move is no better, and a reduced
// move is tested at a lower depth first. Only one that proves better is searched for its score.
static Value principal_variation_search(Searcher *searcher, const SearchNode *node, Move move,
                                        int alpha, int index, int reduction) {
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

typedef enum { SEARCHED, CUT_OFF_BY_BETA, PRUNED, DEFERRED } MoveOutcome;

static inline __attribute__((always_inline)) MoveOutcome
search_move(Searcher *searcher, SearchNode *node, MoveLoop *loop, int index, bool may_defer) {
    Move move = loop->moves[index].move;
    Value *best = &loop->best;
    int alpha = max(node->alpha, best->score);

    // Late move reductions (LMR)
    int reduction = late_move_reduction(searcher, node, loop, index, alpha);

    // Late move pruning: a move with no depth left is not searched, nor is any after it.
    if (reduction >= node->depth && searcher->method.techniques->prunes_late_moves &&
        best->score > -SCORE_DECISIVE) {
        best->proved = false;
        return PRUNED;
    }

    // ABDADA: a move that another thread is searching is left until last.
    bool is_shared = searcher->worker.search->options.threads > 1 &&
                     node->depth - reduction >= SHARED_FROM_DEPTH;
    uint64_t mark = is_shared ? scramble(node->key.hash + move) : 0;
    if (is_shared && may_defer && is_busy(mark))
        return DEFERRED;

    // Principal variation search
    if (is_shared)
        set_busy(mark, true);
    Value value = principal_variation_search(searcher, node, move, alpha, index,
                                             min(reduction, node->depth - 1));
    if (is_shared)
        set_busy(mark, false);
    if (index == 0 || value.score > alpha)
        node->move = move;

    // Beta cut-off, which feeds the history and killer heuristics
    if (value.score >= node->beta) {
        update_history(searcher, position_side(node->position), node->depth, loop->moves, index);
        searcher->killers[node->ply] = move;
        *best = value;
        return CUT_OFF_BY_BETA;
    }
    if (value.score > alpha)
        extend_line(searcher, node->ply, move);
    *best = (Value){max(best->score, value.score), best->proved && value.proved};
    return SEARCHED;
}

static Value search_moves(Searcher *searcher, SearchNode *node, RatedMove *moves, int count) {
    const Techniques *techniques = searcher->method.techniques;
    MoveLoop loop = {moves, .best = {-SCORE_INFINITE, true}};

    // Enhanced transposition cut-off (ETC)
    for (int i = 0; i < count && node->depth >= techniques->etc_from_depth; i++)
        if (enhanced_tt_cutoff(searcher, node, moves[i].move, &loop.best))
            return loop.best;

    // Move ordering. After a few failures a cut-off is unlikely, and not worth sorting for.
    loop.top_rating = order_moves(searcher, node->position, node->ply, node->move, moves, count);
    int sorted = techniques->sorted_moves + 4 * max(node->depth, 0);

    // Move loop
    int deferred[MAX_MOVES], waiting = 0;
    for (int i = 0; i < count && !searcher->worker.stopped; i++) {
        if (i < sorted)
            pick_best(moves, i, count);
        MoveOutcome outcome = search_move(searcher, node, &loop, i, i > 0);
        if (outcome == CUT_OFF_BY_BETA)
            return loop.best;
        if (outcome == PRUNED)
            break;
        if (outcome == DEFERRED)
            deferred[waiting++] = i;
    }

    // Deferred moves
    for (int i = 0; i < waiting && !searcher->worker.stopped; i++)
        if (search_move(searcher, node, &loop, deferred[i], false) == CUT_OFF_BY_BETA)
            break;
    return loop.best;
}

static Value search_node(Searcher *searcher, const Position *position, int depth, int ply,
                         int alpha, int beta) {
    SearchNode node = {position, depth, ply, alpha, beta, .move = NO_MOVE};
    Value value = {0, false};

    // Terminal check: the search has stopped, the game is over, or the position repeats.
    if (!enter_node(searcher, ply) || terminal_check(searcher, &node, &value))
        return value;

    // Bound check: tablebases, mate distance pruning, and what else the game knows for certain
    Bounds known = known_bounds(searcher, position, ply);
    if (bound_check(searcher, &node, known, &value))
        return value;

    // Leaf evaluation, with quiescence
    if (leaf_evaluation(searcher, &node, known, &value))
        return value;

    // TT prefetch. A probe misses the CPU cache, so the smallest subtrees do without, and the next
    // two steps run while the entry is on its way.
    bool uses_tt = depth >= TT_FROM_DEPTH;
    if (uses_tt) {
        node.key = key_of(searcher, position);
        tt_prefetch(&searcher->tt, node.key.hash);
    }

    // Reverse futility pruning
    if (reverse_futility_pruning(searcher, &node, &value))
        return value;

    // Move generation
    RatedMove moves[MAX_MOVES];
    int count = hook_moves(position, moves);

    // TT cut-off
    if (uses_tt && tt_cutoff(searcher, &node, &value))
        return value;

    value = search_moves(searcher, &node, moves, count);

    // TT store
    if (uses_tt && !searcher->worker.stopped)
        tt_store_node(searcher, &node, value);
    return value;
}

void alphabeta_search(Search *search) {
    bool uses_net = has_net() && search->options.heuristic == &HEURISTICS[0];
    bool is_selective = uses_net && !search->options.full_width;
    if (uses_net)
        order_root(search);
    deepen(search, (Method){search_node, is_selective ? &SELECTIVE : &FULL_WIDTH, .uses_tt = true,
                            .uses_net = uses_net, .aspiration_width = is_selective ? 40 : 15,
                            .win_bonus = uses_net && hook_plays_for_the_win() ? WIN_BONUS : 0});
}
