#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"store",       "stones",  "mobility",
                                            "quiet",       "hoard",   "extra-turns",
                                            "their-turns", "capture", "tempo"};

const Heuristic HEURISTICS[] = {
    {"tuned", {POINT, 38, -150, 290, 45, 370, -200, 67, -63}},
    {"store", {POINT}},
    {"none", {0}},
    {NULL, {0}},
};
