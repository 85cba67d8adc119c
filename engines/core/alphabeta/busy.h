// Simplified ABDADA: a thread marks the move that it is searching, and the others leave that move
// until last. By then its result is often in the transposition table. A mark that is lost or
// mistaken changes only the order of the moves.
#pragma once

#include <stdatomic.h>

#include "engines/core/search/iterative_deepening.h"

enum { BUSY_SLOTS = 4096, BUSY_FROM_DEPTH = 3 }; // a smaller subtree is over too soon to share

static _Atomic uint64_t busy_marks[BUSY_SLOTS];

// Returns 0 for a move that is not worth marking.
static inline uint64_t busy_mark(const Searcher *searcher, uint64_t hash, Move move, int depth) {
    bool is_shared = searcher->worker.search->threads > 1 && depth >= BUSY_FROM_DEPTH;
    return is_shared ? scramble(hash + move) : 0;
}

static inline bool is_busy(uint64_t mark) {
    return mark &&
           atomic_load_explicit(&busy_marks[mark % BUSY_SLOTS], memory_order_relaxed) == mark;
}

static inline void set_busy(uint64_t mark, bool busy) {
    if (mark)
        atomic_store_explicit(&busy_marks[mark % BUSY_SLOTS], busy ? mark : 0,
                              memory_order_relaxed);
}
