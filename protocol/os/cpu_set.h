// The CPUs that this process may run on. Children inherit them.
#pragma once

#include <stdbool.h>

enum { MOST_CPUS = 1024 };

typedef struct {
    bool has[MOST_CPUS];
} CpuSet;

// Start from {0}. Returns whether the system lets a process choose.
bool cpu_set_get(CpuSet *set);
void cpu_set_apply(const CpuSet *set);
