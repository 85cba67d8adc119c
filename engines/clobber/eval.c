#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"movers", "backers", "isolated", "tempo"};

const Heuristic HEURISTICS[] = {
    {"tuned", {60, 100, 0, 50}},
    {"movers", {100}},
    {"none", {0}},
    {NULL, {0}},
};
