// A module's memory grows by zeroed pages, and never shrinks: it is freed with the module.
#include "protocol/os/pages.h"

#include <string.h>
#include <unistd.h>

enum { CACHE_LINE = 64 };

int64_t installed_memory(void) {
    return 0;
}

void *pages_allocate(size_t size) {
    if (size > INTPTR_MAX - CACHE_LINE)
        return NULL;
    char *block = sbrk((intptr_t)size + CACHE_LINE);
    return (intptr_t)block == -1 ? NULL : block + -(uintptr_t)block % CACHE_LINE;
}

void pages_free(void *block, size_t size) {
    (void)block, (void)size;
}

void pages_zero(void *block, size_t size) {
    memset(block, 0, size);
}

void pages_prefer_huge(void *block, size_t size) {
    (void)block, (void)size;
}

void pages_prefault_huge(void *page) {
    (void)page;
}
