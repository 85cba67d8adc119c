hex_METHODS := mcts astar
