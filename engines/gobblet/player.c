// Plays from the book, or by alpha-beta. `go solve` goes to the solver if it can.
#include "player.h"

#include "book.h"
#include "engines/core/search/book.h"
#include "solver.h"

void player_search(Search *search) {
    if (search->may_use_book)
        book_choose(search, opening_book_move(search->root));
    const Position *given = search->root;
    Position root = *given;
    root.near_draws = find_near_draws(given);
    search->root = &root;
    if (search->solve && search->multipv == 1 && search->depth_limit == NO_LIMIT)
        solver_search(search);
    else
        alphabeta_search(search);
    search->root = given;
}
