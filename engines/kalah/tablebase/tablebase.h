// Endgame tables: for every position with few stones in play, what the mover nets from them with
// perfect play. There is one layer, and one file, for each number of stones.
#pragma once

#include "engines/core/search/search.h"
#include "engines/core/tablebase/file.h"
#include "packed.h"

enum { MOST_TABLE_STONES = 60 };

// A layer is ordered by the stones in the mover's row, then by the rank of each row.
typedef struct {
    Cached file;
    size_t starts[MOST_TABLE_STONES + 1]; // by the stones in the mover's row; last, the size
} Layer;

typedef struct {
    int holes, capture; // the game that the layers belong to
    int stones;         // the layers are ready up to this many
    uint32_t rows_with[MOST_TABLE_STONES + 1];
    uint32_t rank_terms[PACKED_HOLES][MOST_TABLE_STONES + 1];
    Layer layers[MOST_TABLE_STONES + 1];
} Tables;

extern Tables tables;
extern int table_megabytes; // the option TableSize

// Numbers the rows that hold the same total from 0, by their running sums (the combinatorial number
// system). Moving a stone towards the store always lowers the rank.
static inline size_t row_rank(uint64_t row) {
    uint64_t sums = row * EVERY_BYTE;
    size_t rank = 0;
    for (int hole = 0; hole < tables.holes - 1; hole++, sums >>= 8)
        rank += tables.rank_terms[hole][sums & 0xFF];
    return rank;
}

typedef struct {
    int total;
    size_t rank;
} RowIndex;

static inline int8_t *table_slot_at(RowIndex own, RowIndex other) {
    const Layer *layer = &tables.layers[own.total + other.total];
    return (int8_t *)layer->file.data + layer->starts[own.total] +
           own.rank * tables.rows_with[other.total] + other.rank;
}

// The game must not be over.
static inline int8_t *table_slot(Packed rows) {
    return table_slot_at((RowIndex){row_total(rows.own), row_rank(rows.own)},
                         (RowIndex){row_total(rows.other), row_rank(rows.other)});
}

static inline int table_value(Packed rows) {
    return rows.own ? *table_slot(rows) : 0;
}

// Makes the tables those of the search's game, and loads what is on disk for up to `milliseconds`.
void tables_load(Search *search, double milliseconds);

// How many positions the next layer has; 0 if it is not wanted, or TableSize has no room for it.
size_t tables_next_size(const Search *search);

// Builds and saves the next layer. Returns false if it was stopped, or memory ran out.
bool tables_grow(Search *search);

void tables_release(void);

// layer.c: fills in a layer from those below it. Returns false if the search was stopped.
bool layer_fill(Search *search, int stones);
