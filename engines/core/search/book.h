// An opening book: moves that scripts/make-book found by long searches.
#pragma once

#include "engines/core/search/search.h"

typedef struct {
    const char *fen, *move;
} BookEntry;

// The book's move in this position, or NO_MOVE.
Move book_move(const Position *position, const BookEntry *book, size_t count);

// Makes a book's move the answer, unless it is NO_MOVE.
bool book_play(Search *search, Move move);

// Answers from the book if it has the position, and the search is an ordinary timed one.
bool book_answer(Search *search, const BookEntry *book, size_t count);
