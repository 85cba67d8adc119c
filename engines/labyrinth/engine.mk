labyrinth_METHODS := alphabeta astar
