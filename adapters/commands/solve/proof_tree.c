#include "adapters/commands/solve/proof_tree.h"

#include "adapters/commands/solve/plan.h"

static bool mark(ProofNode *node, Range claim, Error *error);

static bool mark_edge(const Edge *edge, Range claim, Error *error) {
    return mark(edge->child, edge_turn(edge, claim), error);
}

// `claim` is one bound. This does not trust the ranges that were backed up: it follows the claim
// down to jobs. A line that repeats a position is a draw, and can support nothing more.
static bool mark(ProofNode *node, Range claim, Error *error) {
    if (node->is_on_path && range_is_within((Range){0, 0}, claim))
        return true;
    if (node->is_on_path)
        return fail(error, "the proof of a win has a cycle at '%s'", node->position);
    if (range_is_within(node->needed, claim))
        return true;
    node->needed = range_overlap(node->needed, claim);
    if (range_is_within(node->own, claim))
        return true;
    bool is_lower = claim.lower > -WIN;
    if (is_lower ? !node->best : node->edge_count == 0)
        return fail(error, "the proof has a gap at '%s'", node->position);
    node->is_on_path = true;
    bool ok = !is_lower || mark_edge(node->best, claim, error);
    for (size_t i = 0; ok && !is_lower && i < node->edge_count; i++)
        ok = mark_edge(&node->edges[i], claim, error);
    node->is_on_path = false;
    return ok;
}

static bool mark_value(ProofNode *node, Error *error) {
    return mark(node, (Range){node->range.lower, WIN}, error) &&
           mark(node, (Range){-WIN, node->range.upper}, error);
}

bool proof_tree_mark(Proof *proof, bool all_moves, Error *error) {
    bool is_finished;
    if (!goals_back_up(proof, all_moves, &is_finished, error))
        return false;
    Range value = proof->nodes[0]->range;
    bool has_winner = value.lower > 0 || value.upper < 0;
    if (!is_finished && (all_moves || !has_winner))
        return fail(error, "the proof is not finished");
    bool ok = mark_value(proof->nodes[0], error);
    for (size_t i = 0; ok && i < goal_count(proof, all_moves); i++)
        ok = mark_value(goal_at(proof, all_moves, i), error);
    return ok;
}
