#include "adapters/commands/solve/plan.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/commands/solve/backup.h"

// Bonuses to a move's estimate, in units of the scale. WARM keeps a worker where its transposition
// table is useful. BUSY is a virtual loss for a move that another worker is refuting. PER_DOUBLING
// lowers a move each time the work on it doubles, since a wrong choice may never be refuted.
static const double WARM = 0.5, BUSY = -100, PER_DOUBLING = -0.03;

// A worker looks for a job under a goal that no other has, then for a needed job, then for any.
typedef enum { UNSHARED, NEEDED, SPECULATIVE } Priority;

static bool has_goals_below(const Proof *proof) {
    return proof->all_moves && proof->nodes[0]->edge_count > 0;
}

size_t goal_count(const Proof *proof) {
    return has_goals_below(proof) ? proof->nodes[0]->edge_count : 1;
}

ProofNode *goal_at(const Proof *proof, size_t index) {
    ProofNode *root = proof->nodes[0];
    return has_goals_below(proof) ? root->edges[index].child : root;
}

bool goals_back_up(Proof *proof, bool *are_known, Error *error) {
    *are_known = true;
    for (size_t i = 0; i < goal_count(proof); i++) {
        ProofNode *goal = goal_at(proof, i);
        if (!back_up_goal(proof, goal, error))
            return false;
        *are_known &= range_is_exact(goal->range);
    }
    return true;
}

void plan_set_warm(Plan *plan, const ProofNode *node, const Edge *edge) {
    keymap_take(&plan->warm, (uintptr_t)node, &(int){0});
    keymap_add(&plan->warm, (uintptr_t)node, (int)(edge - node->edges));
}

// Claims keep processes apart, and `workers` keeps apart the workers of one process.
static bool is_busy(const Plan *plan, const ProofNode *node) {
    return node->workers > 0 || lock_file_is_busy(plan->claims, lease_on(node->position));
}

static void release_path(Plan *plan) {
    while (plan->depth > 0) {
        ProofNode *node = plan->path[--plan->depth].node;
        if (--node->workers == 0)
            lock_file_release(plan->claims, slot_of(node->position));
    }
}

static double rate(const Plan *plan, const ProofNode *node, const Edge *edge, bool needs_all) {
    double bonus = PER_DOUBLING * log2(1 + edge->child->ms / 1000);
    if (edge - node->edges == keymap_get(&plan->warm, (uintptr_t)node, -1))
        bonus += WARM;
    else if (needs_all && is_busy(plan, edge->child))
        bonus += BUSY;
    return edge_estimate(edge) / plan->scale + bonus;
}

// The best-rated open move whose node this walk has not been to, or NULL.
static const Edge *best_untried(const Plan *plan, const ProofNode *node, int target,
                                bool needs_all) {
    const Edge *best = NULL;
    double most = -INFINITY;
    for (size_t i = 0; i < node->edge_count; i++) {
        const Edge *edge = &node->edges[i];
        if (edge->child->visited == plan->proof->walks || !range_is_open(edge_range(edge), target))
            continue;
        double rating = rate(plan, node, edge, needs_all);
        best = rating > most ? edge : best;
        most = fmax(most, rating);
    }
    return best;
}

static bool descend(Plan *plan, ProofNode *node, int target, Priority priority) {
    node->visited = plan->proof->walks;
    ARRAY_PUSH(plan->path, plan->depth) = (PathStep){node, target};
    if (node->edge_count == 0 && node->workers == 0 &&
        lock_file_take(plan->claims, lease_on(node->position))) {
        node->workers++;
        return true;
    }
    bool needs_all = needs_all_moves(node, target);
    for (const Edge *edge; (edge = best_untried(plan, node, target, needs_all));) {
        if (descend(plan, edge->child, edge_target(edge, target), priority)) {
            plan_set_warm(plan, node, edge);
            node->workers++;
            return true;
        }
        if (!needs_all && priority != SPECULATIVE)
            break;
    }
    plan->depth--;
    return false;
}

bool plan_next_job(Plan *plan, const PathStep **job, Error *error) {
    Proof *proof = plan->proof;
    size_t goals = goal_count(proof);
    release_path(plan);
    *job = NULL;
    for (Priority priority = goals > 1 ? UNSHARED : NEEDED; priority <= SPECULATIVE; priority++)
        for (size_t i = 0; i < goals; i++) {
            size_t index = (plan->last_goal + i) % goals;
            ProofNode *goal = goal_at(proof, index);
            if (!back_up_goal(proof, goal, error))
                return false;
            if (range_is_exact(goal->range) || (priority == UNSHARED && is_busy(plan, goal)))
                continue;
            proof->walks++;
            if (!descend(plan, goal, goal_target(goal), priority))
                continue;
            plan->last_goal = index;
            plan_renew_claims(plan);
            *job = &plan->path[plan->depth - 1];
            return true;
        }
    return true;
}

bool plan_is_needed(const Plan *plan) {
    for (size_t i = 0; i < plan->depth; i++)
        if (!range_is_open(plan->path[i].node->range, plan->path[i].target))
            return false;
    return plan->depth == 0 || plan->path[plan->depth - 1].node->edge_count == 0;
}

void plan_renew_claims(const Plan *plan) {
    for (size_t i = 0; i < plan->depth; i++)
        if (i + 1 < plan->depth)
            lock_file_share(plan->claims, lease_on(plan->path[i].node->position));
        else
            lock_file_take(plan->claims, lease_on(plan->path[i].node->position));
}

void plan_free(Plan *plan) {
    release_path(plan);
    free(plan->path);
    keymap_clear(&plan->warm);
}
