// A Hex game in the engine's terms: one start position, then moves by turns, with p1 Black
// throughout. Other people's notations are freer, and a builder brings them into this form.
#pragma once

#include "adapters/core/records/game_format.h"
#include "adapters/hex/stones.h"

typedef struct {
    Words names; // p1 and p2
    Stones start;
    int first_colour;
    Words moves;
    Result result;
    Reason reason;
    uint64_t identity; // the same each time this game is converted
    bool shortened;    // moves before a later set-up or a move out of turn became part of `start`
    bool exchanged;    // after a swap of sides, the notation's board is the mirror of ours
} HexGame;

void hex_game_free(HexGame *game);
bool hex_game_has_swap(const HexGame *game);

// A whole record, for the caller to release; and just its `game`, `rules`, `start` and `moves`.
json_t *hex_game_record(const HexGame *game);
json_t *hex_game_position(const HexGame *game);

// Takes what the record has: without `start` the board is empty, and of the default size. Call
// hex_game_free whatever the outcome.
bool hex_game_from_record(HexGame *game, const json_t *record, Error *error);

// In read.c. Call hex_game_free whatever the outcome.
bool sgf_read_first_game(const char *text, HexGame *game, Error *error);

typedef enum { SGF_HEXGUI, SGF_OLD_HEXGUI, SGF_LITTLE_GOLEM } SgfStyle;

// In write.c. The game must be legal. `notes` is NULL, or has one for each move. A failure writes
// nothing.
bool sgf_write_game(FILE *out, const HexGame *game, SgfStyle style, const MoveNote *notes,
                    Error *error);
bool sgf_write_record(FILE *out, const json_t *record, const MoveNote *notes, Error *error);

// Its functions take cells and colours as the notation has them.
typedef struct {
    HexGame *game;
    Stones stones;
    int to_move;
} HexBuilder;

HexBuilder hex_builder_begin(HexGame *game, Stones start, int first_colour);
int hex_builder_colour_to_move(const HexBuilder *builder);

// Set-up: `colour` may be HEX_NO_COLOUR, to empty the cell.
void hex_builder_put(HexBuilder *builder, HexCell cell, int colour);
void hex_builder_give_turn(HexBuilder *builder, int colour);

bool hex_builder_play(HexBuilder *builder, HexCell cell, int colour, Error *error);

// A swap of pieces mirrors and recolours the stone. A swap of sides leaves it, and the players
// exchange colours.
bool hex_builder_swap(HexBuilder *builder, bool of_sides, Error *error);
void hex_builder_set_winner(HexBuilder *builder, int colour, Reason reason);
