// A map from 64-bit hashes to numbers, and the hashing that goes with it.
#pragma once

#include "protocol/base/base.h"

// Start from {0}.
typedef struct {
    void *root;
    size_t count;
} KeyMap;

// Returns false, and changes nothing, if the key is there already.
bool keymap_add(KeyMap *map, uint64_t key, int value);
bool keymap_has(const KeyMap *map, uint64_t key);
int keymap_get(const KeyMap *map, uint64_t key, int otherwise);
bool keymap_take(KeyMap *map, uint64_t key, int *value);
void keymap_clear(KeyMap *map);

// Each folds more into a hash. Hashes of programs and random openings rest on these, so changing
// them would stop old matches from being resumed.
uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_text(uint64_t hash, const char *text);

// One step of FNV-1a.
static inline uint64_t hash_byte(uint64_t hash, unsigned char byte) {
    return (hash ^ byte) * 0x100000001B3;
}
