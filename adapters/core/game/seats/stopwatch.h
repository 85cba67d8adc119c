// Times a seat's moves: by the wall clock or, with `clock=cpu`, by the CPU time that they take.
#pragma once

#include "protocol/client/process.h"

// Start from {0} for each game. Times are in milliseconds. Below, `process` is NULL for a seat that
// has none.
typedef struct {
    bool counts_cpu;
    double allowed, started_at;
    double cpu, cpu_at_start; // the latest reading, and the one that this move began with
    double unread;            // time spent thinking since the latest reading
    double checked_at, cpu_when_checked; // when it last showed that it is awake
} Stopwatch;

// Starts timing a move that may take `allowed`, which may be INFINITY.
void stopwatch_start(Stopwatch *watch, Process *process, bool counts_cpu, double allowed);

// Returns the time to charge for the move.
double stopwatch_stop(Stopwatch *watch, Process *process);

// How long to wait before asking again; 0 if the move is late.
double stopwatch_left(Stopwatch *watch, Process *process);

// Since the move began.
double stopwatch_wall_ms(const Stopwatch *watch);
double stopwatch_cpu_ms(Stopwatch *watch, Process *process);

// All the CPU time of the process. If that is NULL or has died, the latest reading.
double stopwatch_read_cpu(Stopwatch *watch, Process *process);
