// The manager's half of the conversation with a player, whether it has joined our host or we have
// started it (`proto=manager`).
#pragma once

#include "adapters/commands/host/guest.h"
#include "adapters/core/game/game.h"

extern const char *const RESULT_WORDS[3];

typedef struct {
    Guest guest;
    int side; // that it has been told
    double ready_by;
    size_t moves_told;
    char wanted[64];          // a watcher's choice of player, or "" for any
    const GameLoop *followed; // a watcher's game, if it has one
} GobbletGuest;

extern const SeatKind GOBBLET_CLIENT_SEAT;

// Queues a PLAYED for each move that the guest does not know.
void gobblet_tell_moves(GobbletGuest *client, const Situation *situation);

// What follows the keyword, or NULL if the line starts with another word.
const char *gobblet_argument(const char *line, const char *keyword);
