// An opening book: moves that scripts/training/make-book found by long searches.
#pragma once

#include "engines/core/search/search.h"

typedef struct {
    const char *fen, *move;
} BookEntry;

// The book's move in this position, or NO_MOVE.
Move book_move(const Position *position, const BookEntry *book, size_t count);

// If the search may use a book, makes this move its only candidate, unless it is NO_MOVE. A short
// search then gives the move a score and a line.
void book_choose(Search *search, Move move);

// The same, with the book's move for the search's root.
void book_consult(Search *search, const BookEntry *book, size_t count);
