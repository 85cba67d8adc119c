// What a game may tell the tuned alpha-beta, in its search_hooks.h. Every hook has a default here,
// so a game needs no such file. To replace one, it defines the function and its HAS_ macro.
#pragma once

#include "engines/core/game.h"
#include "engines/core/nn/eval_file.h"

#if __has_include("search_hooks.h")
#include "search_hooks.h"
#endif

#ifdef OBSERVATION_SIZE
#include "engines/core/alphabeta/observed_hooks.h"
#define HAS_NNUE
#endif

// The least depth at which a node uses the transposition table.
#ifndef TT_FROM_DEPTH
#define TT_FROM_DEPTH 2
#endif

// The least depth at which a node looks for an enhanced transposition cut-off.
#ifndef ETC_FROM_DEPTH
#define ETC_FROM_DEPTH MAX_PLY
#endif

// The moves that can matter, at least one, each with a rating: the higher, the sooner it is tried.
#ifndef HAS_HOOK_MOVES
static inline int hook_moves(const Position *position, RatedMove *moves) {
    Move legal[MAX_MOVES];
    int count = position_moves(position, legal);
    for (int i = 0; i < count; i++)
        moves[i] = (RatedMove){legal[i], 0};
    return count;
}
#endif

// What is certain about the score without a search, `ply` moves from the root.
#ifndef HAS_HOOK_BOUNDS
static inline Bounds hook_bounds(const Position *position, int ply) {
    (void)position, (void)ply;
    return UNBOUNDED;
}
#endif

// Whether the search should stop asking for bounds while they seldom settle a position.
#ifndef BOUNDS_ARE_COSTLY
#define BOUNDS_ARE_COSTLY false
#endif

// Whether to score the position as a draw by repetition.
#ifndef HAS_HOOK_REPEATS
static inline bool hook_repeats(const Position *position, int ply) {
    (void)position, (void)ply;
    return false;
}
#endif

// Whether the opponent threatens to win at once. No estimate of such a position can be trusted.
#ifndef HAS_HOOK_IS_THREATENED
static inline bool hook_is_threatened(const Position *position) {
    (void)position;
    return false;
}
#endif

// An NNUE whose value is the log-odds of winning needs no more hooks than this macro.
#ifdef HAS_NNUE
#include "engines/core/nnue/nnue.h"
#include "engines/core/search/search.h"

#define HAS_HOOK_NET
enum { LOGIT_RATING = NNUE_UNIT };

static inline int hook_net_score(const Position *position) {
    return nnue_value(position).value * ELO_PER_LOGIT / NNUE_UNIT;
}

static inline void hook_net_rate(const Position *position, RatedMove *moves, int count) {
    nnue_rate_moves(position, moves, count);
}
#endif

// A net's value and policy, which take the place of the default heuristic and of the moves'
// ratings. The game also gives the numbers that selective.h explains.
#ifdef HAS_HOOK_NET
static inline bool has_net(void) {
    return eval_file_is_loaded;
}
#else
static inline bool has_net(void) {
    return false;
}

enum { LOGIT_RATING = 1 << 13, FUTILITY_MARGIN = 0, FUTILITY_PER_PLY = 0 };
enum { REDUCTION_PER_LOGIT = 0, REDUCTION_PER_INDEX = 0, REDUCTION_RELIEF = 0, PV_RELIEF = 0 };

static inline int hook_net_score(const Position *position) {
    (void)position;
    return 0;
}

static inline void hook_net_rate(const Position *position, RatedMove *moves, int count) {
    (void)position, (void)moves, (void)count;
}
#endif

// In a game of points: whether the net plays to win, and cares for the margin only after that.
#ifndef HAS_HOOK_PLAYS_FOR_THE_WIN
static inline bool hook_plays_for_the_win(void) {
    return false;
}
#endif

// Late move reductions (LMR) in a search that is not selective: the plies to save on the move at
// that place in the order.
#ifndef HAS_HOOK_REDUCTION
static inline int hook_reduction(int depth, int index) {
    (void)depth, (void)index;
    return 0;
}
#endif

// The position's key in the transposition table.
#ifndef HAS_HOOK_KEY
static inline TTKey hook_key(const Position *position) {
    return (TTKey){.hash = position_key(position)};
}
#endif

// If mirror images share a key, a move must be mirrored on its way into the table and out of it.
#ifndef HAS_HOOK_MOVE_SYMMETRY
static inline Move hook_move_to_tt(const Position *position, TTKey key, Move move) {
    (void)position, (void)key;
    return move;
}

static inline Move hook_move_from_tt(const Position *position, TTKey key, Move move) {
    (void)position, (void)key;
    return move;
}
#endif
