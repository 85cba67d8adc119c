// The solver's transposition table. A key's hash chooses the bucket. A slot holds the top 58 bits
// of its signature, the verdict, and the logarithm of the work that it took. So a probe matches
// another position with a chance of 8 in 2^58. The slot with the least work gives way.
#pragma once

#include "engines/core/mcts/hooks.h"
#include "engines/core/search/transposition.h"

typedef _Atomic uint64_t VerdictSlot;
enum { BUCKET = 8, WORK_MASK = 31, WON_BIT = 32, DATA_BITS = 6 };

static inline VerdictSlot *bucket_of(const SolverMemory *table, uint64_t hash) {
    size_t buckets = table->size / (BUCKET * sizeof(VerdictSlot));
    return (VerdictSlot *)table->base + BUCKET * (size_t)((uint128_t)hash * buckets >> 64);
}

static inline Verdict verdict_probe(const SolverMemory *table, TTKey key) {
    VerdictSlot *bucket = bucket_of(table, key.hash);
    for (int i = 0; i < BUCKET; i++) {
        uint64_t entry = atomic_load_explicit(&bucket[i], memory_order_relaxed);
        if ((entry ^ signature_of(key)) >> DATA_BITS == 0)
            return entry & WON_BIT ? WON : LOST;
    }
    return UNDECIDED;
}

static inline void verdict_store(const SolverMemory *table, TTKey key, Verdict verdict,
                                 int64_t nodes) {
    VerdictSlot *bucket = bucket_of(table, key.hash), *victim = bucket;
    uint64_t least = UINT64_MAX, work = (uint64_t)min(bit_length((uint64_t)nodes), WORK_MASK);
    for (unsigned i = 0; i < BUCKET; i++) {
        VerdictSlot *slot = &bucket[(i + key.hash) % BUCKET];
        uint64_t worth = atomic_load_explicit(slot, memory_order_relaxed) & WORK_MASK;
        victim = worth < least ? slot : victim;
        least = worth < least ? worth : least;
    }
    uint64_t data = (verdict == WON ? WON_BIT : 0) | work;
    atomic_store_explicit(victim, signature_of(key) >> DATA_BITS << DATA_BITS | data,
                          memory_order_relaxed);
}

// Thousandths of the slots in use, from a sample.
static inline int verdict_hashfull(const Memory *memory) {
    int used = 0;
    for (int i = 0; i < 1000; i++)
        used += atomic_load_explicit((VerdictSlot *)memory->base + i, memory_order_relaxed) != 0;
    return used;
}
