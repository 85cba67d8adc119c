// How a search loads and saves its cached tables without losing sight of its clock.
#pragma once

#include "engines/core/search/search.h"
#include "engines/core/tablebase/file.h"

typedef struct {
    Worker worker;
    double until;
} Deadline;

// It lets a job go on until the deadline, unless the search is stopped.
Pacer pacer_for(Deadline *deadline);

// A timed move spends a fifth of its time on verifying tables, until that is done.
double time_for_tables(const Search *search);

// Saves a table that was just built, and says once if that cannot be done.
void search_keep_table(Search *search, Cached *table, const char *name);
