kalah_METHODS := alphabeta nnue nn/net_file.c tablebase
