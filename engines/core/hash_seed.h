// Mixed into the keys of the transposition tables during `go solve`, where it follows the option
// Seed. So a proof can be checked without meeting the same collisions. Otherwise it is 0.
#pragma once

#include <stdint.h>

extern uint64_t hash_seed;
