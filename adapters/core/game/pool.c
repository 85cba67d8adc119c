#include "adapters/core/game/pool.h"

#include <stdlib.h>
#include <string.h>

static void add_seat(Seats *seats, Seat *seat) {
    seats->at = reallocate(seats->at, seats->count + 1, sizeof(Seat *));
    seats->at[seats->count++] = seat;
}

static Seat *remove_seat(Seats *seats, size_t index) {
    Seat *seat = seats->at[index];
    memmove(seats->at + index, seats->at + index + 1, (--seats->count - index) * sizeof(Seat *));
    return seat;
}

static void free_seats(Seats *seats) {
    for (size_t i = 0; i < seats->count; i++)
        seat_free(seats->at[i]);
    free(seats->at);
}

// Unless they are pinned, the first worker keeps the idle seats of all.
static Seats *idle_seats(Worker *worker) {
    return &(worker->pool->setup.pins_seats ? worker : worker->pool->workers[0])->idle;
}

Seat *worker_borrow_seat(Worker *worker, const Player *player) {
    Seats *idle = idle_seats(worker);
    Seat *seat = NULL;
    for (size_t i = idle->count; !seat && i-- > 0;)
        if (idle->at[i]->player == player)
            seat = remove_seat(idle, i);
    seat = seat ? seat : seat_new(player, NULL);
    add_seat(&worker->borrowed, seat);
    return seat;
}

static void return_seat(Worker *worker, Seat *seat) {
    const PoolSetup *setup = &worker->pool->setup;
    Seats *idle = idle_seats(worker);
    seat_leave(seat);
    if (seat->player->restarts)
        seat_free(seat);
    else
        add_seat(idle, seat);
    if (idle->count > 2 * (setup->pins_seats ? 1 : setup->count) + 2)
        seat_free(remove_seat(idle, 0));
}

static void fill(Pool *pool) {
    if (pool->filling)
        return;
    pool->filling = true;
    bool any_busy = false;
    for (size_t i = 0; i < pool->setup.count; i++) {
        Worker *worker = pool->workers[i];
        for (bool has_job = true; has_job && !worker->busy && !pool->drained.failed;) {
            worker->busy = true;
            has_job = pool->setup.start(worker);
            worker->busy &= has_job;
        }
        any_busy |= worker->busy;
    }
    pool->filling = false;
    if (!any_busy && !pool->drained.settled)
        future_settle(&pool->drained, NULL);
}

void worker_done(Worker *worker) {
    while (worker->borrowed.count > 0)
        return_seat(worker, remove_seat(&worker->borrowed, 0));
    worker->busy = false;
    fill(worker->pool);
}

Future *pool_run(Pool *pool) {
    if (pool->drained.settled && !pool->drained.failed)
        future_begin(&pool->drained);
    fill(pool);
    return &pool->drained;
}

void pool_fail(Pool *pool, const char *problem) {
    if (!pool->drained.failed)
        future_settle(&pool->drained, problem);
}

void pool_init(Pool *pool, const PoolSetup *setup) {
    *pool = (Pool){*setup, allocate(setup->count, sizeof(Worker *))};
    for (size_t i = 0; i < setup->count; i++) {
        Worker *worker = pool->workers[i] = allocate(1, setup->size);
        *worker = (Worker){pool, setup->context, i};
        if (setup->init)
            setup->init(worker);
    }
}

void pool_free(Pool *pool) {
    for (size_t i = 0; i < pool->setup.count; i++) {
        Worker *worker = pool->workers[i];
        if (pool->setup.clear)
            pool->setup.clear(worker);
        free_seats(&worker->borrowed);
        free_seats(&worker->idle);
        free(worker);
    }
    free(pool->workers);
}
