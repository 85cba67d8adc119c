#include "protocol/os/pages.h"

#include <string.h>
#include <windows.h>

#include <psapi.h>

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

static bool is_resident(void *address) {
    PSAPI_WORKING_SET_EX_INFORMATION page = {address};
    return QueryWorkingSetEx(GetCurrentProcess(), &page, sizeof page) &&
           page.VirtualAttributes.Valid;
}

// Getting a page again costs far more than clearing it, so a part that is in use is kept.
void pages_zero(void *block, size_t size) {
    for (size_t start = 0; start < size; start += HUGE_PAGE) {
        char *part = (char *)block + start;
        size_t length = (size_t)min64((int64_t)(size - start), HUGE_PAGE);
        if (is_resident(part + length / 2)) {
            memset(part, 0, length);
        } else {
            VirtualFree(part, length, MEM_DECOMMIT);
            must_exist(VirtualAlloc(part, length, MEM_COMMIT, PAGE_READWRITE));
        }
    }
}

// Large pages need a privilege that users lack.
void pages_prefer_huge(void *block, size_t size) {
    (void)block, (void)size;
}

void pages_prefault_huge(void *page) {
    (void)page;
}
