// CPU affinity: each game that runs at once gets CPUs of its own, so games do not disturb each
// other.
#pragma once

#include "protocol/base/base.h"

// Start from {0}, which binds nothing.
typedef struct {
    int *cpus;
    size_t count;
    size_t per_game;
} Affinity;

// How many CPUs this program may use.
int cpus_available(void);

// `list` is like "3,5,7-11"; NULL stands for all that this program may use.
bool affinity_parse(Affinity *affinity, const char *list, Error *error);

// Between these two calls, the processes that we start are bound to the CPUs of that slot.
void affinity_enter(const Affinity *affinity, size_t slot);
void affinity_leave(const Affinity *affinity);
