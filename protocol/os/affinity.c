#include "protocol/os/affinity.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/os/cpu_set.h"

// The CPUs that we had at the start.
static const CpuSet *own_cpus(void) {
    static CpuSet own;
    static bool is_known;
    if (!is_known)
        cpu_set_get(&own);
    is_known = true;
    return &own;
}

int cpus_available(void) {
    int count = 0;
    for (int cpu = 0; cpu < MOST_CPUS; cpu++)
        count += own_cpus()->has[cpu];
    return max(count, 1);
}

static bool add_range(Affinity *affinity, char *range, Error *error) {
    int64_t first, last;
    const char *from = strsep(&range, "-");
    if (!parse_integer(from, "a CPU", 0, MOST_CPUS - 1, &first, error) ||
        !parse_integer(range ? range : from, "a CPU", first, MOST_CPUS - 1, &last, error))
        return false;
    for (int cpu = (int)first; cpu <= last; cpu++) {
        if (!own_cpus()->has[cpu])
            return fail(error, "CPU %d is not available to this program", cpu);
        ARRAY_PUSH(affinity->cpus, affinity->count) = cpu;
    }
    return true;
}

bool affinity_parse(Affinity *affinity, const char *list, Error *error) {
    if (!cpu_set_get(&(CpuSet){0}))
        return fail(error, "use-affinity works only on Linux and Windows");
    free(affinity->cpus);
    *affinity = (Affinity){.per_game = 1};
    for (int cpu = 0; !list && cpu < MOST_CPUS; cpu++)
        if (own_cpus()->has[cpu])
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
    CpuSet set = {0};
    for (size_t i = 0; i < affinity->per_game; i++)
        set.has[affinity->cpus[(slot * affinity->per_game + i) % affinity->count]] = true;
    cpu_set_apply(&set);
}

void affinity_leave(const Affinity *affinity) {
    if (affinity->count > 0)
        cpu_set_apply(own_cpus());
}
