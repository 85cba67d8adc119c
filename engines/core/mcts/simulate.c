// One MCTS simulation: select moves down to a leaf, expand and evaluate it, and back its value up.
#include <math.h>

#include "engines/core/mcts/mcts.h"
#include "search_hooks.h"

// Most nodes never try more than a few moves, so the others get their nodes later, if at all.
enum { FIRST_CHILDREN = 5 };

static void flatten(PolicyValue *evaluation, float temperature) {
    for (int i = 0; i < evaluation->count; i++)
        evaluation->priors[i] = quick_log(evaluation->priors[i]) / temperature;
    softmax(evaluation->priors, evaluation->count);
}

// Any heuristic but the default replaces the learned value, and gives every move the same prior.
void mcts_evaluate(const Search *search, const Position *position, PolicyValue *evaluation) {
    if (search->options.heuristic == &HEURISTICS[0]) {
        hook_evaluate(position, evaluation);
        if (MCTS_TUNING.temperature != 1)
            flatten(evaluation, MCTS_TUNING.temperature);
        return;
    }
    evaluation->chance =
        chance_of((float)evaluate(position, search->options.heuristic) / ELO_PER_LOGIT);
    evaluation->count = position_moves(position, evaluation->moves);
    for (int i = 0; i < evaluation->count; i++)
        evaluation->priors[i] = 1 / (float)evaluation->count;
}

// PUCT selection: the open child with the highest win rate plus exploration bonus. The bonus grows
// with the prior and shrinks with the visits. An unvisited move has no win rate, so it gets the
// first-play urgency: a little below the average of its siblings. Returns NULL if the best move has
// no node yet, or if no move is open.
static TreeNode *select_child(const Tree *tree, const TreeNode *node) {
    uint32_t visits = LOAD(node->visits);
    float growth = 1 + 0.2F * (float)bit_length(visits / 512);
    float bonus = MCTS_TUNING.exploration * growth * sqrtf((float)visits), most = -1, tried = 0;
    float untried_prior = LOAD(node->next_prior), sum = 0, count = 0;
    TreeNode *best = NULL, *untried = NULL;
    FOR_EACH_CHILD (child, tree, node) {
        if (!is_open(child))
            continue;
        float child_visits = (float)LOAD(child->visits), wins = (float)LOAD(child->wins);
        if (child_visits == 0) {
            untried = untried ? untried : child;
            continue;
        }
        float puct = wins / child_visits + bonus * child->prior / (1 + child_visits);
        tried += child->prior, sum += wins, count += child_visits;
        if (puct > most)
            most = puct, best = child;
    }
    if (untried)
        untried_prior = untried->prior;
    if (!best || untried_prior == 0)
        return best ? best : untried;
    float first_play_urgency = sum / count - MCTS_TUNING.fpu_reduction * sqrtf(tried);
    return first_play_urgency + bonus * untried_prior > most ? untried : best;
}

static int count_children(const Tree *tree, const TreeNode *node) {
    int count = 0;
    FOR_EACH_CHILD (child, tree, node)
        count++;
    return count;
}

void mcts_keep_moves(Tree *tree, const Search *search, TreeNode *node, const Position *position,
                     const Move *moves, int count) {
    bool listed[MOVE_SPACE] = {0};
    for (int i = 0; i < count; i++)
        listed[moves[i]] = true;
    if (!LOAD(node->child) || LOAD(node->next_prior) > 0) {
        PolicyValue evaluation;
        mcts_evaluate(search, position, &evaluation);
        if (!tree_add_children(tree, node, &evaluation, MAX_MOVES))
            return;
    }
    FOR_EACH_CHILD (child, tree, node)
        if (!listed[child->move])
            STORE(child->ruled_out, true);
}

// The child to go on to. At a leaf it expands the node, sets the mover's chance, and returns NULL.
static TreeNode *select_or_expand(Tree *tree, Worker *worker, TreeNode *node, int ply,
                                  const Position *position, float *chance) {
    TreeNode *child = select_child(tree, node);
    if (child)
        return child;
    bool is_leaf = !LOAD(node->child);
    if (is_leaf || LOAD(node->next_prior) > 0) {
        PolicyValue evaluation;
        mcts_evaluate(worker->search, position, &evaluation);
        *chance = evaluation.chance;
        tree_add_children(tree, node, &evaluation,
                          is_leaf ? FIRST_CHILDREN : 3 * count_children(tree, node));
    }
    if (is_leaf || (child = select_child(tree, node)))
        return child;
    mcts_prove_from_children(tree, node, ply);
    return NULL;
}

// Virtual loss: a visit is counted on the way down, but its value only on the way back. Until then
// it looks like a loss, which steers other threads to other moves.
void mcts_simulate(Tree *tree, Worker *worker, TreeNode *first, bool may_solve) {
    TreeNode *path[MAX_PLY], *node = tree->nodes;
    Position position = tree->position;
    float chance = 0.5F;
    int length = 0;
    bool is_shared = worker->search->options.threads > 1;
    while (node) {
        path[length++] = node;
        uint32_t visits = add_visit(node, is_shared);
        if (length > 1) {
            Position parent = position;
            position_play(&position, &parent, node->move);
            bool is_over = !LOAD(node->child) && mcts_prove_if_over(node, &position);
            if (!is_over && may_solve && mcts_is_due_to_solve(visits))
                mcts_solve_leaf(tree, worker, node, &position);
        }
        if ((length > 1 && LOAD(node->proof) != UNPROVED) || length == MAX_PLY)
            break;
        node = length == 1 && first
                   ? first
                   : select_or_expand(tree, worker, node, length - 1, &position, &chance);
    }
    if (worker->id == 0)
        tree->seldepth = max(tree->seldepth, length - 1);
    for (int i = length - 1; i >= 0; i--) {
        if (i + 1 < length && LOAD(path[i + 1]->proof) != UNPROVED)
            mcts_prove_from_children(tree, path[i], i);
        chance = i > 0 && LOAD(path[i]->proof) != UNPROVED ? win_rate(path[i]) : 1 - chance;
        add_wins(path[i], chance, is_shared);
    }
}
