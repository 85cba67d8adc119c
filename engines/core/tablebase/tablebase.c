#include "engines/core/tablebase/tablebase.h"

#include <math.h>

// `isready` verifies files for at most this long, and leaves the rest to the first moves.
enum { PREPARE_MS = 1000 };

// Nodes that a solver gets before any table is built, however small.
enum { LEAST_BUDGET = 1000 };

int tablebase_megabytes = 256;

bool tablebase_apply_option(Error *error) {
    (void)error;
    tablebase_release();
    return true;
}

// Until the files are verified, a timed move spends a fifth of its time on that.
static double time_to_load(const Search *search) {
    return search->limits.solve
               ? INFINITY
               : fmin(search->limits.allowance.most / 5, search->limits.allowance.aim / 2);
}

// Each search ends with a check of the files, so all that it left in memory is still right.
void tablebase_drop_if_changed(void) {
    if (table_files_may_have_changed())
        tablebase_release();
}

void tablebase_prepare(Search *search) {
    tablebase_drop_if_changed();
    tablebase_load(search, now_ms() + PREPARE_MS);
}

void tablebase_search(Search *search, void (*method)(Search *search)) {
    tablebase_drop_if_changed();
    tablebase_load(search, now_ms() + time_to_load(search));
    search->callbacks.check_tables = table_files_check;
    method(search);
    table_files_check();
}

int64_t tablebase_next_cost(const Search *search) {
    NextTable next = tablebase_next(search);
    return next.megabytes <= tablebase_megabytes ? next.cost : 0;
}

// Searching and building take turns, with about equal time. So an easy position builds nothing, and
// a hard one never waits long for a table that would have settled it. Nodes are counted over all
// the searches of a game, so many short searches also lead to a build.
void tablebase_solve(Search *search, bool (*attempt)(Search *search, int64_t budget, void *shared),
                     void *shared) {
    for (bool can_grow = search->options.may_use_tablebase;;) {
        NextTable next = can_grow ? tablebase_next(search) : (NextTable){0};
        int64_t *searched = &search->memory->nodes_since_table, before = search->nodes;
        int64_t budget = max64(next.cost - *searched, LEAST_BUDGET) / search->options.threads;
        bool is_solved = attempt(search, next.cost ? budget : INT64_MAX, shared);
        *searched += search->nodes - before;
        if (is_solved || !next.cost || search_is_cut_short(search))
            return;
        if (next.megabytes > tablebase_megabytes)
            search->progress.wanted_megabytes = next.megabytes;
        can_grow = next.megabytes <= tablebase_megabytes && tablebase_grow(search);
        *searched = can_grow ? 0 : *searched;
    }
}

void tablebase_load_all(Search *search) {
    search->options.may_use_tablebase = true;
    tablebase_drop_if_changed();
    tablebase_load(search, INFINITY);
}

void tablebase_build_all(Search *search) {
    tablebase_load_all(search);
    while (tablebase_next_cost(search) > 0 && tablebase_grow(search))
        continue;
}
