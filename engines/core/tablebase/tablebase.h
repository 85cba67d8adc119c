// What every game's tablebase shares: its options, the time that loading may take, and when to
// build. A tablebase holds exact values, worked out beforehand, for all small positions.
#pragma once

#include "engines/core/tablebase/file.h"

// A game supplies these four.

// Loads the files on disk that suit the search's root, until that time or until the search is
// stopped. The next call resumes the work.
void tablebase_load(Search *search, double until);

// The next larger table, whether or not TableSize has room for it.
typedef struct {
    int64_t cost;  // the nodes of search after which it is worth building; 0 if there is none
    int megabytes; // the TableSize that it needs
} NextTable;
NextTable tablebase_next(const Search *search);

// Builds and saves the next table. Returns false if it was stopped, or memory ran out.
bool tablebase_grow(Search *search);

void tablebase_release(void);

// The options TableSize and TablePath, as two rows of the game's table of options.
extern int tablebase_megabytes;
bool tablebase_apply_option(Error *error);
#define TABLE_SIZE_OPTION                                                                          \
    SPIN_OPTION("TableSize", tablebase_megabytes, 0, 65536), .apply = tablebase_apply_option
#define TABLE_PATH_OPTION TEXT_OPTION("TablePath", table_path), .apply = tablebase_apply_option

// The cost of the next table; 0 if there is none, or TableSize has no room for it.
int64_t tablebase_next_cost(const Search *search);

// For `isready`: loads while no clock runs.
void tablebase_prepare(Search *search);

// Between searches: unloads the tables if a file has changed. The next search loads them again.
void tablebase_drop_if_changed(void);

// Loads what the clock allows, and then runs the search. If a file is overwritten meanwhile, the
// process ends with an error, and reports nothing more.
void tablebase_search(Search *search, void (*method)(Search *search));

// For a solver. `attempt` searches at most `budget` nodes on each thread, and returns true once it
// has the answer. After each failure the next table is built, or a larger TableSize is asked for.
void tablebase_solve(Search *search, bool (*attempt)(Search *search, int64_t budget, void *shared),
                     void *shared);

// These load, or build, every table that TableSize allows.
void tablebase_load_all(Search *search);
void tablebase_build_all(Search *search);
