// Clobber's solver: the search of sums, for `go solve` and for the leaves of MCTS.
#include "engines/core/mcts/mcts.h"
#include "search_hooks.h"
#include "sum_search.h"
#include "verdict_table.h"

// A bound on the game's length: every move takes a stone from a live group, and one stone is left.
static int score_of(const Position *position, Verdict verdict) {
    Cells stones = all_stones(position);
    int plies = count_wide(group_holding(position, movers(position, WHITE), stones)) - 1;
    return verdict == WON    ? win_in(plies - !(plies % 2))
           : verdict == LOST ? loss_in(max(plies - plies % 2, 2))
                             : UNPROVED;
}

// A guess at the binary logarithm of the nodes that a proof takes. It is on the high side for a
// lopsided position, so a proof is attempted a few doublings earlier.
enum { WORTH_TRYING = 5 };
static int difficulty(const Sum *sum) {
    return count_moves(&sum->large) / 3 + count_wide(all_stones(&sum->large)) / 4 + sum->part_count;
}

void hook_solve_leaf(Worker *worker, const SolverMemory *table, const Position *position,
                     LeafStats stats, SolverResult *solved) {
    Sum sum = sum_of(position);
    SumSearch state = {worker, table, stats.is_root ? 4LL * stats.visits : stats.visits / 4};
    if (difficulty(&sum) > WORTH_TRYING + bit_length((uint64_t)state.budget))
        return;
    if (!stats.is_root) {
        solved->score = score_of(position, sum_solve(&state, &sum));
        return;
    }
    solved->count = position_moves(position, solved->open);
    solved->score =
        score_of(position, sum_solve_moves(&state, position, solved->open, &solved->count));
    solved->move = solved->score > 0 ? solved->open[0] : NO_MOVE;
}

typedef struct {
    SolverMemory table;
    int64_t budget; // for each thread
    Verdict verdict;
} SharedProof;

// Every thread asks the same question; they share out the work below the root.
static void work(Worker worker, void *shared) {
    Search *search = worker.search;
    SharedProof *proof = shared;
    Move moves[MAX_MOVES];
    int count = search->move_count;
    memcpy(moves, search->moves, sizeof moves);
    Verdict verdict = sum_solve_moves(&(SumSearch){&worker, &proof->table, proof->budget},
                                      search->root, moves, &count);
    worker_check(&worker);
    if (worker.id == 0) {
        proof->verdict = verdict;
        search->result.best = count > 0 ? moves[0] : search->result.best;
    }
}

static bool attempt(Search *search, int64_t budget, void *shared) {
    SharedProof *proof = shared;
    proof->budget = budget;
    search_in_parallel(search, work, proof);
    return proof->verdict != UNDECIDED;
}

// Proves the result on all threads, and builds larger tables as the work shows a need for them.
void solver_search(Search *search) {
    mcts_limit_nodes(search);
    SharedProof proof = {{memory_claim(search->memory, "solver"), search->memory->size}};
    search->result.best = search->moves[0];
    search->progress = (SolverProgress){.counts_moves = true, .hashfull = verdict_hashfull};
    tablebase_solve(search, attempt, &proof);
    if (proof.verdict)
        search_announce(search, search->result.best, score_of(search->root, proof.verdict));
}
