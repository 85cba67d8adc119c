#include "engines/core/search/memory.h"

#include "protocol/base/text.h"
#include "protocol/os/pages.h"

enum { MEGABYTE_SHIFT = 20 };

bool memory_resize(Memory *memory, int megabytes, Error *error) {
    long long installed = installed_memory() >> MEGABYTE_SHIFT;
    if (installed > 0 && megabytes > installed)
        return fail(error, "Hash %d is more than this machine's %lld MB", megabytes, installed);
    size_t size = (size_t)megabytes << MEGABYTE_SHIFT;
    void *base = pages_allocate(size);
    if (!base)
        return fail(error, "Hash %d is more memory than the system will give", megabytes);
    memory_release(memory);
    *memory = (Memory){.base = base, .size = size};
    return true;
}

void memory_release(Memory *memory) {
    if (memory->base)
        pages_free(memory->base, memory->size);
    *memory = (Memory){0};
}

void memory_clear(Memory *memory) {
    if (memory->user) {
        pages_zero(memory->base, memory->size);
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
    pages_prefault_huge((char *)memory->base + start);
    memory->prefaulted += HUGE_PAGE;
    return true;
}
