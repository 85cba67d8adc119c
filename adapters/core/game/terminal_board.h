// A game as a person at a terminal sees it. The board is the engine's own drawing, which a game's
// folder may polish with colour and with explanations of wrong moves.
#pragma once

#include "adapters/core/game/referee.h"
#include "adapters/core/io/terminal/terminal.h"

enum { SYMBOL_SIZE = 8 };

typedef struct BoardPolish {
    const char *game;
    const char *notation; // how moves are written, as a sentence
    // Gives the ink of a short word on a line of the drawing, counted from 0. It may also change
    // the word, which stays aligned on the right.
    Ink (*style)(char word[SYMBOL_SIZE], int line);
    // Says why a move, given in lower case, is illegal. Returns false if it is no move at all.
    bool (*explain)(const Situation *situation, const char *move, Error *why);
    const char *caption; // optional: a line under the board
    const struct BoardPolish *next;
} BoardPolish;

// In `explain`: `return because(why, ...)`.
#define because(why, ...) (error_set(why, __VA_ARGS__), true)

// BOARD_POLISH(game, notation, style, explain), at the end of the game's file.
void board_polish_register(BoardPolish *polish);
#define BOARD_POLISH(...)                                                                          \
    __attribute__((constructor)) static void register_polish(void) {                               \
        static BoardPolish polish = {__VA_ARGS__};                                                 \
        board_polish_register(&polish);                                                            \
    }

// NULL if the game has none.
const BoardPolish *board_polish(const char *game);

// Needs referee_want_drawings. On a polished board, brackets mark what the last move changed.
void board_draw(FILE *out, const char *game, const Situation *situation);

const char *board_notation(const char *game);

// Says in a sentence what is wrong with a move that the referee does not list.
void board_explain(const char *game, const Situation *situation, const char *move, Error *why);
