// The hash table of searched positions. Threads share it without locks: a slot holds its data and
// the data xor the hash, so a slot torn by two writers matches no position.
#pragma once

#include <stdatomic.h>
#include <string.h>

#include "engines/core/types.h"

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } Bound;

typedef struct {
    int32_t score;
    Move move;
    uint8_t depth; // how much work it stands for; the more, the longer it is kept
    uint8_t bound : 2;
    uint8_t proved : 1; // the bound holds at any depth
    uint8_t age : 5;
} Entry;

typedef struct {
    _Atomic uint64_t check, data;
} Slot;

// A bucket fills one cache line.
enum { BUCKET_SLOTS = 4, AGES = 32 };

typedef struct {
    Slot *slots;
    size_t buckets;
    unsigned age;
} Table;

static inline Table tt_over(void *memory, size_t size, unsigned age) {
    return (Table){memory, size / (BUCKET_SLOTS * sizeof(Slot)), age % AGES};
}

static inline Slot *tt_bucket(const Table *table, uint64_t hash) {
    return table->slots + BUCKET_SLOTS * (size_t)((uint128_t)hash * table->buckets >> 64);
}

static inline void tt_prefetch(const Table *table, uint64_t hash) {
    __builtin_prefetch(tt_bucket(table, hash));
}

// Reads a slot, and returns the hash that it was stored under.
static inline uint64_t slot_read(Slot *slot, Entry *entry) {
    uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    memcpy(entry, &data, sizeof data);
    return data ^ atomic_load_explicit(&slot->check, memory_order_relaxed);
}

static inline bool tt_probe(const Table *table, uint64_t hash, Entry *entry) {
    Slot *bucket = tt_bucket(table, hash);
    for (int i = 0; i < BUCKET_SLOTS; i++)
        if (slot_read(&bucket[i], entry) == hash && entry->bound)
            return true;
    return false;
}

// The position's own slot if it has one, else the one that holds the least recent work.
static inline Slot *tt_victim(const Table *table, uint64_t hash) {
    Slot *bucket = tt_bucket(table, hash), *victim = bucket;
    int least = INT32_MAX;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        Entry old;
        if (slot_read(&bucket[i], &old) == hash || !old.bound)
            return &bucket[i];
        int worth = old.depth - 4 * (int)((table->age - old.age) % AGES);
        if (worth < least) {
            least = worth;
            victim = &bucket[i];
        }
    }
    return victim;
}

static inline void tt_store(const Table *table, uint64_t hash, Entry entry) {
    Slot *slot = tt_victim(table, hash);
    uint64_t data;
    entry.age = table->age % AGES;
    memcpy(&data, &entry, sizeof data);
    atomic_store_explicit(&slot->data, data, memory_order_relaxed);
    atomic_store_explicit(&slot->check, data ^ hash, memory_order_relaxed);
}

// Thousandths of the table filled by this search, from a sample.
static inline int tt_fullness(const Table *table) {
    int used = 0;
    for (int i = 0; i < 1000; i++) {
        Entry entry;
        slot_read(&table->slots[i], &entry);
        used += entry.bound && entry.age == table->age;
    }
    return used;
}
