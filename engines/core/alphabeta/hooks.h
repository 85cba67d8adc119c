// What a game may tell the tuned alpha-beta, in its search_hooks.h. Every hook has a default here,
// so a game needs no such file. To replace one, it defines the function and its HAS_ macro.
#pragma once

#include "engines/core/game.h"

#if __has_include("search_hooks.h")
#include "search_hooks.h"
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

// Whether to score the position as a draw by repetition.
#ifndef HAS_HOOK_REPEATS
static inline bool hook_repeats(const Position *position, int ply) {
    (void)position, (void)ply;
    return false;
}
#endif

// Quiescence: whether to search on, although the depth has run out.
#ifndef HAS_HOOK_EXTENDS
static inline bool hook_extends(const Position *position, int depth) {
    (void)position, (void)depth;
    return false;
}
#endif

// Late move reductions (LMR): the plies to save on the move at that place in the order.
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
