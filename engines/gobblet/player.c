// Plays from the book, or by alpha-beta. `go solve` goes to the solver if it can.
#include "engines/core/search/book.h"
#include "engines/core/search/multipv_solve.h"

void player_search(Search *search) {
    if (earlier_occurrences(search->root, UINT32_MAX) == 0) // the book knows nothing of repetition
        book_consult(search);
    const Position *given = search->root;
    Position root = *given;
    root.near_draws = find_near_draws(given);
    search->root = &root;
    if (search->limits.solve && search->limits.depth == NO_LIMIT)
        multipv_solve(search, solver_search);
    else
        alphabeta_search(search);
    search->root = given;
}
