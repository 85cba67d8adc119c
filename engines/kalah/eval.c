#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"store", "stones",      "mobility",
                                            "quiet", "extra-turns", "tempo"};

const Heuristic HEURISTICS[] = {
    {"tuned", {POINT, 20, 30, 30, 80, 150}},
    {"store", {POINT}},
    {"none", {0}},
    {NULL, {0}},
};
