// Evaluating a node takes far longer than a probe, so one lock is enough for all threads.
#include "solve/proof_table.h"

#include "protocol/os/thread.h"

enum { BUCKET = 4 };

static Mutex lock = MUTEX_UNLOCKED;

// The position's own place if it has one, else the one nearby that holds the least work.
static ProofEntry *place_for(const SolverMemory *table, uint128_t hash) {
    size_t buckets = table->size / (BUCKET * sizeof(ProofEntry));
    ProofEntry *bucket =
                   (ProofEntry *)table->base + BUCKET * (size_t)((hash >> 64) * buckets >> 64),
               *least = bucket;
    for (ProofEntry *place = bucket; place < bucket + BUCKET; place++) {
        if (place->hash == hash || !place->hash)
            return place;
        least = place->work < least->work ? place : least;
    }
    return least;
}

static bool copy_out(const SolverMemory *table, uint128_t hash, ProofEntry *entry) {
    const ProofEntry *place = place_for(table, hash);
    if (place->hash == hash)
        *entry = *place;
    return place->hash == hash;
}

bool proof_load(const SolverMemory *table, uint128_t hash, ProofEntry *entry) {
    mutex_lock(&lock);
    bool found = copy_out(table, hash, entry);
    mutex_unlock(&lock);
    return found;
}

void proof_store(const SolverMemory *table, const ProofEntry *entry) {
    mutex_lock(&lock);
    ProofEntry *place = place_for(table, entry->hash);
    if (place->hash != entry->hash)
        *place = *entry;
    mutex_unlock(&lock);
}

int proof_table_fullness(const SolverMemory *table) {
    int used = 0;
    mutex_lock(&lock);
    for (int i = 0; i < 1000; i++)
        used += ((const ProofEntry *)table->base)[i].hash != 0;
    mutex_unlock(&lock);
    return used;
}

void proof_begin_change(const SolverMemory *table, ProofEntry *entry) {
    mutex_lock(&lock);
    copy_out(table, entry->hash, entry);
}

void proof_end_change(const SolverMemory *table, const ProofEntry *entry) {
    *place_for(table, entry->hash) = *entry;
    mutex_unlock(&lock);
}
