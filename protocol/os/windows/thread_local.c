// GCC reaches a _Thread_local variable through this function. Its own takes a lock, and a search
// calls it for every position.
#include <malloc.h>
#include <stdatomic.h>
#include <string.h>
#include <windows.h>

#include "protocol/base/base.h"

typedef struct {
    size_t size, alignment;
    _Atomic size_t slot; // of Windows's fibre-local storage, plus one
    const void *initial;
} Variable;

static DWORD slot_of(Variable *variable) {
    if (!variable->slot) {
        DWORD made = FlsAlloc(_aligned_free);
        if (!atomic_compare_exchange_strong(&variable->slot, &(size_t){0}, made + 1))
            FlsFree(made);
    }
    return (DWORD)variable->slot - 1;
}

void *__emutls_get_address(Variable *variable) { // NOLINT
    DWORD slot = slot_of(variable);
    void *own = FlsGetValue(slot);
    if (own)
        return own;
    own = must_exist(_aligned_malloc(variable->size, variable->alignment));
    FlsSetValue(slot, own);
    return variable->initial ? memcpy(own, variable->initial, variable->size)
                             : memset(own, 0, variable->size);
}
