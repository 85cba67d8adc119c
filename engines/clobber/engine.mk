clobber_METHODS := mcts tablebase
