// The shapes of small groups. All eight turns and mirror images of a shape share one run of table
// values, with one for each colouring.
#pragma once

#include "cgt/canonical_form.h"

enum { MOST_TABLE_STONES = 12, SHAPE_STRIDE = 32 };

// Its cells are `SHAPE_STRIDE * row + col`, in rising order, anywhere on the plane.
typedef struct {
    int16_t cells[MOST_TABLE_STONES];
    int count;
} Shape;

// What a table knows about a shape, as it lies.
typedef struct {
    uint64_t key;                    // 0 in an empty slot
    uint32_t first;                  // of its values
    uint8_t bits[MOST_TABLE_STONES]; // which bit of a colouring each cell is
} ShapeEntry;

typedef struct {
    ShapeEntry *slots;
    uint32_t slot_count; // a power of two
} ShapeIndex;

// Hashes a shape one cell at a time, from 1. `offset` is from its first cell.
static inline uint64_t shape_key_add(uint64_t key, int offset) {
    return (key + (uint64_t)offset) * 0x9E3779B97F4A7C15;
}

// Its slot, or the empty one where it would go. The loop is bounded, since a file that is
// overwritten while in use may have no empty slot.
static inline ShapeEntry *shape_lookup(const ShapeIndex *shape_index, uint64_t key) {
    for (uint64_t slot = key >> 40, last = slot + shape_index->slot_count;; slot++) {
        ShapeEntry *entry = &shape_index->slots[slot & (shape_index->slot_count - 1)];
        if (entry->key == key || !entry->key || slot == last)
            return entry;
    }
}

// A colouring has a bit set for each of Right's stones. Only those whose top bit is clear have a
// stored value: the others are their negatives.
static inline uint32_t colourings(int stones) {
    return (1U << stones) / 2;
}

static inline CanonicalForm form_of_colouring(const CanonicalForm *values, const ShapeEntry *entry,
                                              int stones, uint32_t colouring) {
    bool negated = colouring >= colourings(stones);
    CanonicalForm form =
        values[entry->first + (negated ? 2 * colourings(stones) - 1 - colouring : colouring)];
    return negated ? form_negative(form) : form;
}

uint64_t shape_key(const Shape *shape);

// Every shape of up to some number of stones, smallest first, in the order of their values.
typedef struct {
    Shape *shapes;
    uint32_t shape_count, value_count;
    ShapeIndex shape_index;
} Catalogue;

Catalogue catalogue_make(int stones);
void catalogue_release(Catalogue *catalogue);
