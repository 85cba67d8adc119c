#include <string.h>

#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"manhattan", "turns",     "cut-off",  "ways-out",
                                            "tempo",     "euclidean", "chebyshev"};

const Heuristic HEURISTICS[] = {
    {"tuned", {-2, -100, -10000, 5, 50}},
    {"manhattan", {-100}},
    {"euclidean", {[TERM_EUCLIDEAN] = -100}},
    {"chebyshev", {[TERM_CHEBYSHEV] = -100}},
    {"none", {0}},
    {NULL, {0}},
};

// Routes count as at most this long, so that any route scores better than being cut off.
enum { FAR = 90 };

void eval_terms(const Position *position, int terms[TERM_COUNT]) {
    int turns[2];
    race_distances(position, turns);
    memset(terms, 0, TERM_COUNT * sizeof *terms);
    for (int side = 0; side < (is_solo(position) ? 1 : 2); side++) {
        int sign = side == position->side ? 1 : -1;
        terms[TERM_MANHATTAN] += sign * manhattan(position->at[side], position->goal);
        terms[TERM_EUCLIDEAN] += sign * euclidean(position->at[side], position->goal);
        terms[TERM_CHEBYSHEV] += sign * chebyshev(position->at[side], position->goal);
        terms[TERM_TURNS] += turns[side] == CUT_OFF ? 0 : sign * min(turns[side], FAR);
        terms[TERM_CUT_OFF] += sign * (turns[side] == CUT_OFF);
        terms[TERM_WAYS_OUT] += sign * count_bits(ways_out(position, side));
    }
    terms[TERM_TEMPO] = 1;
}
