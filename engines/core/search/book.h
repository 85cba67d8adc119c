// The opening book: moves from long searches (scripts/training/make-book.py) and from proofs
// (proof-book.py). An entry serves every mirror image of its position.
#pragma once

#include "engines/core/search/search.h"

typedef struct {
    const char *fen, *move;
} BookEntry;

// At start-up. Of two entries for one position, the first counts.
void book_open(const BookEntry *entries, size_t count);

// The book's move in this position, or NO_MOVE.
Move book_move(const Position *position);

// If the search may use a book, and that has a move, makes it the only candidate. A short search
// then gives the move a score and a line.
void book_consult(Search *search);
