// The engine that does the jobs. It is never told of a new game, so its transposition table stays
// warm from one job to the next.
#pragma once

#include "adapters/commands/solve/folder.h"
#include "adapters/core/analysis/settings.h"
#include "adapters/core/game/blocking_client.h"

// Fill in the first three, and leave the rest 0.
typedef struct {
    bool (*may_go_on)(void *context); // asked ten times a second during a job
    void *context;
    int64_t check_seed; // if not 0, it checks a proof: with this Seed, and with no tables

    BlockingClient client;
    char *name;        // its command and options
    bool takes_target; // it has reported bounds on a margin
    KeyMap advice;     // what it has said would speed it up
    double cpu_ms;     // when the last job ended
} SolverEngine;

// It must stay where it is, and be closed whatever the outcome.
bool solver_open(SolverEngine *solver, const EngineSettings *settings, const ProofProblem *problem,
                 Error *error);
void solver_close(SolverEngine *solver);

// One `go solve`. The limits' target is left out for an engine that does not take one.
bool solver_run(SolverEngine *solver, const char *position, Limits limits, JobResult *result,
                Error *error);

// What the job proved.
bool job_result_range(const JobResult *result, bool has_margins, Range *range, Error *error);
