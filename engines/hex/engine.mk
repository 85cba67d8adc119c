hex_SEARCH := tree tree_store tree_report route frontier
