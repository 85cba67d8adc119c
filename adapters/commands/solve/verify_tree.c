#include "adapters/commands/solve/verify_tree.h"

#include <stdlib.h>

#include "adapters/commands/solve/proof_tree.h"
#include "adapters/core/io/terminal/status_line.h"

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
    char *key = helper_query(helper, child->position, "key", &ignored);
    bool same = key && branch->key && text_equal(key, branch->key) && !has_history(child->position);
    free(key);
    return same;
}

static bool check_move(const Proof *proof, HelperEngine *helper, const ProofNode *node,
                       const char *move, Error *error) {
    const Edge *edge = NULL;
    for (size_t i = 0; i < node->edge_count && !edge; i++)
        edge = text_equal(node->edges[i].move, move) ? &node->edges[i] : NULL;
    if (!edge)
        return fail(error, "the proof leaves out the move %s in '%s'", move, node->position);
    Branch branch;
    bool ok =
        helper_follow(helper, node->position, move, &branch, error) &&
        ((branch.again == edge->again && is_same_child(proof, helper, &branch, edge->child)) ||
         fail(error, "the move %s in '%s' does not lead where the proof says", move,
              node->position));
    branch_free(&branch);
    return ok;
}

static bool check_split(const Proof *proof, HelperEngine *helper, const ProofNode *node,
                        Error *error) {
    char *list = helper_query(helper, node->position, "moves", error);
    if (!list)
        return false;
    Words legal = words_split(list);
    bool ok = legal.count >= node->edge_count ||
              fail(error, "the proof has an illegal move in '%s'", node->position);
    for (size_t i = 0; ok && i < legal.count; i++)
        ok = check_move(proof, helper, node, legal.at[i], error);
    free(legal.at);
    free(list);
    return ok;
}

bool verify_tree(const Proof *proof, bool all_moves, HelperEngine *helper, size_t *splits,
                 Error *error) {
    for (size_t i = 0; i < proof->count; i++) {
        const ProofNode *node = proof->nodes[i];
        bool lists_goals = i == 0 && all_moves && node->edge_count > 0;
        if (!rests_on_best_move(node) && !rests_on_all_moves(node) && !lists_goals)
            continue;
        if (!check_split(proof, helper, node, error))
            return false;
        status_line_show("%zu splits checked", ++*splits);
    }
    return true;
}
