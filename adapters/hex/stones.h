// A Hex board as notation: cells, colours and fens. Who has won is the engine's to say.
#pragma once

#include "protocol/base/base.h"

enum { HEX_LEAST_SIZE = 2, HEX_MOST_SIZE = 19, HEX_DEFAULT_SIZE = 11 };
enum { HEX_NO_COLOUR = -1, HEX_BLACK, HEX_WHITE };
enum { HEX_EMPTY = '.' };

extern const char *const HEX_COLOUR_NAMES[2];

// From 0; a1 is the top left.
typedef struct {
    int col, row;
} HexCell;

typedef struct {
    char text[16];
} HexName;

typedef struct {
    int size;
    char at[HEX_MOST_SIZE][HEX_MOST_SIZE]; // by row and column: '.', 'b' or 'w'
} Stones;

// "11", or "11:11" or "11x11". `what` names the value in the error.
bool hex_size_parse(const char *text, const char *what, int *size, Error *error);

bool hex_cell_parse(const char *text, int size, HexCell *cell, Error *error);
HexName hex_cell_name(HexCell cell);

// In the long diagonal, as a swap does.
static inline HexCell hex_cell_mirrored(HexCell cell) {
    return (HexCell){cell.row, cell.col};
}

// Whether the word is `swap`, `swap-pieces` or `swap-sides`.
bool hex_is_swap(const char *move);

static inline char hex_symbol(int colour) {
    return colour == HEX_BLACK ? 'b' : 'w';
}

Stones stones_empty(int size);
int stones_count(const Stones *stones);

// Fails if the cell is taken.
bool stones_place(Stones *stones, HexCell cell, int colour, Error *error);

// The same game with the players' roles exchanged: mirrored, and in the other colours.
Stones stones_exchanged(const Stones *stones);

// For the caller to free.
char *stones_fen(const Stones *stones, int to_move);
bool stones_from_fen(const char *fen, Stones *stones, int *to_move, Error *error);
