// Decides whether a program runs in the sandbox, and runs tools such as compilers.
#pragma once

#include "adapters/core/game/seats/player.h"
#include "protocol/client/process.h"
#include "protocol/os/sandbox.h"

// Why there can be no sandbox here, or NULL.
const char *sandbox_problem(void);

// Whether the player is to be sandboxed. Where that cannot be done, it is an error.
bool sandbox_decide(const Player *player, bool *sandboxed, Error *error);

// How a command ended.
typedef struct {
    bool ended, spoke; // the second: it wrote to its output
    Error how;
    Words errors; // its last lines, for the caller to clear
} Outcome;

// Runs a command to its end, in a loop of its own, so this is safe inside callbacks.
Outcome run_to_end(Words argv, const Confinement *confinement, double timeout_ms);
