// A game as far as it has gone: what a record, a saved game and a browser's request all hold.
#pragma once

#include "adapters/cli/pairs.h"
#include "adapters/records/record.h"

// Start from {0}.
typedef struct {
    char *game, *start; // a NULL start is the start position
    Pairs rules;
    Words moves;
} Line;

// Checks the form, so that nothing in it can be taken for a command; the referee checks the rest.
// Call line_free whatever the outcome.
bool line_from_json(Line *line, const json_t *json, Error *error);

// Whether a rule only shapes the game. Others' files and requests may set no other option.
bool is_board_rule(const char *name);

void line_set_start(Line *line, const char *fen);
void line_cut(Line *line, size_t plies);
void line_free(Line *line);
