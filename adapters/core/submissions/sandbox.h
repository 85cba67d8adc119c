// Runs other people's programs under bubblewrap: a read-only system, a private copy of one folder,
// and no other files, network or processes.
#pragma once

#include "adapters/core/game/seats/player.h"
#include "protocol/client/process.h"

// What a program sees besides the system.
typedef struct {
    const char *folder; // absolute, or NULL. It sees a copy in that place, which ends with it
    bool keeps_writes;  // it gets the folder itself instead, as a compiler must
    const char *dir;    // where it starts: in the folder
    Words reads;        // files and folders that it may read
    bool has_network;   // it has been given a network of its own already
} Sandbox;

// Whether the player is to be sandboxed. Where that cannot be done, `sandbox=on` is an error, and
// `auto` a warning, given once.
bool sandbox_decide(const Player *player, bool *sandboxed, Error *error);

// Puts bubblewrap before the command, and limits the tasks that it may start.
void sandbox_wrap(const Sandbox *sandbox, Words *argv, Confinement *confinement);

// How a command ended.
typedef struct {
    bool ended, spoke; // the second: it wrote to its output
    Error how;
    Words errors; // its last lines, for the caller to clear
} Outcome;

// Runs a command to its end, in a loop of its own, so this is safe inside callbacks.
Outcome run_to_end(Words argv, const Confinement *confinement, double timeout_ms);
