// `go solve` for Hex: df-pn on all threads.
#include "engines/core/mcts/mcts.h"
#include "nn/net.h"
#include "solve/dfpn.h"
#include "solve/proof_table.h"

// Threads come back to the root this often, to see what the others have found.
enum { NODES_PER_ROUND = 200 };

typedef struct {
    SolverMemory table;
    const Position *position;
    SolverResult solved;
} SharedSolve;

static Move likeliest_move(const Position *position, const Move *moves, int count) {
    PolicyValue evaluation;
    float priors[MOVE_SPACE] = {0};
    net_evaluate(MAIN_NET, position, &evaluation);
    for (int i = 0; i < evaluation.count; i++)
        priors[evaluation.moves[i]] = evaluation.priors[i];
    Move best = moves[0];
    for (int i = 1; i < count; i++)
        best = priors[moves[i]] > priors[best] ? moves[i] : best;
    return best;
}

static int hashfull(const Memory *memory) {
    return proof_table_fullness(&(SolverMemory){memory->base, memory->size});
}

// Stops early if a round searches nothing: the board is then too large for df-pn to decide.
static void work(Worker worker, void *shared) {
    SharedSolve *solve = shared;
    Search *search = worker.search;
    SolverResult own = {.move = NO_MOVE}, *solved = worker.id == 0 ? &solve->solved : &own;
    for (int64_t before = -1;
         solved->score == UNPROVED && !worker.stopped && before < search->nodes;) {
        if (worker.id == 0 && solve->position == search->root && solved->count > 0)
            search->progress.settled = search->move_count - solved->count;
        before = search->nodes;
        dfpn_solve(&worker, &solve->table, solve->position, NODES_PER_ROUND, solved);
    }
}

// No tree is needed, so the table gets all of `Hash`.
static SolverResult solve_position(Search *search, const Position *position) {
    SharedSolve solve = {{memory_claim(search->memory, "solver"), search->memory->size},
                         position,
                         .solved.move = NO_MOVE};
    search_in_parallel(search, work, &solve);
    return solve.solved;
}

// The score of a move for the side that makes it. A player who may swap always wins, by taking
// whichever side is winning.
static int solve_move(Search *search, Move move) {
    Position child;
    position_play(&child, search->root, move);
    if (child.result != RESULT_NONE)
        return win_in(1);
    if (may_swap(&child))
        return loss_in((child.size * child.size + 1) / 2 * 2);
    return score_delayed(-solve_position(search, &child).score, 1);
}

// If White's position is lost, the swap hands it to Black.
static SolverResult solve_with_swap(Search *search) {
    SolverResult solved = solve_position(search, search->root);
    if (solved.score >= 0)
        return solved;
    return (SolverResult){.score = score_delayed(-solved.score, 1), .move = SWAP};
}

// Solves the candidates one by one. A loss is as distant as the slowest loss among them.
static SolverResult solve_each_move(Search *search) {
    SolverResult solved = {.score = loss_in(2), .move = NO_MOVE};
    int refuted = 0;
    for (; refuted < search->move_count; refuted++) {
        search->progress.settled = refuted;
        solved.move = search->moves[refuted];
        solved.score = max(solved.score, solve_move(search, solved.move));
        if (solved.score >= 0)
            break;
    }
    while (refuted < search->move_count)
        solved.open[solved.count++] = search->moves[refuted++];
    return solved;
}

// df-pn knows neither `searchmoves` nor the swap, so those are handled above it.
static SolverResult solve_root(Search *search) {
    if (!search_is_restricted(search) && may_swap(search->root))
        return solve_with_swap(search);
    if (search_is_restricted(search) || awaits_swap(search->root))
        return solve_each_move(search);
    return solve_position(search, search->root);
}

// Without a proved win, the net picks the move: one that has not been refuted, if there is any.
void solver_search(Search *search) {
    mcts_limit_nodes(search);
    search->progress = (SolverProgress){.counts_moves = true, .hashfull = hashfull};
    SolverResult solved = solve_root(search);
    if (solved.score > 0)
        search->result.best = solved.move;
    else if (solved.score == UNPROVED && solved.count > 0)
        search->result.best = likeliest_move(search->root, solved.open, solved.count);
    else
        search->result.best = likeliest_move(search->root, search->moves, search->move_count);
    if (solved.score != UNPROVED)
        search_announce(search, search->result.best, solved.score);
    else
        search_report(search, &(Report){.depth = 1, .pv = &search->result.best, .pv_length = 1});
}
