// Of a machine with more than 64 CPUs, this sees one group.
#include "protocol/os/cpu_set.h"

#include <windows.h>

enum { MASK_BITS = 64 };

bool cpu_set_get(CpuSet *set) {
    DWORD_PTR own = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    for (int cpu = 0; cpu < MASK_BITS; cpu++)
        set->has[cpu] = own >> cpu & 1;
    return true;
}

void cpu_set_apply(const CpuSet *set) {
    DWORD_PTR mask = 0;
    for (int cpu = 0; cpu < MASK_BITS; cpu++)
        mask |= (DWORD_PTR)set->has[cpu] << cpu;
    SetProcessAffinityMask(GetCurrentProcess(), mask);
}
