// Two stones with two empty cells between them form a bridge: if the opponent takes one of the
// cells, the other still joins them. Edges count as stones, so this covers the second row too.
#pragma once

#include "cells.h"

// The neighbours in `middle` that lie between two neighbours in `own`, as bits of a ring.
static inline unsigned ring_between(unsigned own, unsigned middle) {
    return middle & (own << 1 | own >> 5) & (own >> 1 | own << 5);
}
