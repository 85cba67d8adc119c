// What a GTP controller has played. Colours need not alternate, and a swap has two meanings:
// either the stone is mirrored and recoloured, or it stays and the players exchange sides. The
// colour that moves next tells which, so the board is worked out anew for each question.
#pragma once

#include "adapters/hex/stones.h"

typedef enum { STEP_STONE, STEP_PASS, STEP_SWAP, STEP_SWAP_SIDES } StepKind;

typedef struct {
    StepKind kind;
    int colour;
    HexCell cell;
} Step;

enum { MOST_STEPS = 4 * HEX_MOST_SIZE * HEX_MOST_SIZE };

typedef struct {
    int size, count;
    Step steps[MOST_STEPS];
} GtpHistory;

// The board, given that this colour moves next.
Stones gtp_history_board(const GtpHistory *history, int next_colour);

// For questions that name no colour.
int gtp_history_next_colour(const GtpHistory *history);

// `move` is a cell, a swap or `pass`. A refused move changes nothing.
bool gtp_history_play(GtpHistory *history, int colour, const char *move, Error *error);
