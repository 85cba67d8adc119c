// Iterative deepening and the root of the tree, shared by the textbook and tuned depth-first
// searches. Each of those supplies only the search of a subtree.
#pragma once

#include <string.h>

#include "engines/core/search/search.h"
#include "engines/core/search/transposition.h"

typedef struct {
    int score;
    bool proved; // it rests on finished games alone, so a deeper search would not change it
} Value;

typedef struct Searcher Searcher;

// Fail-soft: a score outside (alpha, beta) is a bound on the true one.
typedef Value (*Subtree)(Searcher *searcher, const Position *position, int depth, int ply,
                         int alpha, int beta);

typedef struct Techniques Techniques; // alphabeta.c

typedef struct {
    Subtree subtree;
    const Techniques *techniques; // NULL for a textbook search: one thread, and no null windows
    bool uses_tt;
    bool uses_net;        // in place of the heuristic
    int aspiration_width; // 0 for none
    // In a game of points, the search may add this to a won margin and take it from a lost one, so
    // that it prefers any proved win to any estimate. Reports leave it out.
    int win_bonus;
} Method;

// One thread's working state.
struct Searcher {
    Worker worker;
    Method method;
    const Heuristic *heuristic;
    TranspositionTable tt;
    int seldepth;
    int bounds_debt;              // see known_bounds in alphabeta.c
    Variation lines[MAX_PLY + 1]; // the principal variation (PV) from each ply
    Move killers[MAX_PLY + 1];
    int history[2][MOVE_SPACE]; // the history heuristic: how often each move has caused a cut-off
};

// Returns the last depth completed, or MAX_PLY if going deeper could not change the answer.
int deepen(Search *search, Method method);

// Searches the position after `move`, as seen by whoever made it. Some games give extra turns, so
// the window and the score turn round only when the side does.
static inline __attribute__((always_inline)) Value search_child(Subtree subtree, Searcher *searcher,
                                                                const Position *parent, Move move,
                                                                int depth, int ply, Bounds window) {
    Position child;
    position_play(&child, parent, move);
    if (position_side(&child) == position_side(parent))
        return subtree(searcher, &child, depth - 1, ply + 1, window.lower, window.upper);
    Value value = subtree(searcher, &child, depth - 1, ply + 1, -window.upper, -window.lower);
    return (Value){-value.score, value.proved};
}

// Makes the best line at `ply` this move, followed by the best line of its child.
static inline void extend_line(Searcher *searcher, int ply, Move move) {
    Variation *line = &searcher->lines[ply], *rest = line + 1;
    line->moves[0] = move;
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof(Move));
    line->length = rest->length + 1;
}

// Counts a node and starts its line. Returns false once the search must end.
static inline bool enter_node(Searcher *searcher, int ply) {
    searcher->lines[ply].length = 0;
    searcher->seldepth = max(searcher->seldepth, ply);
    return worker_step(&searcher->worker);
}

static inline Bound bound_of(int score, int alpha, int beta) {
    return score >= beta ? BOUND_LOWER : score <= alpha ? BOUND_UPPER : BOUND_EXACT;
}

// Whether a stored bound settles a search with this window.
static inline bool bound_settles(Bound bound, int score, int alpha, int beta) {
    return bound == BOUND_EXACT || (bound == BOUND_LOWER ? score >= beta : score <= alpha);
}
