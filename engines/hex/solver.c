#include "solver.h"

#include "engines/core/mcts/mcts.h"
#include "nn/net.h"
#include "solve/dfpn.h"
#include "solve/proof_table.h"

// Threads come back to the root this often, to see what the others have found.
enum { NODES_PER_ROUND = 200 };

// Progress is reported each time the nodes double, and then at even steps.
enum { FIRST_REPORT = 1 << 12, REPORT_STEP = 1 << 16 };

// A table this full, in thousandths, is losing work that the solver will have to do again.
enum { CROWDED = 950 };

typedef struct {
    SolverMemory table;
    const Position *position;
    SolverResult solved;
    int64_t next_report;
    bool has_asked_for_hash;
} Job;

static Move likeliest_move(const Position *position, const Move *moves, int count) {
    PolicyValue evaluation;
    float priors[MOVE_SPACE] = {0};
    net_evaluate(position, &evaluation);
    for (int i = 0; i < evaluation.count; i++)
        priors[evaluation.moves[i]] = evaluation.priors[i];
    Move best = moves[0];
    for (int i = 1; i < count; i++)
        best = priors[moves[i]] > priors[best] ? moves[i] : best;
    return best;
}

// There is no move and no score, since none is proved.
static void report_progress(Search *search, Job *job) {
    Report report = {.depth = 1, .hashfull = proof_table_fullness(&job->table)};
    if (job->position == search->root && job->solved.count > 0)
        search_note(search, "%d of %d moves may still win", job->solved.count, search->move_count);
    search_report(search, &report);
    if (report.hashfull >= CROWDED && !job->has_asked_for_hash) {
        search_note(search, "the solver's table is full: more Hash would speed it up");
        job->has_asked_for_hash = true;
    }
    job->next_report = search->nodes + min64(search->nodes, REPORT_STEP);
}

// Stops early if a round searches nothing: the board is then too large for df-pn to decide.
static void work(Worker worker, void *shared) {
    Job *job = shared;
    Search *search = worker.search;
    SolverResult own = {.move = NO_MOVE}, *solved = worker.id == 0 ? &job->solved : &own;
    for (int64_t before = -1;
         solved->score == UNPROVED && !worker.stopped && before < search->nodes;) {
        if (worker.id == 0 && search->nodes >= job->next_report)
            report_progress(search, job);
        before = search->nodes;
        dfpn_solve(&worker, &job->table, job->position, NODES_PER_ROUND, solved);
    }
}

// No tree is needed, so the table gets all of `Hash`.
static SolverResult solve_position(Search *search, const Position *position) {
    Job job = {{memory_claim(search->memory, "solver"), search->memory->size},
               position,
               .solved.move = NO_MOVE,
               .next_report = search->nodes + FIRST_REPORT};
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
    SolverResult solved = solve_root(search);
    if (solved.score > 0)
        search->best = solved.move;
    else if (solved.score == UNPROVED && solved.count > 0)
        search->best = likeliest_move(search->root, solved.open, solved.count);
    else
        search->best = likeliest_move(search->root, search->moves, search->move_count);
    if (solved.score != UNPROVED)
        search_announce(search, search->best, solved.score);
    else
        search_report(search, &(Report){.depth = 1, .pv = &search->best, .pv_length = 1});
}
