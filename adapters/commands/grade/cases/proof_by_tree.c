// An AND/OR search, over a tree that grows as the referee is asked about its nodes.
#include <stdlib.h>

#include "adapters/commands/grade/cases/prover.h"
#include "protocol/base/text.h"

enum { MOST_NODES = 400 };
enum { LOSS = -1, DRAW, WIN };

typedef struct TreeNode {
    char *fen;
    Words moves, legal; // from the root; from here
    int side;
    Result result;
    unsigned themes;            // of the last move
    struct TreeNode **children; // each is NULL until it is needed
} TreeNode;

typedef struct {
    Prover *prover;
    TreeNode *root;
    int nodes;
} Tree;

// That a side gets at least this outcome, by lines with none of the banned themes.
typedef struct {
    int side, outcome;
    unsigned banned;
} Goal;

static TreeNode *node_new(const Situation *situation, Words moves) {
    TreeNode *node = allocate(1, sizeof *node);
    *node = (TreeNode){text_copy(situation->fen),
                       moves,
                       words_copy(situation->legal),
                       situation->side,
                       situation->result,
                       .children = allocate(situation->legal.count + 1, sizeof(TreeNode *))};
    return node;
}

static void node_free(TreeNode *node) {
    if (!node)
        return;
    for (size_t i = 0; i < node->legal.count; i++)
        node_free(node->children[i]);
    free(node->children);
    free(node->fen);
    words_clear(&node->moves);
    words_clear(&node->legal);
    free(node);
}

// NULL once the tree is full.
static TreeNode *child_of(Tree *tree, TreeNode *node, size_t index) {
    Prover *prover = tree->prover;
    if (node->children[index] || tree->nodes++ >= MOST_NODES)
        return node->children[index];
    Words moves = words_copy(node->moves);
    const char *move = words_append(&moves, node->legal.at[index]);
    if (!prover_await(prover, referee_set(prover->referee, tree->root->fen, moves))) {
        words_clear(&moves);
        return NULL;
    }
    TreeNode *child = node->children[index] = node_new(referee_situation(prover->referee), moves);
    child->themes = prover_themes(prover, node->fen, move);
    return child;
}

// Whether the goal is reached, whatever the opponent does, in games that end within `plies`.
static bool is_forced(Tree *tree, TreeNode *node, Goal goal, int plies) {
    if (!node || node->themes & goal.banned)
        return false;
    if (node->result == RESULT_DRAW)
        return goal.outcome <= DRAW;
    if (node->result != RESULT_NONE || plies == 0)
        return node->result == win_for(goal.side);
    bool chooses = node->side == goal.side;
    for (size_t i = 0; i < node->legal.count; i++)
        if (is_forced(tree, child_of(tree, node, i), goal, plies - 1) == chooses)
            return chooses;
    return !chooses;
}

// The fewest plies that force it; `most` + 1 if those are too few.
static int plies_to(Tree *tree, TreeNode *node, Goal goal, int most) {
    int plies = 0;
    while (plies <= most && !is_forced(tree, node, goal, plies))
        plies++;
    return plies;
}

// The goal's side takes the shortest way, and the other holds out the longest.
static Words line_to(Tree *tree, TreeNode *node, Goal goal) {
    for (int left = plies_to(tree, node, goal, tree->prover->depth); left > 0; left--) {
        size_t i = 0;
        while (i + 1 < node->legal.count &&
               plies_to(tree, node->children[i], goal, left - 1) != left - 1)
            i++;
        node = node->children[i];
    }
    return words_copy(node->moves);
}

static unsigned themes_needed(Tree *tree, TreeNode *node, Goal goal, int plies) {
    unsigned needed = 0;
    for (size_t i = 0; i < tree->prover->hooks->theme_count; i++) {
        goal.banned = 1U << i;
        needed |= is_forced(tree, node, goal, plies) ? 0 : goal.banned;
    }
    return needed;
}

static Goal goal_of_mover(const Case *item) {
    return (Goal){item->situation.side, item->is_won ? WIN : DRAW};
}

static Goal goal_of_opponent(const Case *item) {
    return (Goal){!item->situation.side, item->is_won ? DRAW : WIN};
}

// A move is wrong if the mover can force the result, and after that move the opponent a worse one.
static bool is_wrong(Tree *tree, const Case *item, size_t index, Refutation *refutation) {
    TreeNode *child = child_of(tree, tree->root, index);
    Goal kept = goal_of_mover(item), spoiled = goal_of_opponent(item);
    int depth = tree->prover->depth;
    if (!is_forced(tree, child, spoiled, depth - 1))
        return false;
    int plies =
        max(plies_to(tree, tree->root, kept, depth), 1 + plies_to(tree, child, spoiled, depth));
    *refutation = (Refutation){plies, themes_needed(tree, tree->root, kept, depth) |
                                          themes_needed(tree, child, spoiled, depth - 1)};
    return plies <= depth;
}

// A search that cuts off too soon sees only its first reply, in either order of the moves.
static unsigned traps_after(Tree *tree, const Case *item, TreeNode *wrong) {
    Goal spoiled = goal_of_opponent(item);
    int plies = tree->prover->depth - 2;
    if (wrong->side != spoiled.side || wrong->legal.count < 2)
        return 0;
    return !is_forced(tree, child_of(tree, wrong, 0), spoiled, plies) +
           2U * !is_forced(tree, child_of(tree, wrong, wrong->legal.count - 1), spoiled, plies);
}

static bool survey_tree(Tree *tree, Case *item) {
    TreeNode *root = tree->root;
    int depth = tree->prover->depth;
    item->is_won = is_forced(tree, root, (Goal){root->side, WIN}, depth);
    if (!is_forced(tree, root, goal_of_mover(item), depth))
        return false;
    for (size_t i = 0; i < root->legal.count; i++) {
        Refutation refutation;
        if (is_forced(tree, child_of(tree, root, i), goal_of_mover(item), depth - 1)) {
            words_append(&item->right, root->legal.at[i]);
        } else if (is_wrong(tree, item, i, &refutation)) {
            item->plies = max(item->plies, refutation.plies);
            item->themes |= refutation.themes;
            item->traps |= traps_after(tree, item, root->children[i]);
        }
    }
    return item->plies > 0 && tree->nodes <= MOST_NODES;
}

static bool survey(Prover *prover, Case *item) {
    Tree tree = {prover, node_new(&item->situation, (Words){0})};
    bool is_decided = item->situation.legal.count > 1 && survey_tree(&tree, item);
    node_free(tree.root);
    return is_decided;
}

static bool refute(Prover *prover, const Case *item, const char *move, Refutation *refutation) {
    Tree tree = {prover, node_new(&item->situation, (Words){0})};
    size_t index = (size_t)words_index(item->situation.legal, move);
    bool wrong = is_wrong(&tree, item, index, refutation) && tree.nodes <= MOST_NODES;
    if (wrong) {
        refutation->line = line_to(&tree, tree.root->children[index], goal_of_opponent(item));
        refutation->right_line = line_to(&tree, tree.root, goal_of_mover(item));
    }
    node_free(tree.root);
    return wrong;
}

const ProofMethod PROOF_BY_TREE = {survey, refute};
