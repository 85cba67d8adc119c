#include "tablebase/tablebase.h"

#include <math.h>

Tablebase tablebase;

// The smaller slices are built in a blink, and need no word of progress.
enum { FORMAT = 1, WORTH_A_NOTE = 1000000 };

// One node of search takes about as long as building this many positions.
enum { POSITIONS_PER_NODE = 12 };

static size_t slice_size(int stones) {
    return tablebase.slices[stones].starts[stones];
}

static void slice_name(char name[64], int stones) {
    snprintf(name, 64, "kalah-v%d-%d-%s-%d.table", FORMAT, tablebase.holes,
             tablebase.capture == CAPTURE_EMPTY ? "empty" : "standard", stones);
}

void tablebase_release(void) {
    for (int stones = 0; stones <= MOST_TABLE_STONES; stones++)
        table_file_release(&tablebase.slices[stones].file);
    tablebase.holes = tablebase.stones = 0;
}

static uint32_t choose(int n, int k) {
    uint64_t ways = 1;
    for (int i = 1; i <= k; i++)
        ways = ways * (uint64_t)max(n - k + i, 0) / (uint64_t)i;
    return (uint32_t)ways;
}

static void lay_out(int holes) {
    tablebase_release();
    tablebase.holes = holes;
    tablebase.capture = rules.capture;
    tablebase.stones = 1; // with fewer than two, a row is empty and the game is over
    for (int stones = 0; stones <= MOST_TABLE_STONES; stones++) {
        tablebase.rows_with[stones] = choose(stones + holes - 1, holes - 1);
        for (int hole = 0; hole < holes - 1; hole++)
            tablebase.rank_terms[hole][stones] = choose(stones + hole, hole + 1);
        size_t *starts = tablebase.slices[stones].starts;
        for (int own = 1; own < stones; own++)
            starts[own + 1] =
                starts[own] + (size_t)tablebase.rows_with[own] * tablebase.rows_with[stones - own];
    }
}

NextTable tablebase_next(const Search *search) {
    int next = tablebase.stones + 1;
    if (tablebase.holes == 0 || next > min(MOST_TABLE_STONES, stones_in_play(search->root)))
        return (NextTable){0};
    size_t total = 0;
    for (int stones = 2; stones <= next; stones++)
        total += slice_size(stones);
    return (NextTable){(int64_t)slice_size(next) / POSITIONS_PER_NODE + 1,
                       (int)min64((int64_t)((total - 1) >> 20) + 1, INT32_MAX)};
}

void tablebase_load(Search *search, Pacer pacer) {
    int holes = search->root->holes;
    if (holes > PACKED_HOLES || !search->may_use_tablebase)
        tablebase_release();
    else if (holes != tablebase.holes || rules.capture != tablebase.capture)
        lay_out(holes);
    for (; tablebase_next_cost(search) > 0; tablebase.stones++) {
        int next = tablebase.stones + 1;
        char name[64];
        slice_name(name, next);
        if (!table_file_load(&tablebase.slices[next].file, name, slice_size(next), pacer))
            return;
    }
}

bool tablebase_grow(Search *search) {
    int stones = tablebase.stones + 1;
    TableFile *file = &tablebase.slices[stones].file;
    double started = now_ms();
    if (!table_file_create(file, slice_size(stones)) || !retrograde_fill(search, stones)) {
        table_file_release(file);
        return false;
    }
    char name[64];
    slice_name(name, ++tablebase.stones);
    tablebase_save(search, file, name);
    if (file->size >= WORTH_A_NOTE)
        search_note(search, "built the endgame table of %d stones: %zu positions in %.1f s", stones,
                    file->size, (now_ms() - started) / 1000);
    tablebase_load_within(search, INFINITY); // only this slice may have been missing
    return true;
}

void tablebase_build(Search *search) {
    tablebase_build_all(search);
    if (tablebase.holes == 0)
        search_note(search, "there are no endgame tables for more than %d holes", PACKED_HOLES);
    else
        search_note(search, "the endgame tables cover up to %d stones", tablebase.stones);
}
