// The database: the exact value of every group of up to some number of stones. A small one is built
// in memory when it is first needed, and larger ones are kept as files, each complete in itself.
// Forms are numbered in the order in which they are met, so each means the same in all of them.
#pragma once

#include "cgt/shape.h"
#include "engines/core/tablebase/tablebase.h"

// A file starts with this, and goes on with the four arrays in the same order.
typedef struct {
    uint32_t stones, slot_count, record_count, option_count, entry_count;
    uint32_t unused; // the arrays need eight-byte alignment
} TableHeader;

typedef struct {
    int stones;
    Outlines outlines;
    Forms forms;
    Form *entries;
} GroupTable;

// The largest that is ready.
extern GroupTable groups;

// The option TableSize.
extern int table_megabytes;

size_t table_size(const TableHeader *header);
GroupTable table_in(const Cached *file);

// table_build.c: false if it was stopped, or memory is short.
bool table_build(Cached *file, int stones, Pacer pacer);

// Makes `groups` the largest table that the search may use and that can be verified in that time.
void tables_load(Search *search, double milliseconds);

// About how many nodes of search the next larger table would cost to build; 0 if there is none.
int64_t tables_next_cost(void);

// Builds and saves it. Returns false if it was stopped, or memory is short.
bool tables_grow(Search *search);

void tables_release(void);

// The value of a group of 2 to `groups.stones` stones.
static inline Form form_of_group(Cells group, Cells rights, int cols) {
    unsigned inverse = (65535 + (unsigned)cols) / (unsigned)cols, right_stones = 0;
    int stones = 0, origin = 0;
    uint64_t key = 1;
    FOR_EACH_WIDE_BIT (cell, group) {
        int place = cell + (SHAPE_STRIDE - cols) * (int)((unsigned)cell * inverse >> 16);
        origin = stones ? origin : place;
        key = shape_key_add(key, place - origin);
        right_stones |= (unsigned)((rights & wide_bit(cell)) != 0) << stones++;
    }
    const Outline *outline = outline_of(&groups.outlines, key);
    uint32_t colouring = 0;
    for (int i = 0; i < stones; i++)
        colouring |= (right_stones >> i & 1) << outline->bits[i];
    return form_of_colouring(groups.entries, outline, stones, colouring);
}
