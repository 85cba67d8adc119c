clobber_SEARCH := tree tree_store tree_report stock book
