#include "engines/core/search/book.h"

#include "engines/core/position_stack.h"
#include "protocol/base/text.h"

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

bool book_play(Search *search, Move move) {
    search->best = move;
    if (move != NO_MOVE)
        search_note(search, "book move");
    return move != NO_MOVE;
}

bool book_answer(Search *search, const BookEntry *book, size_t count) {
    return search->may_use_book && book_play(search, book_move(search->root, book, count));
}
