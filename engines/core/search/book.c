#include "engines/core/search/book.h"

#include "engines/core/position_stack.h"
#include "protocol/base/text.h"

enum { SCORING_DEPTH = 4 };

Move book_move(const Position *position, const BookEntry *book, size_t count) {
    char fen[300] = "";
    FILE *out = must_exist(fmemopen(fen, sizeof fen - 1, "w"));
    position_write(out, position);
    fclose(out);
    Error error;
    for (size_t i = 0; i < count; i++)
        if (text_equal(book[i].fen, fen))
            return legal_move_named(position, book[i].move, &error);
    return NO_MOVE;
}

void book_choose(Search *search, Move move) {
    if (!search->may_use_book || move == NO_MOVE)
        return;
    search_note(search, "book move");
    search->moves[0] = move;
    search->move_count = 1;
    search->depth_limit = SCORING_DEPTH;
}

void book_consult(Search *search, const BookEntry *book, size_t count) {
    if (search->may_use_book)
        book_choose(search, book_move(search->root, book, count));
}
