// The transposition table (TT): what is known about positions that have been searched. Threads
// share it by lockless hashing: a slot holds its data and the data xor the key's signature, so a
// slot that two threads wrote at once matches no position.
#pragma once

#include <stdatomic.h>
#include <string.h>

#include "engines/core/search/memory.h"
#include "engines/core/types.h"

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } Bound;

typedef struct {
    int32_t score;
    Move move;
    uint8_t depth; // how much work it stands for; the more, the longer it is kept
    uint8_t bound : 2;
    uint8_t proved : 1; // the bound holds at any depth
    uint8_t age : 5;
} TTEntry;

typedef struct {
    _Atomic uint64_t check, data;
} TTSlot;

// A bucket fills one cache line.
enum { BUCKET_SLOTS = 4, AGES = 32 };

typedef struct {
    TTSlot *slots;
    size_t buckets;
    unsigned age;
} TranspositionTable;

static inline TranspositionTable tt_over(void *memory, size_t size, unsigned age) {
    return (TranspositionTable){memory, size / (BUCKET_SLOTS * sizeof(TTSlot)), age % AGES};
}

static inline TTSlot *tt_bucket(const TranspositionTable *tt, uint64_t hash) {
    return tt->slots + BUCKET_SLOTS * (size_t)((uint128_t)hash * tt->buckets >> 64);
}

static inline void tt_prefetch(const TranspositionTable *tt, uint64_t hash) {
    __builtin_prefetch(tt_bucket(tt, hash));
}

static inline uint64_t signature_of(TTKey key) {
    return key.hash ^ key.check;
}

// Reads a slot, and returns the signature that it was stored under.
static inline uint64_t slot_read(TTSlot *slot, TTEntry *entry) {
    uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    memcpy(entry, &data, sizeof data);
    return data ^ atomic_load_explicit(&slot->check, memory_order_relaxed);
}

static inline bool tt_probe(const TranspositionTable *tt, TTKey key, TTEntry *entry) {
    TTSlot *bucket = tt_bucket(tt, key.hash);
    for (int i = 0; i < BUCKET_SLOTS; i++)
        if (slot_read(&bucket[i], entry) == signature_of(key) && entry->bound)
            return true;
    return false;
}

// Replacement: the position's own slot if it has one, else the shallowest and oldest in the bucket.
static inline TTSlot *tt_victim(const TranspositionTable *tt, TTKey key) {
    TTSlot *bucket = tt_bucket(tt, key.hash), *victim = bucket;
    int least = INT32_MAX;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        TTEntry old;
        if (slot_read(&bucket[i], &old) == signature_of(key) || !old.bound)
            return &bucket[i];
        int worth = old.depth - 4 * (int)((tt->age - old.age) % AGES);
        if (worth < least) {
            least = worth;
            victim = &bucket[i];
        }
    }
    return victim;
}

static inline void tt_store(const TranspositionTable *tt, TTKey key, TTEntry entry) {
    TTSlot *slot = tt_victim(tt, key);
    uint64_t data;
    entry.age = tt->age % AGES;
    memcpy(&data, &entry, sizeof data);
    atomic_store_explicit(&slot->data, data, memory_order_relaxed);
    atomic_store_explicit(&slot->check, data ^ signature_of(key), memory_order_relaxed);
}

// Thousandths of the table filled by this search, from a sample.
static inline int tt_hashfull(const TranspositionTable *tt) {
    int used = 0;
    for (int i = 0; i < 1000; i++) {
        TTEntry entry;
        slot_read(&tt->slots[i], &entry);
        used += entry.bound && entry.age == tt->age;
    }
    return used;
}

// A solver's table takes all of `Hash`. Its entries do not age: a long proof is made of many
// searches, and each needs the costliest results of the others.
static inline TranspositionTable tt_for_solver(Memory *memory) {
    return tt_over(memory_claim(memory, "solver"), memory->size, 0);
}

static inline int tt_hashfull_of(const Memory *memory) {
    TranspositionTable tt = tt_over(memory->base, memory->size, 0);
    return tt_hashfull(&tt);
}
