// A game as a person at a terminal sees it. The board is the engine's own drawing, which a game's
// folder may style with colour and with explanations of wrong moves.
#pragma once

#include "adapters/core/game/referee.h"
#include "adapters/core/io/terminal/terminal.h"

enum { SYMBOL_SIZE = 8 };

typedef struct BoardStyle {
    const char *game;
    const char *notation; // how moves are written, as a sentence
    // Gives the ink of a short word on a line of the drawing, counted from 0. It may also change
    // the word, which stays aligned on the right.
    Ink (*ink)(char word[SYMBOL_SIZE], int line);
    // Says why a move, given in lower case, is illegal. Returns false if it is no move at all.
    bool (*explain)(const Situation *situation, const char *move, Error *why);
    const char *caption; // optional: a line under the board
    const struct BoardStyle *next;
} BoardStyle;

// In `explain`: `return because(why, ...)`.
#define because(why, ...) (error_set(why, __VA_ARGS__), true)

// BOARD_STYLE(game, notation, ink, explain), at the end of the game's file.
void board_style_register(BoardStyle *style);
#define BOARD_STYLE(...)                                                                           \
    __attribute__((constructor)) static void register_style(void) {                                \
        static BoardStyle style = {__VA_ARGS__};                                                   \
        board_style_register(&style);                                                              \
    }

// NULL if the game has none.
const BoardStyle *board_style(const char *game);

// Needs referee_want_drawings. On a styled board, brackets mark what the last move changed.
void board_draw(FILE *out, const char *game, const Situation *situation);

const char *board_notation(const char *game);

// Says in a sentence what is wrong with a move that the referee does not list.
void board_explain(const char *game, const Situation *situation, const char *move, Error *why);
