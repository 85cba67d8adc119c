// The root of the exact search: it asks "is the margin at least this?" until the answers meet.
#include "solver.h"

#include "null_window.h"
#include "tablebase/tablebase.h"

// One node of search takes about as long as this many table positions take to build.
enum { POSITIONS_PER_NODE = 12, FIRST_BUDGET = 50000, GUESS_NODES = 20000 };

typedef struct {
    Table table;
    Bounds margin; // in stones
    int guess;
    int64_t budget; // nodes for each thread, before the tables grow
} Job;

bool solver_applies(const Position *position) {
    return can_pack(position) && !rules.majority;
}

static int test_moves(Prover *prover, const Position *position, const Move *moves, int count,
                      int target, Move *winner);

// A bound on the mover's final margin: a lower one if it reaches `target`, else an upper one.
static int test_position(Prover *prover, const Position *position, int target) {
    int banked = position_margin(position);
    Move moves[MAX_MOVES], winner;
    if (!position->pie || position->swept)
        return banked + prover_test(prover, pack(position), target - banked);
    return test_moves(prover, position, moves, position_moves(position, moves), target, &winner);
}

static int test_moves(Prover *prover, const Position *position, const Move *moves, int count,
                      int target, Move *winner) {
    int best = -MAX_STONES;
    for (int i = 0; i < count && best < target; i++) {
        Position child;
        position_play(&child, position, moves[i]);
        best = max(best, child.side == position->side ? test_position(prover, &child, target)
                                                      : -test_position(prover, &child, 1 - target));
        *winner = moves[i];
    }
    return best;
}

static void report(Search *search, const Job *job, int margin) {
    search_report(search, &(Report){.depth = 1,
                                    .scored = true,
                                    .score = POINT * margin,
                                    .hashfull = tt_fullness(&job->table),
                                    .pv = &search->best,
                                    .pv_length = 1});
}

// Every thread asks the same questions; they share out the work below the root.
static void work(Worker worker, void *shared) {
    Search *search = worker.search;
    Job *job = shared, own = job[worker.id > 0];
    Prover prover = {worker, own.table, search->root->holes, own.budget};
    Move moves[MAX_MOVES], winner = NO_MOVE;
    memcpy(moves, search->moves, sizeof moves);
    while (own.margin.lower < own.margin.upper) {
        int target = clamp(own.guess, own.margin.lower + 1, own.margin.upper);
        int bound = test_moves(&prover, search->root, moves, search->move_count, target, &winner);
        if (prover_gave_up(&prover))
            break;
        *(bound >= target ? &own.margin.lower : &own.margin.upper) = own.guess = bound;
        if (bound >= target)
            bring_to_front(moves, winner);
        if (worker.id == 0 && bound >= target)
            search->best = winner;
        worker_check(&prover.worker);
        if (worker.id == 0)
            report(search, &own, bound);
    }
    worker_check(&prover.worker);
    if (worker.id == 0)
        *job = own;
}

// Searching and building take turns, with about equal time. So an easy position builds nothing, and
// a hard one never waits long for a table that would have settled it.
void solver_search(Search *search) {
    RatedMove guess = search_glance(search, GUESS_NODES);
    search->best = guess.move;
    Job jobs[2] = {{.margin = {-MAX_STONES, MAX_STONES}, .guess = guess.rating / POINT}},
        *job = jobs;
    void *memory = memory_claim(search->memory, "solver");
    job->table = tt_over(memory, search->memory->size, search->memory->searches);
    bool can_grow = true;
    while (job->margin.lower < job->margin.upper && !search_is_cut_short(search)) {
        int64_t size = can_grow ? (int64_t)tables_next_size(search) : 0;
        job->budget = size == 0 ? INT64_MAX
                      : search->nodes < GUESS_NODES + FIRST_BUDGET
                          ? FIRST_BUDGET
                          : size / POSITIONS_PER_NODE / search->threads;
        bring_to_front(search->moves, search->best);
        jobs[1] = *job; // the helpers' copy, which nobody writes to
        search_in_parallel(search, work, jobs);
        if (job->margin.lower < job->margin.upper && size > 0 && !search_is_cut_short(search))
            can_grow = tables_grow(search);
    }
    report(search, job, job->guess);
    if (job->margin.lower == job->margin.upper)
        search_set_verdict(search, POINT * job->margin.lower);
}
