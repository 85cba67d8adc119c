#include "adapters/core/arena/seat_pool.h"

#include <stdlib.h>
#include <string.h>

static Seat *remove_at(SeatPool *pool, size_t index) {
    Seat *seat = pool->idle[index];
    memmove(pool->idle + index, pool->idle + index + 1, (--pool->count - index) * sizeof(Seat *));
    return seat;
}

Seat *seat_pool_take(SeatPool *pool, const Player *player) {
    for (size_t i = pool->count; i-- > 0;)
        if (pool->idle[i]->player == player)
            return remove_at(pool, i);
    return seat_new(player, NULL);
}

void seat_pool_return(SeatPool *pool, Seat *seat) {
    if (seat->player->restarts) {
        seat_free(seat);
        return;
    }
    if (!pool->idle)
        pool->idle = allocate(pool->most_idle, sizeof(Seat *));
    if (pool->count == pool->most_idle)
        seat_free(remove_at(pool, 0));
    pool->idle[pool->count++] = seat;
}

void seat_pool_clear(SeatPool *pool) {
    while (pool->count > 0)
        seat_free(pool->idle[--pool->count]);
    free(pool->idle);
    pool->idle = NULL;
}
