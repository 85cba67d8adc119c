// A case is a position whose answer the engine has proved.
#pragma once

#include "adapters/core/game/referee.h"

typedef struct {
    Situation situation; // a copy of the referee's
    Words right;         // the moves that keep the result; in a problem for one, a cheapest route
    double size;         // what makes a case small: few moves, or a cheap route

    // In a game for two.
    bool is_won;     // or else drawn
    int plies;       // a search so deep sees the win or draw, or else all that gives it away
    unsigned themes; // that the proofs need
    unsigned traps;  // a bit for the first reply and one for the last, if it lets a wrong move off

    double least_cost; // in a problem for one
} Case;

// Start from {0}.
typedef struct {
    Case *at;
    size_t count;
} Cases;

// A case with only its position filled in.
Case case_of(const Situation *situation);
void case_free(Case *item);

void cases_sort_by_size(Cases *cases);
void cases_cut(Cases *cases, size_t count); // keeps the first `count`
void cases_free(Cases *cases);
