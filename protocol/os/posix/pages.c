#include "protocol/os/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include "protocol/base/base.h"

int64_t installed_memory(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (int64_t)pages * sysconf(_SC_PAGESIZE) : 0;
}

static void *map_zeros(void *place, size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | (place ? MAP_FIXED : 0);
    void *block = mmap(place, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

void *pages_allocate(size_t size) {
    return map_zeros(NULL, size);
}

void pages_free(void *block, size_t size) {
    munmap(block, size);
}

void pages_zero(void *block, size_t size) {
    must_exist(map_zeros(block, size));
}

#ifdef MADV_HUGEPAGE
// An older kernel refuses these, and gives huge pages in its own time.
enum { POPULATE_WRITE = 23, COLLAPSE = 25 }; // MADV_ values since Linux 5.14 and 6.1

void pages_prefer_huge(void *block, size_t size) {
    madvise(block, size, MADV_HUGEPAGE);
}

void pages_prefault_huge(void *page) {
    pages_prefer_huge(page, HUGE_PAGE);
    madvise(page, 1, POPULATE_WRITE);
    madvise(page, HUGE_PAGE, COLLAPSE);
}
#else
void pages_prefer_huge(void *block, size_t size) {
    (void)block, (void)size;
}

void pages_prefault_huge(void *page) {
    (void)page;
}
#endif
