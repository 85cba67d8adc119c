// Monte Carlo tree search with RAVE, for games in which the sides alternate and there is no draw.
// Each simulation walks down the tree, plays the game out, and credits the moves on its way. Near
// the end of the game an exact search takes over, and its proofs climb the tree.
//
// A game's hints.h gives it TREE_TUNING, what endgame.h asks for, and:
//
//   float hint_prior(position, rated_move)    a first guess at the move's winning chance
//   bool  hint_is_endgame(position)           whether an exact search is worth trying
#include "engines/core/tree.h"

#include <math.h>

#include "engines/core/playout.h"
#include "hints.h"

enum { FIRST_PROOF_AT = 4, MOST_VISITS = INT32_MAX };

typedef struct {
    Worker worker;
    Tree *tree;
    Random random;
    TreeNode *path[MAX_PLY]; // from the root to the node being visited
    int length;
} Walker;

// The winning chance of a move. At first that is its RAVE record, which is plentiful but biased;
// its own visits take over as they grow (Gelly and Silver's schedule, with one division).
static float urgency(const TreeNode *node, float exploration) {
    float visits = (float)count_of(&node->visits), wins = (float)count_of(&node->wins);
    float rave_visits = (float)count_of(&node->rave_visits);
    float trust = 1 + TREE_TUNING.rave_bias * rave_visits;
    float chance =
        (wins * trust + (float)count_of(&node->rave_wins)) / (visits * trust + rave_visits);
    return TREE_TUNING.exploration > 0 ? chance + exploration / sqrtf(visits + 1) : chance;
}

// The most urgent child that is still open, or NULL.
static TreeNode *select_child(const TreeNode *node, TreeNode *children) {
    int log_visits = 32 - __builtin_clz(count_of(&node->visits) | 1);
    float exploration = TREE_TUNING.exploration * sqrtf((float)log_visits), most = -1;
    TreeNode *best = NULL;
    for (TreeNode *child = children; child < children + node->child_count; child++) {
        float value = urgency(child, exploration);
        if (value > most && proof_of(child) == UNPROVED) {
            most = value;
            best = child;
        }
    }
    return best;
}

static void add_children(Tree *tree, TreeNode *node, const Position *position,
                         const RatedMove *moves, int count, bool with_priors) {
    uint32_t first = atomic_fetch_add(&tree->used, (uint32_t)count);
    if (first + (uint32_t)count > tree->capacity)
        return;
    for (int i = 0; i < count; i++) {
        float prior = with_priors ? hint_prior(position, moves[i]) : 0.5F;
        tree->nodes[first + (uint32_t)i] =
            (TreeNode){.rave_visits = TREE_TUNING.prior_visits,
                       .rave_wins = (uint32_t)(prior * (float)TREE_TUNING.prior_visits),
                       .move = moves[i].move};
    }
    node->child_count = (uint16_t)count;
    atomic_store_explicit(&node->children, first, memory_order_release);
}

// A full tree stops growing, and its leaves go on collecting playouts.
static void expand(Walker *walker, TreeNode *node, const Position *position) {
    uint32_t expected = NO_CHILDREN;
    if (count_of(&walker->tree->used) >= walker->tree->capacity ||
        !atomic_compare_exchange_strong(&node->children, &expected, BEING_EXPANDED))
        return;
    RatedMove moves[MAX_MOVES];
    int count = hint_moves(position, moves);
    add_children(walker->tree, node, position, moves, count,
                 walker->worker.search->heuristic == &HEURISTICS[0]);
}

// `score` is from the side to move at the node; its proof is for the side that moved there.
static void set_proof(TreeNode *node, int score) {
    if (score != UNPROVED)
        atomic_store_explicit(&node->proof, score_delayed(-score, 1), memory_order_relaxed);
}

// A node is decided by one winning child, or by all its children losing.
static void prove_from_children(const Tree *tree, TreeNode *node) {
    const TreeNode *children = tree_children(tree, node);
    int best = -SCORE_INFINITE;
    for (int i = 0; i < node->child_count; i++)
        best = max(best, proof_of(&children[i]));
    set_proof(node, best);
}

// An endgame is attempted each time its visits double, with a budget to match. So exact search
// goes where the tree search is interested, and takes a bounded share of the time.
static void try_proof(Walker *walker, TreeNode *node, const Position *position, uint32_t visits) {
    Result result = position_result(position);
    if (result != RESULT_NONE)
        set_proof(node, final_score(position, result, 0));
    else if (visits >= FIRST_PROOF_AT && (visits & (visits - 1)) == 0 && hint_is_endgame(position))
        set_proof(node, endgame_prove(&walker->worker, &walker->tree->table, position,
                                      (int64_t)visits * TREE_TUNING.proof_effort));
}

