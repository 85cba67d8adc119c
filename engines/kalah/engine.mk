kalah_METHODS := alphabeta nnue nn tablebase ordering
