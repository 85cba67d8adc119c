kalah_SEARCH := alphabeta book
