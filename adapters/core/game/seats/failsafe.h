// The fail-safe player: an engine, wrapped so that a host always gets a legal move in time.
// An engine that crashes, hangs or moves illegally is restarted with a warning on stderr and asked
// once more. If that fails too, or time is up, the move is one from the referee's list.
#pragma once

#include "adapters/core/cli/flags.h"
#include "adapters/core/game/seats/seat.h"

typedef struct {
    const char *engine;            // NULL for the game's own
    int64_t movetime, depth, seed; // or NO_LIMIT
} FailsafeSettings;

#define FAILSAFE_DEFAULTS ((FailsafeSettings){NULL, NO_LIMIT, NO_LIMIT, NO_LIMIT})

// Rows for a table of flags.
// clang-format off
#define FAILSAFE_FLAGS(settings)                                                                      \
    {"engine", "CMD", "the engine to play with (default: Plywood's own)",                          \
     TEXT_FLAG(&(settings)->engine)},                                                              \
    {"movetime", "MS", "think at most this long a move",                                           \
     INTEGER_FLAG(&(settings)->movetime, 0, 1e9)},                                                 \
    {"depth", "N", "search at most this many plies deep",                                          \
     INTEGER_FLAG(&(settings)->depth, 0, 1e6)}
// clang-format on

// The flags as `go` limits, to which an adapter adds the host's clock.
Limits failsafe_limits(const FailsafeSettings *settings);

typedef struct Failsafe Failsafe;

// Starts the engine and the referee, and waits for both: a bad command or option is an error here.
// `options` go to the engine; `rules` go to the referee, and to an engine that has them. Both are
// copied.
Failsafe *failsafe_new(const char *game, const FailsafeSettings *settings, const Pairs *options,
                       const Pairs *rules, Error *error);
void failsafe_free(Failsafe *failsafe);

// For the adapter's own questions, which it may await inside a callback. Each
// request sets its position, and it must be left alone until the answer or failsafe_cancel.
Referee *failsafe_referee(Failsafe *failsafe);

// Makes the engine forget the last game before its next move.
void failsafe_new_game(Failsafe *failsafe);

typedef struct {
    const char *fen; // NULL for the start position
    Words moves;
    Limits limits;      // cut to fit the deadline; `searchmoves` must last until the answer
    double deadline_ms; // from now, or INFINITY. Allow for the network's delay.
    bool interrupted;   // as if failsafe_interrupt came at once
} FailsafeRequest;

// Cancels any earlier request. It fails only if the position is impossible or the game is over.
Future *failsafe_ask(Failsafe *failsafe, const FailsafeRequest *request);

// The answer, as the referee spells it; NULL if there is none. It lasts until the next request.
const char *failsafe_move(const Failsafe *failsafe);

// Asks for the answer now.
void failsafe_interrupt(Failsafe *failsafe);

// Drops the request: its callback never comes, and an await ends with no move.
void failsafe_cancel(Failsafe *failsafe);
