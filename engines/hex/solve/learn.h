// Turns proofs into templates.
#pragma once

#include "solve/templates.h"

// The winner joins its edges with its stones and the carrier, even if it moves second.
typedef struct {
    int winner, size;
    Cells stones, carrier;
    Cells scaffold; // those of the stones that are the paths of subgames
    uint32_t work;  // the nodes that it took
} Proof;

// `store` may be NULL.
void learn_from(TemplateStore *store, const Proof *proof);
