#include "engines/core/tablebase/tablebase.h"

#include <math.h>

static bool in_time(void *context) {
    Deadline *deadline = context;
    worker_check(&deadline->worker);
    return !deadline->worker.search->stop && now_ms() < deadline->until;
}

Pacer pacer_for(Deadline *deadline) {
    return (Pacer){in_time, deadline};
}

double time_for_tables(const Search *search) {
    return search->solve ? INFINITY : fmin(search->allowance.most / 5, search->allowance.aim / 2);
}

void search_keep_table(Search *search, Cached *table, const char *name) {
    static bool warned;
    Error error;
    Deadline never = {worker_for(search, 0), INFINITY};
    if (!cache_save(table, name, pacer_for(&never), &error) && !warned && !search->stop) {
        search_note(search, "the endgame tables cannot be saved, and last only this run: %s",
                    error.text);
        warned = true;
    }
}
