#include "solver.h"

#include "engines/core/mcts/mcts.h"
#include "nn/net.h"
#include "solve/dfpn.h"

// Threads come back to the root this often, to see what the others have found.
enum { NODES_PER_ROUND = 200 };

typedef struct {
    const SolverMemory *table;
    const Position *position;
    SolverResult solved;
} Job;

// Stops early if a round searches nothing: the board is then too large for df-pn to decide.
static void work(Worker worker, void *shared) {
    Job *job = shared;
    SolverResult solved = {.move = NO_MOVE};
    for (int64_t before = -1;
         solved.score == UNPROVED && !worker.stopped && before < worker.search->nodes;) {
        before = worker.search->nodes;
        dfpn_solve(&worker, job->table, job->position, NODES_PER_ROUND, &solved);
    }
    if (worker.id == 0)
        job->solved = solved;
}

static SolverResult solve_position(Search *search, const Position *position) {
    Job job = {&tree_claim(search)->table, position};
    search_in_parallel(search, work, &job);
    return job.solved;
}

// The score of a move for the side that makes it. A player who may swap always wins, by taking
// whichever side is winning.
static int solve_move(Search *search, Move move) {
    Position child;
    position_play(&child, search->root, move);
    if (child.result != RESULT_NONE)
        return win_in(1);
    return may_swap(&child) ? loss_in(MAX_PLY)
                            : score_delayed(-solve_position(search, &child).score, 1);
}

// df-pn knows of neither the swap nor `searchmoves`, so these are solved move by move.
static SolverResult solve_each(Search *search) {
    SolverResult solved = {.score = loss_in(2), .move = NO_MOVE};
    bool swap_wins = may_swap(search->root) && search->moves[search->move_count - 1] == SWAP;
    if (swap_wins && search->move_count > cells_count(empty_cells(search->root))) {
        solved = solve_position(search, search->root);
        return solved.score < 0 ? (SolverResult){.score = win_in(MAX_PLY - 1), .move = SWAP}
                                : solved;
    }
    for (int i = 0; i < search->move_count && solved.score < 0; i++) {
        solved.score = solve_move(search, search->moves[i]);
        solved.move = solved.score > 0 ? search->moves[i] : NO_MOVE;
    }
    return solved;
}

// The move of a loss, or of a search cut short, is the net's.
static Move likeliest_move(const Search *search) {
    PolicyValue evaluation;
    float priors[MOVE_SPACE] = {0};
    net_evaluate(search->root, &evaluation);
    for (int i = 0; i < evaluation.count; i++)
        priors[evaluation.moves[i]] = evaluation.priors[i];
    Move best = search->moves[0];
    for (int i = 1; i < search->move_count; i++)
        best = priors[search->moves[i]] > priors[best] ? search->moves[i] : best;
    return best;
}

void solver_search(Search *search) {
    mcts_limit_nodes(search);
    bool is_plain =
        !awaits_swap(search->root) && search->move_count == cells_count(empty_cells(search->root));
    SolverResult solved = is_plain ? solve_position(search, search->root) : solve_each(search);
    search->best = solved.score > 0 ? solved.move : likeliest_move(search);
    if (solved.score != UNPROVED)
        search_announce(search, search->best, solved.score);
}
