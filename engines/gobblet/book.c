#include "book.h"

#include "engines/core/search/book.h"
#include "symmetry.h"

static const BookEntry BOOK[] = {
#include "book.inc"
};

// The canonical keys of each entry's position, before its move and after it.
static struct { uint64_t before, after; } keys[COUNT(BOOK)];

static uint64_t key_after(const Position *position, Move move) {
    Position child;
    position_play(&child, position, move);
    return canonical_key(&child);
}

void opening_book_init(void) {
    for (size_t i = 0; i < COUNT(BOOK); i++) {
        Position position;
        Error error;
        Words fen = words_split(BOOK[i].fen);
        if (position_parse(&position, fen, &error)) {
            keys[i].before = canonical_key(&position);
            keys[i].after = key_after(&position, move_parse(&position, BOOK[i].move));
        }
        free(fen.at);
    }
}

// Several moves may lead to images of one position. The entry's own is preferred.
static Move move_of_entry(const Position *position, size_t entry) {
    Move moves[MAX_MOVES], own = move_parse(position, BOOK[entry].move), found = NO_MOVE;
    for (int i = position_moves(position, moves); i-- > 0 && found != own;)
        if (key_after(position, moves[i]) == keys[entry].after)
            found = moves[i];
    return found;
}

// The book knows nothing of repetition, so it is silent once a position has come round again.
Move opening_book_move(const Position *position) {
    uint64_t key = canonical_key(position);
    for (size_t i = 0; i < COUNT(BOOK) && earlier_occurrences(position, UINT32_MAX) == 0; i++)
        if (keys[i].before == key)
            return move_of_entry(position, i);
    return NO_MOVE;
}
