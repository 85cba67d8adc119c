// Whoever chooses a client's moves: the fail-safe engine, or a person.
#pragma once

#include "adapters/core/game/seats/failsafe.h"
#include "adapters/core/game/seats/human_seat.h"

// Start from {0}. It must stay where it is.
typedef struct {
    Referee *referee;   // free for the game's own use, except while a move is awaited
    Failsafe *failsafe; // NULL for a person

    Player person;
    HumanStyle style;
    Seat *seat;
    Future typed;
} Mover;

bool mover_start_engine(Mover *mover, const char *game, const FailsafeSettings *settings,
                        const Pairs *options, const Pairs *rules, Error *error);
bool mover_seat_person(Mover *mover, const char *game, const Pairs *rules, Error *error);
void mover_free(Mover *mover);

// Fails if the position cannot be played from, or the person leaves.
Future *mover_ask(Mover *mover, const FailsafeRequest *request);
const char *mover_move(const Mover *mover); // a person's may be "resign"
void mover_cancel(Mover *mover);
