// Best-first tree search in the manner of AlphaZero (PUCT). Each visit walks down the most urgent
// moves to a new position, has the game judge it, and adds that chance to the moves on the way.
// Well-visited positions also get an exact search, whose proofs climb the tree.
#include "engines/core/mcts/tree.h"

#include <math.h>

#include "search_hooks.h"

// Most nodes never try more than a few moves, so the rest get no memory until they are wanted.
enum { FIRST_CHILDREN = 5, MOST_VISITS = INT32_MAX };

// Any heuristic but the first stands in for the game's learned judge, with no opinion on moves.
static void judge(const Search *search, const Position *position, PolicyValue *evaluation) {
    if (search->heuristic == &HEURISTICS[0]) {
        hook_evaluate(position, evaluation);
        return;
    }
    evaluation->chance = chance_of((float)evaluate(position, search->heuristic) / 174);
    evaluation->count = position_moves(position, evaluation->moves);
    for (int i = 0; i < evaluation->count; i++)
        evaluation->priors[i] = 1 / (float)evaluation->count;
}

// `score` is from the side to move at the node; its proof is for the side that moved there.
static void set_proof(TreeNode *node, int score) {
    if (score != UNPROVED)
        STORE(node->proof, score_delayed(-score, 1));
}

// A node is decided by one winning child, or by all that matter losing.
static void prove_from_children(const Tree *tree, TreeNode *node) {
    bool has_all = tree_follow(tree, &node->child) && node->next_prior == 0;
    int best = has_all ? loss_in(2) : UNPROVED;
    FOR_EACH_CHILD (child, tree, node)
        if (!LOAD(child->ruled_out))
            best = max(best, LOAD(child->proof));
    set_proof(node, best);
}

// The open child with the best sum of win rate and bonus. NULL if a move that has no node yet is
// more urgent, or if none is open.
static TreeNode *most_urgent(const Tree *tree, const TreeNode *node) {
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
        float urgency = wins / child_visits + bonus * child->prior / (1 + child_visits);
        tried += child->prior, sum += wins, count += child_visits;
        if (urgency > most)
            most = urgency, best = child;
    }
    if (untried)
        untried_prior = untried->prior;
    if (!best || untried_prior == 0)
        return best ? best : untried;
    float guess = sum / count - MCTS_TUNING.fpu_reduction * sqrtf(tried);
    return guess + bonus * untried_prior > most ? untried : best;
}

static int count_children(const Tree *tree, const TreeNode *node) {
    int count = 0;
    FOR_EACH_CHILD (child, tree, node)
        count++;
    return count;
}

// Leaves the node with the listed moves alone to choose from.
static void narrow(Tree *tree, const Search *search, TreeNode *node, const Position *position,
                   const Move *moves, int count) {
    bool listed[MOVE_SPACE] = {0};
    for (int i = 0; i < count; i++)
        listed[moves[i]] = true;
    if (!LOAD(node->child) || LOAD(node->next_prior) > 0) {
        PolicyValue evaluation;
        judge(search, position, &evaluation);
        if (!tree_add_children(tree, node, &evaluation, MAX_MOVES))
            return;
    }
    FOR_EACH_CHILD (child, tree, node)
        if (!listed[child->move])
            STORE(child->ruled_out, true);
}

static LeafStats interest_in(const Tree *tree, const TreeNode *node) {
    uint32_t visits = LOAD(node->visits);
    return (LeafStats){visits, 1 - (float)LOAD(node->wins) / (float)visits, node == tree->nodes};
}

static void study(Tree *tree, Worker *worker, TreeNode *node, const Position *position) {
    SolverResult solved = {.move = NO_MOVE};
    hook_solve_leaf(worker, &tree->table, position, interest_in(tree, node), &solved);
    set_proof(node, solved.score);
    if (solved.score == UNPROVED && solved.count > 0)
        narrow(tree, worker->search, node, position, solved.open, solved.count);
}

// The root must end with a move, so what is proved about it is written on its children.
static void study_root(Tree *tree, Worker *worker) {
    const Search *search = worker->search;
    Move legal[MAX_MOVES];
    if (search->multipv > 1 || search->move_count < position_moves(search->root, legal))
        return;
    SolverResult solved = {.move = NO_MOVE};
    hook_solve_leaf(worker, &tree->table, search->root, interest_in(tree, tree->nodes), &solved);
    if (solved.score == UNPROVED && solved.count > 0)
        narrow(tree, search, tree->nodes, search->root, solved.open, solved.count);
    FOR_EACH_CHILD (child, tree, tree->nodes) {
        if (child->move == solved.move)
            STORE(child->ruled_out, false);
        if (LOAD(child->proof) == UNPROVED && (solved.score < 0 || child->move == solved.move))
            STORE(child->proof, solved.score);
    }
    prove_from_children(tree, tree->nodes);
}

// An exact search is tried each time the visits double. So it goes where the tree search is
// interested, and takes a bounded share of the time.
static bool is_due_for_study(uint32_t visits) {
    return visits >= MCTS_TUNING.solve_at && (visits & (visits - 1)) == 0;
}

// The child to go on to. If the walk ends here, it returns NULL and sets the mover's chance.
static TreeNode *step(Tree *tree, Worker *worker, TreeNode *node, const Position *position,
                      float *chance) {
    TreeNode *child = most_urgent(tree, node);
    if (child)
        return child;
    bool is_leaf = !LOAD(node->child);
    if (is_leaf || LOAD(node->next_prior) > 0) {
        PolicyValue evaluation;
        judge(worker->search, position, &evaluation);
        *chance = evaluation.chance;
        tree_add_children(tree, node, &evaluation,
                          is_leaf ? FIRST_CHILDREN : 3 * count_children(tree, node));
    }
    if (is_leaf || (child = most_urgent(tree, node)))
        return child;
    prove_from_children(tree, node);
    return NULL;
}

