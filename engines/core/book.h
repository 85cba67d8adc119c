// An opening book: moves that scripts/make-book found by long searches.
#pragma once

#include "engines/core/search.h"

typedef struct {
    const char *fen, *move;
} BookEntry;

// Answers from the book if it has the position, and the search is an ordinary timed one.
bool book_answer(Search *search, const BookEntry *book, size_t count);
