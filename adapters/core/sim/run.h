// One instance played out on the game loop, by one agent or by two, counting what each spends.
#pragma once

#include "adapters/core/game/engine.h"
#include "adapters/core/game/game.h"
#include "adapters/core/sim/walk.h"

typedef struct Run Run;

typedef struct {
    Referee *referee;
    const Pairs *rules;
    int64_t seed;

    // The rest are optional.
    int (*step_cost)(const char *move); // in a game for two, where the referee keeps no count
    void *context;
    void (*on_step)(void *context, const Run *run); // when the referee has the step
} RunSetup;

// A crash, an illegal step, or a planner out of memory ends it early: `game.detail` then says so.
struct Run {
    RunSetup setup;
    GameLoop game;
    Walk walks[2];
    int mover; // the agent that made the last step: 0 or 1
    Result goal;
    Future outcome;
};

// `second` is NULL in a problem for one. The run must stay where it is until it is freed, and
// its figures can be read afterwards. The future fails if it could not be played.
Future *run_start(Run *run, const RunSetup *setup, const char *fen, Seat *first, Seat *second);
void run_free(Run *run);

// The least cost of a problem for one, proved by the game's own engine. It is INFINITY if the goal
// is unreachable, and NAN if a few seconds do not settle it.
bool oracle_least_cost(Engine *solver, const char *fen, double *cost, Error *error);
