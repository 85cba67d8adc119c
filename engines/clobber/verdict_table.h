// The solver's transposition table. A slot holds the top bits of a hash, the verdict, and the
// logarithm of the work that it took. The slot with the least work gives way.
#pragma once

#include "engines/core/mcts/hooks.h"

typedef _Atomic uint64_t VerdictSlot;
enum { BUCKET = 8, WORK_BITS = 6, WORK_MASK = (1 << WORK_BITS) - 1, WON_BIT = 1 << WORK_BITS };

// The bits of the hash that a slot has no room for choose the bucket first, so all 64 are checked.
static inline VerdictSlot *bucket_of(const SolverMemory *table, uint64_t hash) {
    uint64_t mixed = hash << (63 - WORK_BITS) | hash >> (WORK_BITS + 1);
    return (VerdictSlot *)table->base +
           BUCKET *
               (size_t)((uint128_t)mixed * (table->size / (BUCKET * sizeof(VerdictSlot))) >> 64);
}

static inline Verdict verdict_probe(const SolverMemory *table, uint64_t hash) {
    VerdictSlot *bucket = bucket_of(table, hash);
    for (int i = 0; i < BUCKET; i++) {
        uint64_t entry = atomic_load_explicit(&bucket[i], memory_order_relaxed);
        if ((entry ^ hash) >> (WORK_BITS + 1) == 0)
            return entry & WON_BIT ? WON : LOST;
    }
    return UNDECIDED;
}

static inline void verdict_store(const SolverMemory *table, uint64_t hash, Verdict verdict,
                                 int64_t nodes) {
    VerdictSlot *bucket = bucket_of(table, hash), *victim = bucket;
    uint64_t least = UINT64_MAX, work = (uint64_t)bit_length((uint64_t)nodes);
    for (unsigned i = 0; i < BUCKET; i++) {
        VerdictSlot *slot = &bucket[(i + (hash >> (WORK_BITS + 1))) % BUCKET];
        uint64_t worth = atomic_load_explicit(slot, memory_order_relaxed) & WORK_MASK;
        victim = worth < least ? slot : victim;
        least = worth < least ? worth : least;
    }
    atomic_store_explicit(
        victim, hash >> (WORK_BITS + 1) << (WORK_BITS + 1) | (verdict == WON ? WON_BIT : 0) | work,
        memory_order_relaxed);
}

// Thousandths of the slots in use, from a sample.
static inline int verdict_hashfull(const Memory *memory) {
    int used = 0;
    for (int i = 0; i < 1000; i++)
        used += atomic_load_explicit((VerdictSlot *)memory->base + i, memory_order_relaxed) != 0;
    return used;
}
