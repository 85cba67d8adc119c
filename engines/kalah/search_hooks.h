// What the tuned alpha-beta knows about Kalah.
#pragma once

#include <math.h>

#include "engines/core/hash_seed.h"
#include "engines/core/nnue/nnue.h"
#include "tablebase/tablebase.h"

// See engines/core/alphabeta/selective.h.
enum { LOGIT_RATING = NNUE_UNIT, FUTILITY_MARGIN = 50, FUTILITY_PER_PLY = 100 };
enum { REDUCTION_PER_LOGIT = 44, REDUCTION_PER_INDEX = 20, REDUCTION_RELIEF = 8, PV_RELIEF = 24 };

// The logarithm of a typical spread of the net's value.
enum { USUAL_SPREAD = -NNUE_UNIT * 7 / 4 };

enum { EXTRA_TURN_RATING = 1 << 20, CAPTURE_RATING = 1 << 14, QUIET_RATING = 1 << 12 };

// Extra turns first, nearest the store so that they do not spoil each other; then captures. Quiet
// sowings are worth saving, and come last.
static inline int rate_sowing(const Position *position, int hole) {
    int holes = position->holes, last = hole + position->rows[position->side][hole];
    if (last == holes || last == 3 * holes + 1)
        return EXTRA_TURN_RATING + hole * CAPTURE_RATING;
    return captured_by(position, position->side, hole) * CAPTURE_RATING + 256 * hole -
           QUIET_RATING * (last < holes);
}

#define HAS_HOOK_MOVES
static inline int hook_moves(const Position *position, RatedMove *moves) {
    int count = 0;
    for (int hole = 0; hole < position->holes; hole++)
        if (position->rows[position->side][hole] > 0)
            moves[count++] = (RatedMove){(Move)hole, rate_sowing(position, hole)};
    if (may_swap(position))
        moves[count++] = (RatedMove){SWAP, 0};
    return count;
}

#define HAS_HOOK_PLAYS_FOR_THE_WIN
static inline bool hook_plays_for_the_win(void) {
    return rules.majority;
}

// What the mover is expected to net of the stones in play, in hundredths.
static inline int expected_gain(NnueValue net) {
    return (int)((int64_t)net.value * POINT * STONES_PER_UNIT / NNUE_UNIT);
}

// The final margin to expect. When playing for the win, it is scaled by the net's confidence, since
// a lead with low variance wins more often.
#define HAS_HOOK_NET
static inline int hook_net_score(const Position *position) {
    NnueValue net = nnue_value(position);
    int margin = POINT * position_margin(position) + expected_gain(net);
    float sureness = 1;
    if (hook_plays_for_the_win())
        sureness = expf((float)clamp(USUAL_SPREAD - net.spread, -NNUE_UNIT, NNUE_UNIT) / NNUE_UNIT);
    return clamp((int)(sureness * (float)margin), -POINT * MAX_STONES, POINT * MAX_STONES);
}

static inline void hook_net_rate(const Position *position, RatedMove *moves, int count) {
    nnue_rate_moves(position, moves, count);
}

// The tablebase gives the margin of a game played to its end. A majority ends it sooner, with the
// same winner but some other margin.
static inline Bounds bounds_from_tablebase(const Position *position, Bounds known) {
    int final = POINT * (position_margin(position) + tablebase_probe(pack(position)));
    if (!rules.majority || final == 0)
        return (Bounds){final, final};
    return final > 0 ? (Bounds){POINT, known.upper} : (Bounds){known.lower, -POINT};
}

// At best the mover gets every stone that is left, and at worst none.
#define HAS_HOOK_BOUNDS
static inline Bounds hook_bounds(const Position *position, int ply) {
    (void)ply;
    int margin = position_margin(position), left = stones_in_play(position);
    Bounds known = {POINT * (margin - left), POINT * (margin + left)};
    if (position->pie)
        return UNBOUNDED;
    return left <= tablebase.stones ? bounds_from_tablebase(position, known) : known;
}

// Without the net to choose them, late move reductions start early: with so few moves, even the
// second is usually worse than the first.
#define HAS_HOOK_REDUCTION
static inline int hook_reduction(int depth, int index) {
    return index >= 1 && depth >= 4 ? 1 + (index >= 2 && depth >= 8) : 0;
}

// Positions that differ only in their stores share an entry, unless the stores can still end the
// game (Majority) or change hands (Pie).
#define HAS_HOOK_KEY
static inline TTKey hook_key(const Position *position) {
    if (rules.majority || position->pie)
        return (TTKey){seeded_key(position, hash_seed), seeded_key(position, check_seed())};
    return (TTKey){rows_hash(position, hash_seed), rows_hash(position, check_seed()),
                   .banked = POINT * position_margin(position)};
}
