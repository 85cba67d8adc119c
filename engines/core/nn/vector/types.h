// The types of vectors that are VECTOR_BYTES long.
#pragma once

#include <stdint.h>

#include "engines/core/nn/kernel.h"

typedef int8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));

// Unsigned lanes may overflow.
typedef uint16_t UnsignedShorts __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t UnsignedInts __attribute__((vector_size(VECTOR_BYTES)));

enum { SHORT_LANES = VECTOR_BYTES / 2, LANES = VECTOR_BYTES / 4 };

// The low 16 bits of each lane, with their sign.
KERNEL Ints low_halves(Ints ints) {
    return (Ints)((UnsignedInts)ints << 16) >> 16;
}

// The sum of each two neighbours, wrapped to 16 bits.
KERNEL Ints wrapped_pairs(UnsignedShorts pairs) {
    return (Ints)(pairs + (UnsignedShorts)((UnsignedInts)pairs << 16)) >> 16;
}

// The dot product of each two neighbouring bytes, where no instruction does that.
KERNEL Shorts dot_pairs_by_shifts(Bytes in, Bytes weights) {
    Shorts even_weights = (Shorts)((UnsignedShorts)weights << 8) >> 8;
    return ((Shorts)in & 0xFF) * even_weights + ((Shorts)in >> 8) * ((Shorts)weights >> 8);
}
