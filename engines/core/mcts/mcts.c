// The MCTS loop: simulations on every thread, until a limit or a proof ends the search.
#include "engines/core/mcts/mcts.h"

#include <math.h>

#include "search_hooks.h"

enum { MOST_VISITS = INT32_MAX, VISITS_PER_TIME_SHARE = 8, LONGEST_STEP_MS = 20 };

// Every move at the root is played once here, so that a win in one is never missed.
Tree *mcts_set_root(Search *search) {
    Tree *tree = tree_claim(search);
    tree_move_root(tree, search);
    tree->most_plies = hook_most_plies(search->root);
    tree->is_restricted = search_is_restricted(search);
    TreeNode *root = tree->nodes;
    FOR_EACH_CHILD (child, tree, root)
        STORE(child->ruled_out, false);
    mcts_keep_moves(tree, search, root, search->root, search->moves, search->move_count);
    FOR_EACH_CHILD (child, tree, root) {
        Position next;
        position_play(&next, search->root, child->move);
        mcts_prove_if_over(child, &next);
    }
    STORE(root->proof, UNPROVED);
    mcts_prove_from_children(tree, root, 0);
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
    return open == 0 || wins >= search->options.multipv;
}

// For MultiPV: each line to be reported gets a share of the visits, however poor it looks. Returns
// a move that is short of its share, or NULL.
static TreeNode *undervisited_line(const Tree *tree, int lines) {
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
    double time_share;           // how much of the usual time this move is worth
    double last_time;            // when the first worker's last simulation ended
    bool over;
} Progress;

// Time management: the larger the top move's share of the visits, the sooner the search stops.
static double time_share_for(const Tree *tree) {
    uint32_t most = 0, all = 1;
    FOR_EACH_CHILD (child, tree, tree->nodes)
        if (is_open(child)) {
            uint32_t visits = LOAD(child->visits);
            most = visits > most ? visits : most;
            all += visits;
        }
    return 2 - 1.6 * most / all;
}

// A large net takes milliseconds, so no simulation is begun that would end after the deadline.
static bool is_out_of_time(Progress *progress, const Search *search) {
    if (progress->visits % VISITS_PER_TIME_SHARE == 0)
        progress->time_share = time_share_for(progress->tree);
    double now = now_ms(), step = now - progress->last_time, used = now - search->limits.clock_from;
    progress->last_time = now;
    return used >= progress->time_share * search->limits.allowance.aim ||
           used + fmin(step, LONGEST_STEP_MS) >= search->limits.allowance.most;
}

// Between simulations, the first worker solves the root, reports, and watches the time.
static void after_simulation(Progress *progress, Worker *worker) {
    Search *search = worker->search;
    progress->visits++;
    if (progress->visits == 1 || mcts_is_due_to_solve((uint32_t)progress->visits))
        mcts_solve_root(progress->tree, worker);
    if (MCTS_TUNING.verify_every > 0 && progress->visits % MCTS_TUNING.verify_every == 0)
        mcts_verify_choice(progress->tree, worker);
    if (search->nodes >= progress->next_report) {
        mcts_report(progress->tree, search);
        progress->next_report =
            search->nodes + min64(search->nodes, 1024LL * MCTS_TUNING.nodes_at_depth << 3);
    }
    progress->over = is_out_of_time(progress, search) || search_is_forced(search);
}

static void simulate_until_done(Worker worker, void *shared) {
    Progress *progress = shared;
    Tree *tree = progress->tree;
    const Search *search = worker.search;
    while (!tree_is_full(tree) && !is_finished(tree, search) && worker_step(&worker)) {
        mcts_simulate(tree, &worker,
                      search->options.multipv > 1 ? undervisited_line(tree, search->options.multipv)
                                                  : NULL,
                      true);
        worker_check(&worker);
        if (worker.id > 0)
            continue;
        after_simulation(progress, &worker);
        if (progress->over)
            return;
    }
    if (worker.id == 0)
        progress->over = worker.stopped || !tree_is_full(tree);
}

void mcts_limit_nodes(Search *search) {
    if (search->limits.depth == NO_LIMIT)
        return;
    int64_t budget = (int64_t)MCTS_TUNING.nodes_at_depth << min64(search->limits.depth, 50);
    search->limits.nodes =
        search->limits.nodes == NO_LIMIT ? budget : min64(search->limits.nodes, budget);
}

void mcts_search(Search *search) {
    mcts_limit_nodes(search);
    Progress progress = {
        .next_report = 512LL * MCTS_TUNING.nodes_at_depth, .time_share = 1, .last_time = now_ms()};
    progress.tree = mcts_set_root(search);
    for (;;) {
        search_in_parallel(search, simulate_until_done, &progress);
        if (progress.over || !tree_has_time_to_compact(progress.tree, search))
            break;
        tree_prune(progress.tree);
    }
    mcts_report(progress.tree, search);
}
