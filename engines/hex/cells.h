// Sets of Hex cells, one word to a row. The board lies in rows and columns 1 to `size`, and the
// border round it stands for the edges. Cell `ROW_STRIDE * row + col` is also the move there.
#pragma once

#include "engines/core/types.h"

enum { MAX_SIZE = 19, ROWS = 24, ROW_STRIDE = 32 };

typedef struct {
    uint32_t row[ROWS];
} Cells;

// A cell's six neighbours, clockwise from the one above.
static const int NEIGHBOURS[6] = {-ROW_STRIDE, -ROW_STRIDE + 1, 1, ROW_STRIDE, ROW_STRIDE - 1, -1};

static inline int cell_at(int row, int col) {
    return ROW_STRIDE * row + col;
}

static inline bool cells_has(const Cells *cells, int cell) {
    return cells->row[(unsigned)cell / ROW_STRIDE] >> (unsigned)cell % ROW_STRIDE & 1;
}

static inline void cells_flip(Cells *cells, int cell) {
    cells->row[(unsigned)cell / ROW_STRIDE] ^= 1U << (unsigned)cell % ROW_STRIDE;
}

static inline Cells cells_of(int cell) {
    Cells cells = {0};
    cells_flip(&cells, cell);
    return cells;
}

static inline Cells cells_or(Cells a, Cells b) {
    for (int r = 0; r < ROWS; r++)
        a.row[r] |= b.row[r];
    return a;
}

static inline Cells cells_and(Cells a, Cells b) {
    for (int r = 0; r < ROWS; r++)
        a.row[r] &= b.row[r];
    return a;
}

static inline Cells cells_minus(Cells a, Cells b) {
    for (int r = 0; r < ROWS; r++)
        a.row[r] &= ~b.row[r];
    return a;
}

static inline bool cells_any(Cells cells) {
    uint32_t any = 0;
    for (int r = 0; r < ROWS; r++)
        any |= cells.row[r];
    return any != 0;
}

static inline int cells_count(Cells cells) {
    int count = 0;
    for (int r = 0; r < ROWS; r++)
        count += count_bits(cells.row[r]);
    return count;
}

// Lists the cells row by row, and returns how many.
static inline int cells_list(Cells cells, Move *list) {
    int count = 0;
    for (int r = 0; r < ROWS; r++)
        FOR_EACH_BIT (col, cells.row[r])
            list[count++] = (Move)cell_at(r, (int)col);
    return count;
}

// What a row's cells touch in the row below, and in the row above.
static inline uint32_t touched_below(uint32_t row) {
    return row | row >> 1;
}

static inline uint32_t touched_above(uint32_t row) {
    return row | row << 1;
}

// The cells and their neighbours.
static inline Cells cells_grow(Cells cells) {
    Cells grown;
    for (int r = 0; r < ROWS; r++)
        grown.row[r] = cells.row[r] | cells.row[r] << 1 | cells.row[r] >> 1;
    for (int r = 1; r < ROWS; r++) {
        grown.row[r] |= touched_below(cells.row[r - 1]);
        grown.row[r - 1] |= touched_above(cells.row[r]);
    }
    return grown;
}

// The runs of `within` that hold one of `seeds`.
static inline uint32_t flood_row(uint32_t seeds, uint32_t within) {
    seeds &= within;
    seeds |= within & ~(within + seeds); // a carry runs up through each run
    for (uint32_t more; (more = seeds >> 1 & within & ~seeds);)
        seeds |= more;
    return seeds;
}

// The seeds, and all of `within` that a chain inside `within` joins to them.
static inline Cells cells_flood(Cells seeds, const Cells *within, int size) {
    // Sweep downwards, and step back whenever a row finds something new.
    for (int r = 0; r <= size + 1;) {
        uint32_t row = seeds.row[r], near = row | row << 1 | row >> 1;
        near |= (r > 0 ? touched_below(seeds.row[r - 1]) : 0) | touched_above(seeds.row[r + 1]);
        seeds.row[r] |= flood_row(near, within->row[r]);
        bool opens_above =
            r > 0 && touched_above(seeds.row[r]) & within->row[r - 1] & ~seeds.row[r - 1];
        r += opens_above ? -1 : 1;
    }
    return seeds;
}

// Which of the cell's neighbours are in the set, as six bits in the order of NEIGHBOURS.
static inline unsigned cells_ring(const Cells *cells, int cell) {
    unsigned r = (unsigned)cell / ROW_STRIDE, left = (unsigned)cell % ROW_STRIDE - 1;
    unsigned above = cells->row[r - 1] >> left, level = cells->row[r] >> left;
    unsigned below = cells->row[r + 1] >> left;
    return (above >> 1 & 3) | (level & 4) | (below & 2) << 2 | (below & 1) << 4 | (level & 1) << 5;
}
