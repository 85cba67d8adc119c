// Gobblet, on one 16-bit board for each colour and size: bit `4 * row + col` from the top left.
#pragma once

#include <string.h>

#include "engines/core/hash_seed.h"
#include "engines/core/types.h"

enum { CELLS = 16, SIZES = 4, STACKS = 3, WHITE = 0, BLACK = 1 };

// A move is `CELLS * source + cell`. A source is a cell, or one of the six reserve stacks.
enum { MOVE_SPACE = CELLS * (CELLS + 2 * STACKS), MAX_MOVES = CELLS * STACKS * SIZES };
enum { REVEAL_COVER, REVEAL_INSTANT };
enum { REPETITION_DRAW, REPETITION_IGNORE };

typedef uint16_t Cells;

typedef struct Position {
    Cells pieces[2][SIZES]; // covered ones too; size 0 is the smallest
    Cells visible[2];
    uint8_t stacks[2][STACKS]; // a stack of height h offers size h - 1
    uint8_t side, line_result;
    uint32_t reversible; // plies since a piece last entered
    uint64_t near_draws; // set by a search: a hash of the positions that have occurred twice
    const struct Position *previous;
} Position;

typedef struct {
    int reveal, repetition;
} Rules;

extern Rules rules;

// The ten lines are examined at once, one in each lane of a vector.
typedef uint16_t Lanes __attribute__((vector_size(32)));
#define LINES                                                                                      \
    ((Lanes){0x000F, 0x00F0, 0x0F00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248})

static inline Cells lanes_union(const Lanes *lanes) {
    uint64_t words[4];
    memcpy(words, lanes, sizeof words);
    uint64_t all = words[0] | words[1] | words[2];
    all |= all >> 32;
    return (Cells)(all | all >> 16);
}

static inline bool has_four(unsigned cells) {
    unsigned rows = cells & cells >> 1, cols = cells & cells >> 4;
    return (rows & rows >> 2 & 0x1111) | (cols & cols >> 8) | ((cells & 0x8421) == 0x8421) |
           ((cells & 0x1248) == 0x1248);
}

// The cells on lines that hold at least two of `cells`.
static inline Cells lines_of_two(Cells cells) {
    Lanes held = LINES & cells, lines = LINES & (Lanes)((held & (held - 1)) != 0);
    return lanes_union(&lines);
}

// The cells on lines that hold at least three of `cells`.
static inline Cells lines_of_three(Cells cells) {
    Lanes missing = LINES & (Cells)~cells;
    Lanes lines = LINES & (Lanes)((missing & (missing - 1)) == 0);
    return lanes_union(&lines);
}

// The cells where a piece of this size cannot land, since one as large is there.
static inline Cells blocked_for(const Position *position, int size) {
    Cells blocked = 0;
    for (; size < SIZES; size++)
        blocked |= position->pieces[WHITE][size] | position->pieces[BLACK][size];
    return blocked;
}

static inline int top_size(const Position *position, int cell) {
    int size = SIZES - 1;
    while (!((position->pieces[WHITE][size] | position->pieces[BLACK][size]) >> cell & 1))
        size--;
    return size;
}

static inline void find_visible(Position *position) {
    unsigned white = 0, black = 0;
    for (int size = 0; size < SIZES; size++) {
        white = (white & ~position->pieces[BLACK][size]) | position->pieces[WHITE][size];
        black = (black & ~position->pieces[WHITE][size]) | position->pieces[BLACK][size];
    }
    position->visible[WHITE] = (Cells)white;
    position->visible[BLACK] = (Cells)black;
}

// If both sides show four, whoever has just moved loses.
static inline void set_line_result(Position *position) {
    int side = position->side;
    position->line_result = has_four(position->visible[side])    ? win_for(side)
                            : has_four(position->visible[!side]) ? win_for(!side)
                                                                 : RESULT_NONE;
}

