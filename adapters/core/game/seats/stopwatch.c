#include "adapters/core/game/seats/stopwatch.h"

#include <math.h>

#include "adapters/core/io/loop.h"

// Reading CPU time costs more than an instant move does. So unless the clock needs it, it is read
// only after this much thinking.
static const double READ_CPU_EVERY_MS = 10;

// On the CPU clock, a program is asleep if it uses less than AWAKE_SHARE of a core for its whole
// allowance and SLEEP_MS more. Even a very busy machine gives a running program that much.
static const double SLEEP_MS = 1000, AWAKE_SHARE = 0.01;

// Without a deadline no timer is set, so the loop cannot tell a pause from a long wait.
static double time_now(const Stopwatch *watch) {
    return isinf(watch->allowed) ? now_ms() : loop_running_ms();
}

double stopwatch_read_cpu(Stopwatch *watch, Process *process) {
    watch->unread = 0;
    return watch->cpu = fmax(watch->cpu, process ? process_cpu_ms(process) : 0);
}

void stopwatch_start(Stopwatch *watch, Process *process, bool counts_cpu, double allowed) {
    watch->counts_cpu = counts_cpu && process;
    watch->allowed = allowed;
    if (watch->counts_cpu || watch->unread >= READ_CPU_EVERY_MS)
        stopwatch_read_cpu(watch, process);
    watch->cpu_at_start = watch->cpu_when_checked = watch->cpu;
    watch->started_at = watch->checked_at = time_now(watch);
}

double stopwatch_wall_ms(const Stopwatch *watch) {
    return time_now(watch) - watch->started_at;
}

// The last reading may be a few moves old. Their time is taken off, as if all of it was CPU time.
double stopwatch_cpu_ms(Stopwatch *watch, Process *process) {
    double earlier = watch->unread;
    return fmax(stopwatch_read_cpu(watch, process) - watch->cpu_at_start - earlier, 0);
}

// Several threads, such as Java's compiler, use more CPU time than wall time. The less counts.
static double time_used(Stopwatch *watch, Process *process) {
    double wall = stopwatch_wall_ms(watch);
    return watch->counts_cpu ? fmin(wall, stopwatch_read_cpu(watch, process) - watch->cpu_at_start)
                             : wall;
}

// A move that is read before its timer rings is on time: any excess is our own delay in reading it.
double stopwatch_stop(Stopwatch *watch, Process *process) {
    double used = time_used(watch, process);
    watch->unread += used;
    return fmin(used, watch->allowed);
}

// Returns the time until the next check, or 0 if it has slept since the last one.
static double check_for_sleep(Stopwatch *watch) {
    double period = watch->allowed + SLEEP_MS, waited = time_now(watch) - watch->checked_at;
    if (waited < period)
        return period - waited;
    bool is_awake = watch->cpu - watch->cpu_when_checked >= AWAKE_SHARE * waited;
    watch->checked_at += waited;
    watch->cpu_when_checked = watch->cpu;
    return is_awake ? period : 0;
}

double stopwatch_left(Stopwatch *watch, Process *process) {
    double left = watch->allowed - time_used(watch, process);
    if (left <= 0)
        return 0;
    return watch->counts_cpu ? fmin(fmax(left, 1), check_for_sleep(watch)) : left;
}
