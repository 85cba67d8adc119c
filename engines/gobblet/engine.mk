gobblet_METHODS := alphabeta