// How many times the position has occurred in the last `plies`.
static inline int earlier_occurrences(const Position *position, uint32_t plies) {
    int count = 0;
    const Position *earlier = position;
    for (uint32_t back = 2; back <= plies && back <= position->reversible; back += 2) {
        earlier = earlier->previous->previous;
        count += memcmp(earlier->pieces, position->pieces, sizeof position->pieces) == 0;
    }
    return count;
}

// A hash of the positions that have occurred twice, and so would draw on the next visit. A forced
// win never repeats a position of its own, so these are the only part of the past that can spoil
// one.
uint64_t find_near_draws(const Position *position);

static inline int position_side(const Position *position) {
    return position->side;
}

static inline Result position_result(const Position *position) {
    if (position->line_result == RESULT_NONE && position->reversible >= 8 &&
        rules.repetition == REPETITION_DRAW && earlier_occurrences(position, UINT32_MAX) >= 2)
        return RESULT_DRAW;
    return position->line_result;
}

// Where a piece may enter, size aside: an empty cell, or one of an opposing three.
static inline Cells entry_cells(const Position *position) {
    Cells own = position->visible[position->side], other = position->visible[!position->side];
    return (Cells)(~(own | other) | (other & lines_of_three(other)));
}

static inline int stack_source(int side, int stack) {
    return CELLS + STACKS * side + stack;
}

static inline int size_at_source(const Position *position, int source) {
    int side = position->side;
    return source < CELLS ? top_size(position, source)
                          : position->stacks[side][source - stack_source(side, 0)] - 1;
}

static inline int add_moves(Move *moves, int count, int source, Cells targets) {
    FOR_EACH_BIT (cell, targets)
        moves[count++] = (Move)(CELLS * source + (int)cell);
    return count;
}

static inline int position_moves(const Position *position, Move *moves) {
    if (position_result(position) != RESULT_NONE)
        return 0;
    int side = position->side, count = 0;
    Cells entries = entry_cells(position);
    for (int stack = 0; stack < STACKS; stack++)
        if (position->stacks[side][stack] > 0)
            count = add_moves(moves, count, stack_source(side, stack),
                              entries & ~blocked_for(position, position->stacks[side][stack] - 1));
    FOR_EACH_BIT (cell, position->visible[side])
        count = add_moves(moves, count, (int)cell,
                          (Cells)~blocked_for(position, top_size(position, (int)cell)));
    return count;
}

// Takes the piece from its source, and returns its size.
static inline int lift(Position *position, int source) {
    int side = position->side;
    if (source >= CELLS) {
        position->reversible = 0;
        position->near_draws = 0;
        return --position->stacks[side][source - stack_source(side, 0)];
    }
    int size = top_size(position, source);
    position->pieces[side][size] ^= (Cells)(1U << source);
    position->reversible++;
    return size;
}

static inline void position_play(Position *child, const Position *parent, Move move) {
    int side = parent->side;
    *child = *parent;
    child->previous = parent;
    int size = lift(child, move / CELLS);
    find_visible(child);
    bool lost_on_lifting = rules.reveal == REVEAL_INSTANT && has_four(child->visible[!side]);
    Cells target = (Cells)(1U << move % CELLS);
    child->pieces[side][size] |= target;
    child->visible[side] |= target;
    child->visible[!side] &= (Cells)~target;
    child->side = !side;
    set_line_result(child);
    if (lost_on_lifting)
        child->line_result = win_for(!side);
}

// The board implies the reserves, up to their order.
static inline uint64_t pieces_hash(const Cells own[SIZES], const Cells other[SIZES],
                                   uint64_t seed) {
    uint64_t a, b;
    memcpy(&a, own, sizeof a);
    memcpy(&b, other, sizeof b);
    return scramble(scramble(a ^ seed) ^ b);
}

static inline TTKey pieces_key(const Cells own[SIZES], const Cells other[SIZES]) {
    return (TTKey){pieces_hash(own, other, hash_seed), pieces_hash(own, other, check_seed())};
}

static inline uint64_t position_key(const Position *position) {
    return pieces_hash(position->pieces[WHITE], position->pieces[BLACK], 0) + position->side;
}

static inline int position_turns_left(const Position *position) {
    (void)position;
    return 20;
}