// Walks down to a leaf or a proved node. A visit is counted on the way down and a win only on the
// way back, which steers other threads elsewhere in the meantime.
static void descend(Walker *walker, Position *position) {
    TreeNode *node = walker->tree->nodes;
    walker->length = 0;
    for (;;) {
        walker->path[walker->length++] = node;
        count_add(&node->visits, 1);
        uint32_t visits = count_of(&node->visits);
        if (walker->length > 1)
            try_proof(walker, node, position, visits);
        if ((walker->length > 1 && proof_of(node) != UNPROVED) || walker->length == MAX_PLY)
            return;
        if (visits > TREE_TUNING.expand_after && count_of(&node->children) == NO_CHILDREN)
            expand(walker, node, position);
        TreeNode *children = tree_children(walker->tree, node);
        TreeNode *child = children ? select_child(node, children) : NULL;
        if (children && !child)
            prove_from_children(walker->tree, node);
        if (!child)
            return;
        Position parent = *position;
        position_play(position, &parent, child->move);
        node = child;
    }
}

// All moves as first: a move that was good later in the game is probably good now.
static void credit_rave(const Tree *tree, TreeNode *node, const Played *played, int side,
                        bool won) {
    TreeNode *children = tree_children(tree, node);
    for (int i = 0; children && i < node->child_count; i++) {
        bool was_played = played_has(played, side, children[i].move);
        count_add(&children[i].rave_visits, was_played);
        count_add(&children[i].rave_wins, was_played & won);
    }
}

// `side` is to move at the end of the path.
static void back_up(Walker *walker, Played *played, int side, int winner) {
    for (int i = walker->length - 1; i >= 0; i--, side = !side) {
        TreeNode *node = walker->path[i];
        if (i + 1 < walker->length && proof_of(walker->path[i + 1]) != UNPROVED)
            prove_from_children(walker->tree, node);
        credit_rave(walker->tree, node, played, side, winner == side);
        count_add(&node->wins, winner != side);
        if (i > 0)
            played_add(played, !side, node->move);
    }
}

static void simulate(Walker *walker) {
    Position position = *walker->worker.search->root;
    Played played = {0};
    descend(walker, &position);
    int side = position_side(&position), proof = proof_of(walker->path[walker->length - 1]);
    int winner =
        proof == UNPROVED ? playout(&position, &walker->random, &played) : side ^ (proof > 0);
    back_up(walker, &played, side, winner);
}

// With several lines wanted, a win is not the end: the other moves still need their values.
static bool is_finished(const Tree *tree, const Search *search) {
    const TreeNode *root = tree->nodes, *children = tree_children(tree, root);
    if (proof_of(root) == UNPROVED)
        return count_of(&root->visits) >= MOST_VISITS;
    int wins = 0, open = 0;
    for (int i = 0; i < root->child_count; i++) {
        wins += proof_of(&children[i]) > 0;
        open += proof_of(&children[i]) == UNPROVED;
    }
    return open == 0 || wins >= search->multipv;
}

static void work(Worker worker, void *shared) {
    Search *search = worker.search;
    Tree *tree = shared;
    Walker walker = {worker, tree, random_seeded(search->random->state + (uint64_t)worker.id)};
    int64_t next_report = 16384;
    for (int round = 1; !is_finished(tree, search) && worker_step(&walker.worker); round++) {
        simulate(&walker);
        if (worker.id > 0)
            continue;
        tree->seldepth = max(tree->seldepth, walker.length - 1);
        if (round % 64 == 0 && (search_has_used(search, 1) || search_is_forced(search)))
            break;
        round %= 64;
        if (search->nodes >= next_report) {
            tree_report(tree, search);
            next_report = search->nodes + min64(search->nodes, 1 << 20);
        }
    }
    worker_check(&walker.worker);
}

// The root has every candidate as a child, and a move that wins at once is never missed.
static void plant_root(Tree *tree, const Search *search) {
    RatedMove hinted[MAX_MOVES], moves[MAX_MOVES];
    int hinted_count = hint_moves(search->root, hinted);
    for (int i = 0; i < search->move_count; i++) {
        moves[i] = (RatedMove){search->moves[i], 0};
        for (int j = 0; j < hinted_count; j++)
            if (hinted[j].move == moves[i].move)
                moves[i] = hinted[j];
    }
    tree->nodes[0] = (TreeNode){.move = NO_MOVE};
    tree->used = 1;
    add_children(tree, tree->nodes, search->root, moves, search->move_count,
                 search->heuristic == &HEURISTICS[0]);
    for (int i = 0; i < search->move_count; i++) {
        Position child;
        position_play(&child, search->root, moves[i].move);
        try_proof(&(Walker){0}, &tree->nodes[1 + i], &child, 0);
    }
    prove_from_children(tree, tree->nodes);
}

void tree_search(Search *search) {
    // The tree is grown afresh for each move. The endgame table, in the first quarter, stays.
    char *memory = memory_claim(search->memory, "tree");
    size_t quarter = search->memory->size / 4, capacity = 3 * quarter / sizeof(TreeNode);
    Tree tree = {.nodes = (TreeNode *)(memory + quarter),
                 .capacity = (uint32_t)min64((int64_t)capacity, INT32_MAX / 2),
                 .table = table_over(memory, quarter, search->memory->searches)};
    if (search->depth_limit != NO_LIMIT) {
        int64_t budget = (int64_t)TREE_NODES_AT_DEPTH_0 << min64(search->depth_limit, 50);
        search->node_limit =
            search->node_limit == NO_LIMIT ? budget : min64(search->node_limit, budget);
    }
    plant_root(&tree, search);
    random_next(search->random);
    search_in_parallel(search, work, &tree);
    tree_report(&tree, search);
}
