#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"movers", "backers", "isolated", "pairs", "tempo"};

const Heuristic HEURISTICS[] = {
    {"tuned", {20, 26, 11, 35, 7}},
    {"movers", {100}},
    {"none", {0}},
    {NULL, {0}},
};
