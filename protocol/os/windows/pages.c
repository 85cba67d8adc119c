#include "protocol/os/pages.h"

#include <windows.h>

#include "protocol/base/base.h"

int64_t installed_memory(void) {
    MEMORYSTATUSEX status = {sizeof status};
    return GlobalMemoryStatusEx(&status) ? (int64_t)status.ullTotalPhys : 0;
}

void *pages_allocate(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void pages_free(void *block, size_t size) {
    (void)size;
    VirtualFree(block, 0, MEM_RELEASE);
}

void pages_zero(void *block, size_t size) {
    VirtualFree(block, size, MEM_DECOMMIT);
    must_exist(VirtualAlloc(block, size, MEM_COMMIT, PAGE_READWRITE));
}

// Large pages need a privilege that users lack.
void pages_prefer_huge(void *block, size_t size) {
    (void)block, (void)size;
}

// Adding nothing, atomically, disturbs no other thread.
void pages_prefault_huge(void *page) {
    enum { SMALL_PAGE = 4096 };
    for (char *at = page; at < (char *)page + HUGE_PAGE; at += SMALL_PAGE)
        __atomic_fetch_add(at, 0, __ATOMIC_RELAXED);
}