// A visit is counted on the way down and its chance only on the way back, which steers other
// threads elsewhere in the meantime.
void mcts_simulate(Tree *tree, Worker *worker, TreeNode *first, bool may_study) {
    TreeNode *path[MAX_PLY], *node = tree->nodes;
    Position position = tree->position;
    float chance = 0.5F;
    int length = 0;
    while (node) {
        path[length++] = node;
        uint32_t visits = LOAD(node->visits) + 1;
        STORE(node->visits, visits);
        if (length > 1) {
            Position parent = position;
            position_play(&position, &parent, node->move);
            if (!LOAD(node->child) && position_result(&position) != RESULT_NONE)
                set_proof(node, final_score(&position, position_result(&position), 0));
            else if (may_study && is_due_for_study(visits))
                study(tree, worker, node, &position);
        }
        if ((length > 1 && LOAD(node->proof) != UNPROVED) || length == MAX_PLY)
            break;
        node = length == 1 && first ? first : step(tree, worker, node, &position, &chance);
    }
    if (worker->id == 0)
        tree->seldepth = max(tree->seldepth, length - 1);
    for (int i = length - 1; i >= 0; i--) {
        if (i + 1 < length && LOAD(path[i + 1]->proof) != UNPROVED)
            prove_from_children(tree, path[i]);
        chance = i > 0 && LOAD(path[i]->proof) != UNPROVED ? win_rate(path[i]) : 1 - chance;
        STORE(path[i]->wins, LOAD(path[i]->wins) + chance);
    }
}

// A move that wins at once is never missed.
Tree *mcts_set_root(Search *search) {
    Tree *tree = tree_claim(search);
    tree_move_root(tree, search);
    TreeNode *root = tree->nodes;
    FOR_EACH_CHILD (child, tree, root)
        STORE(child->ruled_out, false);
    narrow(tree, search, root, search->root, search->moves, search->move_count);
    FOR_EACH_CHILD (child, tree, root) {
        Position next;
        position_play(&next, search->root, child->move);
        if (position_result(&next) != RESULT_NONE)
            set_proof(child, final_score(&next, position_result(&next), 0));
    }
    STORE(root->proof, UNPROVED);
    prove_from_children(tree, root);
    return tree;
}

// With several lines wanted, a win is not the end: the other moves still need their values.
static bool is_finished(const Tree *tree, const Search *search) {
    if (LOAD(tree->nodes->proof) == UNPROVED)
        return LOAD(tree->nodes->visits) >= MOST_VISITS;
    int wins = 0, open = 0;
    FOR_EACH_CHILD (child, tree, tree->nodes) {
        wins += LOAD(child->proof) > 0 && !LOAD(child->ruled_out);
        open += is_open(child);
    }
    return open == 0 || wins >= search->multipv;
}

// Every line that is to be reported gets a share of the visits, however poor it looks.
static TreeNode *neglected_line(const Tree *tree, int lines) {
    uint32_t share = LOAD(tree->nodes->visits) / (uint32_t)(2 * lines) + 1;
    TreeNode *best = NULL;
    float most = -1;
    FOR_EACH_CHILD (child, tree, tree->nodes) {
        uint32_t visits = LOAD(child->visits);
        if (is_open(child) && visits >= share)
            lines--;
        float promise = child->prior + (visits ? win_rate(child) : 2);
        if (is_open(child) && visits < share && promise > most)
            most = promise, best = child;
    }
    return lines > 0 ? best : NULL;
}

typedef struct {
    Tree *tree;
    int64_t visits, next_report; // of the first worker, in this search
    bool over;
} Growth;

// The first worker's duties between visits.
static void lead(Growth *growth, Worker *worker) {
    Search *search = worker->search;
    growth->visits++;
    if (growth->visits == 1 || is_due_for_study((uint32_t)growth->visits))
        study_root(growth->tree, worker);
    if (search->nodes >= growth->next_report) {
        mcts_report(growth->tree, search);
        growth->next_report =
            search->nodes + min64(search->nodes, 1024LL * MCTS_TUNING.nodes_at_depth << 3);
    }
    growth->over = search_has_used(search, 1) || search_is_forced(search);
}

static void grow(Worker worker, void *shared) {
    Growth *growth = shared;
    Tree *tree = growth->tree;
    const Search *search = worker.search;
    while (!tree_is_full(tree) && !is_finished(tree, search) && worker_step(&worker)) {
        mcts_simulate(tree, &worker,
                      search->multipv > 1 ? neglected_line(tree, search->multipv) : NULL, true);
        worker_check(&worker);
        if (worker.id > 0)
            continue;
        lead(growth, &worker);
        if (growth->over)
            return;
    }
    if (worker.id == 0)
        growth->over = worker.stopped || !tree_is_full(tree);
}

void mcts_limit_nodes(Search *search) {
    if (search->depth_limit == NO_LIMIT)
        return;
    int64_t budget = (int64_t)MCTS_TUNING.nodes_at_depth << min64(search->depth_limit, 50);
    search->node_limit =
        search->node_limit == NO_LIMIT ? budget : min64(search->node_limit, budget);
}

void mcts_search(Search *search) {
    mcts_limit_nodes(search);
    Growth growth = {mcts_set_root(search), .next_report = 512LL * MCTS_TUNING.nodes_at_depth};
    for (;;) {
        search_in_parallel(search, grow, &growth);
        if (growth.over || !tree_has_time_to_tidy(growth.tree, search))
            break;
        tree_prune(growth.tree);
    }
    mcts_report(growth.tree, search);
}
