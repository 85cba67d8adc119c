// A node of the solver takes far longer than a visit to its table, so one lock serves all threads.
#include "solve/proof_table.h"

#include <pthread.h>

enum { BUCKET = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// The position's own place if it has one, else the one nearby that holds the least work.
static Proof *place_for(const SolverMemory *table, uint64_t hash) {
    size_t buckets = table->size / (BUCKET * sizeof(Proof));
    Proof *bucket = (Proof *)table->base + BUCKET * (size_t)((uint128_t)hash * buckets >> 64),
          *least = bucket;
    for (Proof *place = bucket; place < bucket + BUCKET; place++) {
        if (place->hash == hash || !place->hash)
            return place;
        least = place->work < least->work ? place : least;
    }
    return least;
}

static bool copy_out(const SolverMemory *table, uint64_t hash, Proof *proof) {
    const Proof *place = place_for(table, hash);
    if (place->hash == hash)
        *proof = *place;
    return place->hash == hash;
}

bool proof_load(const SolverMemory *table, uint64_t hash, Proof *proof) {
    pthread_mutex_lock(&lock);
    bool found = copy_out(table, hash, proof);
    pthread_mutex_unlock(&lock);
    return found;
}

void proof_store(const SolverMemory *table, const Proof *proof) {
    pthread_mutex_lock(&lock);
    Proof *place = place_for(table, proof->hash);
    if (place->hash != proof->hash)
        *place = *proof;
    pthread_mutex_unlock(&lock);
}

void proof_begin_change(const SolverMemory *table, Proof *proof) {
    pthread_mutex_lock(&lock);
    copy_out(table, proof->hash, proof);
}

void proof_end_change(const SolverMemory *table, const Proof *proof) {
    *place_for(table, proof->hash) = *proof;
    pthread_mutex_unlock(&lock);
}
