// The endgame tablebase: for every position with few stones in play, how many more of them the
// mover gets than the opponent, with perfect play. There is one slice, and one file, for each
// number of stones.
#pragma once

#include "engines/core/tablebase/tablebase.h"
#include "packed.h"
#include "tablebase/nibbles.h"

enum { MOST_TABLE_STONES = 60 };

// A slice is ordered by the stones in the mover's row, then by the rank of each row.
typedef struct {
    TableFile file;
    bool in_bytes; // a byte for each value, as while it is built and in `v1` files; else nibbles
    size_t count;  // of positions
    size_t starts[MOST_TABLE_STONES + 1]; // by the stones in the mover's row
} Slice;

typedef struct {
    int holes, capture; // the game that the slices belong to
    int stones;         // the slices are ready up to this many
    uint32_t rows_with[MOST_TABLE_STONES + 1];
    uint32_t rank_terms[PACKED_HOLES][MOST_TABLE_STONES + 1];
    Slice slices[MOST_TABLE_STONES + 1];
} Tablebase;

extern Tablebase tablebase;

// Numbers the rows that hold the same total from 0, by their running sums (the combinatorial number
// system). Moving a stone towards the store always lowers the rank.
static inline size_t row_rank(uint64_t row) {
    uint64_t sums = row * EVERY_BYTE;
    size_t rank = 0;
    for (int hole = 0; hole < tablebase.holes - 1; hole++, sums >>= 8)
        rank += tablebase.rank_terms[hole][sums & 0xFF];
    return rank;
}

typedef struct {
    int total;
    size_t rank;
} RowIndex;

static inline RowIndex row_index(uint64_t row) {
    return (RowIndex){row_total(row), row_rank(row)};
}

typedef struct {
    const Slice *slice;
    size_t index;
} Slot;

static inline Slot tablebase_slot_at(RowIndex own, RowIndex other) {
    const Slice *slice = &tablebase.slices[own.total + other.total];
    return (Slot){slice, slice->starts[own.total] + own.rank * tablebase.rows_with[other.total] +
                             other.rank};
}

// The game must not be over.
static inline Slot tablebase_slot(Packed rows) {
    return tablebase_slot_at(row_index(rows.own), row_index(rows.other));
}

static inline int slot_value(Slot slot) {
    const TableFile *file = &slot.slice->file;
    return slot.slice->in_bytes ? ((const int8_t *)file->data)[slot.index]
                                : nibbles_value(file, slot.slice->count, slot.index);
}

static inline void slot_prefetch(Slot slot) {
    const TableFile *file = &slot.slice->file;
    __builtin_prefetch(slot.slice->in_bytes ? (const void *)(file->data + slot.index)
                                            : block_holding(file, slot.index));
}

static inline int tablebase_probe(Packed rows) {
    return rows.own ? slot_value(tablebase_slot(rows)) : 0;
}

// The command `build`.
void tablebase_build(Search *search);

// retrograde.c: fills in a slice of bytes from those below it. Returns false if the search was
// stopped.
bool retrograde_fill(Search *search, int stones);
