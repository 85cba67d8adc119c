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

static bool is_not_stopped(void *context) {
    Worker *worker = context;
    worker_check(worker);
    return !worker->search->control.stop;
}

Pacer pacer_until_stopped(Worker *worker) {
    return (Pacer){is_not_stopped, worker};
}

typedef struct {
    Worker worker;
    double until;
} Deadline;

static bool is_in_time(void *context) {
    Deadline *deadline = context;
    return is_not_stopped(&deadline->worker) && now_ms() < deadline->until;
}

void tablebase_load_within(Search *search, double milliseconds) {
    Deadline deadline = {worker_for(search, 0), now_ms() + milliseconds};
    tablebase_load(search, (Pacer){is_in_time, &deadline});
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
    tablebase_load_within(search, PREPARE_MS);
}

void tablebase_search(Search *search, void (*method)(Search *search)) {
    tablebase_drop_if_changed();
    tablebase_load_within(search, time_to_load(search));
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
void tablebase_solve(Search *search, bool (*attempt)(Search *search, int64_t budget, void *job),
                     void *job) {
    for (bool can_grow = search->options.may_use_tablebase;;) {
        NextTable next = can_grow ? tablebase_next(search) : (NextTable){0};
        int64_t *searched = &search->memory->nodes_since_table, before = search->nodes;
        int64_t budget = max64(next.cost - *searched, LEAST_BUDGET) / search->options.threads;
        bool is_solved = attempt(search, next.cost ? budget : INT64_MAX, job);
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
    tablebase_load_within(search, INFINITY);
}

void tablebase_build_all(Search *search) {
    tablebase_load_all(search);
    while (tablebase_next_cost(search) > 0 && tablebase_grow(search))
        continue;
}

void tablebase_save(Search *search, TableFile *file, const char *name) {
    static bool warned;
    Error error;
    Worker worker = worker_for(search, 0);
    if (!table_file_save(file, name, pacer_until_stopped(&worker), &error) && !warned &&
        !search->control.stop) {
        search_note(search, "the endgame tables cannot be saved, and last only this run: %s",
                    error.text);
        warned = true;
    }
}
