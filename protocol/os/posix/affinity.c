#include "protocol/os/affinity.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "protocol/base/text.h"

#ifdef __linux__

// The CPUs that we had at the start.
static const cpu_set_t *own_cpus(void) {
    static cpu_set_t own;
    if (CPU_COUNT(&own) == 0)
        sched_getaffinity(0, sizeof own, &own);
    return &own;
}

int cpus_available(void) {
    return max(CPU_COUNT(own_cpus()), 1);
}

static bool add_range(Affinity *affinity, char *range, Error *error) {
    int64_t first, last;
    const char *from = strsep(&range, "-");
    if (!parse_integer(from, "a CPU", 0, CPU_SETSIZE - 1, &first, error) ||
        !parse_integer(range ? range : from, "a CPU", first, CPU_SETSIZE - 1, &last, error))
        return false;
    for (int cpu = (int)first; cpu <= last; cpu++) {
        if (!CPU_ISSET(cpu, own_cpus()))
            return fail(error, "CPU %d is not available to this program", cpu);
        ARRAY_PUSH(affinity->cpus, affinity->count) = cpu;
    }
    return true;
}

bool affinity_parse(Affinity *affinity, const char *list, Error *error) {
    free(affinity->cpus);
    *affinity = (Affinity){.per_game = 1};
    for (int cpu = 0; !list && cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, own_cpus()))
            ARRAY_PUSH(affinity->cpus, affinity->count) = cpu;
    char *copy = list ? text_copy(list) : NULL;
    bool ok = true;
    for (char *rest = copy; ok && rest;)
        ok = add_range(affinity, strsep(&rest, ","), error);
    free(copy);
    return ok || fail(error, "use-affinity: %s", error->text);
}

// A child inherits our affinity, and hands it on to all its threads and children.
void affinity_enter(const Affinity *affinity, size_t slot) {
    if (affinity->count == 0)
        return;
    cpu_set_t set;
    CPU_ZERO(&set);
    for (size_t i = 0; i < affinity->per_game; i++)
        CPU_SET(affinity->cpus[(slot * affinity->per_game + i) % affinity->count], &set);
    sched_setaffinity(0, sizeof set, &set);
}

void affinity_leave(const Affinity *affinity) {
    if (affinity->count > 0)
        sched_setaffinity(0, sizeof(cpu_set_t), own_cpus());
}

#else

int cpus_available(void) {
    return max((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
}

bool affinity_parse(Affinity *affinity, const char *list, Error *error) {
    (void)affinity, (void)list;
    return fail(error, "use-affinity works only on Linux");
}

void affinity_enter(const Affinity *affinity, size_t slot) {
    (void)affinity, (void)slot;
}

void affinity_leave(const Affinity *affinity) {
    (void)affinity;
}

#endif
