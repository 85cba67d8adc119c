#include "engines/core/book.h"

#include "engines/core/history.h"
#include "protocol/text.h"

bool book_answer(Search *search, const BookEntry *book, size_t count) {
    if (!search->may_use_book)
        return false;
    char fen[200] = "";
    FILE *out = must_exist(fmemopen(fen, sizeof fen - 1, "w"));
    position_write(out, search->root);
    fclose(out);
    Error error;
    for (size_t i = 0; i < count && search->best == NO_MOVE; i++)
        if (text_equal(book[i].fen, fen))
            search->best = legal_move_named(search->root, book[i].move, &error);
    if (search->best != NO_MOVE)
        search_note(search, "book move");
    return search->best != NO_MOVE;
}
