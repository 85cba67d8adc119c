// What the tuned alpha-beta and the solver know about Gobblet.
#pragma once

#include "engines/core/nnue/nnue.h"
#include "engines/core/search/search.h"
#include "symmetry.h"
#include "threats.h"

#define TT_FROM_DEPTH 1
#define ETC_FROM_DEPTH 4

// See engines/core/alphabeta/selective.h.
enum { FUTILITY_MARGIN = 0, FUTILITY_PER_PLY = 57 };
enum { REDUCTION_PER_LOGIT = 31, REDUCTION_PER_INDEX = 17, REDUCTION_RELIEF = 20, PV_RELIEF = 48 };

// With more cells than this taken, a search seldom meets two images of one position.
enum { MOST_SYMMETRIC = 5 };

// Best are moves that gobble or make three: a threat leaves few answers.
static inline void rate_moves(const Position *position, const Move *list, int count,
                              RatedMove *moves) {
    int side = position->side;
    Cells own = position->visible[side], other = position->visible[!side];
    Cells own_twos = lines_of_two(own) & ~own, other_twos = lines_of_two(other);
    for (int i = 0; i < count; i++) {
        int target = list[i] % CELLS;
        int rating = 8 * (other >> target & 1) + 10 * (own_twos >> target & 1) +
                     2 * (other_twos >> target & 1) - 8 * (own >> target & 1);
        moves[i] = (RatedMove){list[i], 1024 * rating};
    }
}

// Under a threat, only the moves that stop it. If there are none, all moves are listed, and lose.
#define HAS_HOOK_MOVES
static inline int hook_moves(const Position *position, RatedMove *moves) {
    Move list[MAX_MOVES];
    int count = is_threatened(position) ? real_defences(position, list) : 0;
    if (count == 0)
        count = distinct_moves(position, 0xFFFF, list);
    rate_moves(position, list, count, moves);
    return count;
}

#define HAS_NNUE

#define HAS_HOOK_BOUNDS
static inline Bounds hook_bounds(const Position *position, int ply) {
    if (can_win_at_once(position, position->side))
        return (Bounds){win_in(ply + 1), win_in(ply + 1)};
    return (Bounds){loss_in(ply + 1), win_in(ply + 2)};
}

// Score a first repetition inside the search as a draw: the side that chose it can repeat it.
#define HAS_HOOK_REPEATS
static inline bool hook_repeats(const Position *position, int ply) {
    return position->reversible >= 4 && rules.repetition == REPETITION_DRAW &&
           (earlier_occurrences(position, (uint32_t)ply) > 0 ||
            position_result(position) == RESULT_DRAW);
}

#define HAS_HOOK_IS_THREATENED
static inline bool hook_is_threatened(const Position *position) {
    return is_threatened(position);
}

// Mirror images share an entry, unless a position of this game has already occurred twice. A third
// visit would draw, so what is found then is true only for this game.
#define HAS_HOOK_KEY
static inline TTKey hook_key(const Position *position) {
    if (!position->near_draws &&
        count_bits(position->visible[WHITE] | position->visible[BLACK]) <= MOST_SYMMETRIC)
        return symmetric_key(position);
    TTKey key = pieces_key(position->pieces[WHITE], position->pieces[BLACK]);
    key.hash += position->side;
    key.hash = position->near_draws ? scramble(key.hash ^ position->near_draws) : key.hash;
    return key;
}

// In the table a move is mirrored like its position, and a stack is known by its height.
#define HAS_HOOK_MOVE_SYMMETRY
static inline Move hook_move_to_tt(const Position *position, TTKey key, Move move) {
    const uint8_t *image = CELL_IMAGE[key.symmetry];
    int side = position->side, source = move / CELLS;
    source = source < CELLS ? image[source]
                            : CELLS + position->stacks[side][source - stack_source(side, 0)];
    return (Move)(CELLS * source + image[move % CELLS]);
}

static inline Move hook_move_from_tt(const Position *position, TTKey key, Move move) {
    const uint8_t *origin = CELL_ORIGIN[key.symmetry];
    int side = position->side, source = move / CELLS;
    source = source < CELLS
                 ? origin[source]
                 : stack_source(side, first_stack_of_height(position, side, source - CELLS));
    return (Move)(CELLS * source + origin[move % CELLS]);
}
