// Reads the answer out of the tree.
#include <math.h>
#include <string.h>

#include "engines/core/mcts/mcts.h"
#include "search_hooks.h"

// Visits lag behind values: a move that was found good late has few. So an unproved move is rated
// by both, less a margin for the uncertainty of a value from few visits.
static float trust_in(const TreeNode *node) {
    const float VALUE_WEIGHT = 8, DOUBT = 4, UNVISITED = -100;
    float visits = (float)LOAD(node->visits);
    if (visits == 0)
        return UNVISITED + quick_log(node->prior);
    float odds = (win_rate(node) + 0.02F) / (1.02F - win_rate(node));
    return quick_log(visits + node->prior) + VALUE_WEIGHT * quick_log(odds) - DOUBT / sqrtf(visits);
}

// Proved wins come first, the quickest leading. Proved losses come last, led by the one that took
// longest to refute.
static double merit(const TreeNode *node) {
    int proof = LOAD(node->proof);
    double effort = LOAD(node->visits) + LOAD(node->wins) + node->prior;
    if (LOAD(node->ruled_out))
        return -1e12;
    return proof > 0 ? 1e10 * proof + effort : proof < 0 ? effort - 1e10 : trust_in(node);
}

TreeNode *mcts_best_child(const Tree *tree, const TreeNode *node, const bool *taken) {
    TreeNode *best = NULL;
    FOR_EACH_CHILD (child, tree, node)
        if (!(taken && taken[child->move]) && (!best || merit(child) > merit(best)))
            best = child;
    return best;
}

static bool has_score(const TreeNode *node) {
    return LOAD(node->visits) > 0 || LOAD(node->proof) != UNPROVED;
}

static void trace_line(const Tree *tree, const TreeNode *node, Variation *line) {
    line->length = 0;
    do {
        line->moves[line->length++] = node->move;
        node = mcts_best_child(tree, node, NULL);
    } while (node && line->length < MAX_PLY && has_score(node));
}

int score_of_chance(double chance) {
    chance = fmin(fmax(chance, 0.001), 0.999);
    int score = (int)lround(400 * log10(chance / (1 - chance)));
    return score != 0 ? score : chance < 0.5 ? -1 : 1;
}

static int score_of(const TreeNode *node) {
    int proof = LOAD(node->proof);
    return proof != UNPROVED || !has_score(node) ? proof : score_of_chance(win_rate(node));
}

// The score of the best move is also the position's. So a loss is as distant as the slowest loss of
// any move. A move that no simulation has reached is evaluated now.
static int score_of_best(const Tree *tree, const Search *search, const TreeNode *best) {
    int proved = LOAD(best->proof) < 0 ? mcts_proved_score(tree, tree->nodes, 0) : UNPROVED;
    if (proved < 0)
        return proved;
    if (has_score(best))
        return score_of(best);
    Position next;
    PolicyValue evaluation;
    position_play(&next, search->root, best->move);
    mcts_evaluate(search, &next, &evaluation);
    return score_of_chance(1 - evaluation.chance);
}

static int depth_of(int64_t nodes) {
    int depth = 1;
    while ((int64_t)MCTS_TUNING.nodes_at_depth << (depth + 1) <= nodes)
        depth++;
    return depth;
}

// A move that has no score yet ranks above only those that are proved to lose.
static int rating_of(const TreeNode *node) {
    return has_score(node) ? score_of(node) : 1 - SCORE_DECISIVE;
}

// The candidates with the most merit. The first is the move to play; the rest are in order of
// score.
static int choose_lines(const Tree *tree, const Search *search, const TreeNode **lines) {
    bool taken[MOVE_SPACE];
    memset(taken, true, sizeof taken);
    for (int i = 0; i < search->move_count; i++)
        taken[search->moves[i]] = false;
    int count = min(search->options.multipv, search->move_count);
    for (int i = 0; i < count; i++) {
        const TreeNode *child = mcts_best_child(tree, tree->nodes, taken);
        taken[child->move] = true;
        int place = i;
        for (; place > 1 && rating_of(lines[place - 1]) < rating_of(child); place--)
            lines[place] = lines[place - 1];
        lines[place] = child;
    }
    return count;
}

void mcts_report(const Tree *tree, Search *search) {
    const TreeNode *lines[MAX_MOVES];
    int count = choose_lines(tree, search, lines);
    for (int rank = 1; rank <= count; rank++) {
        const TreeNode *child = lines[rank - 1];
        Variation line;
        trace_line(tree, child, &line);
        if (rank == 1) {
            search->result.best = line.moves[0];
            search->result.reply = line.length > 1 ? line.moves[1] : NO_MOVE;
            search->result.score = score_of_best(tree, search, child);
        }
        Report report = {.depth = depth_of(search->nodes),
                         .seldepth = tree->seldepth,
                         .rank = rank,
                         .scored = rank == 1 || has_score(child),
                         .score = rank == 1 ? search->result.score : score_of(child),
                         .hashfull = (int)min64(1000LL * tree->used / tree->capacity, 1000),
                         .pv = line.moves,
                         .pv_length = line.length};
        search_report(search, &report);
    }
    if (LOAD(tree->nodes->proof) != UNPROVED)
        search_set_verdict(search, -LOAD(tree->nodes->proof));
}
