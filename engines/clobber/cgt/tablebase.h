// The tablebase: the canonical form of every group of up to some number of stones. A small one is
// built in memory, and larger ones are kept as files, each complete in itself. Forms are numbered
// in the order in which they are met, so a number means the same in all of them.
#pragma once

#include "cgt/shape.h"
#include "engines/core/tablebase/tablebase.h"

// A file starts with this, and goes on with the four arrays in the same order.
typedef struct {
    uint32_t stones, slot_count, info_count, option_count, value_count;
    uint32_t unused; // the arrays need eight-byte alignment
} TableHeader;

typedef struct {
    int stones;
    ShapeIndex shape_index;
    Forms forms;
    CanonicalForm *values;
} Tablebase;

// The largest that is ready.
extern Tablebase tablebase;

size_t tablebase_size(const TableHeader *header);
Tablebase tablebase_in(const TableFile *file);

// tablebase_build.c: false if it was stopped, or memory is short.
bool tablebase_fill(TableFile *file, int stones, Search *search);

// Uses the table that is always in memory. Building it takes a few milliseconds.
void tablebase_init(void);

// The command `build`.
void tablebase_build(Search *search);

// Divides by multiplying. In a loop, the compiler works out the factor once.
static inline int row_of(int cell, int cols) {
    return (int)((unsigned)cell * ((65535 + (unsigned)cols) / (unsigned)cols) >> 16);
}

// The value of a group of 2 to `tablebase.stones` stones.
CanonicalForm form_of_group(Cells group, Cells rights, int cols);
