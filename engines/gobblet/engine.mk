gobblet_SEARCH := alphabeta book
