// The seat of a person at the terminal. When it is to move it draws the board, and asks until it
// gets a legal move. It knows `moves`, `board`, `resign`, `help` and `quit`, and is never timed.
#pragma once

#include "adapters/core/game/seats/seat.h"
#include "adapters/core/game/terminal_board.h"

typedef struct {
    const char *name, *argument, *help;
    // Gets the rest of the line. Returns true to have the person asked again at once. Otherwise the
    // caller goes on, now or later, with human_seat_prompt, seat_move, or by leaving the game.
    bool (*run)(void *context, Seat *seat, const char *argument);
} HumanCommand;

typedef struct {
    const char *game;

    // The rest are optional.
    void *context;
    const HumanCommand *commands;
    size_t command_count;
    const char *sides[2], *notation; // instead of the engine's sides and board_notation
    void (*draw)(void *context, const Situation *situation);
    // Other coordinates. Each returns a string for the seat to free; `to_engine` returns NULL for
    // what is no move.
    char *(*to_engine)(void *context, const char *typed);
    char *(*to_person)(void *context, const char *move);
} HumanStyle;

// These give the style's own form, or else the game's usual one.
void style_draw(const HumanStyle *style, const Situation *situation);
const char *style_side_name(const HumanStyle *style, const Situation *situation, int side);
char *style_move_name(const HumanStyle *style, const char *move); // for the caller to free

// The player and the style must outlive the seat. Call console_close when all seats are freed.
Seat *human_seat_new(const Player *player, const HumanStyle *style);

// Draws the position that the seat last saw: for example the final one, while the referee lives.
void human_seat_draw(Seat *seat);

// Asks again for the move that is due.
void human_seat_prompt(Seat *seat);

// Whether the person typed `quit`, or the input ended. The game then ends with RESULT_NONE.
bool human_seat_left(const Seat *seat);
