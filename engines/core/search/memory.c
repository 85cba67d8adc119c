#include "engines/core/search/memory.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "protocol/base/text.h"

enum { MEGABYTE_SHIFT = 20, HUGE_PAGE = 2 << MEGABYTE_SHIFT };

// An older kernel refuses these, and gives huge pages in its own time.
#if defined(MADV_HUGEPAGE) && !defined(MADV_POPULATE_WRITE)
#define MADV_POPULATE_WRITE 23 // Linux 5.14
#endif
#if defined(MADV_HUGEPAGE) && !defined(MADV_COLLAPSE)
#define MADV_COLLAPSE 25 // Linux 6.1
#endif

static void *map_zeros(void *place, size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | (place ? MAP_FIXED : 0);
    void *base = mmap(place, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return base == MAP_FAILED ? NULL : base;
}

bool memory_resize(Memory *memory, int megabytes, Error *error) {
    long long installed = (long long)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    if (installed > 0 && megabytes > installed >> MEGABYTE_SHIFT)
        return fail(error, "Hash %d is more than this machine's %lld MB", megabytes,
                    installed >> MEGABYTE_SHIFT);
    size_t size = (size_t)megabytes << MEGABYTE_SHIFT;
    void *base = map_zeros(NULL, size);
    if (!base)
        return fail(error, "Hash %d is more memory than the system will give", megabytes);
    memory_release(memory);
    *memory = (Memory){.base = base, .size = size};
    return true;
}

void memory_release(Memory *memory) {
    if (memory->base)
        munmap(memory->base, memory->size);
    *memory = (Memory){0};
}

void memory_clear(Memory *memory) {
    // Mapping afresh costs time only for the pages that were used.
    if (memory->user) {
        must_exist(map_zeros(memory->base, memory->size));
        memory->prefaulted = 0;
    }
    memory->user = NULL;
    memory->searches = 0;
    memory->nodes_since_table = 0;
}

void *memory_claim(Memory *memory, const char *user) {
    if (memory->user && !text_equal(memory->user, user))
        memory_clear(memory);
    memory->user = user;
    return memory->base;
}

bool memory_prefault(Memory *memory) {
    size_t start = -(uintptr_t)memory->base % HUGE_PAGE + memory->prefaulted;
    if (start + HUGE_PAGE > memory->size)
        return false;
#ifdef MADV_HUGEPAGE
    char *page = (char *)memory->base + start;
    madvise(page, HUGE_PAGE, MADV_HUGEPAGE);
    // Faults the page in without writing to it, since other threads may be using it.
    madvise(page, 1, MADV_POPULATE_WRITE);
    madvise(page, HUGE_PAGE, MADV_COLLAPSE);
#endif
    memory->prefaulted += HUGE_PAGE;
    return true;
}
