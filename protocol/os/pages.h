// Large blocks of zeroed memory, whose pages cost nothing until they are touched.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { HUGE_PAGE = 2 << 20 };

// In bytes, or 0 if the system does not say.
int64_t installed_memory(void);

// NULL if the system will not give that much.
void *pages_allocate(size_t size);
void pages_free(void *block, size_t size);

// Zeroes a block. It takes time only for the pages that were used.
void pages_zero(void *block, size_t size);

// These two are hints, which a system may ignore.
void pages_prefer_huge(void *block, size_t size);

// Gets one aligned huge page at once. It is not written to, so other threads may be using it.
void pages_prefault_huge(void *page);
