clobber_SEARCH := tree tree_report endgame
