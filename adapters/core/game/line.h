// A game as far as it has gone: what a record, a saved game and a browser's request all hold.
#pragma once

#include "adapters/core/records/record.h"
#include "protocol/base/pairs.h"

// Start from {0}.
typedef struct {
    char *game, *start; // a NULL start is the start position
    Pairs rules;
    Words moves;
} GameLine;

// Checks the form, so that nothing in it can be taken for a command; the referee checks the rest.
// Other people's files and requests may set no option but a rule, so only those in `rule_names`
// are kept. Call line_free whatever the outcome.
bool line_read(GameLine *line, const json_t *json, Words rule_names, Error *error);

// The same for just a list of moves, which is appended to `list`.
bool moves_read(Words *list, const json_t *moves, Error *error);

void line_set_start(GameLine *line, const char *fen);
void line_free(GameLine *line);
