// The hooks of a game with an observation, wherever its own search_hooks.h gives none.
#pragma once

#include "engines/core/game.h"

#ifndef TT_FROM_DEPTH
#define TT_FROM_DEPTH 1
#endif

// See selective.h.
#ifndef HAS_SELECTIVITY
enum { FUTILITY_MARGIN = 0, FUTILITY_PER_PLY = 57 };
enum { REDUCTION_PER_LOGIT = 31, REDUCTION_PER_INDEX = 17, REDUCTION_RELIEF = 20, PV_RELIEF = 48 };
#endif

#ifndef HAS_HOOK_MOVES
#define HAS_HOOK_MOVES
static inline int hook_moves(const Position *position, RatedMove *moves) {
    Move legal[MAX_MOVES];
    int count = moves_of_unfinished(position, legal);
    for (int i = 0; i < count; i++)
        moves[i] = (RatedMove){legal[i], 0};
    return count;
}
#endif

// Tries every move for a win at once, which a net may overlook.
#ifndef HAS_HOOK_BOUNDS
#define HAS_HOOK_BOUNDS
#define BOUNDS_ARE_COSTLY true
static inline Bounds hook_bounds(const Position *position, int ply) {
    Move moves[MAX_MOVES];
    for (int i = moves_of_unfinished(position, moves); i-- > 0;) {
        Position child;
        position_play(&child, position, moves[i]);
        if (position_result(&child) == win_for(position_side(position)))
            return (Bounds){win_in(ply + 1), win_in(ply + 1)};
    }
    return (Bounds){loss_in(ply + 1), win_in(ply + 2)};
}
#endif

#ifdef DRAW_BY_REPETITION
// A first repetition inside the search counts as a draw: the side that chose it can repeat it.
#ifndef HAS_HOOK_REPEATS
#define HAS_HOOK_REPEATS
static inline bool hook_repeats(const Position *position, int ply) {
    const RepetitionHistory *history = &position->history;
    return history->repeats > 0 &&
           (history->cycle_plies <= ply || history->repeats + 1 >= DRAW_BY_REPETITION);
}
#endif

// What is found while some position is near a draw holds only for this game.
#ifndef HAS_HOOK_KEY
#define HAS_HOOK_KEY
static inline TTKey hook_key(const Position *position) {
    const RepetitionHistory *history = &position->history;
    return (TTKey){.hash = history->previous ? history->key ^ scramble(history->near_draws)
                                             : position_key(position)};
}
#endif
#endif
