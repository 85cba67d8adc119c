// Times a seat's moves by one of the clocks, and holds its program still between them.
#pragma once

#include "adapters/core/game/seats/player.h"
#include "protocol/client/process.h"

// Start from {0} for each game. Times are in milliseconds. Below, `process` is NULL for a seat that
// has none.
typedef struct {
    ClockKind clock;
    double allowed, started_at;
    bool is_overdue;

    double cpu, reading; // all CPU time that has been seen, and the process's latest count of it
    double cpu_at_start, cpu_when_paused;
    double unread; // time spent thinking since the latest reading
    bool is_paused;

    double asleep, sampled_at; // of this move
    bool was_asleep;           // at the latest sample
    uint64_t members;          // of that sample
} Stopwatch;

// Starts timing a move that may take `allowed`, which may be INFINITY, and ends any pause. Returns
// how long to wait before stopwatch_left.
double stopwatch_start(Stopwatch *watch, Process *process, ClockKind clock, double allowed);

// How long to wait before asking again; 0 if the move is late.
double stopwatch_left(Stopwatch *watch, Process *process);

// Returns the time to charge for the move.
double stopwatch_stop(Stopwatch *watch, Process *process);

// Keeps the program from computing until its next move.
void stopwatch_pause(Stopwatch *watch, Process *process);

// Since the move began.
double stopwatch_wall_ms(const Stopwatch *watch);
double stopwatch_cpu_ms(Stopwatch *watch, Process *process);

// All the CPU time of the process. If that is NULL or has died, what it was before.
double stopwatch_read_cpu(Stopwatch *watch, Process *process);
