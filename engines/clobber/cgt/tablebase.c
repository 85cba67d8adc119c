#include "cgt/tablebase.h"

#include <math.h>

enum { FORMAT = 1, BUILT_IN_STONES = 7, WORTH_A_NOTE = 9 };

// For each number of stones, rounded up.
static const int MEGABYTES[MOST_TABLE_STONES + 1] = {[8] = 1, 3, 15, 120, 1000};

// The nodes of search after which a table is worth building. The larger ones take ten times as long
// to build for each stone, and save less, since their probes miss the processor's caches.
static const int64_t WORTH_NODES[MOST_TABLE_STONES + 1] = {
    [8] = 40000, 300000, 2500000, 100000000, 2000000000};

Tablebase tablebase;

static TableFile files[MOST_TABLE_STONES + 1];

size_t tablebase_size(const TableHeader *header) {
    return sizeof *header + header->slot_count * sizeof(ShapeEntry) +
           header->info_count * sizeof(FormInfo) +
           ((size_t)header->option_count + header->value_count) * sizeof(CanonicalForm);
}

Tablebase tablebase_in(const TableFile *file) {
    TableHeader *header = (TableHeader *)file->data;
    ShapeEntry *slots = (ShapeEntry *)(header + 1);
    FormInfo *infos = (FormInfo *)(slots + header->slot_count);
    CanonicalForm *options = (CanonicalForm *)(infos + header->info_count);
    return (Tablebase){(int)header->stones,
                       {slots, header->slot_count},
                       {infos, options, header->info_count, header->option_count},
                       options + header->option_count};
}

static bool is_allowed(int stones) {
    return stones <= MOST_TABLE_STONES && MEGABYTES[stones] <= tablebase_megabytes;
}

static void file_name(char name[64], int stones) {
    snprintf(name, 64, "clobber-v%d-%d.table", FORMAT, stones);
}

void tablebase_release(void) {
    for (int stones = BUILT_IN_STONES + 1; stones <= MOST_TABLE_STONES; stones++)
        table_file_release(&files[stones]);
    tablebase_init();
}

void tablebase_init(void) {
    TableFile *file = &files[BUILT_IN_STONES];
    if (!file->data && !tablebase_fill(file, BUILT_IN_STONES, NULL))
        must_exist(NULL);
    tablebase = tablebase_in(file);
}

void tablebase_load(Search *search, double until) {
    TableFile *file = &files[BUILT_IN_STONES];
    for (int stones = MOST_TABLE_STONES;
         search->options.may_use_tablebase && stones > BUILT_IN_STONES; stones--) {
        char name[64];
        file_name(name, stones);
        if (is_allowed(stones) && table_file_load(&files[stones], name, ANY_SIZE, search, until)) {
            file = &files[stones];
            break;
        }
    }
    tablebase = tablebase_in(file);
}

NextTable tablebase_next(const Search *search) {
    (void)search;
    if (tablebase.stones == MOST_TABLE_STONES)
        return (NextTable){0};
    return (NextTable){WORTH_NODES[tablebase.stones + 1], MEGABYTES[tablebase.stones + 1]};
}

bool tablebase_grow(Search *search) {
    int stones = tablebase.stones + 1;
    double started = now_ms();
    if (!tablebase_fill(&files[stones], stones, search))
        return false;
    char name[64];
    file_name(name, stones);
    table_file_save(&files[stones], name, search);
    if (stones >= WORTH_A_NOTE)
        search_note(search, "built the table of groups of %d stones: %zu MB in %.1f s", stones,
                    files[stones].size >> 20, (now_ms() - started) / 1000);
    tablebase_load(search, INFINITY);
    return tablebase.stones >= stones;
}

void tablebase_build(Search *search) {
    tablebase_build_all(search);
    search_note(search, "the tables cover groups of up to %d stones", tablebase.stones);
}

static const ShapeEntry *find_shape(Cells group, int cols) {
    int origin = -1;
    uint64_t key = 1;
    FOR_EACH_WIDE_BIT (cell, group) {
        int place = cell + (SHAPE_STRIDE - cols) * row_of(cell, cols);
        origin = origin < 0 ? place : origin;
        key = shape_key_add(key, place - origin);
    }
    return shape_lookup(&tablebase.shape_index, key);
}

// A search meets the same few shapes again and again, and the index is too large for the
// processor's cache. An entry is the same in every table, so these never go stale.
static const ShapeEntry *recent_shape(Cells group, int cols) {
    enum { RECENT_BITS = 12 };
    static _Thread_local struct {
        Cells group;
        ShapeEntry entry;
        int cols;
    } recent[1 << RECENT_BITS];
    size_t slot = shape_key_add((uint64_t)group + (uint64_t)(group >> 64), 0) >> (64 - RECENT_BITS);
    if (recent[slot].group != group || recent[slot].cols != cols) {
        recent[slot].group = group;
        recent[slot].cols = cols;
        recent[slot].entry = *find_shape(group, cols);
    }
    return &recent[slot].entry;
}

CanonicalForm form_of_group(Cells group, Cells rights, int cols) {
    const ShapeEntry *entry = recent_shape(group, cols);
    uint32_t right_stones = (uint32_t)extract_wide(rights, group), colouring = 0;
    for (int i = 0; i < MOST_TABLE_STONES; i++)
        colouring |= (right_stones >> i & 1) << entry->bits[i];
    return form_of_colouring(tablebase.values, entry, count_wide(group), colouring);
}
