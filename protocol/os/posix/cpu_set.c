#include "protocol/os/cpu_set.h"

#include <sched.h>
#include <unistd.h>

#ifdef __linux__

bool cpu_set_get(CpuSet *set) {
    cpu_set_t own = {0};
    sched_getaffinity(0, sizeof own, &own);
    for (int cpu = 0; cpu < MOST_CPUS; cpu++)
        set->has[cpu] = CPU_ISSET(cpu, &own);
    return true;
}

void cpu_set_apply(const CpuSet *set) {
    cpu_set_t chosen = {0};
    for (int cpu = 0; cpu < MOST_CPUS; cpu++)
        if (set->has[cpu])
            CPU_SET(cpu, &chosen);
    sched_setaffinity(0, sizeof chosen, &chosen);
}

#else

bool cpu_set_get(CpuSet *set) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    for (int cpu = 0; cpu < MOST_CPUS; cpu++)
        set->has[cpu] = cpu < count;
    return false;
}

void cpu_set_apply(const CpuSet *set) {
    (void)set;
}

#endif
