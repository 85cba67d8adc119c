#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"mobility", "safe"};

const Heuristic HEURISTICS[] = {
    {"tuned", {30, 60}},
    {"mobility", {30}},
    {"none", {0}},
    {NULL, {0}},
};

// The moves of `side` that use no cell which the other side could cover.
static int count_safe_moves(const Position *position, int side) {
    uint64_t theirs = places(position, !side);
    Position reserved = *position;
    reserved.empty &= ~(theirs | theirs << (side == VERTICAL ? 1 : MAX_SIZE));
    return count_bits(places(&reserved, side));
}

void eval_terms(const Position *position, int terms[TERM_COUNT]) {
    int side = position->side;
    terms[TERM_MOBILITY] = count_bits(places(position, side)) - count_bits(places(position, !side));
    terms[TERM_SAFE] = count_safe_moves(position, side) - count_safe_moves(position, !side);
}
