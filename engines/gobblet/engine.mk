gobblet_SEARCH := alphabeta
