// MTD(f): finds the exact margin by null-window searches. Each asks "is the margin at least this?"
// and gives a bound, which is the next guess, until the lower and upper bounds meet.
#include "null_window.h"
#include "tablebase/tablebase.h"

enum { FIRST_BUDGET = 50000 };

// The first guess gets so many nodes, but only a small part of a limit on them.
enum { GUESS_NODES = 20000, GUESS_SHARE = 32 };

typedef struct {
    TranspositionTable tt;
    Bounds margin; // in stones
    int guess;
    int64_t budget; // nodes for each thread, before the tablebase grows
} MarginProof;

static int test_moves(NullWindow *state, const Position *position, const Move *moves, int count,
                      int target, Move *winner);

// A bound on the mover's final margin: a lower one if it reaches `target`, else an upper one.
static int test_position(NullWindow *state, const Position *position, int target) {
    int banked = position_margin(position);
    Move moves[MAX_MOVES], winner;
    if (!position->pie || position->swept)
        return banked + null_window_search(state, pack(position), target - banked);
    return test_moves(state, position, moves, position_moves(position, moves), target, &winner);
}

static int test_moves(NullWindow *state, const Position *position, const Move *moves, int count,
                      int target, Move *winner) {
    Search *search = state->worker.search;
    int best = -MAX_STONES;
    for (int i = 0; i < count && best < target && !null_window_gave_up(state); i++) {
        if (position == search->root && state->worker.id == 0)
            search->progress.settled = i;
        Position child;
        position_play(&child, position, moves[i]);
        best = max(best, child.side == position->side ? test_position(state, &child, target)
                                                      : -test_position(state, &child, 1 - target));
        *winner = moves[i];
    }
    return best;
}

static void report(Search *search, const MarginProof *proof, int margin, ScoreBound bound) {
    search->progress.margin = proof->margin;
    search_report(search, &(Report){.depth = 1,
                                    .scored = true,
                                    .score = POINT * margin,
                                    .hashfull = tt_hashfull(&proof->tt),
                                    .pv = &search->result.best,
                                    .pv_length = 1,
                                    .bound = bound});
}

static bool is_answered(const Search *search, const MarginProof *proof) {
    Bounds margin = proof->margin;
    return margin.lower == margin.upper ||
           (search->limits.has_target &&
            (margin.lower >= search->limits.target || margin.upper < search->limits.target));
}

// Every thread asks the same questions; they share out the work below the root.
static void work(Worker worker, void *shared) {
    Search *search = worker.search;
    MarginProof *proof = shared, own = proof[worker.id > 0];
    NullWindow state = {worker, own.tt, search->root->holes, own.budget};
    Move moves[MAX_MOVES], winner = NO_MOVE;
    memcpy(moves, search->moves, sizeof moves);
    while (!is_answered(search, &own)) {
        int target = clamp(own.guess, own.margin.lower + 1, own.margin.upper);
        int bound = test_moves(&state, search->root, moves, search->move_count, target, &winner);
        if (null_window_gave_up(&state))
            break;
        *(bound >= target ? &own.margin.lower : &own.margin.upper) = own.guess = bound;
        if (bound >= target)
            bring_to_front(moves, winner);
        if (worker.id == 0 && bound >= target)
            search->result.best = winner;
        worker_check(&state.worker);
        if (worker.id == 0)
            report(search, &own, bound, bound >= target ? SCORE_AT_LEAST : SCORE_AT_MOST);
    }
    worker_check(&state.worker);
    if (worker.id == 0)
        *proof = own;
}

// The first attempt has a budget of its own, since the smallest tables cost next to nothing.
static bool attempt(Search *search, int64_t budget, void *shared) {
    MarginProof *proof = shared;
    proof->budget = search->nodes < FIRST_BUDGET ? max64(budget, FIRST_BUDGET) : budget;
    bring_to_front(search->moves, search->result.best);
    MarginProof copies[2] = {*proof,
                             *proof}; // the first worker's, and one that the helpers only read
    if (!search_is_cut_short(search))
        search_in_parallel(search, work, copies);
    *proof = copies[0];
    return is_answered(search, proof);
}

// At best the mover gets every stone that is left, and at worst none. A swap may turn that round.
static Bounds possible_margins(const Position *position) {
    int banked = position->pie ? 0 : position_margin(position);
    int left = position->pie ? position->stones : stones_in_play(position);
    return (Bounds){banked - left, banked + left};
}

// Builds endgame tables on the way, as far as they are worth their time.
void solver_search(Search *search) {
    RatedMove guess = alphabeta_guess(search, GUESS_NODES, GUESS_SHARE);
    search->result.best = guess.move;
    MarginProof proof = {.tt = tt_for_solver(search->memory),
                         .margin = possible_margins(search->root),
                         .guess = search->limits.has_target ? search->limits.target
                                                            : guess.rating / POINT};
    search->progress = (SolverProgress){.counts_moves = true,
                                        .has_margin = true,
                                        .margin = proof.margin,
                                        .hashfull = tt_hashfull_of};
    tablebase_solve(search, attempt, &proof);
    report(search, &proof, clamp(guess.rating / POINT, proof.margin.lower, proof.margin.upper),
           SCORE_AS_IS);
    search->result.score = POINT * proof.margin.lower;
    if (proof.margin.lower == proof.margin.upper)
        search_set_verdict(search, search->result.score);
}
