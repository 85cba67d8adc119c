kalah_METHODS := alphabeta tablebase
