#include "solver.h"

#include "engines/core/mcts/mcts.h"
#include "sum_search.h"

// Every move takes a stone, and the last leaves at least one.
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

void solve_leaf(Worker *worker, const SolverMemory *table, const Position *position,
                LeafStats stats, SolverResult *solved) {
    Sum sum = sum_of(position);
    Prover prover = {worker, table, stats.is_root ? 4LL * stats.visits : stats.visits / 4};
    if (difficulty(&sum) > WORTH_TRYING + bit_length((uint64_t)prover.budget))
        return;
    if (!stats.is_root) {
        solved->score = score_of(position, prove(&prover, &sum));
        return;
    }
    solved->count = position_moves(position, solved->open);
    solved->score =
        score_of(position, prove_moves(&prover, position, solved->open, &solved->count));
    solved->move = solved->score > 0 ? solved->open[0] : NO_MOVE;
}

// The share of the replies to a move that keep the opponent's win. One that is not decided in time
// counts half, and among equal shares the move with more replies is the harder.
static float ease_of_answer(Worker *worker, const SolverMemory *table, const Position *position,
                            int64_t budget) {
    Move replies[MAX_MOVES];
    int count = position_moves(position, replies);
    float winning = 0;
    for (int i = 0; i < count; i++) {
        Position child;
        position_play(&child, position, replies[i]);
        Sum sum = sum_of(&child);
        Verdict verdict = prove(&(Prover){worker, table, budget}, &sum);
        winning += verdict == LOST ? 1 : verdict == UNDECIDED ? 0.5F : 0;
    }
    return winning / (float)count + 0.1F / (float)count;
}

// Looks with ever larger budgets, for as long as there is time.
static void resist(Search *search) {
    Worker worker = worker_for(search, 0);
    const SolverMemory *table = &tree_claim(search)->table;
    for (int64_t budget = 64, before = -1; before < search->nodes && !search_has_used(search, 0.7);
         budget *= 4) {
        before = search->nodes;
        Move hardest = search->best;
        float least = 2;
        for (int i = 0; i < search->move_count; i++) {
            Position child;
            position_play(&child, search->root, search->moves[i]);
            float ease = ease_of_answer(&worker, table, &child, budget);
            if (ease < least)
                least = ease, hardest = search->moves[i];
        }
        worker_check(&worker);
        if (worker.stopped)
            break;
        search->best = hardest;
    }
}

void play_search(Search *search) {
    mcts_search(search);
    Move best = search->best;
    if (search->score <= -SCORE_DECISIVE && search->multipv == 1 && search->move_count > 1)
        resist(search);
    if (search->best != best)
        search_announce(search, search->best, search->score);
}

typedef struct {
    SolverMemory table;
    int64_t budget; // for each thread
    Verdict verdict;
} Job;

// Every thread asks the same question; they share out the work below the root.
static void work(Worker worker, void *shared) {
    Search *search = worker.search;
    Job *job = shared;
    Move moves[MAX_MOVES];
    int count = search->move_count;
    memcpy(moves, search->moves, sizeof moves);
    Verdict verdict =
        prove_moves(&(Prover){&worker, &job->table, job->budget}, search->root, moves, &count);
    worker_check(&worker);
    if (worker.id == 0) {
        job->verdict = verdict;
        search->best = count > 0 ? moves[0] : search->best;
    }
}

// Searching and building take turns, with about equal time.
void solve_search(Search *search) {
    mcts_limit_nodes(search);
    Job job = {{memory_claim(search->memory, "solver"), search->memory->size}};
    search->best = search->moves[0];
    for (bool can_grow = search->may_use_tables;; can_grow = tables_grow(search)) {
        int64_t cost = can_grow ? tables_next_cost() : 0;
        job.budget = cost ? cost / search->threads : INT64_MAX;
        search_in_parallel(search, work, &job);
        if (job.verdict || !cost || search_is_cut_short(search))
            break;
    }
    if (job.verdict)
        search_announce(search, search->best, score_of(search->root, job.verdict));
}
