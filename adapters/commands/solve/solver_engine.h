// An engine that does jobs. It is never told of a new game, so its transposition table stays warm
// from one job to the next.
#pragma once

#include "adapters/commands/solve/folder.h"
#include "adapters/core/analysis/settings.h"
#include "adapters/core/game/engine.h"

// What the solvers of a pool share. Fill in the first three.
typedef struct {
    const EngineSettings *settings;
    const ProofProblem *problem;
    int64_t check_seed; // if not 0, they check a proof: with this Seed, and with no tables

    char *name;        // the command and its options
    bool takes_target; // one has reported bounds on a margin
    KeyMap advice;     // what they have said would speed them up
} SolverSetup;

// Start from {0}.
typedef struct {
    SolverSetup *setup;
    Engine *engine;
    Future done;
    JobResult result;
    const char *position;
    bool has_answered;
    double started, cpu_ms; // when the job began
} SolverEngine;

// It must stay where it is, and its engine be freed whatever the outcome.
bool solver_open(SolverEngine *solver, SolverSetup *setup, Error *error);
void solver_setup_free(SolverSetup *setup);

// One `go solve`, which sets `result`. The position must last until then. The limits'
// target is left out for an engine that does not take one.
Future *solver_solve(SolverEngine *solver, const char *position, Limits limits);
