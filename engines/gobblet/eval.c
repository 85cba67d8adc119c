#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"visible", "diagonal", "twos", "threes",
                                            "large",   "pinned",   "tempo"};

const Heuristic HEURISTICS[] = {
    {"tuned", {30, 10, 20, 40, 30, 0, 40}},
    {"visible", {100}},
    {"none", {0}},
    {NULL, {0}},
};
