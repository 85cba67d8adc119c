// Puts one position to a seat, outside any game, and waits. Not for use inside a callback.
#pragma once

#include "adapters/game/seat.h"

typedef struct {
    char move[64]; // legal, and spelt as the referee spells it
    Info info;
    double ms;
} Answer;

// Starts the seat if need be, and makes it forget what it knew. Errors start with its name.
bool seat_prepare(Seat *seat, const Pairs *rules, int64_t seed, Error *error);

// Asks within the limits of the seat's player. After a failure, the seat must be prepared again.
bool seat_answer(Seat *seat, const Situation *situation, Answer *answer, Error *error);
