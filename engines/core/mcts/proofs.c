// MCTS-Solver: a proved win or loss climbs the tree by minimax, and its node is not searched again.
// Proofs come from finished games, and from the game's solver at well-visited nodes.
#include "engines/core/mcts/mcts.h"
#include "search_hooks.h"

// `score` is from the side to move at the node; its proof is for the side that moved there.
static void set_proof(TreeNode *node, int score) {
    if (score != UNPROVED)
        STORE(node->proof, score_delayed(-score, 1));
}

bool mcts_prove_if_over(TreeNode *node, const Position *position) {
    Result result = position_result(position);
    if (result != RESULT_NONE)
        set_proof(node, final_score(position, result, 0));
    return result != RESULT_NONE;
}

// One winning move wins the position. It is lost when every move that is not ruled out loses. The
// moves that the solver ruled out then lose too, but they may hold out to the end of the game.
int mcts_proved_score(const Tree *tree, const TreeNode *node, int ply) {
    bool has_all = tree_follow(tree, &node->child) && node->next_prior == 0;
    int best = has_all ? loss_in(2) : UNPROVED;
    int slowest_loss = loss_in((tree->most_plies - ply) / 2 * 2);
    FOR_EACH_CHILD (child, tree, node) {
        int proof = LOAD(child->proof);
        if (!LOAD(child->ruled_out))
            best = max(best, proof);
        else if (ply > 0 || !tree->is_restricted)
            best = max(best, proof < 0 ? proof : slowest_loss);
    }
    return best;
}

void mcts_prove_from_children(const Tree *tree, TreeNode *node, int ply) {
    set_proof(node, mcts_proved_score(tree, node, ply));
}

static LeafStats stats_of(const Tree *tree, const TreeNode *node) {
    uint32_t visits = LOAD(node->visits);
    return (LeafStats){visits, 1 - (float)LOAD(node->wins) / (float)visits, node == tree->nodes};
}

static void solve_node(Tree *tree, Worker *worker, TreeNode *node, const Position *position,
                       LeafStats stats) {
    SolverResult solved = {.move = NO_MOVE};
    hook_solve_leaf(worker, &tree->table, position, stats, &solved);
    set_proof(node, solved.score);
    if (solved.score == UNPROVED && solved.count > 0)
        mcts_keep_moves(tree, worker->search, node, position, solved.open, solved.count);
}

void mcts_solve_leaf(Tree *tree, Worker *worker, TreeNode *node, const Position *position) {
    solve_node(tree, worker, node, position, stats_of(tree, node));
}

void mcts_verify_choice(Tree *tree, Worker *worker) {
    TreeNode *choice = mcts_best_child(tree, tree->nodes, NULL);
    if (!is_open(choice) || LOAD(choice->visits) == 0)
        return;
    Position position;
    position_play(&position, worker->search->root, choice->move);
    LeafStats stats = stats_of(tree, choice);
    stats.is_choice = true;
    solve_node(tree, worker, choice, &position, stats);
    mcts_prove_from_children(tree, tree->nodes, 0);
}

// The answer is read from the root's children, so a proof of the root is written on them. The
// solver looks at every legal move, so it is of no use when only some are wanted.
void mcts_solve_root(Tree *tree, Worker *worker) {
    const Search *search = worker->search;
    if (search->options.multipv > 1 || tree->is_restricted)
        return;
    SolverResult solved = {.move = NO_MOVE};
    hook_solve_leaf(worker, &tree->table, search->root, stats_of(tree, tree->nodes), &solved);
    if (solved.score == UNPROVED && solved.count > 0)
        mcts_keep_moves(tree, search, tree->nodes, search->root, solved.open, solved.count);
    FOR_EACH_CHILD (child, tree, tree->nodes) {
        if (child->move == solved.move)
            STORE(child->ruled_out, false);
        if (LOAD(child->proof) == UNPROVED && (solved.score < 0 || child->move == solved.move))
            STORE(child->proof, solved.score);
    }
    mcts_prove_from_children(tree, tree->nodes, 0);
}

// The solver is tried each time a node's visits double. So it works on the lines that MCTS cares
// about, and takes a bounded share of the time.
bool mcts_is_due_to_solve(uint32_t visits) {
    return visits >= MCTS_TUNING.solve_at && (visits & (visits - 1)) == 0;
}
