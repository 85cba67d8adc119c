// The first half of --verify: checks the proof tree's moves against the rules.
#pragma once

#include "adapters/commands/solve/helper_engine.h"

// The proof tree must have been marked. Counts the splits that it has checked.
bool verify_tree(const Proof *proof, bool all_moves, HelperEngine *helper, size_t *splits,
                 Error *error);
