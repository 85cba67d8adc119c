#include "adapters/commands/solve/proof_tree.h"

#include "adapters/commands/solve/plan.h"
#include "adapters/core/io/terminal/terminal.h"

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

bool proof_tree_mark(Proof *proof, Error *error) {
    bool is_finished;
    if (!goals_back_up(proof, &is_finished, error))
        return false;
    Range value = proof->nodes[0]->range;
    bool has_winner = value.lower > 0 || value.upper < 0;
    if (!is_finished && (proof->all_moves || !has_winner))
        return fail(error, "the proof is not finished");
    bool ok = mark_value(proof->nodes[0], error);
    for (size_t i = 0; ok && i < goal_count(proof); i++)
        ok = mark_value(goal_at(proof, i), error);
    return ok;
}

static bool is_same_child(const Proof *proof, HelperEngine *helper, const Branch *branch,
                          const ProofNode *child) {
    Error ignored;
    Range value;
    if (branch->verdict || child->is_over)
        return branch->verdict &&
               range_from_verdict(branch->verdict, proof->has_margins, &value, &ignored) &&
               range_is_within(value, child->own) && range_is_exact(child->own);
    if (text_equal(branch->position, child->position))
        return true;
    const char *key = helper_query(helper, child->position, "key", &ignored);
    return key && branch->key && text_equal(key, branch->key) && !has_history(child->position);
}

static bool check_branch(const Proof *proof, HelperEngine *helper, const ProofNode *node,
                         const Branch *branch, Error *error) {
    const Edge *edge = node_edge(node, branch->move);
    if (!edge)
        return fail(error, "the proof leaves out the move %s in '%s'", branch->move,
                    node->position);
    return (branch->again == edge->again && is_same_child(proof, helper, branch, edge->child)) ||
           fail(error, "the move %s in '%s' does not lead where the proof says", branch->move,
                node->position);
}

static bool check_split(const Proof *proof, HelperEngine *helper, const ProofNode *node,
                        Error *error) {
    const Branches *legal = &helper->branches;
    bool ok = helper_follow(helper, node->position, NULL, error) &&
              (legal->count >= node->edge_count ||
               fail(error, "the proof has an illegal move in '%s'", node->position));
    for (size_t i = 0; ok && i < legal->count; i++)
        ok = check_branch(proof, helper, node, &legal->at[i], error);
    return ok;
}

bool proof_tree_check(const Proof *proof, HelperEngine *helper, size_t *splits, Error *error) {
    for (size_t i = 0; i < proof->count; i++) {
        const ProofNode *node = proof->nodes[i];
        bool lists_goals = i == 0 && proof->all_moves && node->edge_count > 0;
        if (!rests_on_best_move(node) && !rests_on_all_moves(node) && !lists_goals)
            continue;
        if (!check_split(proof, helper, node, error))
            return false;
        status_line_show("%zu splits checked", ++*splits);
    }
    return true;
}
