// A mate search: it asks only "can this side force a win in so many plies?", which needs no
// evaluation. Each round asks twice: with every move, and then three times as deep with threats
// alone (threat-space search). A threat has few answers, so long forcing wins are found early.
#include "solver.h"

#include "engines/core/search/transposition.h"
#include "search_hooks.h"

enum { NO_WIN = 0, GUESS_NODES = 20000, DEEPEST = 75 };

typedef struct {
    Worker worker;
    TranspositionTable tt;
    bool threats_only;
    int proved[MAX_MOVES]; // the score of each candidate at the root; 0 while it is open
} MateSearch;

static int attack(MateSearch *state, const Position *position, int depth);

// The most plies that the defender, who is to move, can hold out; or NO_WIN if the attacker cannot
// win within `depth`.
static int defend(MateSearch *state, const Position *position, int depth) {
    if (!worker_step(&state->worker) || can_win_at_once(position, position->side))
        return NO_WIN;
    bool threatened = is_threatened(position);
    if (state->threats_only && !threatened)
        return NO_WIN;
    Move list[MAX_MOVES];
    RatedMove moves[MAX_MOVES];
    int count = threatened ? real_defences(position, list) : distinct_moves(position, 0xFFFF, list);
    rate_moves(position, list, count, moves);
    int longest = 2;
    for (int i = 0; i < count; i++) {
        Position child;
        position_play(&child, position, pick_best(moves, i, count));
        Result result = position_result(&child);
        if (result == win_for(child.side))
            continue;
        int plies = result == RESULT_NONE ? attack(state, &child, depth - 1) : NO_WIN;
        if (plies == NO_WIN)
            return NO_WIN;
        longest = max(longest, plies + 1);
    }
    return longest;
}

static int attack_with(MateSearch *state, const Position *position, Move move, int depth) {
    Position child;
    position_play(&child, position, move);
    Result result = position_result(&child);
    if (result != RESULT_NONE || depth < 3)
        return result == win_for(position->side) ? 1 : NO_WIN;
    int plies = defend(state, &child, depth - 1);
    return plies == NO_WIN ? NO_WIN : plies + 1;
}

// A stored win is true at any depth. A stored failure is true only for a search that is no deeper,
// and that tries no more moves.
static bool probe_position(const MateSearch *state, uint64_t hash, int depth, int *plies) {
    TTEntry entry;
    if (!tt_probe(&state->tt, hash, &entry))
        return false;
    *plies = entry.score;
    return entry.score != NO_WIN || (entry.depth >= depth && (entry.proved || state->threats_only));
}

// The plies in which the attacker, who is to move, wins; or NO_WIN if none was found within
// `depth`.
static int attack(MateSearch *state, const Position *position, int depth) {
    if (can_win_at_once(position, position->side))
        return 1;
    if (depth < 3 || !worker_step(&state->worker))
        return NO_WIN;
    int plies = NO_WIN;
    uint64_t hash = hook_key(position).hash;
    if (probe_position(state, hash, depth, &plies))
        return plies;
    RatedMove moves[MAX_MOVES];
    int count = hook_moves(position, moves);
    for (int i = 0; i < count && state->worker.id > 0; i++) // so that helpers go their own ways
        moves[i].rating += (int)(scramble(hash + (uint64_t)(i * state->worker.id)) % 4096);
    for (int i = 0; i < count && plies == NO_WIN; i++)
        plies = attack_with(state, position, pick_best(moves, i, count), depth);
    if (!state->worker.stopped)
        tt_store(&state->tt, hash,
                 (TTEntry){.score = plies,
                           .depth = (uint8_t)(plies == NO_WIN ? depth : UINT8_MAX),
                           .bound = BOUND_EXACT,
                           .proved = !state->threats_only});
    return plies;
}

// The root's score if the move is proved to win or lose within `depth` plies, or else 0.
static int score_move(MateSearch *state, const Position *root, Move move, int depth,
                      bool may_lose) {
    int plies = attack_with(state, root, move, depth);
    if (plies != NO_WIN || !may_lose)
        return plies == NO_WIN ? 0 : win_in(plies);
    Position child;
    position_play(&child, root, move);
    Result result = position_result(&child);
    if (result != RESULT_NONE)
        return result == RESULT_DRAW ? 0 : loss_in(1);
    plies = attack(state, &child, depth);
    return plies == NO_WIN ? 0 : loss_in(plies + 1);
}

// Gives the first winning move; else the first that is not known to lose; else the longest defence.
// That holds even if the search is stopped, since a stopped search proves nothing.
static int score_root(MateSearch *state, int depth, Move *best) {
    const Search *search = state->worker.search;
    int most = -SCORE_INFINITE;
    for (int i = 0; i < search->move_count && most <= 0; i++) {
        if (state->proved[i] == 0)
            state->proved[i] = score_move(state, search->root, search->moves[i], depth, most < 0);
        int score = state->proved[i];
        *best = score > most ? search->moves[i] : *best;
        most = max(most, score);
    }
    return most;
}

static void work(Worker worker, void *shared) {
    Search *search = worker.search;
    MateSearch state = {worker, *(TranspositionTable *)shared, false};
    int score = 0, deepest = search->depth_limit == NO_LIMIT
                                 ? DEEPEST
                                 : (int)min64(search->depth_limit, DEEPEST);
    for (int round = 0; score == 0 && round / 2 * 2 + 1 <= deepest && !state.worker.stopped;
         round++) {
        int depth = round / 2 * 2 + 1;
        Move best = NO_MOVE;
        state.threats_only = round % 2;
        score = score_root(&state, state.threats_only ? 3 * depth : depth, &best);
        worker_check(&state.worker);
        if (worker.id > 0)
            continue;
        search->best = best;
        search_report(search, &(Report){.depth = depth,
                                        .seldepth = state.threats_only ? 3 * depth : depth,
                                        .scored = score != 0,
                                        .score = score,
                                        .hashfull = tt_hashfull(&state.tt),
                                        .pv = &best,
                                        .pv_length = 1});
    }
    if (worker.id == 0 && score != 0)
        search_set_verdict(search, score);
}

// If nothing is proved, the move is the first that is not known to lose. So a good one goes first.
void solver_search(Search *search) {
    search->best = alphabeta_guess(search, GUESS_NODES).move;
    bring_to_front(search->moves, search->best);
    void *memory = memory_claim(search->memory, "solver");
    TranspositionTable tt = tt_over(memory, search->memory->size, search->memory->searches);
    search_in_parallel(search, work, &tt);
}
