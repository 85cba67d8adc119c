// df-pn's arithmetic: a node's proof numbers, and which way they lead.
#pragma once

#include "solve/proof_table.h"

static const float INFINITE_WORK = 1e30F;

// In place of a move.
enum { INTO_SUBGAME = -1 };

// From a node to its child, which must return when one of its numbers reaches its threshold.
typedef struct {
    int cell;        // or INTO_SUBGAME
    Subgame subgame; // a copy, since the table may lose the entry meanwhile
    ProofNumbers thresholds;
} Descent;

// These are for an undecided entry.
ProofNumbers proof_numbers(const ProofEntry *entry);

// Also counts the thread in on the move that it chooses.
Descent select_descent(ProofEntry *entry, ProofNumbers thresholds);
