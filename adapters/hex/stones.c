#include "adapters/hex/stones.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

const char *const HEX_COLOUR_NAMES[2] = {"black", "white"};

bool hex_size_parse(const char *text, const char *what, int *size, Error *error) {
    size_t length = strcspn(text, ":x");
    const char *side = text[length] ? text + length + 1 : text;
    if (strlen(side) != length || strncmp(text, side, length) != 0)
        return fail(error, "the board must be square, not %.20s", text);
    int64_t number;
    if (!parse_integer(side, what, HEX_LEAST_SIZE, HEX_MOST_SIZE, &number, error))
        return false;
    *size = (int)number;
    return true;
}

bool hex_cell_parse(const char *text, int size, HexCell *cell, Error *error) {
    char *end = NULL;
    int col = tolower((unsigned char)text[0]) - 'a';
    long row =
        col >= 0 && col < 26 && isdigit((unsigned char)text[1]) ? strtol(text + 1, &end, 10) : 0;
    if (!end || *end)
        return fail(error, "'%.40s' is not a cell", text);
    if (col >= size || row < 1 || row > size)
        return fail(error, "%.40s is not on a board of size %d", text, size);
    *cell = (HexCell){col, (int)row - 1};
    return true;
}

HexName hex_cell_name(HexCell cell) {
    HexName name;
    snprintf(name.text, sizeof name.text, "%c%d", 'a' + cell.col, cell.row + 1);
    return name;
}

bool hex_is_swap(const char *move) {
    static const char *const SWAPS[] = {"swap", "swap-pieces", "swap-sides"};
    return names_find(NAMES(SWAPS), move) >= 0;
}

Stones stones_empty(int size) {
    Stones stones = {size};
    memset(stones.at, HEX_EMPTY, sizeof stones.at);
    return stones;
}

int stones_count(const Stones *stones) {
    int count = 0;
    for (int row = 0; row < stones->size; row++)
        for (int col = 0; col < stones->size; col++)
            count += stones->at[row][col] != HEX_EMPTY;
    return count;
}

bool stones_place(Stones *stones, HexCell cell, int colour, Error *error) {
    if (stones->at[cell.row][cell.col] != HEX_EMPTY)
        return fail(error, "%s is occupied", hex_cell_name(cell).text);
    stones->at[cell.row][cell.col] = hex_symbol(colour);
    return true;
}

Stones stones_exchanged(const Stones *stones) {
    Stones exchanged = stones_empty(stones->size);
    for (int row = 0; row < stones->size; row++)
        for (int col = 0; col < stones->size; col++)
            if (stones->at[row][col] != HEX_EMPTY)
                exchanged.at[col][row] = stones->at[row][col] == 'b' ? 'w' : 'b';
    return exchanged;
}

char *stones_fen(const Stones *stones, int to_move) {
    size_t size = (size_t)stones->size;
    char *fen = allocate(size * (size + 1) + 2, 1), *end = fen;
    for (size_t row = 0; row < size; row++) {
        memcpy(end, stones->at[row], size);
        end += size;
        *end++ = row + 1 < size ? '/' : ' ';
    }
    *end = hex_symbol(to_move);
    return fen;
}

bool stones_from_fen(const char *fen, Stones *stones, int *to_move, Error *error) {
    size_t size = strcspn(fen, "/");
    bool ok = size >= HEX_LEAST_SIZE && size <= HEX_MOST_SIZE;
    const char *at = fen;
    *stones = stones_empty((int)size);
    for (size_t row = 0; ok && row < size; row++) {
        ok = strspn(at, ".bw") == size && at[size] == (row + 1 < size ? '/' : ' ');
        if (ok) {
            memcpy(stones->at[row], at, size);
            at += size + 1;
        }
    }
    *to_move = *at == 'w' ? HEX_WHITE : HEX_BLACK;
    return (ok && (*at == 'b' || *at == 'w')) || fail(error, "'%.60s' is not a Hex position", fen);
}
