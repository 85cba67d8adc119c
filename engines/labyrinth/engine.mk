labyrinth_SEARCH := alphabeta route frontier
