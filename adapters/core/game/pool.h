// A pool of workers, each of which does one job at a time on the main loop. A job may borrow seats.
// A few stay running between jobs, which saves starting them again and bounds the memory.
#pragma once

#include "adapters/core/game/seats/seat.h"

typedef struct Pool Pool;

typedef struct {
    Seat **at; // the longest idle first
    size_t count;
} Seats;

// A user's own worker struct starts with this, and the rest of it starts as zeros.
typedef struct {
    Pool *pool;
    void *context;
    size_t index;
    bool busy;
    Seats borrowed, idle;
} Worker;

typedef struct {
    size_t count, size; // of the workers; of the user's struct
    void *context;
    // Starts the next job, or returns false if none can start now. A job ends with worker_done,
    // which may be called from in here.
    bool (*start)(void *worker);
    void (*init)(void *worker), (*clear)(void *worker); // optional
    bool pins_seats; // a seat stays with its worker, as when that is bound to some CPUs
} PoolSetup;

struct Pool {
    PoolSetup setup;
    Worker **workers;
    Future drained;
    bool filling;
};

// The pool must stay where it is. Freeing drops the jobs in progress.
void pool_init(Pool *pool, const PoolSetup *setup);
void pool_free(Pool *pool);

// Gives jobs to the idle workers; call it again when there are new ones. The future is settled when
// all workers are idle, or by pool_fail, after which no job starts.
Future *pool_run(Pool *pool);
void pool_fail(Pool *pool, const char *problem);

// A seat for the player, until the job is done.
Seat *worker_borrow_seat(Worker *worker, const Player *player);
void worker_done(Worker *worker);
