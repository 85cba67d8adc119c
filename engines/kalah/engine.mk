kalah_SEARCH := alphabeta
