#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"visible", "diagonal", "twos",   "threes",
                                            "large",   "pinned",   "buried", "tempo"};

const Heuristic HEURISTICS[] = {
    {"tuned", {15, 10, 30, 100, 50, -100, -175, 70}},
    {"visible", {100}},
    {"none", {0}},
    {NULL, {0}},
};
