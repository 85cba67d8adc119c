// A move's wall time is spent computing, asleep, or waiting for a CPU. The system counts the first,
// and samples of the program's threads tell the other two apart.
#include "adapters/core/game/seats/stopwatch.h"

#include <math.h>

#include "adapters/core/io/loop.h"

// A look at a process costs more than an instant move does, so there is none in a move's first
// SAMPLE_MS. Later the gaps grow with the move, and so the error stays a small share of it.
static const double SAMPLE_MS = 10, LONGEST_GAP_MS = 100, GAP_SHARE = 0.03;

// The CPU clock lets a program sleep for its whole allowance and this much more.
static const double SLEEP_MS = 1000;

// Of the wall time, so that even a program that never gets a CPU runs out of time.
static const double LEAST_SHARE = 0.01;

// Threads take a moment to stop.
static const double STOPPING_CPU_MS = 100;

// Without a deadline no timer is set, so the loop cannot tell a pause from a long wait.
static double time_now(const Stopwatch *watch) {
    return isinf(watch->allowed) ? now_ms() : loop_running_ms();
}

// A reading falls when a process ends and nobody waits for it. Its time stays counted.
static void add_reading(Stopwatch *watch, double reading) {
    watch->cpu += fmax(reading - watch->reading, 0);
    watch->reading = reading;
    watch->unread = 0;
}

double stopwatch_read_cpu(Stopwatch *watch, Process *process) {
    add_reading(watch, process ? process_cpu_ms(process) : watch->reading);
    return watch->cpu;
}

void stopwatch_pause(Stopwatch *watch, Process *process) {
    process_pause(process, true);
    watch->cpu_when_paused = stopwatch_read_cpu(watch, process);
    watch->is_paused = true;
}

// Returns the CPU time that it has used in spite of the pause, as a program that wakes itself can.
static double end_pause(Stopwatch *watch, Process *process) {
    if (!watch->is_paused || !process)
        return 0;
    double used = stopwatch_read_cpu(watch, process) - watch->cpu_when_paused;
    process_pause(process, false);
    watch->is_paused = false;
    return fmax(used - STOPPING_CPU_MS, 0);
}

double stopwatch_start(Stopwatch *watch, Process *process, ClockKind clock, double allowed) {
    watch->clock = !process || (isinf(allowed) && clock == FAIR_CLOCK) ? WALL_CLOCK : clock;
    watch->allowed = allowed;
    double head_start = end_pause(watch, process);
    if (watch->clock == CPU_CLOCK || watch->unread >= SAMPLE_MS)
        stopwatch_read_cpu(watch, process);
    // The last reading may be a few quick moves old. Their time counts as CPU time.
    watch->cpu_at_start = watch->cpu + watch->unread - head_start;
    watch->sampled_at = time_now(watch);
    watch->started_at = watch->sampled_at - head_start;
    watch->asleep = 0;
    watch->members = 0;
    watch->was_asleep = watch->is_overdue = false;
    double left = allowed - head_start;
    return watch->clock == WALL_CLOCK || isinf(left) ? left : fmin(left, SAMPLE_MS);
}

double stopwatch_wall_ms(const Stopwatch *watch) {
    return time_now(watch) - watch->started_at;
}

double stopwatch_cpu_ms(Stopwatch *watch, Process *process) {
    return fmax(stopwatch_read_cpu(watch, process) - watch->cpu_at_start, 0);
}

static void close_gap(Stopwatch *watch, bool counts_as_sleep) {
    double now = time_now(watch);
    watch->asleep += counts_as_sleep ? now - watch->sampled_at : 0;
    watch->sampled_at = now;
}

// Processes that come and go may take their CPU time with them, so such a gap counts in full.
static void take_sample(Stopwatch *watch, Process *process) {
    Activity activity = process_activity(process);
    add_reading(watch, activity.cpu_ms);
    watch->was_asleep = !activity.is_runnable;
    close_gap(watch, watch->was_asleep || (watch->members && watch->members != activity.members));
    watch->members = activity.members;
}

// All its threads count, so a program gains nothing by making them wait for each other. On several
// cores they use more CPU time than wall time, and then the less counts.
static double time_used(const Stopwatch *watch) {
    double wall = stopwatch_wall_ms(watch), cpu = watch->cpu - watch->cpu_at_start;
    if (watch->clock == WALL_CLOCK)
        return wall;
    double used =
        watch->clock == CPU_CLOCK ? fmax(cpu, watch->asleep - SLEEP_MS) : cpu + watch->asleep;
    return fmin(wall, fmax(used, LEAST_SHARE * wall));
}

// A move that is read before its timer rings is on time: any excess is our own delay in reading it.
double stopwatch_stop(Stopwatch *watch, Process *process) {
    double used = stopwatch_wall_ms(watch);
    if (watch->clock == WALL_CLOCK || (watch->clock == FAIR_CLOCK && used < SAMPLE_MS)) {
        watch->unread += used;
    } else {
        stopwatch_read_cpu(watch, process);
        close_gap(watch, watch->was_asleep);
        used = time_used(watch);
    }
    return fmin(used, watch->allowed);
}

double stopwatch_left(Stopwatch *watch, Process *process) {
    if (watch->clock == WALL_CLOCK)
        return fmax(watch->allowed - stopwatch_wall_ms(watch), 0);
    if (watch->is_overdue)
        return 0;
    take_sample(watch, process);
    double left = watch->allowed - time_used(watch);
    double gap = fmin(fmax(GAP_SHARE * stopwatch_wall_ms(watch), SAMPLE_MS), LONGEST_GAP_MS);
    // It may be asleep because it has just answered, so the loop gets one more turn to read that.
    watch->is_overdue = left <= 0;
    return watch->is_overdue ? 0.1 : fmin(fmax(left, 1), gap);
}
