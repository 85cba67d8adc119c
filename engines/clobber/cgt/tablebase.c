#include "cgt/tablebase.h"

#include <math.h>

enum { FORMAT = 1, BUILT_IN_STONES = 7, WORTH_A_NOTE = 9 };

// For each number of stones, rounded up.
static const int MEGABYTES[MOST_TABLE_STONES + 1] = {[8] = 1, 3, 15, 120, 1000};

GroupTable groups;
int table_megabytes = 256;

static Cached files[MOST_TABLE_STONES + 1];

size_t table_size(const TableHeader *header) {
    return sizeof *header + header->slot_count * sizeof(Outline) +
           header->record_count * sizeof(Record) +
           ((size_t)header->option_count + header->entry_count) * sizeof(Form);
}

GroupTable table_in(const Cached *file) {
    TableHeader *header = (TableHeader *)file->data;
    Outline *slots = (Outline *)(header + 1);
    Record *records = (Record *)(slots + header->slot_count);
    Form *options = (Form *)(records + header->record_count);
    return (GroupTable){(int)header->stones,
                        {slots, header->slot_count},
                        {records, options, header->record_count, header->option_count},
                        options + header->option_count};
}

static bool is_allowed(int stones) {
    return stones <= MOST_TABLE_STONES && MEGABYTES[stones] <= table_megabytes;
}

static void file_name(char name[64], int stones) {
    snprintf(name, 64, "clobber-v%d-%d.table", FORMAT, stones);
}

static bool always(void *context) {
    (void)context;
    return true;
}

void tables_release(void) {
    for (int stones = BUILT_IN_STONES + 1; stones <= MOST_TABLE_STONES; stones++)
        cache_release(&files[stones]);
}

void tables_load(Search *search, double milliseconds) {
    Cached *file = &files[BUILT_IN_STONES];
    if (!file->data && !table_build(file, BUILT_IN_STONES, (Pacer){always}))
        must_exist(NULL);
    Deadline deadline = {worker_for(search, 0), now_ms() + milliseconds};
    for (int stones = MOST_TABLE_STONES; search->may_use_tables && stones > BUILT_IN_STONES;
         stones--) {
        char name[64];
        file_name(name, stones);
        if (is_allowed(stones) &&
            cache_load(&files[stones], name, ANY_SIZE, pacer_for(&deadline))) {
            file = &files[stones];
            break;
        }
    }
    groups = table_in(file);
}

int64_t tables_next_cost(void) {
    return is_allowed(groups.stones + 1) ? 40000LL << 3 * (groups.stones - BUILT_IN_STONES) : 0;
}

bool tables_grow(Search *search) {
    int stones = groups.stones + 1;
    double started = now_ms();
    Deadline never = {worker_for(search, 0), INFINITY};
    if (!table_build(&files[stones], stones, pacer_for(&never)))
        return false;
    char name[64];
    file_name(name, stones);
    search_keep_table(search, &files[stones], name);
    if (stones >= WORTH_A_NOTE)
        search_note(search, "built the table of groups of %d stones: %zu MB in %.1f s", stones,
                    files[stones].size >> 20, (now_ms() - started) / 1000);
    tables_load(search, INFINITY);
    return groups.stones >= stones;
}
