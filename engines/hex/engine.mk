hex_SEARCH := tree tree_report endgame route frontier
