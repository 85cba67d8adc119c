// Splitting a node: the helper engine finds where each move leads, and estimates its value.
#pragma once

#include "adapters/commands/solve/helper_engine.h"

// Start from {0}.
typedef struct {
    ProofNode *node; // NULL unless a split has begun
    HelperEngine *helper;
    Branches branches;
    size_t next;      // the first branch that has not been looked at
    Branch *searched; // the one that the helper is searching, or NULL
    double cpu_ms;    // the helper's, at the start
} Split;

// Lists the branches. The split must be cleared whatever the outcome.
bool split_begin(Split *split, ProofNode *node, HelperEngine *helper, Error *error);

// Starts the next short search, once the last has succeeded. Returns NULL if none is left.
Future *split_estimate_next(Split *split, const Proof *proof, const Limits *limits);

bool split_save(const Split *split, Folder *folder, Error *error);
void split_clear(Split *split);
