kalah_SEARCH := alphabeta book stock
