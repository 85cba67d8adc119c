// Simplified ABDADA: a thread marks the subtree that it is in. Other threads search that one last,
// and so find work of their own. A mark that is lost or mistaken changes only the order of moves.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { BUSY_SLOTS = 1 << 14 };

static _Atomic uint64_t busy_marks[BUSY_SLOTS];

static inline bool is_busy(uint64_t hash) {
    return atomic_load_explicit(&busy_marks[hash % BUSY_SLOTS], memory_order_relaxed) == hash;
}

static inline void set_busy(uint64_t hash, bool busy) {
    atomic_store_explicit(&busy_marks[hash % BUSY_SLOTS], busy ? hash : 0, memory_order_relaxed);
}
