domineering_METHODS := alphabeta
