// What the parts of `plywood solve` share.
#pragma once

#include "adapters/commands/solve/folder.h"
#include "adapters/core/analysis/settings.h"

typedef struct {
    EngineSettings settings;
    const char *path, *position;
    double seconds; // or 0
    int64_t sample, seed;
    double end_at; // by now_ms

    Folder folder;
} Solve;

// work.c: does jobs until the proof is finished, the time is up, or the user interrupts.
bool solve_work(Solve *solve, Error *error);

// verify.c
bool solve_verify(Solve *solve, Error *error);

// book.c: an empty path stands for the folder's own book.
bool solve_write_book(Solve *solve, const char *path, Error *error);

// status.c: what is proved, what it has cost, and last the line `solved ...` or `unsolved ...`.
bool solve_write_status(Solve *solve, bool lists_moves, Error *error);
void solve_write_engines(const Proof *proof);
void solve_show_progress(const Proof *proof);
