#include "tablebase/tablebase.h"

#include <math.h>

#include "engines/core/tablebase/tablebase.h"

Tables tables;
int table_megabytes = 256;

// The smaller layers are built in a blink, and need no word of progress.
enum { FORMAT = 1, WORTH_A_NOTE = 1000000 };

static size_t layer_size(int stones) {
    return tables.layers[stones].starts[stones];
}

static void layer_name(char name[64], int stones) {
    snprintf(name, 64, "kalah-v%d-%d-%s-%d.table", FORMAT, tables.holes,
             tables.capture == CAPTURE_EMPTY ? "empty" : "standard", stones);
}

void tables_release(void) {
    for (int stones = 0; stones <= MOST_TABLE_STONES; stones++)
        cache_release(&tables.layers[stones].file);
    tables.holes = tables.stones = 0;
}

static uint32_t choose(int n, int k) {
    uint64_t ways = 1;
    for (int i = 1; i <= k; i++)
        ways = ways * (uint64_t)max(n - k + i, 0) / (uint64_t)i;
    return (uint32_t)ways;
}

static void lay_out(int holes) {
    tables_release();
    tables.holes = holes;
    tables.capture = rules.capture;
    tables.stones = 1; // with fewer than two, a row is empty and the game is over
    for (int stones = 0; stones <= MOST_TABLE_STONES; stones++) {
        tables.rows_with[stones] = choose(stones + holes - 1, holes - 1);
        for (int hole = 0; hole < holes - 1; hole++)
            tables.rank_terms[hole][stones] = choose(stones + hole, hole + 1);
        size_t *starts = tables.layers[stones].starts;
        for (int own = 1; own < stones; own++)
            starts[own + 1] =
                starts[own] + (size_t)tables.rows_with[own] * tables.rows_with[stones - own];
    }
}

size_t tables_next_size(const Search *search) {
    int next = tables.stones + 1;
    if (tables.holes == 0 || next > min(MOST_TABLE_STONES, stones_in_play(search->root)))
        return 0;
    size_t total = 0;
    for (int stones = 2; stones <= next; stones++)
        total += layer_size(stones);
    return total <= (size_t)table_megabytes << 20 ? layer_size(next) : 0;
}

void tables_load(Search *search, double milliseconds) {
    int holes = search->root->holes;
    if (holes > PACKED_HOLES)
        tables_release();
    else if (holes != tables.holes || rules.capture != tables.capture)
        lay_out(holes);
    Deadline deadline = {worker_for(search, 0), now_ms() + milliseconds};
    for (size_t size; (size = tables_next_size(search)) > 0; tables.stones++) {
        char name[64];
        layer_name(name, tables.stones + 1);
        if (!cache_load(&tables.layers[tables.stones + 1].file, name, size, pacer_for(&deadline)))
            return;
    }
}

bool tables_grow(Search *search) {
    int stones = tables.stones + 1;
    Cached *file = &tables.layers[stones].file;
    double started = now_ms();
    if (!cache_create(file, layer_size(stones)) || !layer_fill(search, stones)) {
        cache_release(file);
        return false;
    }
    char name[64];
    layer_name(name, ++tables.stones);
    search_keep_table(search, file, name);
    if (file->size >= WORTH_A_NOTE)
        search_note(search, "built the endgame table of %d stones: %zu positions in %.1f s", stones,
                    file->size, (now_ms() - started) / 1000);
    tables_load(search, INFINITY); // only this layer may have been missing
    return true;
}
