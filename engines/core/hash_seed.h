// Mixed into the keys of the transposition tables during `go solve`, where it follows the option
// Seed. So a proof can be checked without meeting the same collisions. Otherwise it is 0.
#pragma once

#include <stdint.h>

extern uint64_t hash_seed;

// The seed for a key's second, unrelated hash: see TTKey.
static inline uint64_t check_seed(void) {
    return hash_seed ^ 0xD1B54A32D192ED03;
}
