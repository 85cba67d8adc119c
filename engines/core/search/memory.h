// The one big block that `Hash` pays for. Its pages cost nothing until a search touches them.
#pragma once

#include "protocol/base/base.h"

typedef struct {
    void *base;
    size_t size;
    const char *user; // whose data it holds; NULL while it is all zeros
    unsigned searches;
    size_t prefaulted;         // bytes that have been moved to huge pages
    int64_t nodes_since_table; // what a solver has searched since it last built a table
} Memory;

// On failure the old block stays.
bool memory_resize(Memory *memory, int megabytes, Error *error);
void memory_release(Memory *memory);
void memory_clear(Memory *memory);

// The block as `user` last left it, or zeroed if another has used it since.
void *memory_claim(Memory *memory, const char *user);

// Pre-faults the next 2 MB of the block as a huge page, which about halves the cost of a random
// probe. On a virtual machine one such page can take 50 ms to get, so they are asked for one at a
// time. Returns false if there is nothing left to do.
bool memory_prefault(Memory *memory);
