#include "tablebase/tablebase.h"

#include <math.h>

Tablebase tablebase;

enum { BYTE_FORMAT = 1, NIBBLE_FORMAT = 2 };

// More values of a block than are usually out of reach, to foresee the size of a file.
enum { USUAL_EXCEPTIONS = 1 };

// The smaller slices are built in a blink, and need no word of progress.
enum { WORTH_A_NOTE = 1000000 };

// One node of search takes about as long as building this many positions.
enum { POSITIONS_PER_NODE = 20 };

static void slice_name(char name[64], int stones, int format) {
    snprintf(name, 64, "kalah-v%d-%d-%s-%d.table", format, tablebase.holes,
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
        tablebase.slices[stones].count = starts[stones];
    }
}

// The TableSize that has room for the slices so far, and so many bytes more.
static int megabytes_with(size_t more) {
    for (int stones = 2; stones <= tablebase.stones; stones++)
        more += tablebase.slices[stones].file.size;
    return (int)min64((int64_t)((more - 1) >> 20) + 1, INT32_MAX);
}

NextTable tablebase_next(const Search *search) {
    int next = tablebase.stones + 1;
    if (tablebase.holes == 0 || next > min(MOST_TABLE_STONES, stones_in_play(search->root)))
        return (NextTable){0};
    size_t count = tablebase.slices[next].count;
    return (NextTable){(int64_t)count / POSITIONS_PER_NODE + 1,
                       megabytes_with(block_count(count) * (sizeof(Block) + USUAL_EXCEPTIONS))};
}

// Prefers a `v2` file to a `v1` file, but first finishes a checksum that is under way.
static bool load_slice(int stones, Search *search, double until) {
    Slice *slice = &tablebase.slices[stones];
    char name[64];
    if (!slice->file.data || !slice->in_bytes) {
        slice->in_bytes = false;
        slice_name(name, stones, NIBBLE_FORMAT);
        if (table_file_load(&slice->file, name, ANY_SIZE, search, until) || slice->file.data)
            return slice->file.is_ready;
    }
    slice->in_bytes = true;
    slice_name(name, stones, BYTE_FORMAT);
    return megabytes_with(slice->count) <= tablebase_megabytes &&
           table_file_load(&slice->file, name, slice->count, search, until);
}

void tablebase_load(Search *search, double until) {
    int holes = search->root->holes;
    if (holes > PACKED_HOLES || !search->options.may_use_tablebase)
        tablebase_release();
    else if (holes != tablebase.holes || rules.capture != tablebase.capture)
        lay_out(holes);
    while (tablebase_next_cost(search) > 0 && load_slice(tablebase.stones + 1, search, until))
        tablebase.stones++;
}

// Replaces a slice of bytes by one of nibbles, and saves that.
static bool pack_and_save(Search *search, int stones) {
    Slice *slice = &tablebase.slices[stones];
    TableFile packed = {0};
    if (!nibbles_pack(&packed, &slice->file, search))
        return false;
    table_files_check(); // while the `v1` file that was just read is still open
    table_file_release(&slice->file);
    slice->file = packed;
    slice->in_bytes = false;
    char name[64];
    slice_name(name, stones, NIBBLE_FORMAT);
    table_file_save(&slice->file, name, search);
    return true;
}

bool tablebase_grow(Search *search) {
    int stones = tablebase.stones + 1;
    Slice *slice = &tablebase.slices[stones];
    double started = now_ms();
    slice->in_bytes = true;
    if (!table_file_create(&slice->file, slice->count) || !retrograde_fill(search, stones) ||
        !pack_and_save(search, stones)) {
        table_file_release(&slice->file);
        return false;
    }
    tablebase.stones++;
    if (slice->count >= WORTH_A_NOTE)
        search_note(search, "built the endgame table of %d stones: %zu positions in %.1f s", stones,
                    slice->count, (now_ms() - started) / 1000);
    tablebase_load(search, INFINITY); // only this slice may have been missing
    return true;
}

void tablebase_build(Search *search) {
    // Packing the `v1` files leaves room for more stones.
    tablebase_load_all(search);
    for (int stones = 2; stones <= tablebase.stones; stones++)
        if (tablebase.slices[stones].in_bytes)
            pack_and_save(search, stones);
    tablebase_build_all(search);
    if (tablebase.holes == 0)
        search_note(search, "there are no endgame tables for more than %d holes", PACKED_HOLES);
    else
        search_note(search, "the endgame tables cover up to %d stones", tablebase.stones);
}
