gobblet_METHODS := alphabeta nnue nn
