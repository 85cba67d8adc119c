// Reads the answer out of a Monte Carlo tree.
#include <math.h>

#include "engines/core/tree.h"

// Proved wins come first, the quickest leading, and proved losses last. Otherwise the most visited
// move is the most trusted one, and among losses the one that took longest to refute.
static int64_t merit(const TreeNode *node) {
    int proof = proof_of(node);
    int64_t effort = (int64_t)count_of(&node->visits) + count_of(&node->wins);
    if (proof > 0)
        return (int64_t)proof << 34;
    return proof < 0 ? (effort << 10) + plies_to_end(proof) - (1LL << 50) : effort;
}

// The best child that is not `taken`, which may be NULL.
static int best_child(const TreeNode *children, int count, const bool *taken) {
    int best = -1;
    for (int i = 0; i < count; i++)
        if (!(taken && taken[i]) && (best < 0 || merit(&children[i]) > merit(&children[best])))
            best = i;
    return best;
}

static void trace_line(const Tree *tree, const TreeNode *node, Line *line) {
    line->length = 0;
    do {
        line->moves[line->length++] = node->move;
        const TreeNode *children = tree_children(tree, node);
        node = children ? &children[best_child(children, node->child_count, NULL)] : NULL;
    } while (node && line->length < MAX_PLY && (count_of(&node->visits) || proof_of(node)));
}

// A winning chance on Elo's scale: +100 is 64%.
static int score_of(const TreeNode *node) {
    if (proof_of(node) != UNPROVED)
        return proof_of(node);
    double wins = count_of(&node->wins), losses = fmax(count_of(&node->visits) - wins, 0);
    return (int)lround(400 * log10((wins + 1) / (losses + 1)));
}

static int depth_of(int64_t nodes) {
    int depth = 1;
    while ((int64_t)TREE_NODES_AT_DEPTH_0 << (depth + 1) <= nodes)
        depth++;
    return depth;
}

void tree_report(const Tree *tree, Search *search) {
    const TreeNode *root = tree->nodes, *children = tree_children(tree, root);
    bool taken[MAX_MOVES] = {0};
    for (int rank = 1; rank <= min(search->multipv, root->child_count); rank++) {
        int index = best_child(children, root->child_count, taken);
        taken[index] = true;
        Line line;
        trace_line(tree, &children[index], &line);
        if (rank == 1) {
            search->best = line.moves[0];
            search->reply = line.length > 1 ? line.moves[1] : NO_MOVE;
        }
        Report report = {.depth = depth_of(search->nodes),
                         .seldepth = tree->seldepth,
                         .rank = rank,
                         .scored = count_of(&children[index].visits) || proof_of(&children[index]),
                         .score = score_of(&children[index]),
                         .hashfull = (int)min64(1000LL * tree->used / tree->capacity, 1000),
                         .pv = line.moves,
                         .pv_length = line.length};
        search_report(search, &report);
    }
    if (proof_of(root) != UNPROVED)
        search_set_verdict(search, -proof_of(root));
}
