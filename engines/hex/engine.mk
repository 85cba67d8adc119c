hex_METHODS := mcts astar nn resnet
