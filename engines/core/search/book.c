#include "engines/core/search/book.h"

enum { SCORING_DEPTH = 4 };

static struct {
    const BookEntry *entries;
    uint64_t *keys; // of their positions
    size_t count;
} book;

static uint64_t key_after(const Position *position, Move move) {
    Position child;
    position_play(&child, position, move);
    return key_of_any_image(&child);
}

static Position position_in(const BookEntry *entry) {
    Position position;
    Error error;
    Words fen = words_split(entry->fen);
    if (!position_parse(&position, fen, &error))
        must_exist(NULL);
    free(fen.at);
    return position;
}

void book_open(const BookEntry *entries, size_t count) {
    free(book.keys);
    book.entries = entries;
    book.keys = allocate(count, sizeof *book.keys);
    for (book.count = 0; book.count < count; book.count++) {
        Position position = position_in(&entries[book.count]);
        book.keys[book.count] = key_of_any_image(&position);
    }
}

// Several moves may lead to images of the entry's next position. The entry's own is preferred.
static Move move_like(const BookEntry *entry, const Position *position) {
    Position original = position_in(entry);
    Move moves[MAX_MOVES], own = move_parse(&original, entry->move), found = NO_MOVE;
    uint64_t wanted = key_after(&original, own);
    for (int i = position_moves(position, moves); i-- > 0 && found != own;)
        if (key_after(position, moves[i]) == wanted)
            found = moves[i];
    return found;
}

Move book_move(const Position *position) {
    uint64_t key = key_of_any_image(position);
    for (size_t i = 0; i < book.count; i++)
        if (book.keys[i] == key)
            return move_like(&book.entries[i], position);
    return NO_MOVE;
}

void book_consult(Search *search) {
    Move move = search->options.may_use_book ? book_move(search->root) : NO_MOVE;
    if (move == NO_MOVE)
        return;
    search_note(search, "book move");
    search->moves[0] = move;
    search->move_count = 1;
    search->limits.depth = SCORING_DEPTH;
}
