#include "adapters/core/io/keymap.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    uint64_t key;
    int value;
} Item;

static int compare(const void *first, const void *second) {
    const Item *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

bool keymap_has(const KeyMap *map, uint64_t key) {
    return tfind(&(Item){key, 0}, &map->root, compare) != NULL;
}

int keymap_get(const KeyMap *map, uint64_t key, int otherwise) {
    Item **found = tfind(&(Item){key, 0}, &map->root, compare);
    return found ? (*found)->value : otherwise;
}

bool keymap_add(KeyMap *map, uint64_t key, int value) {
    if (keymap_has(map, key))
        return false;
    Item *item = allocate(1, sizeof *item);
    *item = (Item){key, value};
    must_exist(tsearch(item, &map->root, compare));
    map->count++;
    return true;
}

bool keymap_take(KeyMap *map, uint64_t key, int *value) {
    Item **found = tfind(&(Item){key, 0}, &map->root, compare);
    if (!found)
        return false;
    Item *item = *found;
    *value = item->value;
    tdelete(item, &map->root, compare);
    free(item);
    map->count--;
    return true;
}

void keymap_clear(KeyMap *map) {
    for (int value; map->root;)
        keymap_take(map, (*(Item **)map->root)->key, &value);
}

uint64_t hash_number(uint64_t hash, uint64_t number) {
    hash = (hash + 0x2545F4914F6CDD1D) * 0xD6E8FEB86659FD93 + number;
    for (int round = 0; round < 2; round++)
        hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    return hash ^ hash >> 32;
}

uint64_t hash_text(uint64_t hash, const char *text) {
    for (; text && *text; text++)
        hash = hash_byte(hash, (unsigned char)*text);
    return hash_number(hash, 0);
}
