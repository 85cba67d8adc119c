#include "engines/core/hash_seed.h"

uint64_t hash_seed;
