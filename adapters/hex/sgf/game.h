// A Hex game in the engine's terms, where p1 is Black throughout, and its forms in SGF.
#pragma once

#include "adapters/hex/sgf/syntax.h"
#include "adapters/hex/stones.h"
#include "adapters/records/record.h"

typedef struct {
    Words names; // p1 and p2
    Stones start;
    int first_colour;
    Words moves;
    Result result;
    Reason reason;
    uint64_t identity; // the same each time this game is converted
    bool shortened;    // moves before a later set-up or a move out of turn became part of `start`
} HexGame;

void hex_game_free(HexGame *game);

// Reads the notation, and leaves the rules to the referee. On failure `*line_at_fault` is set.
bool sgf_read_game(const SgfMainLine *line, HexGame *game, int *line_at_fault, Error *error);

typedef enum { SGF_HEXGUI, SGF_OLD_HEXGUI, SGF_LITTLE_GOLEM } SgfStyle;

// The game must be legal.
bool sgf_write_game(FILE *out, const HexGame *game, SgfStyle style, Error *error);
