// Why an engine scores a move as it does: the line that it expects, and the evaluation at its end.
#pragma once

#include "adapters/commands/study/study.h"

typedef struct {
    char move[64];
    Info info; // its score; the line is below
    char line[200], terms[400];
} Explanation;

// Searches each legal move of the referee's position alone. Returns them, best first, for the
// caller to free; there are none if the player is no UGI engine that obeys `searchmoves`.
Explanation *explain_moves(Study *study, const Player *player, size_t *count);
