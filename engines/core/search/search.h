// One search, whatever its method: the question, the limits, the threads and the answer.
#pragma once

#include <stdatomic.h>

#include "engines/core/game.h"
#include "engines/core/search/memory.h"
#include "engines/core/search/time_manager.h"

typedef struct {
    Move moves[MAX_PLY];
    int length;
} Variation;

// Progress, for whoever listens. A search does no I/O of its own.
typedef struct {
    int depth, seldepth, rank; // rank 1 is the best line
    bool scored;
    int score, hashfull;
    const Move *pv;
    int pv_length;
    ScoreBound bound; // only for one that is proved
} Report;

// How far a `go solve` has come. The solver fills in what it knows and keeps it up to date. The
// `poll` callback reads it now and then.
typedef struct {
    bool counts_moves;
    int settled; // candidates that are proved not to be what the solver is looking for
    bool has_margin;
    Bounds margin;                         // proved, in points
    int (*hashfull)(const Memory *memory); // thousandths of the solver's table in use
    int wanted_megabytes;                  // a TableSize that would have paid by now, or 0
} SolverProgress;

// Each may be NULL. They are called on the thread that started the search.
typedef struct {
    void (*report)(Search *search, const Report *report);
    void (*note)(Search *search, const char *text);
    void (*poll)(Search *search); // about once a millisecond
    void (*check_tables)(void);   // before anything is reported: see table_files_check
} SearchCallbacks;

// How to search.
typedef struct {
    const Heuristic *heuristic;
    int threads, multipv;
    bool may_use_book, may_use_tablebase;
    bool full_width; // no move may be left out for looking bad
} SearchOptions;

// When to stop.
typedef struct {
    int64_t depth, nodes; // or NO_LIMIT
    Allowance allowance;  // counted from `clock_from`
    double clock_from;
    bool solve;      // not before the position is proved, unless another limit is reached
    bool has_target; // the solver may stop once it knows whether the margin reaches `target`
    int target;
} SearchLimits;

// What keeps the threads in step. Only worker 0 touches the times.
typedef struct {
    atomic_bool stop;      // the search must end
    atomic_bool dismissed; // the helper threads must end, since worker 0 has
    double polled_at, prefault_at;
} SearchControl;

typedef struct {
    Move best, reply; // either may be NO_MOVE
    int score;        // of `best`
    char verdict[40]; // what was proved, as `go solve` words it; or empty
    int lines_proved; // by multipv_solve, while the solver is at work on the next
} SearchResult;

struct Search {
    const Position *root;
    Move moves[MAX_MOVES]; // the candidates: at least one
    int move_count;
    Memory *memory;
    Random *random;
    SearchOptions options;
    SearchLimits limits;
    SearchCallbacks callbacks;

    SearchControl control;
    _Atomic int64_t nodes;
    SolverProgress progress;
    SearchResult result;
};

// A search of every legal move with no limit, for the caller to narrow.
void search_init(Search *search, const Position *root, Memory *memory, Random *random);

void search_report(Search *search, const Report *report);
PRINTF_LIKE(2) void search_note(Search *search, const char *format, ...);
void search_set_verdict(Search *search, int proved_score);

// Makes a move with a proved score the answer, and reports it.
void search_announce(Search *search, Move move, int proved_score);

// Whether it has been stopped, or has reached its limit of nodes.
bool search_is_cut_short(const Search *search);

// For long work that counts no nodes, to call between its short pieces: looks at the clock and the
// input, and says whether the search has still not been stopped. With no search, it has not.
bool search_goes_on(Search *search);

// Whether some legal moves are not candidates.
bool search_is_restricted(const Search *search);

// Makes a move the first of the list, which must hold it.
void bring_to_front(Move *moves, Move move);

// Whether `share` of the time aimed for has gone.
bool search_has_used(const Search *search, double share);

// Whether there is only one candidate and a clock is running, so that searching would waste time.
bool search_is_forced(const Search *search);

// One thread's view of a search. Worker 0 runs on the caller's thread and gives the answer.
typedef struct {
    Search *search;
    int id;
    int uncounted, until_check;
    bool stopped;
} Worker;

Worker worker_for(Search *search, int id);

// Adds the worker's nodes to the total, and looks at the limits.
void worker_check(Worker *worker);

// The same after a short sleep, for a worker that is waiting for the others.
void worker_wait(Worker *worker);

// Counts one node. Returns false once the search must end.
static inline bool worker_step(Worker *worker) {
    if (worker->uncounted >= worker->until_check)
        worker_check(worker);
    worker->uncounted += !worker->stopped;
    return !worker->stopped;
}

// Runs `work` on each of the search's threads, until worker 0 returns.
void search_in_parallel(Search *search, void (*work)(Worker worker, void *shared), void *shared);

// A score on Elo's scale, divided by this, is the log-odds of winning.
enum { ELO_PER_LOGIT = 174 };

// The methods. A game's engine.mk says which of the tuned ones it is built with.
void minimax_search(Search *search);
void textbook_alphabeta_search(Search *search);
void alphabeta_search(Search *search);
void mcts_search(Search *search);

// A short, silent alpha-beta search, which gives a solver its first guess: a move and its score.
// It takes at most `nodes`, and at most one part in `share` of the search's own limit.
RatedMove alphabeta_guess(Search *search, int64_t nodes, int share);

// level.c: a lower level errs as people do: it looks less far ahead, and overlooks some moves.
enum { FULL_STRENGTH = 10 };
void level_weaken(Search *search, int level);
