// Engines between games. Keeping a few running saves starting them again, and keeping only a few
// bounds the memory of a large tournament.
#pragma once

#include "adapters/core/game/seats/seat.h"

typedef struct {
    size_t most_idle, count;
    Seat **idle; // the longest idle first
} SeatPool;

Seat *seat_pool_take(SeatPool *pool, const Player *player);
void seat_pool_return(SeatPool *pool, Seat *seat);
void seat_pool_clear(SeatPool *pool);
