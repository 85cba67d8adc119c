// Kalah. A row of holes is one vector, so a sowing is a few additions however many stones it has.
#pragma once

#include <string.h>

#include "engines/core/types.h"

#define SCORED_BY_MARGIN

// A move is a hole, from 0, or the swap. POINT is the score of one stone.
enum { MAX_HOLES = 16, MAX_STONES = 512, SWAP = MAX_HOLES, MOVE_SPACE = 17, MAX_MOVES = 17 };
enum { POINT = 100, SOUTH = 0, NORTH = 1 };
enum { CAPTURE_STANDARD, CAPTURE_EMPTY };

typedef uint16_t Row __attribute__((vector_size(2 * MAX_HOLES), aligned(2)));

typedef struct {
    Row rows[2]; // each in its owner's sowing order
    uint16_t stores[2];
    uint16_t stones; // in the rows and the stores together
    uint8_t holes, side;
    bool pie; // North may still come to swap
    bool swept;
} Position;

typedef struct {
    int holes, stones, capture, pie, majority;
} Rules;

extern Rules rules;

// FIRST_HOLES[n] has one stone in each of the first n holes.
extern Row FIRST_HOLES[MAX_HOLES + 1];

void rules_init(void);

// If either row is empty, ends the game by moving each row to its own store.
void sweep_rows(Position *position);

static inline int position_side(const Position *position) {
    return position->side;
}

static inline int position_margin(const Position *position) {
    return position->stores[position->side] - position->stores[!position->side];
}

static inline int stones_in_play(const Position *position) {
    return position->stones - position->stores[SOUTH] - position->stores[NORTH];
}

static inline Result position_result(const Position *position) {
    int south = position->stores[SOUTH], north = position->stores[NORTH];
    if (!position->swept && !(rules.majority && 2 * max(south, north) > position->stones))
        return RESULT_NONE;
    return south == north ? RESULT_DRAW : win_for(north > south);
}

static inline bool may_swap(const Position *position) {
    return position->pie && position->side == NORTH;
}

static inline int position_moves(const Position *position, Move *moves) {
    if (position_result(position) != RESULT_NONE)
        return 0;
    int count = 0;
    for (int hole = 0; hole < position->holes; hole++)
        if (position->rows[position->side][hole] > 0)
            moves[count++] = (Move)hole;
    if (may_swap(position))
        moves[count++] = SWAP;
    return count;
}

static inline bool row_is_empty(const Row *row) {
    uint64_t words[4];
    memcpy(words, row, sizeof words);
    return !(words[0] | words[1] | words[2] | words[3]);
}

// Places count round the board from the mover's first hole: the mover's holes, the mover's store,
// then the opponent's holes. Returns the place where the last stone falls.
static inline int sow(Position *child, const Position *parent, int hole) {
    int side = parent->side, holes = parent->holes, lap = 2 * holes + 1;
    int stones = parent->rows[side][hole], laps = stones < lap ? 0 : stones / lap;
    int end = hole + 1 + stones - laps * lap; // one past the last place, before wrapping round
    Row own = parent->rows[side] & (FIRST_HOLES[hole + 1] - FIRST_HOLES[hole] - 1);
    Row every = FIRST_HOLES[holes] * (uint16_t)laps;
    child->rows[side] = own + every + FIRST_HOLES[min(end, holes)] - FIRST_HOLES[hole + 1] +
                        FIRST_HOLES[max(end - lap, 0)];
    child->rows[!side] =
        parent->rows[!side] + every + FIRST_HOLES[clamp(end - holes - 1, 0, holes)];
    child->stores[side] = (uint16_t)(parent->stores[side] + laps + (end > holes));
    return end > lap ? end - 1 - lap : end - 1;
}

static inline void capture(Position *position, int hole) {
    int side = position->side, opposite = position->holes - 1 - hole;
    int taken = position->rows[!side][opposite];
    if (taken == 0 && rules.capture == CAPTURE_STANDARD)
        return;
    position->stores[side] = (uint16_t)(position->stores[side] + taken + 1);
    position->rows[side] &= FIRST_HOLES[hole + 1] - FIRST_HOLES[hole] - 1;
    position->rows[!side] &= FIRST_HOLES[opposite + 1] - FIRST_HOLES[opposite] - 1;
}

static inline void turn_board_round(Position *child, const Position *parent) {
    for (int side = SOUTH; side <= NORTH; side++) {
        child->rows[side] = parent->rows[!side];
        child->stores[side] = parent->stores[!side];
    }
    child->side = SOUTH;
}

static inline void position_play(Position *child, const Position *parent, Move move) {
    *child = *parent;
    child->pie = parent->pie && parent->side == SOUTH;
    if (move == SWAP) {
        turn_board_round(child, parent);
        return;
    }
    int last = sow(child, parent, move);
    if (last < child->holes && child->rows[child->side][last] == 1)
        capture(child, last);
    child->side ^= last != child->holes || child->pie;
    if (row_is_empty(&child->rows[SOUTH]) || row_is_empty(&child->rows[NORTH]))
        sweep_rows(child);
}

// Hashes the rows as the mover sees them. The stores do not affect how the rest is best played.
static inline uint64_t rows_hash(const Position *position, uint64_t seed) {
    uint64_t own[4], other[4];
    memcpy(own, &position->rows[position->side], sizeof own);
    memcpy(other, &position->rows[!position->side], sizeof other);
    uint64_t hash = hash_pair(own[0] ^ seed, other[0], 0) ^ hash_pair(own[1] ^ seed, other[1], 1);
    if (position->holes > 8)
        hash ^= hash_pair(own[2] ^ seed, other[2], 2) ^ hash_pair(own[3] ^ seed, other[3], 3);
    return hash_pair(hash, position->holes, 4);
}

static inline uint64_t seeded_key(const Position *position, uint64_t seed) {
    uint64_t rest = (uint64_t)position->stores[SOUTH] << 32 | (uint64_t)position->stores[NORTH]
                                                                  << 8;
    return hash_pair(rows_hash(position, seed), rest + 2U * position->pie + position->side, 5);
}

static inline uint64_t position_key(const Position *position) {
    return seeded_key(position, 0);
}

static inline int position_turns_left(const Position *position) {
    return 6 + stones_in_play(position) / 4;
}
