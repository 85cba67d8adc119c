clobber_METHODS := mcts tablebase nn ordering
