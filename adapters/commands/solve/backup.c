#include "adapters/commands/solve/backup.h"

#include <math.h>

enum { CP_PER_POINT = 100 };

// The hardest moves are tried first, so the others cost only about this share of what they did.
static const double UNTRIED_SHARE = 0.2;

int goal_target(const ProofNode *goal) {
    return clamp(1, goal->range.lower + 1, goal->range.upper);
}

int edge_estimate(const Edge *edge) {
    return edge->again ? edge->child->estimate : -edge->child->estimate;
}

// Young brothers wait: once the most promising move has failed, the others probably will too.
bool needs_all_moves(const ProofNode *node, int target) {
    for (size_t i = 0; i < node->edge_count; i++)
        if (node->edges[i].child->ms > 0 && edge_range(&node->edges[i]).upper < target)
            return true;
    return node->estimate < CP_PER_POINT * target - CP_PER_POINT / 2;
}

// Like Knuth's estimate of a tree: an untried move is judged by its siblings. If only one move is
// needed, it costs at least as much as the jobs that failed to solve this node.
static double time_left(const ProofNode *node, int target, const Edge *likeliest) {
    if (!needs_all_moves(node, target))
        return fmax(likeliest->child->ms_left, likeliest->child->edge_count > 0 ? 0 : node->ms);
    double tried_ms = 0, tried = 0, untried = 0, rest = 0;
    for (size_t i = 0; i < node->edge_count; i++) {
        const ProofNode *child = node->edges[i].child;
        bool is_open = range_is_open(edge_range(&node->edges[i]), target);
        tried_ms += child->ms;
        tried += child->ms > 0;
        untried += is_open && child->edge_count == 0;
        rest += is_open && child->edge_count > 0 ? child->ms_left : 0;
    }
    return rest + untried * UNTRIED_SHARE * (tried > 0 ? tried_ms / tried : node->ms);
}

bool has_settled_branch(const ProofNode *node, int target, int plies) {
    for (size_t i = 0; i < node->edge_count && plies > 0; i++) {
        const Edge *edge = &node->edges[i];
        if (edge->child->edge_count > 0 &&
            (!range_is_open(edge_range(edge), target) ||
             has_settled_branch(edge->child, edge_target(edge, target), plies - 1)))
            return true;
    }
    return false;
}

// Minimax over the open moves. Returns whether it has found an open leaf, which is a job.
static bool back_up_estimates(Proof *proof, ProofNode *node, int target) {
    if (node->visited == proof->walks)
        return false;
    node->visited = proof->walks;
    node->estimate =
        node->edge_count > 0 ? 0 : node->score; // if it is met again, that is a repetition
    node->ms_left = proof->nodes[0]->ms / fmax((double)proof->jobs, 1);
    bool has_job = node->edge_count == 0;
    const Edge *likeliest = NULL;
    for (size_t i = 0; i < node->edge_count; i++) {
        const Edge *edge = &node->edges[i];
        if (!range_is_open(edge_range(edge), target))
            continue;
        has_job |= back_up_estimates(proof, edge->child, edge_target(edge, target));
        likeliest = !likeliest || edge_estimate(edge) > edge_estimate(likeliest) ? edge : likeliest;
    }
    if (likeliest) {
        node->estimate = edge_estimate(likeliest);
        node->ms_left = time_left(node, target, likeliest);
    }
    return has_job;
}

// Every open move here leads to another open node that has been split. So the side that is content
// with a draw can keep the game among these nodes for ever.
static bool declare_draw(ProofNode *node, int target, Error *error) {
    if (!range_is_open(node->range, target))
        return true;
    *(target > 0 ? &node->range.upper : &node->range.lower) = 0;
    for (size_t i = 0; i < node->edge_count; i++) {
        const Edge *edge = &node->edges[i];
        if (!declare_draw(edge->child, edge_target(edge, target), error))
            return false;
        if (target <= 0 && edge_range(edge).lower >= node->range.lower)
            node->best = edge;
    }
    return node_propagate(node, error);
}

bool back_up_goal(Proof *proof, ProofNode *goal, Error *error) {
    while (!range_is_exact(goal->range)) {
        proof->walks++;
        if (back_up_estimates(proof, goal, goal_target(goal)))
            break;
        if (!declare_draw(goal, goal_target(goal), error))
            return false;
    }
    return true;
}
