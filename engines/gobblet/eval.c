#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"visible", "diagonal", "twos",   "threes",
                                            "large",   "pinned",   "buried", "tempo"};

const Heuristic HEURISTICS[] = {
    {"tuned", {100, 0, 25, 100, 50, -75, -125, 100}},
    {"visible", {100}},
    {"none", {0}},
    {NULL, {0}},
};
